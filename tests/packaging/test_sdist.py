"""An sdist holds the project's sources, whatever else lies in the tree."""

import shutil
import subprocess
import tarfile

import pytest
from project_copy import ROOT, git, project_files, setup_py

import falcon

GENERATED = {"PKG-INFO", "SOURCES.txt", "setup.cfg"}
# What no pattern can tell from a source, and so needs git or the list in an sdist.
LOOKALIKES = ["docs/my-notes.md", "arm/examples/pasted_key.h", "tests/my_key.py"]
KEY_FILES = [
    "alice.key",
    "arm/build/vendor.key",
    "arm/build/made/device_key.c",
    "arm/prod.key",
    "arm/elsewhere/device.bin",
    "benchmarks/peers/target/debug/out.rs",
    "docs/alice.pem",
    "docs/notebooks/.ipynb_checkpoints/1-tour-checkpoint.ipynb",
    "falcon/jwk.json",
    "falcon/data/seed",
    "falcon_c/key.der",
    "stats/password.txt",
    "tests/.venv/lib/secret.py",
    "tests/keyfiles/released/0.1.0/mine.key",
    f"falcon_sign-{falcon.__version__}/left-by-an-interrupted-build.key",
]


def litter(tree, names):
    for name in names:
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text("secret\n")
    (tree / "docs/link.md").symlink_to(tree / "alice.key")
    (tree / "falcon_sign.egg-info").mkdir(exist_ok=True)
    (tree / "falcon_sign.egg-info/SOURCES.txt").write_text("\n".join(names))
    exporter = (ROOT / "arm/tools/export_key.py").read_text()
    first_line = exporter.partition("PREAMBLE = '")[2].partition("\\n")[0]
    (tree / "arm/examples/device_key.c").write_text(f"{first_line}\nsecret\n")


def sdist_of(tree):
    setup_py(tree, "sdist")
    (path,) = (tree / "dist").glob("*.tar.gz")
    with tarfile.open(path) as archive:
        return path, {member.name.partition("/")[2] for member in archive if not member.isdir()}


@pytest.mark.parametrize("record", ["git", "none", "an sdist"])
def test_only_sources_are_packed(tree, record, tmp_path):
    if record == "git":
        git(tree, "init")
        git(tree, "add", "--all")
    elif record == "an sdist":
        subprocess.run(["tar", "-xf", sdist_of(tree)[0], "-C", tmp_path], check=True)
        shutil.rmtree(tree)
        (tree,) = tmp_path.glob("falcon_sign-*")
    litter(tree, KEY_FILES if record == "none" else KEY_FILES + LOOKALIKES)
    sources = {name for name in project_files() if not name.startswith(".")}
    packed = sdist_of(tree)[1] - GENERATED
    assert packed - sources == set()
    assert sources - packed == set(), "add this kind of file to MANIFEST.in"
