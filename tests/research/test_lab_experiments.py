"""The experiments that run the core, against the models and against independent computations."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from exact_ring import rotations
from scipy.stats import binomtest, chisquare

import falcon
from falcon import lab, ntru

Q = 12289
SAMPLED = (
    lab.coefficients,
    lab.compression,
    lab.key_filters,
    lab.keys,
    lab.signatures,
    lab.solver_sizes,
)
SEEDED = {"seed": 1, "progress": False}


@pytest.fixture(scope="module")
def key():
    return falcon.PrivateKey.from_seed(bytes(32), 64, insecure=True)


@pytest.mark.parametrize("degree", [16, 512])
def test_real_lengths_follow_the_law(degree):
    lengths = lab.signatures(degree, 4000, **SEEDED).length
    law = lab.length_law(degree).probability
    low, *_, high = law.index[law * len(lengths) > 10]
    expected = law.groupby(law.index.to_numpy().clip(low, high)).sum() * len(lengths)
    observed = lengths.clip(low, high).value_counts().reindex(expected.index, fill_value=0)
    assert chisquare(observed, expected).pvalue > 1e-4


def test_signature_rows():
    table = lab.signatures(512, 250, **SEEDED)
    assert table.key.value_counts().to_dict() == {0: 100, 1: 100, 2: 50}
    assert list(table.index) == list(range(250))
    assert (table.sqnorm == table.s1_sqnorm + table.s2_sqnorm).all()
    assert table.sqnorm.mean() / (1024 * 165.736617183**2) == pytest.approx(1, abs=4 / 128_000**0.5)
    assert table.length.corr(table.s2_sqnorm) > 0.8 > 0.3 > table.length.corr(table.s1_sqnorm)


def test_falcons_split_gives_the_lengths_that_the_core_wrote():
    lengths = lab.signatures(512, 300, **SEEDED).length
    table = lab.compression(512, 300, splits=7, padded_sizes=range(645, 667), **SEEDED).loc[7]
    assert list(table.restart_rate) == [(lengths > size).mean() for size in table.index]
    assert set(table.mean_length) == {lengths.mean()}


def test_other_splits_follow_their_laws():
    table = lab.compression(512, 1000, **SEEDED)
    assert table.loc[(7, 666)].predicted_restart_rate == lab.sizes(512).overflow[512]
    assert table.groupby("split").mean_length.first().idxmin() == 7
    for row in table.itertuples():
        rate = min(row.predicted_restart_rate, 1)
        assert binomtest(round(1000 * row.restart_rate), 1000, rate).pvalue > 1e-3 / len(table)


@pytest.mark.parametrize("format", ["compressed", "padded", "ct"])
def test_a_signatures_vector_is_the_same_in_every_format_and_short_if_valid(key, format):
    public, signature = key.public_key(), key.sign(b"message", format="padded")
    vector = lab.signature_vector(public, falcon.convert_signature(signature, format), b"message")
    assert vector.equals(lab.signature_vector(public, signature, b"message"))
    wrong = lab.signature_vector(public, signature, b"massage")
    assert wrong.s2.equals(vector.s2)
    assert (vector**2).sum().sum() <= 3842630 < (wrong**2).sum().sum()


def test_leaves_are_the_gram_schmidt_norms(key):
    f, g, F, G = map(rotations, ntru.basis(key))
    order = [int(f"{i:06b}"[::-1], 2) for i in range(64)]
    basis = np.block([[g[order], -f[order]], [G[order], -F[order]]])
    sqnorms = np.diag(np.linalg.qr(basis.T, mode="r")) ** 2
    table = lab.leaves(key)
    assert np.repeat(table.sqnorm.to_numpy(), 2) == pytest.approx(sqnorms, rel=1e-9)
    assert (table.sigma * table.sqnorm**0.5).to_numpy() == pytest.approx(157.513085550)


@pytest.mark.parametrize("method", ["generate", "from_seed"])
def test_key_rows(method):
    table = lab.keys(128, 30, method=method, **SEEDED)
    longest = table[["first_sqnorm", "second_sqnorm"]].max(axis=1)
    assert table.greatest_leaf.to_numpy() == pytest.approx(longest)
    assert (table.least_leaf * table.greatest_leaf).to_numpy() == pytest.approx(Q**2)
    assert longest.max() < 1.17**2 * Q
    assert (table.largest_fg < table.largest_FG).all() and table.largest_FG.max() <= 127


def test_coefficients():
    table = lab.coefficients(512, 100, **SEEDED)
    gaussian = table.drop("h")
    ideal = np.log2(gaussian["std"] * np.sqrt(2 * np.pi * np.e))
    assert gaussian.entropy.to_numpy() == pytest.approx(ideal, abs=0.02)
    assert table.entropy["h"] == pytest.approx(np.log2(Q), abs=0.02)
    assert table["std"][["s1", "s2"]].to_numpy() == pytest.approx(165.74, rel=0.015)
    spent = table.bits_spent * 512 / 8
    assert 1 + spent[["f", "g", "F", "G"]].sum() == 1281 and 1 + spent["h"] == 897
    assert 41 + spent[["s1", "s2"]].sum() + 7 / 16 == pytest.approx(655.05, abs=1)


@pytest.mark.parametrize("count", [1, 4, 20])
def test_entropy_is_right_at_small_counts(count):
    table = lab.coefficients(512, count, **SEEDED)
    assert np.log2(Q) - 0.02 < table.entropy["h"] <= np.log2(Q) + 1e-12
    gaussian = table.drop("h")
    ideal = np.log2(gaussian["std"] * np.sqrt(2 * np.pi * np.e))
    assert gaussian.entropy.to_numpy() == pytest.approx(ideal, abs=0.06 / count**0.5)


@pytest.mark.parametrize("method", ["generate", "from_seed"])
def test_filters_pass_what_they_pass_in_the_reference_code(method):
    table = lab.key_filters(512, 100, method=method, **SEEDED)
    passed = table.reached - table.rejected
    assert list(passed) == [*table.reached.iloc[1:], 100]
    assert list(table.acceptance) == pytest.approx(list(passed / table.reached))
    for name, rate in {"first norm": 0.506, "second norm": 0.191, "f invertible": 0.959}.items():
        assert binomtest(passed[name], table.reached[name], rate).pvalue > 1e-4


def test_solver_sizes_near_the_specifications():
    table = lab.solver_sizes(1024, 25, **SEEDED)
    assert list(table.index) == list(range(11)) and np.isnan(table.FG_mean[10])
    # Depth 5 of its table, within four standard errors.
    assert table.fg_mean[5] == pytest.approx(202.22, abs=4 * 1.87 / 5)
    assert table.FG_mean[5] == pytest.approx(599.81, abs=4 * 3.87 / 5)


def test_compare_measures_every_scheme():
    table = lab.compare([64, 512], seconds=0.001, progress=False)
    sizes = table[["public_key", "signature"]].apply(tuple, axis=1)
    assert sizes["ML-DSA-44"] == (1312, 2420) and sizes["ML-DSA-87"] == (2592, 4627)
    assert sizes["Ed25519"] == (32, 64) and sizes["RSA-2048"] == (270, 256)
    assert sizes["Falcon-512"] == pytest.approx((897, 655), abs=1)
    assert table.estimated_bits.dropna().astype(int).to_dict() == {
        "Falcon-64": 14,
        "Falcon-512": 120,
    }
    assert table.filter(like="_us").notna().all(axis=None)
    assert list(lab.compare(2, peers=False, seconds=0.001, progress=False).index) == ["Falcon-2"]


@pytest.mark.parametrize("experiment", SAMPLED)
def test_a_seed_fixes_the_table_on_any_executor(experiment):
    table = experiment(16, 130, **SEEDED)
    with ThreadPoolExecutor(3) as pool:
        pd.testing.assert_frame_equal(experiment(16, 130, executor=pool, **SEEDED), table)
    assert not experiment(16, 130, seed=2, progress=False).equals(table)
    assert not experiment(16, 130, progress=False).equals(experiment(16, 130, progress=False))


def test_other_processes_can_do_the_work():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for experiment in SAMPLED:
            table = experiment(16, 30, executor=pool, **SEEDED)
            pd.testing.assert_frame_equal(table, experiment(16, 30, **SEEDED))


@pytest.mark.parametrize("experiment", SAMPLED)
def test_the_smallest_experiment_shows_progress_unless_told_not_to(experiment, capsys):
    assert len(experiment(2, 1, progress=False)) > 0
    assert capsys.readouterr() == ("", "")
    experiment(2, 1)
    assert "%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: lab.sizes(500), ValueError, "degree must be"),
        (lambda: lab.sizes([]), ValueError, "degrees is empty"),
        (lambda: lab.security("512"), TypeError, "degrees must be an integer"),
        (lambda: lab.length_law(split=12), ValueError, "split must be between 3 and 11"),
        (lambda: lab.length_law(sigma=float("nan")), ValueError, "sigma must be between"),
        (lambda: lab.signatures(512, 0), ValueError, "count must be at least 1"),
        (lambda: lab.signatures(seed="one"), TypeError, "seed must be"),
        (lambda: lab.signatures(executor=4), TypeError, "executor must be"),
        (lambda: lab.compression(padded_sizes=0), ValueError, "a padded size must be"),
        (lambda: lab.keys(method="random"), ValueError, "unknown method 'random'"),
        (lambda: lab.leaves(b"key"), TypeError, "must be a PrivateKey"),
        (lambda: lab.signature_vector(b"key", b"", b""), TypeError, "must be a PublicKey"),
        (lambda: lab.compare(seconds=0), ValueError, "seconds must be positive"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_malformed_signature_has_no_vector(key):
    with pytest.raises(falcon.InvalidSignature):
        lab.signature_vector(key.public_key(), b"", b"message")
