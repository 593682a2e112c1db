"""For mypy, with the package installed. It reports an ignore comment that no error needs."""

import falcon_sign

import falcon
import falcon.hazmat
from falcon.compat.pqcrypto import falcon_512
from falcon.stats import Report

key: falcon_sign.PrivateKey = falcon.PrivateKey.generate()
public: falcon.PublicKey = falcon_sign.load_public_key(b"")
version: int = falcon.__version__  # type: ignore[assignment]
signature: str = key.sign(b"")  # type: ignore[assignment]
falcon.hazmat.sign_with_randomness()  # type: ignore[call-arg]
falcon.load_private_key()  # type: ignore[call-arg]
falcon_512.verify()  # type: ignore[call-arg]
report: Report = 1  # type: ignore[assignment]
