"""Falcon-1024 with padded signatures, as in `pqcrypto.sign.falcon_padded_1024`."""

from ._functions import Functions

_functions = Functions(1024, "padded")

ALGORITHM = "falcon_padded_1024"
PUBLIC_KEY_SIZE, SECRET_KEY_SIZE, SIGNATURE_SIZE = _functions.sizes
generate_keypair, sign, verify = _functions.generate_keypair, _functions.sign, _functions.verify
