"""Keys and signatures exchanged with other implementations."""

import hashlib
import importlib

import py_fn_dsa
import pytest
from algorand_falcon import falcon1024
from sample_keys import sample_key
from spec_model import BUFF, FN_DSA, bound_message

import falcon

MESSAGES = [b"", b"m", bytes(range(95)), bytes(range(96)), bytes(1000)]
HASHES = {
    "sha256": py_fn_dsa.HASH_ID_SHA256,
    "sha384": py_fn_dsa.HASH_ID_SHA384,
    "sha512": py_fn_dsa.HASH_ID_SHA512,
    "sha512_256": py_fn_dsa.HASH_ID_SHA512_256,
    "sha3_256": py_fn_dsa.HASH_ID_SHA3_256,
    "sha3_384": py_fn_dsa.HASH_ID_SHA3_384,
    "sha3_512": py_fn_dsa.HASH_ID_SHA3_512,
    "shake_128": py_fn_dsa.HASH_ID_SHAKE128,
    "shake_256": py_fn_dsa.HASH_ID_SHAKE256,
}

each_degree = pytest.mark.parametrize("degree", [512, 1024])


def pqclean(degree, padded):
    return importlib.import_module(f"pqcrypto.sign.falcon_{'padded_' * padded}{degree}")


@each_degree
@pytest.mark.parametrize("format", ["compressed", "padded"])
def test_pqcrypto(backend, degree, format):
    peer = pqclean(degree, format == "padded")
    ours = sample_key(degree, backend=backend)
    pairs = [peer.generate_keypair(), (ours.public_key().to_bytes(), ours.to_bytes())]
    for public, private in pairs:
        key = falcon.PrivateKey.from_bytes(private, backend=backend)
        assert key.public_key().to_bytes() == public
        for message in MESSAGES:
            assert peer.verify(public, message, key.sign(message, format=format))
        key.public_key().verify(peer.sign(private, b"theirs"), b"theirs", format=format)
    assert not peer.verify(public, b"another", key.sign(b"message", format=format))


@each_degree
def test_pqcrypto_takes_buff_as_a_prefixed_message(backend, degree):
    peer, key = pqclean(degree, padded=True), sample_key(degree, BUFF, backend=backend)
    public = key.public_key().to_bytes()
    for context in (b"", b"invoice", bytes(255)):
        prefixed = bound_message(public, b"message", context)
        assert peer.verify(public, prefixed, key.sign(b"message", context=context))
        key.public_key().verify(peer.sign(key.to_bytes(), prefixed), b"message", context=context)


def test_keys_from_seeds_match_algorand_falcon(thorough):
    engines = falcon.backends() if thorough else [None]
    for i in range(600 if thorough else 200):
        seed = hashlib.shake_256(b"seed %d" % i).digest(32 + i % 40)
        theirs = falcon1024.Signer.generate(seed)
        ours = falcon.PrivateKey.from_seed(seed, 1024, backend=engines[i % len(engines)])
        assert ours.to_bytes() == theirs.private_key, i
        assert ours.public_key().to_bytes() == theirs.public_key, i


def check_with_py_fn_dsa(key, theirs, message, context=b"", prehash=None):
    data, hash_id = message, py_fn_dsa.HASH_ID_RAW
    if prehash:
        length = {"shake_128": [32], "shake_256": [64]}.get(prehash, [])
        data, hash_id = hashlib.new(prehash, message).digest(*length), HASHES[prehash]
    public, private = theirs
    signature = key.sign(message, context=context, prehash=prehash)
    assert py_fn_dsa.verify(public, signature, data, context, hash_id)
    signature = py_fn_dsa.sign(private, data, context, hash_id)
    key.public_key().verify(signature, message, context=context, prehash=prehash)
    if prehash:
        key.public_key().verify(signature, data, context=context, prehash=falcon.Prehashed(prehash))


@each_degree
def test_py_fn_dsa_with_its_key(backend, degree):
    public, private = theirs = py_fn_dsa.keygen(degree.bit_length() - 1)
    key = falcon.PrivateKey.from_bytes(private.key_data, scheme=FN_DSA, backend=backend)
    assert key.public_key().to_bytes() == public.key_data
    for message in MESSAGES:
        check_with_py_fn_dsa(key, theirs, message, context=message[:255])


@each_degree
def test_py_fn_dsa_with_our_key(backend, degree):
    key = falcon.PrivateKey.generate(degree, scheme=FN_DSA, backend=backend)
    logn = degree.bit_length() - 1
    public = py_fn_dsa.VerifyKey.from_bytes(logn, key.public_key().to_bytes())
    theirs = public, py_fn_dsa.SigningKey.from_bytes(logn, key.to_bytes())
    for prehash in (None, *HASHES):
        check_with_py_fn_dsa(key, theirs, b"message", b"context", prehash)
