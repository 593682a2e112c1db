"""Other programs' framings are named, stay invalid, and can be repaired."""

import hashlib
import json
from pathlib import Path

import pytest

import falcon
from falcon.cli._framings import FRAMINGS

ALGORAND_NONCE = b"\0\x0aFALCON_DET" + bytes(28)
# For each framing: words of its description, and how to make it from a standard signature.
MAKERS = {
    "openssl-hex": ("openssl dgst -hex", lambda s: f"falcon512(a (1))= {s.hex()}\r\n".encode()),
    "nist-signed-message": ("message inside", lambda s: falcon.attach(s, b"message")),
    "nist-frame": ("but no message", lambda s: falcon.attach(s, b"")),
    "length-prefixed": (
        "its length",
        lambda s: len(s).to_bytes(2, "little") + s.ljust(1462, b"\0"),
    ),
    "algorand": ("Algorand", lambda s: b"\xba\0" + s[41:]),
    "falcon-rust": ("falcon-rust", lambda s: bytes([s[0] + 0x20]) + s[1:]),
    "nist-header": ("header byte is 0x2", lambda s: bytes([s[0] - 0x10]) + s[1:]),
    "bouncycastle-1.72": ("Bouncy Castle 1.72", lambda s: s[:41] + bytes([s[0] - 0x10]) + s[41:]),
    "zero-padded": ("padded with zeros", lambda s: s + bytes(40)),
    "trailing-bytes": ("the rest is not zero", lambda s: s + b"\n"),
    "no-header": ("is missing", lambda s: s[1:]),
}


@pytest.fixture(scope="module", params=[512, 1024])
def signed(request):
    """A public key and its fixed signature, with a nonce that Algorand's form can stand for."""
    key = falcon.PrivateKey.from_seed(bytes(32), request.param)
    return key.public_key(), falcon.hazmat.sign_with_randomness(
        key, b"message", seed=bytes(48), nonce=ALGORAND_NONCE
    )


@pytest.mark.parametrize("name", FRAMINGS)
def test_named_invalid_and_repaired(run, signed, name):
    public, signature = signed
    if name == "algorand" and public.degree == 512:
        assert run("convert - -o - --from algorand", stdin=b"\xb9\0" + signature[41:]).code == 2
        return
    words, make = MAKERS[name]
    Path("bob.pub").write_bytes(public.to_pem())
    Path("doc.sig").write_bytes(make(signature))
    result = run("verify -k bob.pub doc")
    assert result.code == 1 and words in result.out and "`falcon convert" in result.out
    [report] = json.loads(run("inspect --json doc.sig").out)
    assert (report["type"], report["degree"]) == ("signature", public.degree)
    assert words in (report["problems"] + report["notes"])[0]
    assert run(f"convert doc.sig -o - --from {name}")[:2] == (0, signature)
    if report["problems"]:
        result = run("convert doc.sig -o -")
        assert result[:2] == (0, signature) and words in result.err


def test_a_doubt_is_left_to_the_user(run):
    key = falcon.PrivateKey.from_seed(bytes(32))
    for seed in range(100):
        signature = falcon.hazmat.sign_with_randomness(key, b"", seed=bytes([seed]) * 48)
        framed = MAKERS["bouncycastle-1.72"][1](signature)
        if run("inspect -", stdin=framed).code == 0:
            result = run("convert - -o -", stdin=framed)
            assert result[:2] == (0, framed) and "--from bouncycastle-1.72" in result.err
            return
    pytest.fail("no signature decodes both ways")


def test_repair_with_other_options(run, refused, signature):
    padded = falcon.convert_signature(signature, "padded")
    framed = falcon.attach(signature, b"").hex().encode()
    assert run("convert - -o - --format padded", stdin=framed).stdout == padded
    assert run("convert - -o -", stdin=b"\x59" + padded[1:]).stdout == padded
    refused("convert - -o out --from algorand", "does not fit --from algorand", stdin=signature)
    refused("convert alice.key -o out --from algorand", "--from does not apply")


def test_algorands_fixed_length_form(run):
    key = falcon.PrivateKey.from_seed(bytes(32), 1024)
    signature = falcon.hazmat.sign_with_randomness(key, b"", seed=bytes(48), nonce=ALGORAND_NONCE)
    fixed = falcon.convert_signature(signature, "ct")
    assert run("convert - -o -", stdin=b"\xda\0" + fixed[41:]).stdout == fixed


def test_a_truncated_signature_is_no_framing(run, refused, signature):
    for lost in range(1, 6):
        assert "truncated" in run("inspect -", stdin=signature[:-lost]).out
        refused("convert - -o out", "truncated", stdin=signature[:-lost])


def test_files_of_other_software(run, vectors):
    folder = vectors / "foreign"
    entries = [e for e in json.loads((folder / "manifest.json").read_text()) if "message" in e]
    assert entries
    for entry in entries:
        for name, key in (("bob.pub", "public_key"), ("doc", "message"), ("doc.sig", "file")):
            Path(name).write_bytes((folder / entry[key]).read_bytes())
        result = run("verify -k bob.pub doc")
        assert result.code == 1
        assert run("convert doc.sig -f -o standard").code == 0
        digest = hashlib.sha256(Path("standard").read_bytes()).hexdigest()
        assert digest == entry["standard_signature_sha256"]
        if entry["kind"] == "openssl-dgst-digest":
            Path("doc").write_bytes(hashlib.sha256(Path("doc").read_bytes()).digest())
        else:
            assert "`falcon convert` repairs" in result.out and "message inside" not in result.out
        assert run("verify -k bob.pub -s standard doc").code == 0
