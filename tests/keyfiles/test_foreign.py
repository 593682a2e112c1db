"""Other programs' files: those with a Falcon key in reach load, and the rest are named truly."""

import json

import pytest

from falcon import load_private_key, load_public_key

from .by_hand import (
    OIDS,
    algorithm,
    certificate,
    integer,
    jwk,
    octets,
    pem,
    request,
    sequence,
    ssh_line,
    tlv,
)
from .refusal import refused

SIGNED_DATA, DATA = (algorithm(f"1.2.840.113549.1.7.{n}")[2:] for n in (2, 1))


@pytest.mark.parametrize("name", ["FALCON512", "FALCON-PADDED-512", "Falcon_512", "PQ FALCON"])
@pytest.mark.parametrize("word", ["SECRET", "PRIVATE"])
def test_any_label_that_names_falcon(key, name, word):
    public = pem(f"{name} PUBLIC KEY", key.public_key().to_bytes())
    private = pem(f"{name} {word} KEY", key.to_bytes())
    for extra in ("", public):
        assert load_private_key(extra + private).to_bytes() == key.to_bytes()
    for extra in ("", private):
        assert load_public_key(extra + public) == key.public_key()


def test_a_label_must_agree_with_its_key(key):
    raw = key.public_key().to_bytes()
    refused(load_public_key, pem("FALCON1024 PUBLIC KEY", raw), "for Falcon-1024, but the key is")
    refused(load_public_key, pem("FALCON-512-ED25519 PUBLIC KEY", raw), "hybrid of Falcon")
    refused(load_public_key, pem("FALCON512 PUBLIC KEY", raw), "for falcon,", scheme="falcon-buff")
    refused(load_public_key, pem("FN-DSA-512 PUBLIC KEY", raw), "^the PEM label FN-DSA-512 PUBLIC")
    assert load_public_key(pem("FALCON-BUFF-512 PUBLIC KEY", raw)).scheme == "falcon-buff"


@pytest.mark.parametrize("degree", OIDS)
def test_openssh_public_key(keys, degree):
    public = keys[degree].public_key()
    line = ssh_line(f"ssh-falcon{degree}", public.to_bytes())
    for source in (line, f"# Alice\r\n\r\n{line}".encode("utf-16"), line.rpartition(" ")[0]):
        assert load_public_key(source) == public


def test_openssh_refusals(key):
    raw = key.public_key().to_bytes()
    line = ssh_line("ssh-falcon512", raw)
    for source, cause in [
        (ssh_line("ssh-falcon1024", raw), "for Falcon-1024, but the key is Falcon-512"),
        (ssh_line("ssh-ecdsa-nistp256-falcon512", b"nistp256", bytes(65), raw), "hybrid of Falcon"),
        (ssh_line("ssh-falcon512", raw, b""), "extra bytes"),
        (line[:814], "truncated"),
        ("@revoked * " + line, "line 1 of this SSH file"),
    ]:
        refused(load_public_key, source, cause)


def test_request(key):
    der = request(key.public_key().to_der())
    for source in (
        der,
        pem("NEW CERTIFICATE REQUEST", der),
        key.to_pem().decode() + pem("CERTIFICATE REQUEST", der),
    ):
        assert load_public_key(source) == key.public_key()
    refused(load_private_key, der, "this is a certificate request, where a private key")


@pytest.mark.parametrize("name", ["Falcon-512", "FALCON-512", "FN-DSA-512"])
def test_jwk(key, name):
    private, public = (json.dumps(jwk(each, name), indent=1) for each in (key, key.public_key()))
    assert load_private_key(private).to_bytes() == key.to_bytes()
    for source in (public, public.encode("utf-16"), f'{{"keys": [{public}, {private}]}}'):
        assert load_public_key(source) == key.public_key()
    assert load_private_key(jwk(key, name)).to_bytes() == key.to_bytes()
    assert load_public_key({"keys": [jwk(key.public_key(), name)]}) == key.public_key()
    refused(load_public_key, private, "this is a private key")
    refused(load_private_key, public, "this is a public key")
    refused(load_public_key, public, "for falcon, not for falcon-buff", scheme="falcon-buff")
    refused(load_public_key, json.dumps({**jwk(key), "priv": [1]}), 'no string "priv"')
    refused(load_private_key, private[:-9], "JSON is truncated or damaged at line 5")


def test_other_json(key):
    for value in ({"private_key": key.to_bytes().hex()}, list(key.to_bytes()), {"keys": []}, {}):
        refused(load_private_key, json.dumps(value).encode(), "JSON, but not a JSON Web Key")
    refused(load_private_key, b'{"a":' * 100_000, "nested too deeply")


def indefinite(*parts):
    return b"\x30\x80" + b"".join(parts) + b"\0\0"


@pytest.mark.parametrize("wrap", [sequence, indefinite])
def test_containers_are_named(key, wrap):
    inside = tlv(0xA0, octets(certificate(key.public_key().to_der())))
    cms, store = wrap(SIGNED_DATA, inside), wrap(integer(3), wrap(DATA, inside))
    for source, name in [
        (cms, "CMS"),
        (pem("PKCS7", cms), "CMS"),
        (pem("CMS", cms), "CMS"),
        (store, "PKCS#12"),
        (b"\xfe\xed\xfe\xed\0\0\0\2" + store, "Java key store"),
    ]:
        for load in (load_public_key, load_private_key):
            assert "damaged" not in refused(load, source, name)


def test_revocation_list():
    signed_with = algorithm(OIDS[512][0])
    body = sequence(integer(1), signed_with, sequence(), tlv(0x17, b"200101000000Z"))
    der = sequence(body, signed_with, tlv(0x03, bytes(660)))
    for source in (der, pem("X509 CRL", der)):
        refused(load_public_key, source, "^this is a revocation list")


def test_legacy_encryption_is_named():
    parameters = sequence(octets(bytes(8)), integer(2048))
    pkcs12_pbe = sequence(algorithm("1.2.840.113549.1.12.1.3", parameters), octets(bytes(2224)))
    headers = "-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-256-CBC,00112233\n\n"
    dek_info = pem("PRIVATE KEY", bytes(2224)).replace("-----\n", headers, 1)
    for source in (pkcs12_pbe, dek_info):
        message = refused(load_private_key, source, "legacy", password="x")
        assert "openssl" not in message
        assert "damaged" not in message


def test_other_framings_of_a_signature_are_not_called_keys(key):
    padded = key.sign(b"", format="padded")
    for source in (b"\x59" + padded[1:], b"\xba\0" + padded[41:]):
        refused(load_public_key, source, "looks like a signature")


REFUSED_KINDS = {
    "json-key": "JSON",
    "pkcs12": "PKCS#12 store",
    "pkcs12-pbe": "legacy PKCS#5 or PKCS#12",
    "pem-dek-info": "legacy PEM encryption",
    "cms": "CMS",
    "hybrid": "hybrid of Falcon",
    "vendor-oid": "unknown OID",
}


def test_genuine_files(vectors):
    folder, seen = vectors / "foreign", set()
    for entry in json.loads((folder / "manifest.json").read_text()):
        path, kind = folder / entry["file"], entry["kind"]
        if kind in REFUSED_KINDS:
            refused(load_private_key, path, REFUSED_KINDS[kind], password=entry.get("password"))
        elif kind in ("pem-label", "ssh-public-key", "csr"):
            private = path.suffix == ".key"
            public = load_private_key(path).public_key() if private else load_public_key(path)
            assert public.fingerprint() == entry["public_key_sha256"]
        seen.add(kind)
    assert seen > {*REFUSED_KINDS, "pem-label", "ssh-public-key", "csr"}
