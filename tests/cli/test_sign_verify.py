import base64
import json
import os
import tracemalloc
from pathlib import Path

import pytest

import falcon

SCHEMES = ["falcon", "falcon-buff", "fn-dsa-2026-07"]


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("degree", [512, 1024])
def test_whole_flow_twice(run, scheme, degree):
    for _ in range(2):
        made = run(f"keygen --force -o bob --degree {degree} --scheme {scheme}")
        public = falcon.load_public_key(Path("bob.pub"))
        assert (made.code, public.scheme, public.degree) == (0, scheme, degree)
        assert public.fingerprint() in made.out
        assert run("sign -k bob.key doc") == (0, b"wrote doc.sig\n", "")
        assert public.is_valid(Path("doc.sig").read_bytes(), b"message")
        assert run("verify -k bob.pub doc") == (0, b"doc: OK\n", "")
    Path("doc").write_bytes(b"massage")
    result = run("verify -q -k bob.pub doc")
    assert result.code == 1
    assert result.out.startswith("doc: FAILED: the file has changed")


@pytest.mark.parametrize("scheme", SCHEMES[1:])
def test_context(run, refused, scheme):
    run(f"keygen -o bob --scheme {scheme}")
    assert run("sign -q -k bob.key doc --context r\xe9lease") == (0, b"", "")
    public, signature = falcon.load_public_key(Path("bob.pub")), Path("doc.sig").read_bytes()
    assert public.is_valid(signature, b"message", context=os.fsencode("r\xe9lease"))
    assert run("verify -q -k bob.pub doc --context r\xe9lease") == (0, b"", "")
    result = run("verify -k bob.pub doc")
    assert result.code == 1 and "--context differs" in result.out
    refused(f"sign -k bob.key doc --context {'x' * 256}", "at most 255 bytes")
    refused("sign -k bob.key doc --format ct", "padded signatures only")
    refused("verify -k bob.pub doc --scheme falcon", f"is for {scheme}, not for falcon")
    refused("sign -k alice.key doc --context x", "--context needs a key for")


def test_raw_key_takes_its_scheme_from_the_option(run):
    key = falcon.PrivateKey.generate(scheme="falcon-buff")
    Path("raw.key").write_bytes(key.to_bytes())
    Path("raw.pub").write_bytes(key.public_key().to_bytes())
    run("sign -k raw.key --scheme falcon-buff doc")
    assert run("verify -k raw.pub --scheme falcon-buff doc").code == 0
    result = run("verify -k raw.pub doc")
    assert result.code == 1 and "needs --scheme falcon-buff" in result.out


def test_formats(run):
    run("sign -k alice.key doc --format ct")
    result = run("verify -k alice.pub doc")
    assert result.code == 1 and "needs --format ct" in result.out
    assert run("verify -k alice.pub doc --format ct").code == 0
    run("sign -k alice.key doc --format padded")
    assert os.path.getsize("doc.sig") == 666
    assert run("verify -k alice.pub doc").code == 0
    assert run("verify -k alice.pub doc --format ct").code == 1


def test_text_signatures(run, key):
    run("sign -k alice.key doc --base64")
    signature = base64.b64decode(Path("doc.sig").read_text().removesuffix("\n"), validate=True)
    assert key.public_key().is_valid(signature, b"message")
    for text in (base64.encodebytes(signature).decode(), signature.hex().upper()):
        for encoding in ("ascii", "utf-8-sig", "utf-16"):
            Path("doc.sig").write_text(text, encoding=encoding)
            assert run("verify -k alice.pub doc").code == 0


def test_standard_input_and_output(run, refused, key):
    signature = run("sign -k alice.key -", stdin=b"message").stdout
    assert key.public_key().is_valid(signature, b"message")
    assert run("verify -k alice.pub -s - doc", stdin=signature).code == 0
    Path("other").write_bytes(run("sign -k - -o - doc", stdin=key.to_pem()).stdout)
    assert run("verify -k alice.pub --signature other -", stdin=b"message").code == 0
    assert run("verify -k alice.pub --signature other -", stdin=b"massage").code == 1
    refused("verify -k alice.pub -", "--signature")
    refused("verify -k alice.pub -s - -", "only once")
    refused("sign -k - -", "only once")


def test_several_files_and_exit_codes(run, refused):
    for name in ("empty", "changed", "unsigned"):
        Path(name).touch()
    os.mkdir("folder")
    result = run("sign -k alice.key doc missing folder empty changed")
    assert (result.code, len(result.out.splitlines())) == (2, 3)
    assert "missing: " in result.err and "folder: Is a directory" in result.err
    Path("changed").write_text("changed")
    assert run("verify -k alice.pub doc empty") == (0, b"doc: OK\nempty: OK\n", "")
    assert run("verify -k alice.pub changed doc").code == 1
    assert run("verify -k alice.pub unsigned doc")[:2] == (2, b"doc: OK\n")
    assert run("verify -k alice.pub changed unsigned").code == 1
    refused("verify -k alice.pub unsigned", "unsigned.sig: ")
    refused("verify -k alice.key doc", "alice.key: this is a private key")
    refused("sign -k alice.pub doc", "alice.pub: this is a public key")
    refused("sign -k alice.key -o one.sig doc empty", "several files")
    refused("verify -k alice.pub -s doc.sig doc empty", "several files")


@pytest.mark.parametrize(
    "content",
    [b"", b"text", b"a" * 5, b"-----BEGIN X-----", b"\x39" * 666, b"\x39" * (2 << 20)],
    ids=len,
)
def test_any_bad_signature_is_invalid(run, content):
    Path("doc.sig").write_bytes(content)
    result = run("verify -k alice.pub doc")
    assert result.code == 1 and result.out.startswith("doc: FAILED")


def test_large_file_in_constant_memory(run, key):
    message = os.urandom(1000) * 12_000
    Path("doc").write_bytes(message)
    run("inspect alice.pub")  # imports are not part of the measure
    tracemalloc.start()
    codes = run("sign -k alice.key doc").code, run("verify -k alice.pub doc").code
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert codes == (0, 0) and peak < 3 << 20
    assert key.public_key().is_valid(Path("doc.sig").read_bytes(), message)


@pytest.mark.skipif(os.name != "posix", reason="such names exist on POSIX only")
def test_a_name_cannot_forge_output(run):
    name = "evil\ndoc: OK\r\x1b[2K\u202e"
    Path(name).touch()
    outputs = [run("sign -k alice.key", name).out, run("verify -k alice.pub", name).out]
    outputs += [run("verify -k alice.pub", name + "?").err]
    outputs += [run("inspect", name).out.splitlines()[0] + "\n"]
    outputs += [run("pubkey -k alice.key", name).err.splitlines()[0] + "\n"]
    for output in outputs:
        assert r"evil\ndoc: OK\r\x1b[2K\u202e" in output
        assert output.removesuffix("\n").isprintable()


@pytest.mark.parametrize(
    "command", ["", "keygen", "sign", "verify", "pubkey", "inspect", "convert"]
)
def test_help_shows_an_example(run, command):
    result = run(f"{command} --help")
    assert result.code == 0
    assert f"  falcon {command}" in result.out.partition("examples:")[2]


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("keygen -o bob -o carol", "--output"),
        ("keygen -o bob --degree 512 --degree=1024", "--degree"),
        ("keygen -o bob --password-env hunter1 --password-env hunter2", "--password-env"),
        ("sign -k alice.pub --key alice.key doc", "--key"),
        ("sign -k alice.key --context a --context= doc", "--context"),
        ("verify -k alice.pub --format ct --format padded doc", "--format"),
        ("pubkey -k alice.key -o one -o -", "--output"),
        ("inspect alice.pub --scheme falcon-buff --scheme falcon", "--scheme"),
        ("convert alice.pub -o - --to hex --to der", "--to"),
        ("stats --json one --json two --campaign 1", "--json"),
        ("bench --seconds 1 --seconds 0", "--seconds"),
    ],
)
def test_a_repeated_option_is_not_dropped(run, refused, line, option):
    assert "hunter" not in refused(line, f"{option}: given twice").err
    assert run("pubkey -k alice.key --key alice.key").code == 0


@pytest.mark.parametrize(
    "line",
    ["sign -k alice.key doc --output=", "verify -k alice.pub doc --signature=", "pubkey --key="],
)
def test_an_empty_name_does_not_select_the_default(refused, line):
    refused(line, "name is empty")


@pytest.mark.parametrize("line", ["inspect", "keygen -o bob --degree", "pubkey -k", "sign doc -k"])
def test_an_error_does_not_repeat_a_huge_argument(run, line):
    result = run(line, "x" * 30_000)
    assert result.code == 2 and len(result.err) < 1000


@pytest.mark.parametrize("line", ["inspect", "sign doc -k", "verify doc -k", "pubkey -k alice.key"])
def test_a_key_given_in_place_of_its_file_is_not_shown(run, key, line):
    for text in (key.to_pem().decode(), key.to_bytes().hex(), json.dumps(falcon.jose.to_jwk(key))):
        result = run(line, text)
        assert result.code == 2 and "characters, not shown" in result.err
        assert not any(
            text[start : start + 32] in result.err for start in range(50, len(text) - 32)
        )


@pytest.mark.parametrize("option", ["--password hunter2", "--password=hunter2"])
def test_a_password_given_as_an_argument_is_not_shown(refused, option):
    for line in ("keygen -o bob", "sign -k alice.key doc"):
        assert "hunter2" not in refused(f"{line} {option}", "--password-file").err


def test_usage_errors(run, refused):
    refused("", "keygen")
    refused("sign doc", "-k/--key")
    refused("keygen -o bob --degree 256", "invalid choice")
    refused("keygen -o bob --password secret", "unrecognized")
    assert run("--version").out == f"falcon-sign {falcon.__version__}\n"
