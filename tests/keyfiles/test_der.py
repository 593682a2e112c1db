"""Only DER is taken, and a hostile file costs little."""

import pytest

from falcon import load_private_key, load_public_key
from falcon._keyfiles import der

from .by_hand import NULL, OIDS, algorithm, certificate, integer, octets, pkcs8, sequence, spki, tlv
from .refusal import refused

OID = OIDS[512][0]


def long_form(element):
    """The same short element, with its length in more bytes than it needs."""
    return element[:1] + b"\x81" + element[1:]


def test_ber_is_refused(key):
    bits, named = tlv(0x03, b"\0", key.public_key().to_bytes()), algorithm(OID)
    for source in (
        sequence(long_form(named), bits),
        sequence(sequence(long_form(named[2:])), bits),
        sequence(named, tlv(0x23, bits)),
        sequence(named, bits, NULL),
        b"\x30\x80" + named + bits + b"\0\0",
        b"\x30\x83\0" + sequence(named, bits)[2:],
        certificate(long_form(NULL) + sequence(named, bits)),
        certificate(sequence(named, bits) + long_form(NULL)),
    ):
        refused(load_public_key, source, "no key found")
    content = octets(octets(key.to_bytes()))
    for source in (
        sequence(b"\x02\x02\0\0", named, content),
        sequence(b"\x02\0", named, content),
        sequence(integer(0), named, tlv(0x24, content)),
        sequence(integer(0), named, content, NULL),
    ):
        refused(load_private_key, source, "no key found")


def test_unused_bits_are_refused(key):
    bits = tlv(0x03, b"\1", key.public_key().to_bytes()[:-1], b"\0")
    refused(load_public_key, sequence(algorithm(OID), bits), "does not end on a byte")


def test_what_is_not_read_may_be_anything(key):
    for attributes in (tlv(0xA0), tlv(0xA0, integer(2), integer(1))):
        source = pkcs8(OID, octets(key.to_bytes()), attributes)
        assert load_private_key(source).to_bytes() == key.to_bytes()
    extensions = tlv(0xA3, sequence(NULL * 400_000))
    assert load_public_key(certificate(key.public_key().to_der() + extensions)) == key.public_key()


def nested(tag, depth):
    data = NULL
    for _ in range(depth):
        data = tlv(tag, data)
    return data


HOSTILE = {
    "many fields": lambda: sequence(NULL * 500_000),
    "many fields in a body": lambda: certificate(NULL * 500_000),
    "long tag": lambda: sequence(b"\x1f" + b"\xff" * 1_000_000),
    "many arcs": lambda: sequence(sequence(tlv(0x06, b"\1" * 1_000_000)), tlv(0x03, b"\0")),
    "long arc": lambda: sequence(sequence(tlv(0x06, b"\xff" * 9000, b"\1")), tlv(0x03, b"\0")),
    "huge length": lambda: sequence(b"\x04\x88" + b"\xff" * 8),
    "deep sequences": lambda: nested(0x30, 3000),
    "deep explicit tags": lambda: sequence(nested(0xA0, 3000), octets(b"")),
    "deep strings": lambda: sequence(algorithm(OID), nested(0x23, 3000)),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_hostile_structures_take_few_steps(kind, monkeypatch):
    calls, decode = [], der.decoder.decode
    monkeypatch.setattr(der.decoder, "decode", lambda *a, **k: calls.append(1) or decode(*a, **k))
    refused(load_public_key, HOSTILE[kind](), "no key found|unknown OID")
    assert len(calls) < 100


def test_a_long_oid_is_cut_short(key):
    refused(load_public_key, spki("1.2" + ".3" * 5000, bytes(9)), r"unknown OID 1\.2\.3.*\.\.\.$")
    with pytest.raises(ValueError, match="is not an OID") as caught:
        key.to_der(oid="1" * 100_000)
    assert len(str(caught.value)) < 300
