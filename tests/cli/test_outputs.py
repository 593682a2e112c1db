"""Nothing is lost, exposed or left half-written."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import falcon

from .conftest import posix_only

START = {"alice.key", "alice.pub", "doc"}
WRITERS = ["pubkey -k alice.key", "convert alice.key", "sign -k alice.key doc"]


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


@posix_only
def test_modes(run):
    before = os.umask(0)
    try:
        os.chmod("alice.key", 0o644)
        run("keygen -o bob")
        run("keygen -o alice --force")
        run("convert bob.key -o bob.hex --to hex")
    finally:
        os.umask(before)
    assert [mode(name) for name in ("bob.key", "alice.key", "bob.hex")] == [0o600] * 3
    assert mode("bob.pub") == 0o666


def test_keygen_keeps_existing_files(refused):
    refused("keygen -o alice", "alice.key already exists")
    refused("keygen -o alice.key", "alice.key already exists")
    os.remove("alice.key")
    refused("keygen -o alice", "alice.pub already exists")
    refused("keygen -o nowhere/bob", "there is no directory nowhere")
    refused("keygen -o ./", "a name for two files")
    os.mkdir("bob.pub")
    refused("keygen -o bob --force", "bob.pub is a directory")


@pytest.mark.parametrize("command", WRITERS)
def test_only_force_replaces_another_file(run, refused, command):
    original = Path("alice.pub").read_bytes()
    refused(f"{command} -o alice.pub", "alice.pub already exists: --force")
    assert run(f"{command} -o alice.pub --force").code == 0
    assert command.startswith("pubkey") or Path("alice.pub").read_bytes() != original
    assert set(os.listdir()) == START


@posix_only
@pytest.mark.parametrize("command", WRITERS)
def test_no_output_replaces_an_input(refused, command):
    os.symlink("alice.key", "soft")
    os.link("alice.key", "hard")
    Path("password").write_text("secret")
    for output in ("alice.key", "./alice.key", "soft", "hard", "password"):
        line = f"{command} --password-file password --force -o {output}"
        refused(line, "would replace the input")


def test_signing_a_file_and_its_signature(run, refused):
    run("sign -k alice.key doc")
    refused("sign -k alice.key --force doc doc.sig", "would replace the input doc.sig")
    refused("sign -k alice.key --force doc -o doc", "would replace the input doc")


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_file_that_appears_late_is_kept(run, monkeypatch, hard_links):
    def no_links(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not hard_links:
        monkeypatch.setattr(os, "link", no_links)
    assert run("keygen -o carol").code == 0
    monkeypatch.setattr(os, "fsync", lambda _: Path("bob.pub").write_text("precious"))
    assert run("keygen -o bob").code == 2
    assert Path("bob.pub").read_text() == "precious"
    assert set(os.listdir()) == {*START, "carol.key", "carol.pub", "bob.pub"}


def test_full_disk_at_the_second_file(refused, monkeypatch):
    calls = []

    def fsync(_):
        calls.append(None)
        if len(calls) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    refused("keygen -o alice --force", "alice.pub: No space left")


def test_interrupt_while_writing(run, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    assert run("keygen -o bob") == (130, b"", "falcon: interrupted\n")
    assert set(os.listdir()) == START


@posix_only
def test_a_pipe_is_written_to_and_kept(run, key):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert run("pubkey -k alice.key -o pipe").code == 0
    assert os.read(reader, 9999) == key.public_key().to_pem()
    os.close(reader)
    assert stat.S_ISFIFO(os.stat("pipe").st_mode)


@posix_only
@pytest.mark.parametrize("command", [*WRITERS, "sign -k alice.key doc --force"])
def test_an_open_log_is_appended_to(run, command):
    Path("log").write_bytes(b"earlier\n")
    with open("log", "ab") as log:
        os.symlink(f"/dev/fd/{log.fileno()}", "alias")
        for output in (f"/dev/fd/{log.fileno()}", "alias"):
            before = Path("log").read_bytes()
            assert run(f"{command} -o {output}").code == 0
            after = Path("log").read_bytes()
            assert after.startswith(before) and len(after) > len(before) + 600


@posix_only
def test_dev_stdout_is_appended_to(key):
    line = [sys.executable, "-m", "falcon", "pubkey", "-k", "alice.key", "-f", "-o", "/dev/stdout"]
    with open("doc", "ab") as log:
        subprocess.run(line, stdout=log, check=True)
    assert Path("doc").read_bytes() == b"message" + key.public_key().to_pem()


@posix_only
@pytest.mark.parametrize("force", ["", "--force"])
@pytest.mark.parametrize("target", ["empty", "absent", os.devnull])
def test_a_link_at_a_name_that_was_not_typed(refused, force, target):
    Path("empty").touch()
    for name in ("doc.sig", "bob.key", "carol.pub"):
        os.symlink(target, name)
    refused(f"sign -k alice.key doc {force}", "doc.sig is a symbolic link")
    refused(f"keygen -o bob {force}", "bob.key is a symbolic link")
    refused(f"keygen -o carol {force}", "carol.pub is a symbolic link")


@posix_only
def test_a_pipe_at_a_name_that_was_not_typed(refused):
    ends = []
    for name in ("doc.sig", "bob.key"):
        os.mkfifo(name)
        ends.append(os.open(name, os.O_RDONLY | os.O_NONBLOCK))  # or a writer would wait for ever
    refused("sign -k alice.key doc --force", "doc.sig is not a regular file")
    refused("keygen -o bob --force", "bob.key is not a regular file")
    refused("verify -k alice.pub doc", "doc.sig is not a regular file")
    for end in ends:
        assert os.read(end, 1) == b""
        os.close(end)


@posix_only
def test_links_that_are_followed(run):
    os.symlink("real.sig", "doc.sig")
    assert run("sign -k alice.key doc -o doc.sig --force").code == 0
    assert os.path.islink("doc.sig") and run("verify -k alice.pub doc").code == 0


def test_a_key_that_appears_while_signing_is_kept(run, monkeypatch, key):
    run("sign -k alice.key doc")
    finalize = falcon.Signer.finalize

    def slow_finalize(signer):
        Path("doc.sig").write_bytes(key.to_pem())
        return finalize(signer)

    monkeypatch.setattr(falcon.Signer, "finalize", slow_finalize)
    assert run("sign -k alice.key doc").code == 2
    assert Path("doc.sig").read_bytes() == key.to_pem()


@posix_only
def test_the_longest_name_can_be_replaced(run):
    name = "n" * (os.pathconf(".", "PC_NAME_MAX") - 4)
    assert [run(f"keygen -f -o {name}").code for _ in range(2)] == [0, 0]
    assert run(f"pubkey -k {name}.key -f -o {name}.pub").code == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("ulimit -f 1; falcon keygen -o bob", "bob.key: File too large"),
        (
            "falcon sign -k alice.key -o - doc > /dev/full",
            "standard output: No space left on device",
        ),
        (
            "ulimit -f 1; export PYTHONUNBUFFERED=1; falcon pubkey -k alice.key > doc",
            "standard output: File too large",
        ),
        ("falcon inspect --json alice.pub > /dev/full", "standard output: No space left on device"),
        ("falcon keygen -o bob > /dev/full", "standard output: No space left on device"),
        ("falcon sign -k /dev/stdin - < alice.key", "standard input (-) can be used only once"),
        ("falcon sign -k alice.key /dev/fd/3 3< doc", "a signature cannot lie beside /dev/fd/3"),
        ("falcon sign -k alice.key - <&-", "standard input: it is closed"),
        ("falcon sign -k alice.key -o - doc >> doc", "standard output would replace the input doc"),
    ],
)
def test_failures_of_a_real_process(script, cause):
    script = f'unset PYTHONUNBUFFERED; falcon() {{ "$0" -B -m falcon "$@"; }}; {script}'
    result = subprocess.run(["sh", "-c", script, sys.executable], input=b"", capture_output=True)
    assert result.returncode == 2
    assert result.stderr.decode().startswith(f"falcon: {cause}")
    assert result.stderr.count(b"\n") == 1
    assert set(os.listdir()) == START


@posix_only
def test_keygen_keeps_its_keys_if_the_reader_has_left():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command = [sys.executable, "-B", "-m", "falcon", "keygen", "-o", "bob", "--no-password"]
        result = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (0, b"")
    public = falcon.load_private_key(Path("bob.key")).public_key()
    assert public == falcon.load_public_key(Path("bob.pub"))
