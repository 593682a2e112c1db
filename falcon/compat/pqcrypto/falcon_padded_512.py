"""Falcon-512 with padded signatures, as in `pqcrypto.sign.falcon_padded_512`."""

from ._functions import Functions

_functions = Functions(512, "padded")

ALGORITHM = "falcon_padded_512"
PUBLIC_KEY_SIZE, SECRET_KEY_SIZE, SIGNATURE_SIZE = _functions.sizes
generate_keypair, sign, verify = _functions.generate_keypair, _functions.sign, _functions.verify
