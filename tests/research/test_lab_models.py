"""What falcon.lab computes without sampling, against published figures and brute force."""

import itertools

import numpy as np
import pytest
from scipy.stats import chi2

import falcon
from falcon import lab

Q = 12289


def mean_and_std(law):
    mean = np.average(law.index, weights=law.probability)
    return mean, np.sqrt(np.average((law.index - mean) ** 2, weights=law.probability))


def test_security_gives_the_specifications_figures():
    table = lab.security([512, 1024])
    assert list(table.index.get_level_values("attack")) == ["key recovery", "forgery"] * 2
    assert list(table.block_size) == [458, 411, 936, 952]
    assert list(table.classical_bits.astype(int)) == [133, 120, 273, 277]
    assert list(table.quantum_bits.astype(int)) == [121, 108, 248, 252]
    assert set(table.kind) == {"estimate"}


def test_security_claims_only_a_bound_at_toy_degrees():
    table = lab.security()
    assert len(table) == 20
    for (degree, _), row in table.iterrows():
        assert row.block_size <= 2 * degree
        assert (row.kind == "upper bound") == (row.block_size <= 50)
    assert table.xs("forgery", level="attack").block_size.is_monotonic_increasing


def test_sizes_are_the_cores():
    table = lab.sizes()
    assert list(table.index) == [2**logn for logn in range(1, 11)]
    for degree in table.index:
        items = falcon.sizes(degree)
        assert table.loc[degree, list(items)].to_dict() == items


@pytest.mark.parametrize(("degree", "mean", "std"), [(512, 655.05, 2.18), (1024, 1270.66, 3.12)])
def test_the_law_matches_200_000_signatures_of_the_reference_code(degree, mean, std):
    row, error = lab.sizes(degree).loc[degree], 0.005 + 3 * std / 200_000**0.5
    assert (row.signature_mean, row.signature_std) == pytest.approx((mean, std), abs=error)
    overflows = {512: 0, 1024: 177}[degree]
    assert abs(200_000 * row.overflow - overflows) < 3 * (200_000 * row.overflow) ** 0.5


@pytest.mark.parametrize(("degree", "mean", "std"), [(512, 657.38, 2.26), (1024, 1273.31, 3.16)])
def test_the_width_of_2019_gives_the_lengths_of_2019(degree, mean, std):
    law = lab.length_law(degree, sigma=1.55 * Q**0.5)
    assert mean_and_std(law) == pytest.approx((mean, std), abs=0.005 + 3 * std / 10_000**0.5)


@pytest.mark.parametrize("split", [3, 5])
def test_the_law_at_degree_2_against_every_s2(split):
    sigma, bound = 144.812539763, 101498
    s2 = np.array(list(itertools.product(range(-319, 320), repeat=2)))
    sqnorms = (s2**2).sum(axis=1)
    weights = np.exp(-sqnorms / (2 * sigma**2)) * chi2.cdf((bound - sqnorms) / sigma**2, 2)
    lengths = 41 + (2 * (split + 2) + (abs(s2) >> split).sum(axis=1) + 7) // 8
    wanted = np.bincount(lengths, weights / weights.sum())
    law = lab.length_law(2, split=split).probability
    # The documented accuracy where the norm bound matters most: it refuses 30% of attempts.
    assert abs(law.reindex(range(len(wanted)), fill_value=0) - wanted).max() < 0.02


@pytest.mark.parametrize("degree", [2**logn for logn in range(1, 11)])
def test_the_law_is_a_law_within_the_cores_bound(degree):
    law = lab.length_law(degree)
    assert law.probability.sum() == pytest.approx(1)
    assert law.index.max() <= falcon.sizes(degree)["signature_compressed"]
    tails = [law.probability[law.index > length].sum() for length in law.index]
    assert list(law.longer) == pytest.approx(tails, rel=1e-9, abs=0)
