"""Other people's samplers and signers. The samplers' sources come from their crates."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import py_fn_dsa
import pytest
from pqcrypto.sign import falcon_512, falcon_padded_1024
from programs import PEERS, exact_checks, with_driver

import falcon
from falcon import stats

CARGO_HOME = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
CARGO = shutil.which("cargo") or shutil.which("cargo", path=CARGO_HOME / "bin")


def cargo(*arguments, folder):
    if CARGO is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("cargo is not installed")
    subprocess.run([CARGO, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def crate(name, version, folder):
    cargo("info", "--quiet", f"{name}@{version}", folder=folder)
    return next(CARGO_HOME.glob(f"registry/src/*/{name}-{version}"))


@pytest.mark.parametrize("logn", [9, 10])
def test_pqcleans_sampler_passes(tmp_path, logn):
    pqclean = crate("pqcrypto-falcon", "0.4.1", tmp_path) / "pqclean"
    folder = pqclean / "crypto_sign" / f"falcon-{1 << logn}" / "clean"
    arguments = [
        *(f"-I{folder}", f"-I{pqclean / 'common'}", f"-DLOGN={logn}"),
        f"-DSAMPLER=PQCLEAN_FALCON{1 << logn}_CLEAN_sampler",
        # The rest of its signer is left out, with all that it would need.
        "-ffunction-sections",
        "-Wl,-dead_strip" if sys.platform == "darwin" else "-Wl,--gc-sections",
        *(PEERS / "pqclean.c", folder / "fpr.c"),
    ]
    assert exact_checks(with_driver(tmp_path / "sampler", *arguments), 1 << logn)[0] == set()


def test_falcon_rust_before_and_after_its_advisory(tmp_path):
    """GHSA-25rm-9wvm-m38v. Both releases compare only seven bytes of a threshold."""
    folder, found = shutil.copytree(PEERS / "falcon_rust", tmp_path / "driver"), []
    for version, flags in (("0.1.3", ["--cfg", "narrow"]), ("0.2.0", [])):
        sources = crate("falcon-rust", version, tmp_path) / "src"
        for name in ("samplerz.rs", "fixed_point.rs"):
            shutil.copyfile(sources / name, folder / name)
        cargo("rustc", "-q", "-j1", "--target-dir=out", "--", "-Awarnings", *flags, folder=folder)
        found.append(exact_checks(folder / "out/debug/driver"))
    (failed_before, before), (failed_after, after) = found
    assert {"thresholds", "output law"} <= failed_before
    assert before["thresholds"]["figures"]["relative_error"] > 2**-34
    assert failed_after == {"comparison"}
    assert after["comparison"]["figures"]["bits"] == 56


def signed_by(sign):
    return ((sign(b"%d" % number), b"%d" % number) for number in range(1000))


# These signers take no seed, so the false-alarm rate is set to what a test can afford.
RARE = 1e-6


@pytest.mark.parametrize("module", [falcon_512, falcon_padded_1024], ids=["512", "padded-1024"])
def test_pqcryptos_signatures_pass(module):
    _, secret = module.generate_keypair()
    signed = signed_by(lambda message: module.sign(secret, message))
    report = stats.validate_signatures(falcon.PrivateKey.from_bytes(secret), signed, alpha=RARE)
    assert report.passed, report


def test_py_fn_dsas_signatures_pass():
    _, secret = py_fn_dsa.keygen(9)
    key = falcon.PrivateKey.from_bytes(secret.key_data, scheme="fn-dsa-2026-07")
    signed = signed_by(lambda data: py_fn_dsa.sign(secret, data, b"use", py_fn_dsa.HASH_ID_RAW))
    report = stats.validate_signatures(key, signed, context=b"use", alpha=RARE)
    assert report.passed, report
