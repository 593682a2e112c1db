import base64
import json
import os
from pathlib import Path

import pytest

import falcon
from falcon import jose
from falcon._keyfiles import armor

from .conftest import posix_only


@pytest.mark.parametrize("name", ["alice.key", "alice.pub"])
def test_encodings_of_a_key(run, key, name):
    either = key if name == "alice.key" else key.public_key()
    raw = either.to_bytes()
    for encoding, expected in {
        "pem": either.to_pem(),
        "der": either.to_der(),
        "raw": raw,
        "hex": raw.hex().encode() + b"\n",
        "base64": base64.b64encode(raw) + b"\n",
    }.items():
        assert run(f"convert {name} -o - --to {encoding}") == (0, expected, "")
        assert run("convert - -o -", stdin=expected).stdout == either.to_pem()


def test_the_private_key_of_a_file_with_both_halves(run, key):
    secret = armor.to_pem("FALCON512 SECRET KEY", key.to_bytes())
    for private in (key.to_pem(), secret):
        assert (
            run("convert - -o -", stdin=key.public_key().to_pem() + private).stdout == key.to_pem()
        )


def test_layout_and_oid(run, key):
    oid = "1.3.9999.3.6"
    result = run(f"convert alice.key -o - --layout bouncycastle --oid {oid}")
    assert result.stdout == key.to_pem(layout="bouncycastle", oid=oid)
    assert run(f"convert alice.pub -o - --oid {oid}").stdout == key.public_key().to_pem(oid=oid)


def test_a_password_is_never_dropped_unasked(run, refused, key):
    Path("old").write_text("old")
    Path("new").write_text("new")
    run("convert alice.key -o first --new-password-file old")
    run("convert first -o kept --to der --password-file old")
    run("convert kept -o changed --password-file old --new-password-file new")
    for name, password in (("first", "old"), ("kept", "old"), ("changed", "new")):
        assert falcon.load_private_key(Path(name), password).to_bytes() == key.to_bytes()
        with pytest.raises(falcon.InvalidKey, match="needs a password"):
            falcon.load_private_key(Path(name))
    refused("convert first -o raw --to raw --password-file old", "add --no-password")
    refused("convert alice.key -o raw --to raw --new-password-file new", "does not apply")
    assert run("convert first -o - --password-file old --no-password").stdout == key.to_pem()


def test_a_password_option_that_encrypts_nothing(run, monkeypatch):
    monkeypatch.setenv("SECRET", "secret")
    for source, value in (("file", "doc"), ("env", "SECRET")):
        line = f"convert alice.key -f -o out --password-{source} {value}"
        result = run(line)
        assert result.code == 0
        assert "out is not encrypted" in result.err and f"--new-password-{source}" in result.err
        assert run(f"{line} --no-password").err == run(f"{line} --new-password-file doc").err == ""


@posix_only
@pytest.mark.parametrize(
    "line",
    ["sign -k alice.key doc", "pubkey -k alice.key", "convert alice.key -o -", "inspect alice.key"],
)
def test_a_key_that_others_can_read(run, key, line):
    assert run(line).err == ""
    for mode in (0o640, 0o604):
        os.chmod("alice.key", mode)
        result = run(line)
        assert result.code == 0 and f"readable by others (mode {mode:o})" in result.err
    Path("alice.key").write_bytes(key.to_pem(password="message"))
    assert run(f"{line} --password-file doc").err == ""


@posix_only
def test_a_key_written_to_an_open_file_that_others_can_read(run):
    with open("doc", "wb") as file:
        os.chmod("doc", 0o644)
        assert "readable by others" in run(f"convert alice.key -o /dev/fd/{file.fileno()}").err


IN_PLACE = "convert alice.key -o ./alice.key --force"


@pytest.mark.parametrize("form", ["to_pem", "to_der"])
def test_changing_a_password_in_place(run, key, form):
    original = getattr(key, form)(layout="bouncycastle", oid="1.3.9999.3.6")
    Path("alice.key").write_bytes(original)
    Path("new").write_text("new")
    assert run(f"{IN_PLACE} --new-password-file doc") == (0, b"", "")
    assert run(f"{IN_PLACE} --password-file doc --new-password-file new") == (0, b"", "")
    assert falcon.load_private_key(Path("alice.key"), "new").to_bytes() == key.to_bytes()
    with pytest.raises(falcon.WrongPassword):
        falcon.load_private_key(Path("alice.key"), "message")
    assert run(f"{IN_PLACE} --password-file new --no-password") == (0, b"", "")
    assert Path("alice.key").read_bytes() == original
    assert set(os.listdir()) == {"alice.key", "alice.pub", "doc", "new"}


def test_nothing_is_lost_in_place(refused, key):
    refused("convert alice.key -o alice.key --new-password-file doc", "--force")
    refused("convert alice.pub -o alice.pub -f --no-password", "would replace the input")
    refused(f"{IN_PLACE} --new-password-file alice.key", "would replace the input")
    for content in (
        key.to_pem() + key.public_key().to_pem(),
        b"# of 2026\n" + key.to_pem(),
        key.to_pem() + b"# ----- of 2026 -----\n",
        b"# of 2026\n" + key.to_bytes().hex().encode(),
    ):
        Path("alice.key").write_bytes(content)
        refused(f"{IN_PLACE} --new-password-file doc", "holds more than the key")
    Path("alice.key").write_text(json.dumps({**jose.to_jwk(key), "kid": "2026"}))
    refused(f"{IN_PLACE} --new-password-file doc", "other fields would be lost")
    Path("alice.key").write_bytes(key.to_pem(password="other"))
    refused(f"{IN_PLACE} --password-file doc --no-password", "wrong password")


def test_a_key_replaced_during_the_prompt_is_kept(run, monkeypatch):
    other = falcon.PrivateKey.generate().to_pem()

    def answer_slowly(_path):
        Path("alice.key").write_bytes(other)
        return b"new"

    monkeypatch.setattr("falcon.cli.convert.ask_new", answer_slowly)
    result = run(f"{IN_PLACE} --ask-new-password")
    assert result.code == 2 and "has changed" in result.err
    assert Path("alice.key").read_bytes() == other


@posix_only
def test_in_place_with_links_and_another_owner(run):
    owner = (12345, 12345) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown("alice.key", *owner)
    os.symlink("alice.key", "soft")
    os.link("alice.key", "hard")
    assert "other hard links" in run("convert soft -o soft -f --new-password-file doc").err
    assert os.path.islink("soft") and b"ENCRYPTED" in Path("alice.key").read_bytes()
    status = os.stat("alice.key")
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (*owner, 0o600)


def test_signatures(run, key):
    signature = falcon.convert_signature(key.sign(b"message", format="padded"), "compressed")
    for format in ("compressed", "padded", "ct"):
        expected = falcon.convert_signature(signature, format)
        text = run(f"convert - -o - --format {format} --to base64", stdin=signature).stdout
        assert text == base64.b64encode(expected) + b"\n"
        assert run("convert - -o -", stdin=text).stdout == expected


def test_other_schemes(run, refused):
    key = falcon.PrivateKey.generate(scheme="fn-dsa-2026-07")
    Path("bob.key").write_bytes(key.to_pem())
    raw = run("convert bob.key -o - --to raw")
    assert "--scheme fn-dsa-2026-07" in raw.err
    assert run("convert - -o - --scheme fn-dsa-2026-07", stdin=raw.stdout).stdout == key.to_pem()
    refused("convert bob.key -o out --to der", "has no OID")
    refused("convert - -o out --format ct", "scheme falcon", stdin=key.sign(b""))


def test_refusals(refused, key):
    signature = key.sign(b"")
    refused("convert alice.pub -o out --format ct", "--format does not apply to a public key")
    refused("convert alice.pub -o out --layout oqs", "--layout does not apply")
    refused("convert alice.key -o out --to hex --oid 1.2", "--oid does not apply to --to hex")
    refused("convert - -o out --to pem", "no pem form", stdin=signature)
    refused("convert - -o out", "malformed", stdin=signature[:-30])
    refused("convert doc -o out", "doc: no key found")
