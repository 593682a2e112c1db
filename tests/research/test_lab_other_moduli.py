"""lab.design against keys and signatures really made at moduli that the core does not have.

The signer here is Klein's sampler on the whole 2n by 2n basis. Its centres come from integers
with 128 fractional bits, and it shares no code with the core or with the lab."""

import hashlib
from typing import NamedTuple

import numpy as np
import pytest
from exact_ring import rotations
from scipy.stats import binomtest, chi2, kstest
from spec_model import field, fields, multiply, pack

from falcon import lab, ntru

FRACTION_BITS = 128
ONE = 1 << FRACTION_BITS
COUNT = 1000


def divide(a, b, q):
    """a / b modulo x^n + 1 and a prime q = 1 mod 2n. Raises ValueError if b has no inverse."""
    n = len(a)
    roots = [root for root in range(q) if pow(root, n, q) == q - 1]
    forward, back = (
        np.array([[pow(root, sign * i, q) for i in range(n)] for root in roots]) for sign in (1, -1)
    )
    values = forward @ a % q * [pow(int(value), -1, q) for value in forward @ b % q] % q
    return values @ back % q * pow(n, -1, q) % q


def make_key(n, q, quality, sigma_fg, random):
    """f, g, F, G and h, by the specification's NTRUGen."""
    support = np.arange(-127, 128)
    weights = np.exp(-((support / sigma_fg) ** 2) / 2)
    while True:
        f, g = pair = random.choice(support, (2, n), p=weights / weights.sum())
        power = (abs(np.fft.fft(pair * np.exp(1j * np.pi * np.arange(n) / n))) ** 2).sum(axis=0)
        if max(power.mean(), (q**2 / power).mean()) <= quality**2 * q:
            try:
                return f, g, *ntru.solve(f, g, q), divide(g, f, q)
            except ValueError:
                continue


class Signer:
    def __init__(self, f, g, F, G, sigma):
        f, g, F, G = map(rotations, (f, g, F, G))
        self.basis = np.block([[g, -f], [G, -F]])
        rows, self.duals, sqnorms = self.basis.astype(object) * ONE, [], []
        for i, row in enumerate(rows):
            sqnorms.append(row @ row)
            self.duals.append(row * ONE**2 // sqnorms[-1])
            shares = rows[i + 1 :] @ self.duals[-1] >> FRACTION_BITS
            rows[i + 1 :] -= np.outer(shares, row) >> FRACTION_BITS
        self.widths = sigma / np.sqrt([sqnorm / ONE**2 for sqnorm in sqnorms])

    def attempt(self, points, random):
        """For each hashed point c, a Gaussian vector in the coset of (c, 0)."""
        vectors, offsets = np.hstack([points, 0 * points]), np.arange(-30, 31)
        for row, dual, width in list(zip(self.basis, self.duals, self.widths, strict=True))[::-1]:
            centres = vectors.astype(object) @ dual
            distances = offsets - (centres % ONE / ONE).astype(float)[:, None]
            sums = np.exp(-((distances / width) ** 2) / 2).cumsum(axis=1)
            drawn = offsets[(sums < random.random((len(points), 1)) * sums[:, -1:]).sum(axis=1)]
            vectors -= np.outer((centres // ONE).astype(int) + drawn, row)
        return vectors


def hash_to_point(message, n, q):
    words = np.frombuffer(hashlib.shake_256(message).digest(8 * n), "<u8")
    return (words % np.uint64(q)).astype(int)


def length(coefficients, split):
    """With the header and the nonce."""
    codes = (
        str(int(x < 0)) + field(abs(x), split) + "0" * (abs(x) >> split) + "1"
        for x in coefficients.tolist()
    )
    return 41 + len(pack("".join(codes)))


class Made(NamedTuple):
    q: int
    row: object
    key: tuple
    widths: np.ndarray
    points: np.ndarray
    attempts: np.ndarray
    kept: np.ndarray


@pytest.fixture(
    scope="module",
    params=[(32, 3329, 1.17, 2**64), (16, 40961, 1.3, 2**20)],
    ids=lambda settings: f"q={settings[1]}",
)
def made(request):
    n, q, quality, signatures = request.param
    n *= 4 if request.config.getoption("--thorough") else 1
    row = lab.design(n, q=q, quality=quality, signatures=signatures).loc[n]
    random = np.random.default_rng(q)
    key = make_key(n, q, quality, row.sigma_fg, random)
    signer = Signer(*key[:4], row.sigma)
    points = np.array([hash_to_point(b"%d" % number, n, q) for number in range(COUNT)])
    attempts = signer.attempt(points, random)
    kept = attempts[(attempts**2).sum(axis=1) <= row.norm_bound]
    return Made(q, row, key, signer.widths, points, attempts, kept)


def test_the_signatures_verify(made):
    h, (s1, s2) = made.key[4], np.hsplit(made.attempts, 2)
    assert not ((s1 + [multiply(each, h) for each in s2] - made.points) % made.q).any()


def test_the_key_has_the_predicted_widths_and_sizes(made):
    f, g, F, _, h = made.key
    assert made.row.kind == "modelled"
    assert made.row.sigma_min <= made.widths.min() and made.widths.max() <= made.row.widest_leaf
    assert made.row.public_key == 1 + len(fields(h, len(f"{made.q - 1:b}")))
    # Fields that just hold this key. Those that hold nearly every key have a bit more, at most.
    small, large = (1 + int(np.abs(part).max()).bit_length() for part in ([f, g], F))
    least = 1 + len(fields([*f, *g], small) + fields(F, large))
    assert least <= made.row.private_key <= least + 3 * len(f) // 8


def test_the_norms_and_restarts_are_as_predicted(made):
    sqnorms, dimension = (made.attempts**2).sum(axis=1), made.attempts.shape[1]
    assert kstest(sqnorms, chi2(dimension, scale=made.row.sigma**2).cdf).pvalue > 1e-4
    assert binomtest(COUNT - len(made.kept), COUNT, made.row.restart_rate).pvalue > 1e-4


def test_the_lengths_are_as_predicted_and_no_split_does_better(made):
    row, s2 = made.row, np.hsplit(made.kept, 2)[1]
    below, best, above = (np.array([length(s, row.split + k) for s in s2]) for k in (-1, 0, 1))
    both = np.array([length(vector, row.split) for vector in made.kept])
    for found, predicted in ((best, row.signature), (both, row.recovery_signature)):
        assert found.mean() == pytest.approx(predicted, abs=4 * found.std() / len(found) ** 0.5)
    assert best.std() == pytest.approx(row.signature_std, rel=0.1)
    assert row.signature_floor < best.mean() < min(below.mean() + 0.5, above.mean())
