"""Generated keys in bulk: the distribution of f and g, the leaves, and their signatures."""

import importlib
import math
from collections import Counter

import exact_ring as ring
import numpy as np
import pytest

import falcon
from falcon import ntru
from falcon._ntru import core
from falcon._research.gram_schmidt import GramSchmidt, spectrum
from falcon.stats import Report
from falcon.stats._findings import Findings
from falcon.stats._tally import BINS, Distribution, Gaussian, Tally

BAT_WIDTHS = {256: 0.59460, 512: 0.59576, 1024: 0.65943}
DISTRIBUTIONS = [
    *(("falcon", degree) for degree in (64, 128, 256, 512, 1024)),
    *((family, degree) for family in ("bat", "hawk") for degree in (256, 512, 1024)),
    ("reference", 512),
]


def seed(index):
    return index.to_bytes(32, "big")


class Binomial(Distribution):
    def __init__(self, bound):
        self.label = f"binomial {bound}"
        counts = [math.comb(2 * bound, k + bound) if abs(k) <= bound else 0 for k in BINS]
        self.probabilities = np.array(counts) / 4**bound


def distribution_of(family, degree, stretch=1.0):
    if family == "hawk":
        return Binomial(degree // 128)
    width = BAT_WIDTHS[degree] if family == "bat" else 1.17 * math.sqrt(12289 / (2 * degree))
    return Gaussian(0, stretch * width)


def report_on(distribution, samples):
    tally = (
        distribution.tally(samples)
        if isinstance(distribution, Gaussian)
        else Tally.of(distribution, samples)
    )
    return Report(distribution.label, 1e-4, None, Findings.of_groups({"fit": [tally]}))


def coefficients(family, degree, count):
    """From polynomials that no filter has seen: those on the norm narrow the distribution."""
    polynomials = [core.draw(family, degree, seed(index)) for index in range(count // degree)]
    assert all(sum(polynomial) % 2 for polynomial in polynomials)
    return np.array(polynomials, float).ravel()


@pytest.mark.parametrize("family, degree", DISTRIBUTIONS)
def test_coefficients_pass_the_sampler_checks(family, degree):
    report = report_on(distribution_of(family, degree), coefficients(family, degree, 200_000))
    assert report.passed, report


def test_those_checks_notice_a_width_that_is_off_by_one_percent():
    wider = distribution_of("falcon", 512, 1.01)
    assert not report_on(wider, coefficients("falcon", 512, 200_000)).passed


def test_mending_the_parity_keeps_the_distribution_of_the_last_coefficient():
    last = [core.draw("falcon", 256, seed(index))[-1] for index in range(5000)]
    assert report_on(distribution_of("falcon", 256), np.array(last, float)).passed


def leaky_leaves(polynomials):
    leaves = GramSchmidt(np.array(polynomials)).squared_lengths
    return np.flatnonzero(abs(leaves - 2**14) < 2**-20).tolist()


def test_a_leaf_is_2_to_the_14_only_if_the_first_norm_is(thorough):
    """The reference's keys have no such filter, and these seeds give the norm 2^14."""
    for degree, known in ((512, 113), (1024, 194)):
        for index in [known, *range(5000 if thorough else 20)]:
            polynomials, _ = core.search("reference", degree, seed(index))
            leaky = ring.sqnorm(polynomials[0] + polynomials[1]) == 2**14
            assert leaky or index != known
            assert leaky_leaves(polynomials) == [degree - 1] * leaky  # in the order of sampling


def test_the_search_refuses_that_norm_and_rarely_fails_to_solve(thorough):
    verdicts = Counter()
    for index in range(10_000 if thorough else 500):
        polynomials, counts = core.search("falcon", 512, seed(index))
        assert not leaky_leaves(polynomials)
        verdicts += counts
    assert verdicts["leaky leaf"] > 0
    assert verdicts["tower too large"] == verdicts["wrong solution"] == 0
    assert verdicts["common factor"] + verdicts["solution too large"] < verdicts["accepted"] / 30


def test_keys_come_close_to_the_margin_and_never_cross_it():
    """Few keys lie within the margin, so only the largest of many shows that it is there."""
    keys = [core.search("falcon", 256, seed(index))[0] for index in range(3000)]
    power = (abs(spectrum(np.array(keys)[:, :2])) ** 2).sum(axis=1)
    longest = math.sqrt(12289 * (1 / power).mean(axis=1).max()) / 1.17
    assert 0.9998 < longest < 0.9999


@pytest.mark.parametrize("degree", [512, 1024])
def test_generated_keys_reload_and_sign_for_pqcrypto(degree, thorough):
    peer = importlib.import_module(f"pqcrypto.sign.falcon_{degree}")
    engines, seen = falcon.backends(), set()
    for index in range(2000 if thorough else 30):
        made = falcon.PrivateKey.generate(degree, backend=engines[index % len(engines)])
        key = falcon.PrivateKey.from_bytes(made.to_bytes())
        assert peer.verify(made.public_key().to_bytes(), b"message", key.sign(b"message"))
        seen.add(tuple(ntru.basis(key).f))
        assert len(seen) == index + 1
