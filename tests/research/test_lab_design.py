"""lab.design against the published parameters, the C core, and itself at its limits."""

import math

import numpy as np
import pytest
import spec_model
from scipy.stats import binomtest

import falcon
from falcon import lab

DEGREES = [2**logn for logn in range(1, 11)]


@pytest.fixture(scope="module")
def table():
    return lab.design(DEGREES)


def test_the_published_parameters(table):
    both = table.loc[[512, 1024]]
    assert list(both.sigma) == pytest.approx([165.736617183, 168.388571447], abs=1e-9)
    assert list(both.sigma_min) == [1.2778336969128337, 1.298280334344292]
    assert list(both.sigma_fg.round(2)) == [4.05, 2.87] and both.widest_leaf.max() < 1.8205
    assert list(both.norm_bound) == [34034726, 70265242]
    assert list(both.public_key) == [897, 1793] and list(both.private_key) == [1281, 2305]
    assert list(both.key_recovery_block) == [458, 936] and list(both.forgery_block) == [411, 952]
    assert list(both.classical_bits.astype(int)) == [120, 273]
    assert list(both.quantum_bits.astype(int)) == [108, 248]
    # Measured on the reference code.
    assert list(both.signature) == pytest.approx([655.05, 1270.66], abs=0.03)
    assert list(both.recovery_signature.round()) == [1269, 2500]


@pytest.mark.parametrize("degree", DEGREES)
def test_the_core_has_these_sizes_and_signs_with_them(table, degree):
    row, sizes = table.loc[degree], falcon.sizes(degree)
    assert (row.kind, row.split) == ("core", 7)
    assert (row.public_key, row.private_key) == (sizes["public_key"], sizes["private_key"])
    made = lab.signatures(degree, 300, seed=1, progress=False)
    assert made.length.mean() == pytest.approx(row.signature, abs=4 * row.signature_std / 300**0.5)
    widths = lab.leaves(falcon.PrivateKey.from_seed(bytes(32), degree, insecure=True)).sigma
    assert row.sigma_min <= widths.min() and widths.max() <= row.widest_leaf


@pytest.mark.parametrize("degree", DEGREES)
def test_the_core_accepts_the_norm_bound_and_nothing_longer(table, degree):
    """With s2 = 1, the key h = c - s1 makes any s1 a signature."""
    nonce, s2 = bytes(40), [1] + [0] * (degree - 1)
    c, verdicts = spec_model.hash_to_point(nonce, degree), []
    bound = int(table.norm_bound[degree]) - 1
    if degree < 16:  # Few squares may not add up to the bound: take the nearest sums.
        grid = np.add.outer(np.arange(700) ** 2, np.arange(700) ** 2)
        sums = grid[grid <= bound].max(), grid[grid > bound].min()
        vectors = [[*np.argwhere(grid == total)[0], *s2[2:]] for total in sums]
    else:
        vectors = [spec_model.with_squared_norm(total, degree) for total in (bound, bound + 1)]
    for s1 in vectors:
        encoded = spec_model.public_key((c - s1) % spec_model.Q)
        key = falcon.PublicKey.from_bytes(encoded, insecure=True)
        verdicts.append(key.is_valid(spec_model.signature(nonce, s2, "compressed"), b""))
    assert verdicts == [True, False]
    assert table.norm_bound[degree] == spec_model.NORM_BOUND[degree.bit_length() - 1]


@pytest.mark.parametrize(
    "change", [{"degrees": 768}, {"q": 12288}, {"quality": 1.16}, {"signatures": 2**63}]
)
def test_every_other_row_is_modelled(change):
    assert list(lab.design(**{"degrees": 512, **change}).kind) == ["modelled"]


@pytest.mark.parametrize(("degree", "q"), [(3, 12289), (45, 257), (768, 18433), (96, 2**61 - 1)])
def test_any_degree_and_modulus_against_gaussian_vectors(degree, q):
    row = lab.design(degree, q=q).loc[degree]
    vectors = np.random.default_rng(1).normal(0, row.sigma, (3000, 2 * degree)).round()
    kept = vectors[(vectors**2).sum(axis=1) <= float(row.norm_bound)]
    assert binomtest(3000 - len(kept), 3000, row.restart_rate).pvalue > 1e-4
    bits = row.split + 2 + abs(kept) // 2.0**row.split
    lengths = 41 + np.ceil(bits[:, :degree].sum(axis=1) / 8)
    assert lengths.mean() == pytest.approx(row.signature, abs=4 * lengths.std() / len(kept) ** 0.5)
    assert lengths.std() == pytest.approx(row.signature_std, rel=0.1)
    floor = 41 + degree * math.log2(row.sigma * math.sqrt(2 * math.pi * math.e)) / 8
    assert row.signature_floor == pytest.approx(floor)


def test_quality_and_the_number_of_signatures_move_the_width(table):
    usual = table.loc[512]
    worse, fewer = (lab.design(512, **k).loc[512] for k in ({"quality": 2.34}, {"signatures": 2}))
    assert worse.sigma == pytest.approx(2 * usual.sigma) and worse.split == 8
    assert worse.forgery_block < 411 and worse.key_recovery_block > 458
    # With a security parameter of 128 and two signatures, epsilon is 1/16.
    assert fewer.sigma_min == pytest.approx(math.sqrt(math.log(2048 * 17) / 2) / math.pi)
    assert fewer.signature < usual.signature and fewer.forgery_block > 411


def test_security_is_only_a_bound_where_the_model_misses_attacks(table):
    assert list(table.security) == ["upper bound"] * 7 + ["estimate"] * 3
    for q, kind in ((3329, "estimate"), (2753, "upper bound")):
        row = lab.design(512, q=q).loc[512]
        assert row.security == kind and (row.norm_bound < q**2) == (kind == "estimate")
    assert lab.design(1024, q=3329).security[1024] == "upper bound"
    assert lab.design(512, q=61).classical_bits[512] == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "limits", [{"q": 2, "quality": 1, "signatures": 1}, {"q": 2**64, "quality": 100}]
)
def test_the_limits_give_numbers(limits):
    rows = lab.design([2, 2**16], **limits)
    assert np.isfinite(rows.drop(columns=["kind", "security"]).to_numpy(float)).all()
    assert (rows.signature_floor < rows.signature).all()
    assert (rows.public_key_floor <= rows.public_key).all()


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"degrees": []}, ValueError, "degrees is empty"),
        ({"degrees": 1}, ValueError, "degree must be at least 2"),
        ({"degrees": range(2, 2**60)}, ValueError, r"degree must be at most 2\^16, not 65537"),
        ({"degrees": 512.5}, TypeError, "degree must be an integer"),
        ({"degrees": b"512"}, TypeError, "degrees must be an integer"),
        ({"q": 1}, ValueError, "q must be at least 2"),
        ({"q": 10**5000}, ValueError, r"q must be at most 2\^64"),
        ({"q": [3329, 7681]}, TypeError, "q must be an integer"),
        ({"quality": 0.99}, ValueError, "quality must be between 1 and 100"),
        ({"quality": math.nan}, ValueError, "quality must be between"),
        ({"quality": "1.17"}, TypeError, "quality must be a number"),
        ({"signatures": 0}, ValueError, "signatures must be at least 1"),
    ],
)
def test_bad_input_names_its_cause(arguments, error, words):
    with pytest.raises(error, match=words):
        lab.design(**{"degrees": 512, **arguments})
