"""`falcon verify` with several keys and several signatures."""

import json
from pathlib import Path

import pytest

import falcon


@pytest.fixture(scope="module")
def keys(key):
    return {
        "alice": key,
        "bob": falcon.PrivateKey.generate(1024),
        "carol": falcon.PrivateKey.generate(scheme="falcon-buff"),
    }


@pytest.fixture(autouse=True)
def signed(folder, keys):
    for name, key in keys.items():
        Path(f"{name}.pub").write_bytes(key.public_key().to_pem())
        Path(f"{name}.sig").write_bytes(key.sign(b"message"))
    Path("all.pub").write_bytes(b"".join(key.public_key().to_pem() for key in keys.values()))
    Path("again.sig").write_bytes(keys["alice"].sign(b"message"))
    Path("junk.sig").write_text("junk")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-k alice.pub -s junk.sig -k bob.pub -s bob.sig", "junk.sig: the signature file holds no"),
        ("-k all.pub -s bob.sig -s junk.sig", "junk.sig: the signature file holds no"),
        ("-k bob.pub -s alice.sig -s bob.sig", "alice.sig: the signature has degree 512"),
        ("-k all.pub -s alice.sig -s again.sig", "again.sig: the same key made alice.sig"),
        ("-k all.pub -s alice.sig -s alice.sig", "the same key"),
        ("-k all.pub -k alice.pub -s alice.sig -s again.sig", "the same key"),
    ],
)
def test_every_signature_counts(run, options, cause):
    result = run(f"verify {options} doc")
    assert result.code == 1 and result.out.startswith("doc: FAILED: ") and cause in result.out


def test_one_key_under_two_schemes_is_one_signer(run, key):
    twin = falcon.PrivateKey.from_bytes(key.to_bytes(), scheme="falcon-buff")
    Path("twin.pub").write_bytes(twin.public_key().to_pem())
    Path("twin.sig").write_bytes(twin.sign(b"message"))
    assert run("verify -k alice.pub -k twin.pub -s twin.sig doc").code == 0
    assert run("verify -k alice.pub -k twin.pub -s twin.sig -s alice.sig doc").code == 1


def test_the_signer_is_named(run, keys):
    for name, key in keys.items():
        fingerprint = key.public_key().fingerprint()
        result = run(f"verify -k alice.pub -k bob.pub -k carol.pub -s {name}.sig doc")
        assert result.code == 0
        assert result.out == f"doc: OK: signed by {name}.pub ({fingerprint})\n"
        assert f"all.pub ({fingerprint})" in run(f"verify -k all.pub -s {name}.sig doc").out
    assert run("verify -k alice.pub -k ./alice.pub -s alice.sig doc").out == "doc: OK\n"


def test_standard_input_serves_all_signatures(run, keys):
    line = "verify -k all.pub -s carol.sig -s alice.sig -s bob.sig -"
    result = run(line, stdin=b"message")
    assert result.code == 0
    assert all(key.public_key().fingerprint() in result.out for key in keys.values())
    assert run(line, stdin=b"massage").code == 1


def test_what_cannot_be_read_is_not_skipped(run, refused):
    refused("verify -k all.pub -s alice.sig -s absent doc", "absent: ")
    refused("verify -k absent -k alice.pub -s alice.sig doc", "absent: ")
    assert run("verify -k all.pub -s absent -s junk.sig doc").code == 1
    refused("verify -k carol.pub -k alice.pub --context x -s alice.sig doc", "alice.pub: --context")
    Path("all.pub").write_bytes(Path("all.pub").read_bytes()[:-99])
    refused("verify -k all.pub -s alice.sig doc", "public key 3 of 3")


@pytest.mark.parametrize("line_end", [b" ", b"\\n", b"\n# "])
def test_a_key_that_is_commented_out_is_not_trusted(refused, line_end):
    retired = b"# " + Path("bob.pub").read_bytes().replace(b"\n", line_end)
    Path("all.pub").write_bytes(Path("alice.pub").read_bytes() + retired)
    refused("verify -k all.pub -s bob.sig doc", "public key 2 of 2: it is commented out")


def test_json(run, keys):
    Path("doc.sig").write_bytes(Path("bob.sig").read_bytes())
    Path("changed").touch()
    Path("changed.sig").write_bytes(Path("bob.sig").read_bytes())
    Path("unsigned").touch()
    result = run("verify --json -k alice.pub -k bob.pub doc changed unsigned absent")
    good, changed, unsigned, absent = json.loads(result.out)
    assert result.code == 1
    fingerprint = keys["bob"].public_key().fingerprint()
    signature = {"file": "doc.sig", "valid": True, "key": "bob.pub", "fingerprint": fingerprint}
    assert good == {
        "file": "doc",
        "valid": True,
        "problem": None,
        "signatures": [{**signature, "problem": None}],
    }
    assert changed["valid"] is False and "has changed" in changed["problem"]
    assert changed["signatures"][0]["key"] is None
    assert unsigned["valid"] is None and "unsigned.sig: " in unsigned["problem"]
    assert absent["valid"] is None and absent["signatures"][0]["valid"] is None
