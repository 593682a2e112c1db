"""libfalcon_verify.a, which is all that the smallest cores get."""

import pytest

import falcon
from falcon._native import lib
from falcon._options import format_number
from falcon._profiles import SCHEMES
from tests.support.nist_answers import entries
from tools.requests import VERIFY, serve

VALID, INVALID = (lib.FALCON_OK, []), (lib.FALCON_ERR_SIGNATURE, [])


@pytest.mark.parametrize("degree", [512, 1024])
def test_known_signatures_verify(build, degree):
    requests = [(VERIFY, 0, 0, e.public, e.signature(), e.message) for e in entries(degree)]
    assert serve(build / "tests/verifier.elf", requests) == [VALID] * 100


@pytest.mark.parametrize("degree", [512, 1024])
@pytest.mark.parametrize(
    ("scheme", "format"), [(name, format) for name in SCHEMES for format in SCHEMES[name].formats]
)
def test_only_the_signature_of_the_message_verifies(build, scheme, format, degree):
    key, message = falcon.PrivateKey.generate(degree, scheme=scheme), b"firmware" * 40
    signature = key.sign(message, format=format)
    cases = [(signature, message), (signature, message[1:]), (signature[:-1], message)]
    for at in (0, 1, 41, 300, len(signature) - 1):
        cases.append((signature[:at] + bytes([signature[at] ^ 128]) + signature[at + 1 :], message))
    head = VERIFY, SCHEMES[scheme].number, format_number(format), key.public_key().to_bytes()
    answers = serve(build / "tests/verifier.elf", [(*head, *case) for case in cases])
    host = [key.public_key().is_valid(*case, format=format) for case in cases]
    assert host[:6] == [True] + [False] * 5
    assert answers == [VALID if valid else INVALID for valid in host]
