"""A file of several public keys, as `falcon verify` takes it."""

import json

import pytest

from falcon import InvalidKey, PrivateKey
from falcon._keyfiles import loading

from .by_hand import certificate, jwk, pem, ssh_line

OLD, NEW = (PrivateKey.from_seed(bytes([n]) * 48, 512).public_key() for n in (1, 2))


def load_all(content):
    return [loading.build(each) for each in loading.find_all_public(loading.read_blocks(content))]


def test_the_keys_come_in_order():
    again = NEW.to_pem(oid="1.3.9999.3.6")
    assert load_all(NEW.to_pem() + b"# until June\n" + OLD.to_pem() + again) == [NEW, OLD, NEW]
    assert load_all(OLD.to_bytes()) == [OLD]


def test_a_damaged_key_is_not_skipped():
    with pytest.raises(InvalidKey, match=r"public key 2 of 2: .* no intact END"):
        load_all(NEW.to_pem() + OLD.to_pem()[:-40])


def test_ssh_lines_and_a_jwk_set():
    lines = "".join(ssh_line("ssh-falcon512", key.to_bytes()) for key in (NEW, OLD))
    assert load_all(lines) == load_all(json.dumps({"keys": [jwk(NEW), jwk(OLD)]})) == [NEW, OLD]


def test_the_issuers_in_a_chain_are_not_signers():
    chain = "".join(pem("CERTIFICATE", certificate(key.to_der())) for key in (NEW, OLD))
    assert load_all(chain) == [NEW]
