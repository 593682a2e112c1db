"""Key files, layer by layer from the outside in.

armor: text around bytes.  encryption: PBES2.  der and structures: ASN.1, and its types.
algorithms: OIDs and PEM labels.  layouts: how each writer arranges a key inside those types.
jwk, openssh and raw: the forms that are not ASN.1.  foreign: names for what is not read.
parsing joins these into a description of a stored key; loading and writing are the entry points.
"""

from .loading import load_private_key, load_public_key
from .writing import private_to_der, private_to_pem, public_to_der, public_to_pem

__all__ = [
    "load_private_key",
    "load_public_key",
    "private_to_der",
    "private_to_pem",
    "public_to_der",
    "public_to_pem",
]
