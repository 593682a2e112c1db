"""Passwords from files and the environment, and what happens on a terminal."""

import contextlib
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import falcon

PASSWORD = "p\xe4ss word"
# In a new session, the first terminal that a process opens becomes its /dev/tty.
ON_A_TERMINAL = """
import os, runpy, signal
os.close(os.open(os.ttyname(2), os.O_RDWR))
signal.signal(signal.SIGINT, signal.default_int_handler)
from falcon._keyfiles import encryption
encryption._ITERATIONS = 10
runpy.run_module("falcon", run_name="__main__")
"""


@pytest.fixture
def locked(key):
    Path("locked.key").write_bytes(key.to_pem(password=PASSWORD))


def test_keygen_with_a_password(run, monkeypatch):
    monkeypatch.setenv("SECRET", PASSWORD)
    assert "(encrypted)" in run("keygen -o bob --password-env SECRET").out
    assert b"ENCRYPTED" in Path("bob.key").read_bytes()
    key = falcon.load_private_key(Path("bob.key"), PASSWORD)
    assert run("pubkey -k bob.key --password-env SECRET").stdout == key.public_key().to_pem()
    assert "(not encrypted)" in run("keygen -o carol").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["", "\n", "\r\nsecond line"])
def test_password_files(run, locked, encoding, ending):
    Path("password").write_bytes((PASSWORD + ending).encode(encoding))
    assert run("sign -k locked.key --password-file password doc").code == 0


def test_a_new_password_that_is_only_part_of_its_file(run):
    for line in ("keygen -f -o bob --password-file", "convert alice.key -o - --new-password-file"):
        assert "only the first line of alice.pub" in run(line, "alice.pub").err
        assert run(line, "-", stdin=b"secret\r\n\r\n").err == ""


def test_missing_and_wrong_passwords(refused, locked, monkeypatch):
    refused("sign -k locked.key doc", "no terminal", stdin=PASSWORD.encode())
    refused("sign -k locked.key --password-file doc doc", "locked.key: wrong password")
    refused("sign -k locked.key --password-file - doc", "is empty")
    monkeypatch.setenv("EMPTY", "")
    refused("keygen -o bob --password-env EMPTY", "is empty")
    assert "hunter2" not in refused("keygen -o bob --password-env hunter2", "not set").err
    refused("convert alice.key -o new.key --ask-new-password", "no terminal")


class Terminal:
    def __init__(self, line, stdin=None):
        self.master, slave = os.openpty()
        import termios

        if hasattr(termios, "tcsetwinsize"):
            termios.tcsetwinsize(slave, (24, 80))
        self.process = subprocess.Popen(
            [sys.executable, "-X", "utf8", "-c", ON_A_TERMINAL, *line.split()],
            stdin=stdin or slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
        )
        os.close(slave)
        self.screen = b""

    def read(self, seconds=60):
        if not select.select([self.master], [], [], seconds)[0]:
            return None
        with contextlib.suppress(OSError):  # the other side has closed
            self.screen += (data := os.read(self.master, 4096))
            return data
        return b""

    def answer(self, prompt, reply):
        start = len(self.screen)
        while prompt.encode() not in self.screen[start:]:
            assert self.read(), self.screen
        os.write(self.master, reply.encode())

    def finish(self):
        while self.read():
            pass
        return self.process.wait(60)


@pytest.fixture
def terminal():
    if sys.platform != "linux":
        pytest.skip("needs Linux's pseudo-terminals")
    opened = []

    def start(*arguments, **keywords):
        opened.append(Terminal(*arguments, **keywords))
        return opened[-1]

    yield start
    for session in opened:
        with session.process:
            session.process.kill()
        os.close(session.master)


def test_keygen_asks_until_the_answers_agree(terminal):
    session = terminal("keygen -o bob")
    for again in ("typo", PASSWORD):
        session.answer("New password for bob.key", PASSWORD + "\n")
        session.answer("again", again + "\n")
    assert session.finish() == 0
    assert b"differ" in session.screen and b"ss word" not in session.screen
    assert b"ENCRYPTED" in Path("bob.key").read_bytes()
    assert falcon.load_private_key(Path("bob.key"), PASSWORD).degree == 512


def test_prompt_leaves_standard_input_to_the_message(terminal, locked, key):
    with open("doc") as message:
        session = terminal("sign -k locked.key -o out -", stdin=message)
    session.answer("Password for locked.key", "typo\n")
    session.answer("Password for locked.key", PASSWORD + "\n")
    assert session.finish() == 0
    assert key.public_key().is_valid(Path("out").read_bytes(), b"message")


@pytest.mark.parametrize(("keystroke", "code"), [("\x03", 130), ("\x04", 2)])
def test_leaving_a_prompt(terminal, keystroke, code):
    session = terminal("keygen -o bob")
    session.answer("New password", keystroke)
    assert session.finish() == code
    assert b"\nfalcon: " in session.screen and not os.path.exists("bob.key")


def test_no_binary_on_a_terminal(terminal):
    session = terminal("sign -k alice.key -o - doc")
    assert session.finish() == 2 and b"not writing binary" in session.screen


def test_progress_bar_then_ctrl_c(terminal):
    session = terminal("sign -k alice.key -o out -", stdin=subprocess.PIPE)
    for _ in range(1200):
        os.write(session.process.stdin.fileno(), bytes(10))
        session.read(0.05)
        if b"B/s" in session.screen:
            break
    assert b"standard input:" in session.screen
    session.process.send_signal(signal.SIGINT)
    assert session.finish() == 130
    assert b"Traceback" not in session.screen and not os.path.exists("out")
