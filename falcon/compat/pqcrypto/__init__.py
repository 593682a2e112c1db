"""Stands in for `pqcrypto.sign` of pqcrypto 0.3, as far as Falcon goes."""

from . import falcon_512, falcon_1024, falcon_padded_512, falcon_padded_1024

__all__ = ["falcon_512", "falcon_1024", "falcon_padded_512", "falcon_padded_1024"]
