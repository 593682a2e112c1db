"""falcon.ntru: every condition on the nine kinds of key, and the solver on other inputs."""

import json
import math
import random
from fractions import Fraction

import exact_ring as ring
import pytest

import falcon
from falcon import ntru
from falcon._ntru import core, precise
from falcon._ntru.ring import resultant

Q = 12289
BAT = {  # gamma^2, range, norm bound, bound on the error of w
    256: (1, 2, 181, 756381852074),
    512: (1, 2, 363, 1524693345421),
    1024: (5, 3, 2671, 11296783533487),
}
HAWK = {  # range, least norm, 1 / beta0, bits of q00, q01 and q11
    256: (2, 556, 250, (9, 11, 13)),
    512: (4, 2080, 1000, (9, 12, 15)),
    1024: (8, 7981, 3000, (10, 14, 17)),
}


def seed(index):
    return index.to_bytes(32, "big")


def largest(*polynomials):
    return max(abs(value) for polynomial in polynomials for value in polynomial)


def inverse_mean(f, g):
    return ring.quotient(ring.constant(1, len(f)), ring.inner((f, g), (f, g)))[0]


def check_falcon(key, margin="0.9999"):
    f, g = key.f, key.g
    assert key.q == Q and ring.determinant(f, g, key.F, key.G) == ring.constant(Q, len(f))
    assert largest(f, g) <= {256: 24, 512: 17, 1024: 12}.get(len(f), 127)
    assert largest(key.F, key.G) <= 127
    assert ring.sqnorm(f + g) <= 16822 and ring.sqnorm(f + g) != 2**14
    assert Q * inverse_mean(f, g) < (Fraction(margin) * Fraction("1.17")) ** 2
    assert ring.resultant(f) % Q


def check_bat(key):
    f, g, F, G, w = key.f, key.g, key.F, key.G, key.w
    weight, bound, max_sqnorm, max_error = BAT[len(f)]
    assert key.name == f"BAT-{key.q}-{len(f)}"
    assert ring.determinant(g, f, G, F) == ring.constant(key.q, len(f))
    assert largest(f, g) <= bound and largest(F, G) <= 31 and largest(w) <= 65536
    assert weight * ring.sqnorm(f) + ring.sqnorm(g) <= max_sqnorm
    assert math.gcd(ring.resultant(f) * ring.resultant(g), key.q) == 1
    dividend = [64513 * value for value in ring.inner((F, G), (f, g), weight)]
    assert ring.rounds_to(ring.quotient(dividend, ring.inner((f, g), (f, g), weight)), w)
    Fd, Gd = (ring.combine(64513, A, -1, ring.multiply(a, w)) for A, a in ((F, f), (G, g)))
    assert weight * ring.sqnorm(Fd) + ring.sqnorm(Gd) <= max_error


def check_hawk(key):
    short, long = (key.f, key.g), (key.F, key.G)
    bound, min_sqnorm, inverse_beta, bits = HAWK[len(key.f)]
    assert key.q == 1 and ring.determinant(*short, *long) == ring.constant(1, len(key.f))
    assert largest(*short) <= bound and largest(*long) <= 127
    assert key.q00 == ring.inner(short, short) and min_sqnorm <= key.q00[0] < 2**15
    assert key.q01 == ring.inner(long, short) and key.q11 == ring.inner(long, long)
    assert inverse_mean(*short) <= Fraction(1, inverse_beta)
    assert math.gcd(ring.resultant(key.q00), 2147473409 * 2147389441) == 1
    for polynomial, width in zip((key.q00[1:], key.q01, key.q11[1:]), bits, strict=True):
        assert largest(polynomial) < 2**width


@pytest.mark.parametrize("name", ntru.SETS)
def test_keys_meet_every_condition(name, thorough):
    check = {"BAT": check_bat, "Falcon": check_falcon, "Hawk": check_hawk}[name.split("-")[0]]
    few = 20 if name.endswith("256") else 3  # the cheap sets show a filter that seldom acts
    for index in range(100 if thorough else few):
        key = ntru.keygen(name, seed=seed(index))
        assert len(key.f) == int(name.rpartition("-")[2])
        assert sum(key.f) % 2 == sum(key.g) % 2 == 1
        assert math.gcd(ring.resultant(key.f), ring.resultant(key.g)) == 1
        assert ring.is_reduced(key.f, key.g, key.F, key.G)
        check(key)


@pytest.mark.parametrize("degree", [2, 4, 8, 16, 32, 64, 128, 256, 512])
def test_generated_private_keys_meet_every_condition(degree):
    check_falcon(ntru.basis(falcon.PrivateKey.generate(degree, insecure=True)))


@pytest.mark.parametrize("scheme, margin", [("falcon-buff", "0.9999"), ("fn-dsa-2026-07", "0.999")])
def test_basis_of_other_schemes(backend, scheme, margin):
    key = falcon.PrivateKey.generate(scheme=scheme, backend=backend)
    check_falcon(ntru.basis(key), margin)


@pytest.mark.parametrize("name", ntru.SETS)
def test_a_seed_gives_one_key_on_every_engine(name, monkeypatch):
    keys = []
    for backend in falcon.backends():
        monkeypatch.setenv("FALCON_BACKEND", backend)
        keys += [ntru.keygen(name.upper(), seed=seed(7)), ntru.keygen(name.lower(), seed=seed(7))]
    assert all(key == keys[0] and key.name == name for key in keys)
    assert ntru.keygen(name, seed=seed(8)) != keys[0] != ntru.keygen(name) != ntru.keygen(name)


def test_solver_gives_the_vectors(vectors, backend, monkeypatch):
    monkeypatch.setenv("FALCON_BACKEND", backend)
    entries = json.loads((vectors / "ntru-keys.json").read_text())
    assert [entry["name"] for entry in entries] == list(ntru.SETS)
    for entry in entries:
        f, g, F, G = (entry[name] for name in ("gfGF" if "w" in entry else "fgFG"))
        assert ntru.solve(f, g, entry["q"]) == (F, G)


@pytest.mark.parametrize("degree", [512, 1024])
def test_from_seed_counts_the_reference_s_candidates(vectors, degree):
    for entry in json.loads((vectors / f"kat-{degree}.json").read_text())["entries"]:
        _, verdicts = core.search("reference", degree, bytes.fromhex(entry["keygen_seed"]))
        assert verdicts.total() == entry["candidates"]
        assert verdicts["reference gives up"] == len(entry["step7_skips"])


@pytest.mark.parametrize("degree", [2, 4, 16, 64, 256])
@pytest.mark.parametrize("bound, q", [(1, 1), (3, 12289), (20, 128), (127, 1), (127, 2**24)])
def test_solve_succeeds_when_the_resultants_are_coprime(degree, bound, q):
    rng = random.Random(f"{degree} {bound}")
    solved = 0
    while solved < 3:
        f, g = ([rng.randint(-bound, bound) for _ in range(degree)] for _ in "fg")
        if math.gcd(ring.resultant(f), ring.resultant(g)) > 1 or not any(f) or not any(g):
            continue
        if q * q * inverse_mean(f, g) > 30000**2:
            q //= 2  # the solution would be too large
            continue
        F, G = ntru.solve(f, g, q)
        assert ring.determinant(f, g, F, G) == ring.constant(q, degree)
        t = ring.quotient(ring.inner((F, G), (f, g)), ring.inner((f, g), (f, g)))
        assert largest(t) < Fraction(1, 2) + Fraction(1, 2**20)  # low degrees have exact ties
        solved += 1


@pytest.mark.parametrize("degree", [2, 8, 1024])
def test_solve_at_the_extremes(backend, monkeypatch, degree):
    monkeypatch.setenv("FALCON_BACKEND", backend)
    one, zero = ring.constant(1, degree), [0] * degree
    assert ntru.solve(one, zero, Q) == (zero, ring.constant(Q, degree))
    assert ntru.solve(zero, one, Q) == (ring.constant(-Q, degree), zero)
    f, g = ring.constant(127, degree), ring.constant(-126, degree)  # they reach the proven bounds
    assert ring.determinant(f, g, *ntru.solve(f, g, 5)) == ring.constant(5, degree)
    with pytest.raises(ntru.OutOfRange, match="a solution exists"):
        ntru.solve(one, zero, 32768)
    rng = random.Random(degree)
    verdict = "common factor"
    while verdict == "common factor":  # the largest norms
        f, g = ([rng.choice((-127, 127)) for _ in range(degree - 1)] + [126] for _ in "fg")
        g[0] -= g[0] // 127 * rng.randrange(3)
        verdict, solution = core.solve(f, g, 1)
    assert ring.determinant(f, g, *solution) == one


@pytest.mark.parametrize(
    "f_terms, g_terms", [({250: 2}, {52: -1, 229: 32}), ({140: 1, 193: -64}, {16: -2})]
)
def test_solve_when_the_gcd_takes_more_steps_than_random_operands_do(f_terms, g_terms):
    f, g = ([terms.get(i, 0) for i in range(256)] for terms in (f_terms, g_terms))
    assert ring.determinant(f, g, *ntru.solve(f, g, Q)) == ring.constant(Q, 256)


def test_a_pair_beyond_the_core_s_precision_is_solved():
    f, g = [127] * 173 + [0] * 339, [99] * 366 + [0] * 146  # huge at a few roots, small at most
    assert core.solve(f, g, Q) == ("wrong solution", [])
    F, G = ntru.solve(f, g, Q)
    assert ring.determinant(f, g, F, G) == ring.constant(Q, 512)
    t = ring.quotient(ring.inner((F, G), (f, g)), ring.inner((f, g), (f, g)))
    assert largest(t) <= Fraction(1, 2)


@pytest.mark.parametrize("name", ["Falcon-256", "Hawk-512", "Falcon-1024"])
def test_both_solvers_agree(name):
    key = ntru.keygen(name, seed=seed(2))
    assert precise.solve(key.f, key.g, key.q) == [key.F, key.G]


def test_a_huge_common_factor_is_found():
    f = ntru.keygen("Falcon-1024", seed=seed(3)).f
    for g in (f, [-f[-1], *f[:-1]], [0] * 1024):
        with pytest.raises(ntru.NoSolution):
            ntru.solve(f, g, Q)


def lattice_contains(f, g, q):
    """Whether q is in the ideal of f and g, by integer elimination on their rotations."""
    n, rows = len(f), []
    for a in (f, g):
        rows += [[-v for v in a[n - k :]] + a[: n - k] for k in range(n)]
    for column in range(n - 1, -1, -1):
        while len(live := sorted((r for r in rows if r[column]), key=lambda r: abs(r[column]))) > 1:
            live[1][:] = ring.combine(1, live[1], -(live[1][column] // live[0][column]), live[0])
        rows = [row for row in rows if not row[column]]
    return bool(live) and q % live[0][0] == 0


def test_no_solution_is_claimed_exactly_where_true():
    rng, outcomes = random.Random(1), set()
    for _ in range(600):
        degree, q = rng.choice([2, 4, 8]), rng.choice([1, 1, 2, 4, 5, 17, 18])
        f, g = ([rng.randint(-2, 2) for _ in range(degree)] for _ in "fg")
        exists = lattice_contains(f, g, q)
        assert resultant(f) == ring.resultant(f)
        try:
            assert ring.determinant(f, g, *ntru.solve(f, g, q)) == ring.constant(q, degree)
            outcomes.add("solved")
        except ntru.NoSolution:
            assert not exists
            outcomes.add("none")
        except ntru.OutOfRange as error:
            assert "common factor" in str(error) and exists
            outcomes.add("missed")
    assert outcomes >= {"solved", "none", "missed"}


@pytest.mark.parametrize("degree", [2, 16, 128])
def test_survey_measures_the_tower(degree):
    (f, g, _, _), _ = core.search("falcon", degree, seed(1))
    sizes, towers = core.survey(f, g, Q), (ring.tower(f), ring.tower(g))
    assert [sizes.f, sizes.g] == [[largest(a).bit_length() for a in t] for t in towers]
    # At the bottom the reduced F is the centred -q/g mod f, and the lift multiplies it by g(-x).
    a, b = (levels[-1][0] for levels in towers)
    F = (-Q * pow(b, -1, a) + a // 2) % a - a // 2
    assert sizes.lifted_F[-1] == (abs(F) * largest(towers[1][-2])).bit_length()
    for depth, bits in enumerate(zip(sizes.lifted_F, sizes.lifted_G, strict=True)):
        assert all(abs(size - sizes.f[depth + 1] - sizes.g[depth]) < 24 for size in bits)


@pytest.mark.parametrize(
    "attempt, error, cause",
    [
        (lambda: ntru.keygen("Falcon-2048"), ValueError, "choose from 'BAT-128-256'"),
        (lambda: ntru.keygen(512), TypeError, "must be a str"),
        (lambda: ntru.keygen("hawk-256", seed=b"short"), ValueError, "at least 32 bytes"),
        (lambda: ntru.keygen("hawk-256", seed="x" * 32), TypeError, "decode"),
        (lambda: ntru.solve([1, 0], [1, 0, 0, 0], 1), ValueError, "as many"),
        (lambda: ntru.solve([1, 0, 0], [1, 0, 0], 1), ntru.OutOfRange, "power of two"),
        (lambda: ntru.solve([129, 0], [1, 0], 1), ntru.OutOfRange, "-127 to 127"),
        (lambda: ntru.solve([1, 0], [1, 0], 0), ntru.OutOfRange, "q must be"),
        (lambda: ntru.solve([1.0, 0], [1, 0], 1), TypeError, "f must be a sequence of integers"),
        (lambda: ntru.solve([0, 0], [0, 0], 1), ntru.NoSolution, "no solution exists"),
        (lambda: ntru.solve([1, 1], [3, 1], Q), ntru.NoSolution, "no solution exists"),
        (lambda: ntru.solve([2, 1], [2, -1], Q), ntru.OutOfRange, "may exist"),
        (lambda: ntru.basis(b"key"), TypeError, "must be a PrivateKey"),
    ],
)
def test_errors_name_their_cause(attempt, error, cause):
    with pytest.raises(error, match=cause):
        attempt()


def test_reprs_show_no_secret():
    assert repr(ntru.keygen("bat-128-256")) == "Key(name='BAT-128-256', q=128)"
    assert repr(ntru.basis(falcon.PrivateKey.generate())) == "<Basis degree=512>"
