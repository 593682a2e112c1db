"""What one key or one signature holds, in every scheme."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from .._buffers import byte_view
from .._options import Options, Prehashed
from .._private_key import PrivateKey
from .._public_key import PublicKey
from .._research import Floats, Integers, signing
from .._research.gram_schmidt import GramSchmidt, polynomials_of
from . import _model
from ._tables import labelled

if TYPE_CHECKING:
    from .._buffers import Buffer


def public_polynomial(public_key: PublicKey) -> pd.DataFrame:
    """The coefficients "h" of a public key, from 0 to q - 1, however its scheme encodes them."""
    _require("public_key", public_key, PublicKey)
    return _by_coefficient("public_polynomial", h=signing.public_polynomial(public_key))


def hashed_point(
    public_key: PublicKey,
    signature: Buffer,
    message: Buffer,
    *,
    context: Buffer = b"",
    prehash: str | Prehashed | None = None,
) -> pd.DataFrame:
    """The coefficients "c", from 0 to q - 1, that a message hashes to with a signature's nonce.

    The signature need not be valid. `context` and `prehash` are those of `verify`.
    """
    c = _signature_rows(public_key, signature, message, context, prehash)[2]
    return _by_coefficient("hashed_point", c=c)


def signature_vector(
    public_key: PublicKey,
    signature: Buffer,
    message: Buffer,
    *,
    context: Buffer = b"",
    prehash: str | Prehashed | None = None,
) -> pd.DataFrame:
    """The coefficients "s1" and "s2" of a signature in any format, whether it is valid or not.

    The signature holds s2, and the verifier computes s1. The table's sum of squares is the squared
    norm that verification bounds. `context` and `prehash` are those of `verify`.
    """
    s1, s2, _ = _signature_rows(public_key, signature, message, context, prehash)
    return _by_coefficient("signature_vector", s1=s1, s2=s2)


def leaves(key: PrivateKey) -> pd.DataFrame:
    """The leaves of a key's Falcon tree, in the order of its Gram-Schmidt vectors. They are secret.

    A leaf stands for two vectors of equal length. "sqnorm" is their squared norm, and "sigma" the
    width that the signer gives the sampler there.
    """
    _require("key", key, PrivateKey)
    sqnorms = leaf_sqnorms(signing.basis(key))
    widths = _model.signature_sigma(key.degree) / np.sqrt(sqnorms)
    table = pd.DataFrame({"sqnorm": sqnorms, "sigma": widths}).rename_axis("leaf")
    return labelled(table, "leaves", degree=key.degree)


def tree(key: PrivateKey) -> pd.DataFrame:
    """The specification's Falcon tree, with a "value" for each level, node and coefficient.

    The root is level 0, and node i has the left child 2i and the right child 2i + 1. An inner node
    holds the coefficients of its polynomial L10, which number n / 2^level. The last level holds
    the n leaves, as the sampler's widths. The tree is secret.
    """
    widths = leaves(key)["sigma"].to_numpy()
    # GramSchmidt lists a level from right to left, as a signer visits it.
    inner = [polynomials_of(level[::-1]) for level in GramSchmidt(signing.basis(key)).projections]
    levels = np.array([*(level.ravel() for level in inner), widths])
    level, position = np.indices(levels.shape).reshape(2, -1)
    index = pd.MultiIndex.from_arrays(
        [level, *np.divmod(position, key.degree >> level)], names=["level", "node", "coefficient"]
    )
    return labelled(pd.DataFrame({"value": levels.ravel()}, index), "tree", degree=key.degree)


def leaf_sqnorms(basis: Integers) -> Floats:
    return GramSchmidt(basis).squared_lengths[::-1]


def _signature_rows(
    public_key: PublicKey,
    signature: Buffer,
    message: Buffer,
    context: Buffer,
    prehash: str | Prehashed | None,
) -> Integers:
    _require("public_key", public_key, PublicKey)
    options = Options(None, context, prehash).suit(public_key.scheme)
    encoded, data = bytes(byte_view(signature, "signature")), bytes(byte_view(message, "message"))
    if digest := options.new_digest():
        digest.update(memoryview(data))
        data = digest.finish()
    return signing.signature_rows(public_key, encoded, data, options)


def _by_coefficient(experiment: str, **columns: Integers) -> pd.DataFrame:
    table = pd.DataFrame(columns).rename_axis("coefficient")
    return labelled(table, experiment, degree=len(table))


def _require(name: str, key: object, kind: type) -> None:
    if not isinstance(key, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(key).__name__}")
