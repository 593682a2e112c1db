"""The checks of another signer's signatures. The suite in stats/ has faulty signers and peers."""

import json
import math
import re
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import numpy as np
import pytest

import falcon
from falcon import hazmat, stats
from falcon._research.signing import sign_with_entropy
from falcon.cli import main
from falcon.stats import _signers
from falcon.stats._checks import judge
from falcon.stats._vector_checks import VectorSums, means, norms, variances

KEY = falcon.PrivateKey.from_seed(bytes(32))
PUBLIC = KEY.public_key()


@cache
def signed():
    messages = [b"%d" % number if number else b"" for number in range(1000)]
    return [(sign_with_entropy(KEY, message, message.rjust(32)), message) for message in messages]


def failed(report):
    return {check.name: check.result for check in report.checks if not check.passed}


def with_nonce(message, seed):
    return hazmat.sign_with_randomness(KEY, message, seed=seed * 48, nonce=bytes(40)), message


def test_the_private_key_adds_checks():
    observer, owner = (stats.validate_signatures(key, iter(signed())) for key in (PUBLIC, KEY))
    assert observer.passed
    assert owner.passed
    assert (observer.signatures, len(observer.checks), len(owner.checks)) == (1000, 8, 11)
    assert observer.checks == owner.checks[:8]
    assert "a width that is off by 0.37%" in observer.notes[0]


@pytest.mark.parametrize("scheme", ["falcon-buff", "fn-dsa-2026-07"])
def test_a_scheme_with_a_context_and_a_prehash(scheme):
    key, options = falcon.PrivateKey.generate(scheme=scheme), {"context": b"a", "prehash": "sha256"}
    pairs = [(key.sign(message, **options), message) for _, message in signed()]
    assert stats.validate_signatures(key, pairs, alpha=1e-7, **options).passed
    with pytest.raises(ValueError, match="are the key, its scheme and the context right"):
        stats.validate_signatures(key, pairs)


def test_an_executor_changes_nothing(monkeypatch):
    monkeypatch.setattr(_signers, "_BATCH_SIGNATURES", 400)
    with ProcessPoolExecutor(1) as executor:
        report = stats.validate_signatures(KEY, signed(), executor=executor)
    assert report.to_json() == stats.validate_signatures(KEY, signed()).to_json()


@pytest.mark.parametrize(
    ("more", "found"),
    [
        ([(b"", b""), (b"\x39" * 666, b"")], {"verification": "2 of 1,002 .* number 1,001"}),
        (
            [with_nonce(b"a", b"1"), with_nonce(b"b", b"2")],
            {"nonces": "1,001 and 1,002: the generator is broken"},
        ),
        (
            [with_nonce(b"a", b"1"), with_nonce(b"a", b"1"), with_nonce(b"a", b"2")],
            {"nonces": "broken", "hashed points": "1,001 and 1,003: THE KEY IS LOST"},
        ),
        (
            [(falcon.convert_signature(signed()[4][0], "ct"), signed()[4][1])],
            {"nonces": "5 and 1,001: one signature is listed twice"},
        ),
    ],
    ids=["invalid", "nonce", "point", "copy"],
)
def test_exact_findings(more, found):
    results = failed(stats.validate_signatures(PUBLIC, signed() + more))
    assert results.keys() == found.keys()
    assert all(re.search(pattern, results[name]) for name, pattern in found.items())


def test_too_few_is_an_error_that_still_tells_of_a_lost_key():
    with pytest.raises(ValueError, match="too few valid signatures to judge: 999"):
        stats.validate_signatures(PUBLIC, signed()[1:])
    with pytest.raises(ValueError, match="THE KEY IS LOST"):
        stats.validate_signatures(PUBLIC, [with_nonce(b"a", b"1"), with_nonce(b"a", b"2")])
    with pytest.raises(TypeError, match=r"item 1 must be \(signature, message\)"):
        stats.validate_signatures(PUBLIC, [signed()[0][0]])


def test_no_message_is_kept():
    pairs = ((b"", bytes(2**20)) for _ in range(200))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="200 of 200 signatures invalid"):
            stats.validate_signatures(PUBLIC, pairs)
        assert tracemalloc.get_traced_memory()[1] < 2**26
    finally:
        tracemalloc.stop()


def test_faults_of_the_stated_size_are_seen():
    width, variance, mean = _signers.visible_faults(1000, 512, 1e-4)
    random, seen = np.random.default_rng(1), np.zeros(3)
    for _ in range(10):
        rows = random.normal(0, 1 - width, (1000, 1024))
        rows[:, 0] = random.normal(0, math.sqrt(1 + variance), 1000)
        rows[:, 1] = random.normal(mean, 1, 1000)
        sums = VectorSums(1024)
        sums.add(rows)
        family = [norms("", sums, _signers.DISCARDED[512]), variances("", sums), means("", sums)]
        seen += [not check.passed for check in judge(family, 3e-4)]
    assert seen.min() >= 7


def test_a_signer_may_discard_its_longest_signatures():
    sums, rows = VectorSums(200), np.random.default_rng(1).normal(size=(30_000, 200))
    lengths = (rows**2).sum(axis=1)
    sums.add(rows[lengths < np.quantile(lengths, 0.985)])
    assert norms("", sums).p_value() < 1e-6
    assert norms("", sums, discarded=0.02).p_value() > 0.01


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.pub").write_bytes(PUBLIC.to_pem())
    (tmp_path / "a.key").write_bytes(KEY.to_bytes())
    return tmp_path


@pytest.mark.parametrize(
    ("key", "checks", "head", "row", "encoding"),
    [
        ("a.pub", 8, "", "{} {}\n", "ascii"),
        ("a.key", 11, '# mine\r\n"signature";"message"\r\n', '"{}";"{}"\r\n', "utf-16"),
    ],
)
def test_the_command(files, capfd, key, checks, head, row, encoding):
    text = head + "".join(row.format(s.hex(), m.hex()) for s, m in signed())
    (files / "signed").write_bytes(text.encode(encoding))
    assert main(["stats", "--signed", "signed", "-k", key, "--json", "-"]) == 0
    report = json.loads(capfd.readouterr().out)
    assert (report["signatures"], len(report["checks"])) == (1000, checks)
    assert f"skipped {head.count(chr(10))} of them" in report["notes"][0]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--signed", "signed", "-k", "a.pub"], "signed: line 2: '39 hello' is not a signature"),
        (["--signed", "signed"], "--signed needs --key"),
        (["-k", "a.pub"], "--key needs --signed"),
        (["--signed", "signed", "-k", "a.key", "--json", "a.key", "-f"], "would replace the input"),
    ],
)
def test_mistakes_on_the_command_line(files, capsys, flags, cause):
    (files / "signed").write_text("39 00\n39 hello\n")
    assert main(["stats", *flags]) == 2
    assert cause in capsys.readouterr().err
