"""`falcon bench` runs every operation. Its figures are not judged here."""

import json

from falcon.cli import main


def test_table(capsys):
    assert main(["bench", "--degree", "512", "--seconds", "0.001"]) == 0
    title, header, *rows = capsys.readouterr().out.splitlines()
    assert "microseconds" in title and header.split() == ["degree", "512"]
    assert {"sign", "verify", "generate a key pair"} <= {row[:30].strip() for row in rows}


def test_json(capsys):
    assert main(["bench", "--degree=512", "--backend=native", "--seconds=0.001", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["backend"] == "native"
    assert list(report["microseconds"]["verify-many"]) == ["512"]


def test_bad_duration(capsys):
    assert main(["bench", "--seconds", "nan"]) == 2
    assert "--seconds" in capsys.readouterr().err
