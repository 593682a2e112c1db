"""Exact checks of what real signatures ask of the sampler, against 256-bit arithmetic."""

from __future__ import annotations

from .._private_key import PrivateKey
from .._research.arguments import Seed, random_bytes
from .._research.gram_schmidt import GramSchmidt, spectrum
from .._research.parameters import EXACT_SIGMA_MAX, exact_sigma_min, exact_signature_sigma, mp
from .._research.signing import basis, signature_vector, trace
from ._checks import Check, power_of_two

# Binary64 keeps 53 bits. The shifts reach about 2^10 in the Fourier domain, and the tree's values
# lie up to about 4 bits below their mean; 6 more bits are allowed for roundings on the way down.
CENTRE_BOUND = mp.ldexp(1, -53 + 10 + 6)
WIDTH_BOUND = mp.ldexp(1, -53 + 4 + 6)


def check_leaves(key: PrivateKey, seed: Seed) -> list[Check]:
    """One signature from each signer. Its centres are recomputed from its own bytes."""
    frugal = PrivateKey.from_bytes(
        key.to_bytes(), backend=key.backend, insecure=True, low_memory=True
    )
    directions = GramSchmidt(basis(key), exact=True)
    sigma = exact_signature_sigma(key.degree)
    widths = [sigma / mp.sqrt(length) for length in directions.squared_lengths]
    centre_error = width_error = mp.zero
    for number, signer in enumerate((key, frugal)):
        signature, leaves = trace(signer, b"", random_bytes(seed, 48, "trace", number))
        vector = signature_vector(key.public_key(), signature, b"")
        offsets = directions.coordinates(spectrum(vector, exact=True))
        for (centres, inverse, samples), offset, width in zip(leaves, offsets, widths, strict=True):
            error = mp.mpc(*centres.tolist()) - mp.mpc(*samples.tolist()) - offset
            centre_error = max(centre_error, abs(error.real), abs(error.imag))
            width_error = max(width_error, abs(float(inverse) * width - 1))

    least, most = min(widths), max(widths)
    in_range = exact_sigma_min(key.degree) <= least and most <= EXACT_SIGMA_MAX
    return [
        Check(
            "leaf centres",
            centre_error <= CENTRE_BOUND,
            f"error {power_of_two(centre_error)}, at most {power_of_two(CENTRE_BOUND)}",
            figures={"error": float(centre_error)},
        ),
        Check(
            "leaf widths",
            width_error <= WIDTH_BOUND and in_range,
            f"relative error {power_of_two(width_error)}, at most {power_of_two(WIDTH_BOUND)}; "
            f"from {float(least):.4f} to {float(most):.4f}",
            figures={
                "relative_error": float(width_error),
                "least": float(least),
                "most": float(most),
            },
        ),
    ]
