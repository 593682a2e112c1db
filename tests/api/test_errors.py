"""An error quotes at most a line of its input, and its advice works."""

import base64
from pathlib import Path

import pytest
from sample_keys import sample_key

import falcon
from falcon import PrivateKey

TEXT, NUMBER = "\x1b[2J\n" * 100_000, 10**5000


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: PrivateKey.generate(NUMBER), "degree must"),
        (lambda: PrivateKey.generate(10**4000), "degree must"),
        (lambda: PrivateKey.generate(scheme=TEXT), "unknown scheme"),
        (lambda: PrivateKey.generate(backend=TEXT), "unknown backend"),
        (lambda: falcon.sizes(scheme=TEXT), "unknown scheme"),
        (lambda: falcon.Prehashed(TEXT), "unknown prehash"),
        (lambda: sample_key().sign(b"", format=TEXT), "unknown format"),
        (lambda: sample_key().sign(b"", prehash=TEXT), "unknown prehash"),
        (lambda: falcon.convert_signature(b"", TEXT), "unknown format"),
        (lambda: falcon.verify_many([], threads=-NUMBER), "threads must"),
        (lambda: falcon.ntru.keygen(TEXT), "unknown parameter set"),
        (lambda: falcon.ntru.solve([1, 0], [0, 1], NUMBER), "q must"),
    ],
)
def test_a_huge_argument_gives_a_short_error(call, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        call()
    assert len(str(caught.value)) < 300 and str(caught.value).isprintable()


def test_a_signature_in_base64_must_be_decoded():
    public, text = sample_key().public_key(), base64.b64encode(sample_key().sign(b"")).decode()
    for call in (
        lambda: public.verify(text, b""),
        lambda: public.verifier(text),
        lambda: falcon.verify_many([(public, text, b"")]),
        lambda: falcon.convert_signature(text, "ct"),
        lambda: falcon.attach(text, b""),
        lambda: falcon.detach(text),
    ):
        with pytest.raises(TypeError, match=r"not str: decode it first, with base64\.b64decode"):
            call()
    public.verify(base64.b64decode(text), b"")


def test_a_key_in_base64_must_be_loaded():
    public = sample_key().public_key()
    text = base64.b64encode(public.to_bytes()).decode()
    with pytest.raises(TypeError, match=r"not str: .*load_public_key\(\)"):
        falcon.PublicKey.from_bytes(text)
    assert falcon.load_public_key(text) == public


def test_only_a_message_can_be_an_open_file():
    public = sample_key().public_key()
    with pytest.raises(TypeError, match="open it with mode 'rb'"):
        public.verify(b"", Path("report.pdf"))
    with pytest.raises(TypeError, match="read the file's bytes"):
        public.verify(Path("report.pdf.sig"), b"")


def test_a_digest_in_hex_must_be_decoded():
    with pytest.raises(TypeError, match=r"a digest .*bytes\.fromhex"):
        sample_key(512, "falcon-buff").sign("00" * 32, prehash=falcon.Prehashed("sha256"))
