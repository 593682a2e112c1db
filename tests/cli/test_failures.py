"""A failure, a kill, a signal or a second process, at each step of replacing a key."""

import errno
import itertools
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import falcon
from falcon.cli import _atomic, main

from .conftest import posix_only

KEYGEN = "keygen -o alice --force --no-password"
NEW_PASSWORD = "convert alice.key -o alice.key --force --new-password-file doc"
NAMING = ("link", "rename", "replace")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.suffix != ".lock"}


def is_pair(state):
    private = falcon.load_private_key(state["alice.key"], "message")
    return private.public_key() == falcon.load_public_key(state["alice.pub"])


@pytest.fixture(params=["unnamed drafts", "named drafts", "no hard links"])
def file_system(request, monkeypatch):
    def no_links(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "named drafts":
        monkeypatch.setattr(_atomic, "_create_unnamed", lambda _: None)
    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", no_links)


@pytest.fixture
def at_each_step(run, monkeypatch, file_system):
    """Runs a command again and again, with *event* before its first system call of the kinds
    named, then before its second, and so on. Yields the files before each run, and its result."""

    def at_each_step(line, event, calls=(*NAMING, "fsync"), *, lasting=False):
        thread = threading.current_thread()

        def watched(function, counter, step):
            def call(*arguments, **keywords):
                if threading.current_thread() is thread:
                    counter.append(None)
                    if len(counter) == step or (lasting and len(counter) > step):
                        event()
                return function(*arguments, **keywords)

            return call

        start = files()
        for step in itertools.count(1):
            for name in files().keys() - start.keys():
                os.remove(name)
            for name, content in start.items():
                Path(name).write_bytes(content)
            os.chmod("alice.key", 0o600)
            counter = []
            with monkeypatch.context() as patch:
                for name in calls:
                    patch.setattr(os, name, watched(getattr(os, name), counter, step))
                result = run(line)
            if len(counter) < step:
                assert step > 2 and result.code == 0
                return
            yield start, result

    return at_each_step


def fail():
    raise OSError(errno.EIO, "Input/output error")


@pytest.mark.parametrize("line", [KEYGEN, NEW_PASSWORD])
def test_one_failure_changes_nothing(at_each_step, line):
    for before, result in at_each_step(line, fail):
        if result.code == 0:  # another way was found
            assert files().keys() == before.keys() and files() != before and is_pair(files())
        else:
            assert files() == before and "Input/output error" in result.err


def test_a_disk_that_stays_broken_keeps_the_old_key(at_each_step):
    for before, result in at_each_step(KEYGEN, fail, NAMING, lasting=True):
        [name] = [name for name, content in files().items() if content == before["alice.key"]]
        assert result.code == 2 and (name == "alice.key" or f"kept as {name}" in result.err)


@pytest.mark.parametrize("line", [KEYGEN, NEW_PASSWORD])
def test_what_a_kill_would_leave(at_each_step, line):
    states = []

    def look():
        if len(states) == len(runs):
            states.append(files())

    runs = []
    for before, _ in at_each_step(line, look, (*NAMING, "fsync", "unlink")):
        runs.append(state := states[-1])
        assert not any(name.startswith(".") for name in state)
        if {"alice.key", "alice.pub"} <= state.keys():
            assert is_pair(state)
        else:
            assert line == KEYGEN and before["alice.key"] in state.values()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files without a name")
def test_a_kill_while_writing_leaves_nothing():
    try:
        os.close(os.open(".", os.O_TMPFILE | os.O_WRONLY))
    except OSError:
        pytest.skip("this file system has no files without a name")
    program = (
        "import os, falcon.cli; os.fsync = lambda _: os.kill(os.getpid(), 9); falcon.cli.main()"
    )
    before = files()
    assert subprocess.run([sys.executable, "-c", program, *KEYGEN.split()]).returncode == -9
    assert files() == before


def test_ctrl_c_changes_nothing(at_each_step):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for before, result in at_each_step(KEYGEN, lambda: signal.raise_signal(signal.SIGINT)):
            assert result.code == 130 and files() == before
    finally:
        signal.signal(signal.SIGINT, handler)


@posix_only
def test_termination_changes_nothing():
    program = (
        "import os, falcon.cli; link = os.link; "
        "os.link = lambda *a, **k: (link(*a, **k), os.kill(os.getpid(), 15)); falcon.cli.main()"
    )
    before = files()
    assert subprocess.run([sys.executable, "-c", program, *KEYGEN.split()]).returncode == -15
    assert files() == before


def test_a_fingerprint_that_cannot_be_printed_keeps_the_old_key(refused, monkeypatch):
    monkeypatch.setattr("falcon.cli.keygen.say", lambda _: fail())
    refused(KEYGEN, "Input/output error")


# With neither locks nor hard links, nothing can stop a race.
@pytest.mark.parametrize(
    ("file_system", "locks"),
    [
        ("unnamed drafts", True),
        ("no hard links", True),
        ("unnamed drafts", False),
        ("named drafts", False),
    ],
    indirect=["file_system"],
)
def test_a_second_keygen_leaves_a_matching_pair(at_each_step, monkeypatch, locks):
    if not locks:
        monkeypatch.setattr(_atomic, "_try_lock", lambda _: fail())
    rivals, codes = [], []

    def start_rival():
        rivals.append(threading.Thread(target=lambda: codes.append(main(KEYGEN.split()))))
        rivals[-1].start()
        rivals[-1].join(0.1 if locks else None)

    for before, result in at_each_step(KEYGEN, start_rival, NAMING):
        rivals[-1].join()
        assert is_pair(files()) and files()["alice.key"] != before["alice.key"]
        if locks:
            assert (result.code, codes[-1]) == (0, 0) and files().keys() == before.keys()
