"""Falcon-1024 with compressed signatures, as in `pqcrypto.sign.falcon_1024`."""

from ._functions import Functions

_functions = Functions(1024, "compressed")

ALGORITHM = "falcon_1024"
PUBLIC_KEY_SIZE, SECRET_KEY_SIZE, SIGNATURE_SIZE = _functions.sizes
generate_keypair, sign, verify = _functions.generate_keypair, _functions.sign, _functions.verify
