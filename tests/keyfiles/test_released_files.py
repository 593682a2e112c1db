"""Files made by each release, which every later release must open. Never regenerate them."""

import json
import pickle
from pathlib import Path

import pytest

import falcon

RELEASES = Path(__file__).parent / "released"
ENTRIES = [
    pytest.param(manifest.parent, entry, id=f"{manifest.parent.name}/{entry['private_key']}")
    for manifest in sorted(RELEASES.glob("*/manifest.json"))
    for entry in json.loads(manifest.read_text())
]


def test_every_scheme_is_covered():
    schemes = {entry.values[1]["scheme"] for entry in ENTRIES}
    assert schemes >= {"falcon", "falcon-buff", "fn-dsa-2026-07"}


@pytest.mark.parametrize(("folder", "entry"), ENTRIES)
def test_files_still_work(folder, entry):
    key = falcon.load_private_key(folder / entry["private_key"], entry["password"])
    public = falcon.load_public_key(folder / entry["public_key"])
    assert key.public_key() == public
    assert (public.scheme, public.fingerprint()) == (entry["scheme"], entry["fingerprint"])
    message, context = entry["message"].encode(), entry["context"].encode()
    for format, name in entry["signatures"].items():
        signature = (folder / name).read_bytes()
        assert public.is_valid(signature, message, format=format, context=context)
        assert not public.is_valid(signature, message + b".", format=format, context=context)
    assert public.is_valid(key.sign(message, context=context), message, context=context)


@pytest.mark.parametrize(("folder", "entry"), ENTRIES)
def test_pickled_public_keys_still_open(folder, entry):
    pickled = (folder / entry["public_key"]).with_suffix(".pickle").read_bytes()
    if b"falcon_sign" in pickled:
        pytest.importorskip("falcon_sign", reason="this pickle names the installed package")
    public = pickle.loads(pickled)
    assert (public.scheme, public.fingerprint()) == (entry["scheme"], entry["fingerprint"])
