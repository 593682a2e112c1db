"""The manual's recipes, run as they are printed."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"
pytestmark = pytest.mark.skipif(os.name != "posix", reason="the recipes are for a POSIX shell")


def blocks(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(r"^```sh\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.fixture
def shell(tmp_path_factory):
    tools = tmp_path_factory.mktemp("tools")
    programs = {"falcon": f"{shlex.quote(sys.executable)} -m falcon"}
    if not shutil.which("sha256sum"):
        programs["sha256sum"] = "shasum -a 256"
    for name, program in programs.items():
        (tools / name).write_text(f'#!/bin/sh\nexec {program} "$@"\n')
        (tools / name).chmod(0o755)
    environment = {**os.environ, "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}

    def shell(script, code=0):
        result = subprocess.run(
            ["sh", "-ec", script], env=environment, input="", capture_output=True, text=True
        )
        assert result.returncode == code, result
        return result.stdout

    return shell


def test_a_release(shell):
    make_keys, sign, check, rotate, adopt = blocks("releases.md")
    check_again = "sh check-release app-1.0"
    shell("rm alice.*; mkdir -p app-1.0/lib; echo 1 > app-1.0/run")
    Path("app-1.0/lib/odd \\ name\n-x").write_text("2")
    assert shell(make_keys + sign + check).count(" trusted.pub (") == 2

    shell("mkdir saved; cp -R app-1.0* saved")
    for damage, sign_of_it in [
        ("echo 3 > app-1.0/run", "app-1.0/run"),
        ("rm app-1.0/run", "app-1.0/run"),
        ("touch app-1.0/.added", ".added"),
        ("ln -s run app-1.0/link", "not regular files"),
        ("echo >> app-1.0.sha256", "FAILED"),
        ("falcon sign -k alice.key -o app-1.0.bob.sig app-1.0.sha256", "the same key"),
    ]:
        assert sign_of_it in shell(f"{damage}; {check_again}", 1)
        shell("rm -r app-1.0; cp -R saved/* .")

    # A signed manifest must not pass for a list of keys: the names in it could spell a PEM block.
    trusted = Path("trusted.pub").read_bytes()
    for ending in ("alice.sig", "bob.sig"):
        shutil.copy(f"app-1.0.{ending}", f"next.{ending}")
    shell("cp app-1.0.sha256 next.pub\n" + adopt, 1)
    shell(rotate + "cp next.pub genuine.pub; cat alice.pub >> next.pub")
    shell(adopt, 1)
    assert Path("trusted.pub").read_bytes() == trusted
    shell("mv genuine.pub next.pub\n" + adopt)
    assert "app-1.0.alice.sig: " in shell(check_again, 1)
    shell(sign.replace("alice.key", "alice-2.key") + check_again)


def test_a_signature_of_a_digest(shell, run, key):
    if not shutil.which("openssl") and not os.getenv("CI"):
        pytest.skip("needs the openssl command")
    [recipe] = [block for block in blocks("command-line.md") if block.startswith("openssl")]
    Path("report.pdf").write_bytes(b"report")
    Path("report.pdf.sig").write_bytes(key.sign(hashlib.sha256(b"report").digest()))
    assert run("verify -k alice.pub report.pdf").code == 1
    assert shell(recipe) == "standard input: OK\n"
