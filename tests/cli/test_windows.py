"""Where Windows differs. What can be imitated elsewhere is tested everywhere."""

import ctypes
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from falcon.cli import _inputs

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="tests Windows itself")


def test_wildcards(run, refused, monkeypatch):
    if sys.platform != "win32":
        refused("sign -k alice.key d*", "d*: No such file")
        monkeypatch.setattr(_inputs, "_SHELL_EXPANDS_WILDCARDS", False)
    names = ["--force.txt", "a.txt", "b[1].txt", "b1.txt"]
    for name in (*names, "-"):
        Path(name).write_text(name)
    assert run("sign -k alice.key *.txt").out.split()[1::2] == [f"{n}.sig" for n in sorted(names)]
    assert run("verify -k alice.pub b[1].tx? b[1].txt").out.splitlines() == ["b[1].txt: OK"] * 2
    assert run("inspect *.sig").out.count(": signature") == len(names)
    assert run("sign -k alice.key ?").code == 0 and Path("-.sig").exists()
    refused("verify -k alice.pub *.pdf", "*.pdf: ")


def test_a_drive_without_file_numbers(run, refused, monkeypatch):
    def without_number(function):
        def call(*arguments, **keywords):
            kind, (fields, more) = function(*arguments, **keywords).__reduce__()
            return kind((fields[0], 0, *fields[2:]), more)

        return call

    for name in ("stat", "fstat"):
        monkeypatch.setattr(os, name, without_number(getattr(os, name)))
    assert [run("sign -k alice.key doc").code for _ in range(2)] == [0, 0]
    assert run("pubkey -k alice.key -o alice.pub --force").code == 0
    refused("pubkey -k alice.key -o ./alice.key --force", "would replace the input")


def test_the_null_device_is_no_terminal(run):
    assert run(f"sign -k alice.key doc -o {os.devnull}") == (0, b"", "")
    with open(os.devnull, "r+b") as null:
        for line in ("keygen -o bob", "sign -k bob.key doc -o -"):
            command = [sys.executable, "-m", "falcon", *line.split()]
            subprocess.run(command, stdin=null, stdout=null, stderr=null, timeout=120, check=True)


def allowed(path):
    """Those whom the access list of a file lets in, as Windows writes them in text."""
    security, dacl = ctypes.WinDLL("advapi32"), 4
    descriptor, text = ctypes.create_string_buffer(4096), ctypes.c_wchar_p()
    assert security.GetFileSecurityW(path, dacl, descriptor, 4096, ctypes.byref(ctypes.c_ulong()))
    assert security.ConvertSecurityDescriptorToStringSecurityDescriptorW(
        descriptor, 1, dacl, ctypes.byref(text), None
    )
    return set(re.findall(r"\(A;[^)]*;([^;)]+)\)", text.value))


@windows_only
def test_a_private_key_is_for_its_owner(run):
    for line in ("keygen -o bob", "keygen -o alice -f", "convert bob.key -o bob.der --to der"):
        assert run(line).code == 0
    for name in ("bob.key", "alice.key", "bob.der"):
        # Wine keeps a Unix mode and not the list, and always adds the system itself.
        assert len(allowed(name) - {"SY"}) == 1
        assert allowed(name) < allowed("bob.pub")
