import json
from pathlib import Path

import pytest

import falcon
from falcon._keyfiles import encryption

FN_DSA = "fn-dsa-2026-07"


@pytest.fixture
def inspect(run):
    def inspect(*contents, options=""):
        for index, content in enumerate(contents):
            Path(f"item{index}").write_bytes(content)
        result = run(f"inspect --json {options}", *(f"item{i}" for i in range(len(contents))))
        reports = json.loads(result.out)
        assert result.code == any(report["problems"] for report in reports)
        return reports

    return inspect


def test_private_key(run, inspect, key):
    assert inspect(key.to_der(layout="bouncycastle")) == [
        {
            "file": "item0",
            "type": "private key",
            "scheme": "falcon",
            "possible_schemes": [],
            "degree": 512,
            "encoding": "binary",
            "container": "PKCS#8",
            "oid": "1.3.9999.3.11",
            "layout": "bouncycastle",
            "encrypted": False,
            "fingerprint": key.public_key().fingerprint(),
            "format": None,
            "bytes": None,
            "notes": [],
            "problems": [],
        }
    ]
    text = run("inspect alice.key").out
    assert text.startswith("alice.key: private key\n") and key.public_key().fingerprint() in text


def test_encrypted_key(inspect, key):
    pem = key.to_pem(password="message")
    [locked] = inspect(pem)
    assert (locked["encrypted"], locked["fingerprint"], locked["problems"]) == (True, None, [])
    [opened] = inspect(pem, options="--password-file doc")
    assert (opened["encrypted"], opened["fingerprint"]) == (True, key.public_key().fingerprint())
    assert "wrong password" in inspect(pem, options="--password-file alice.pub")[0]["problems"][0]


def test_the_cost_of_passwords_is_limited_for_a_whole_file(inspect, key, monkeypatch):
    monkeypatch.setattr(encryption, "_MAX_ITERATIONS", 25)  # and each key takes 10
    pem = key.to_pem(password="message")
    assert [each["problems"] for each in inspect(pem * 2, options="--password-file doc")] == [
        [],
        [],
    ]
    [report] = inspect(pem * 3, options="--password-file doc")
    assert "together over the limit" in report["problems"][0]
    assert len(inspect(pem * 3)) == 3


def test_keys_of_other_software(run, vectors):
    """Each gives its key, or is refused as what it is."""
    refusals = {"json-key": "JSON", "pkcs12": "PKCS#12", "pkcs12-pbe": "legacy", "cms": "CMS"}
    refusals |= {"pem-dek-info": "legacy", "hybrid": "hybrid", "vendor-oid": "unknown OID"}
    folder = vectors / "foreign"
    for entry in json.loads((folder / "manifest.json").read_text()):
        if entry["command"].startswith("falcon inspect"):
            Path("doc").write_text(entry.get("password", "unused"))
            result = run("inspect --password-file doc", str(folder / entry["file"]))
            assert result.code == (entry["kind"] in refusals)
            assert (refusals.pop(entry["kind"], None) or entry["public_key_sha256"]) in result.out
    assert not refusals


def test_each_block_of_a_file(inspect, key):
    reports = inspect(key.to_pem() + key.public_key().to_pem() + key.to_pem()[:99])
    assert [report["type"] for report in reports] == ["private key", "public key", "unknown"]
    assert "truncated" in reports[2]["problems"][0]


def test_unreadable_file(run):
    assert run("inspect alice.pub missing").code == 2


def test_formats(inspect, signature):
    for format, schemes in [
        ("compressed", ["falcon"]),
        ("padded", ["falcon", "falcon-buff"]),
        ("ct", ["falcon"]),
    ]:
        [report] = inspect(falcon.convert_signature(signature, format))
        assert (report["type"], report["degree"], report["format"]) == ("signature", 512, format)
        assert (report["possible_schemes"], report["problems"]) == (schemes, [])


def test_signatures_of_other_software(run, inspect, vectors):
    causes = {
        "second header": "Bouncy Castle 1.72",
        "688/1328": "to 688 bytes",
        "one zero byte": "padded with zeros",
        "header changed": "header byte is 0x29",
        "header removed": "is missing",
    }
    for entry in json.loads((vectors / "keyfiles" / "signatures.json").read_text()):
        [report] = inspect(bytes.fromhex(entry["signature"]))
        expected = [causes.pop(note) for note in list(causes) if note in entry["note"]]
        found = report["problems"] + report["notes"]
        assert all(cause in text for cause, text in zip(expected, found, strict=True))
        Path("doc").write_bytes(bytes.fromhex(entry["message"]))
        result = run("verify -k - -s item0 doc", stdin=entry["public_key"].encode())
        assert result.code == (0 if entry["valid"] else 1)
    assert not causes


def test_mix_ups_of_schemes(run, inspect, key, signature):
    modern, buff = (falcon.PrivateKey.generate(scheme=name) for name in (FN_DSA, "falcon-buff"))
    modern_signature = modern.sign(b"message")
    assert FN_DSA in inspect(modern_signature)[0]["possible_schemes"]
    for signer, foreign in [
        (key, modern_signature),
        (modern, falcon.convert_signature(signature, "padded")),
        (buff, signature),
    ]:
        pem = signer.public_key().to_pem()
        assert "mixed up" in inspect(pem, foreign)[1]["problems"][0]
        assert "mixed up" in run("verify -k item0 -s item1 doc").out
        assert "mixed up" in inspect(foreign, options=f"--scheme {signer.scheme}")[0]["problems"][0]
        assert inspect(pem, signer.sign(b""))[1]["problems"] == []


def test_raw_keys_show_the_schemes_that_fit(inspect, key):
    modern = falcon.PrivateKey.generate(scheme=FN_DSA)
    assert inspect(key.public_key().to_bytes())[0]["possible_schemes"] == ["falcon", "falcon-buff"]
    for raw in (modern.to_bytes(), modern.public_key().to_bytes()):
        [report, own] = inspect(raw, modern.sign(b""))
        assert own["problems"] == []
        assert (report["scheme"], report["possible_schemes"]) == (None, [FN_DSA])
        assert f"fits {FN_DSA}" in inspect(raw, options="--scheme falcon")[0]["problems"][0]


def test_mix_up_of_degrees(inspect, signature):
    large = falcon.PrivateKey.generate(1024).public_key().to_pem()
    assert "degree 512, but the key has degree 1024" in inspect(large, signature)[1]["problems"][0]
