"""Each test runs in its own folder, with alice.key, alice.pub and a file named doc."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import falcon
from falcon._keyfiles import encryption
from falcon.cli import main

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, links or signals")


class Result(NamedTuple):
    code: int
    stdout: bytes
    err: str

    @property
    def out(self):
        return self.stdout.decode()


@pytest.fixture(scope="package")
def key():
    return falcon.PrivateKey.generate()


@pytest.fixture(scope="package")
def signature():
    """Of b"message". It is fixed, since a damaged signature decodes once in a while."""
    key = falcon.PrivateKey.from_seed(bytes(32))
    signature = falcon.hazmat.sign_with_randomness(key, b"message", seed=bytes(48))
    assert len(signature) < 665 and signature[41] != 0x29
    return signature


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, key):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(encryption, "_ITERATIONS", 10)
    Path("alice.key").write_bytes(key.to_pem())
    Path("alice.key").chmod(0o600)
    Path("alice.pub").write_bytes(key.public_key().to_pem())
    Path("doc").write_bytes(b"message")


@pytest.fixture
def run(capfdbinary, monkeypatch, tmp_path_factory):
    """Run a command line, then any arguments with blanks, in this process and with no terminal."""
    input_path = tmp_path_factory.mktemp("input") / "stdin"

    def run(line, *more, stdin=b""):
        input_path.write_bytes(stdin)
        with input_path.open() as file:
            monkeypatch.setattr(sys, "stdin", file)
            try:
                code = main([*line.split(), *more])
            except SystemExit as stop:
                code = stop.code
        out, err = capfdbinary.readouterr()
        assert b"unexpected" not in err
        return Result(code, out, err.decode())

    return run


@pytest.fixture
def refused(run):
    """Check that a command exits with 2, names the cause and changes no file."""

    def snapshot():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def refused(line, cause, **keywords):
        before = snapshot()
        result = run(line, **keywords)
        assert (result.code, result.stdout) == (2, b"")
        assert cause in result.err
        assert snapshot() == before
        return result

    return refused
