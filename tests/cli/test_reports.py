"""What `falcon stats` may write over."""

import json
import os
from pathlib import Path

import pytest

stats = pytest.importorskip("falcon.stats", exc_type=ImportError)
COMMAND = "stats --samples draws --mu 0 --sigma 1.5"


@pytest.fixture(autouse=True)
def draws(folder):
    Path("draws").write_text("\n".join(map(str, stats.sample(0, 1.5, 1200, seed=1))))


@pytest.mark.parametrize("flag", ["--json", "--html"])
def test_no_other_file_is_replaced(refused, flag):
    Path("mail.json").write_text('{"subject": "hello"}')
    Path("index.html").write_text("<!DOCTYPE html><title>Home</title>")
    for name in ("alice.key", "mail.json", "index.html"):
        refused(f"{COMMAND} {flag} {name}", f"{name} already exists: --force")


@pytest.mark.parametrize(("flag", "start"), [("--json", b"{"), ("--html", b"<")])
def test_an_earlier_report_or_an_empty_file_is_replaced(run, flag, start):
    if flag == "--html":
        pytest.importorskip("matplotlib")
    Path("out").touch()
    assert run(f"{COMMAND} {flag} out").code == 0
    assert Path("out").read_bytes().startswith(start)
    assert run(f"{COMMAND} --json out").code == 0
    assert run(f"{COMMAND} --json doc --force").code == 0
    assert json.loads(Path("doc").read_bytes())["passed"]


def test_a_key_that_appears_during_the_run_is_kept(run, monkeypatch, key):
    validate = stats._validate.validate_file

    def slow_validate(*arguments, **options):
        Path("out").write_bytes(key.to_pem())
        return validate(*arguments, **options)

    monkeypatch.setattr(stats._validate, "validate_file", slow_validate)
    assert run(f"{COMMAND} --json out").code == 2
    assert Path("out").read_bytes() == key.to_pem()


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_a_log_is_appended_to(run):
    with open("doc", "ab") as log:
        assert run(f"{COMMAND} --json /dev/fd/{log.fileno()}").code == 0
    assert Path("doc").read_bytes().startswith(b"message{")
    assert json.loads(run(f"{COMMAND} --json /dev/stdout").out)["passed"]
