"""The exact checks of an outside sampler. The suite in stats/ has C faults and real peers."""

import functools
import math
import re
import shlex
import sys

import pytest

from falcon import stats
from falcon._research.parameters import sigma_min
from falcon.cli import main
from falcon.stats import _exact
from falcon.stats._base_checks import PUBLISHED_BASE_TABLE as TABLE


@pytest.fixture(autouse=True)
def fewer_queries(monkeypatch, thorough):
    if not thorough:
        edge_values = _exact.edge_values
        monkeypatch.setattr(_exact, "_CENTRES", [_exact._CENTRES[0], _exact._CENTRES[4]])
        monkeypatch.setattr(_exact, "edge_values", lambda *inputs: edge_values(*inputs)[::16])


def lazily(threshold, read):
    for byte in threshold.to_bytes(8, "big"):
        if (drawn := read(1)[0]) != byte:
            return drawn < byte
    return False


def sampler_z(
    mu,
    sigma,
    read,
    *,
    value=lambda data: int.from_bytes(data, "big"),
    base=lambda value: sum(value < entry for entry in TABLE),
    sign=lambda byte: byte & 1,
    exp=math.exp,
    scale=lambda sigma: sigma_min(512) / sigma,
    accept=lazily,
    whole=math.floor,
):
    fraction = mu % 1
    while True:
        z0 = base(value(read(9)))
        z = z0 + 1 if sign(read(1)[0]) else -z0
        x = (z - fraction) ** 2 / (2 * sigma**2) - z0**2 / (2 * 1.8205**2)
        if accept(int(2**64 * scale(sigma) * exp(-x)), read):
            return whole(mu) + z


def checked(**changes):
    return stats.validate_exact(functools.partial(sampler_z, **changes))


def failed(report):
    return {check.name: check.result for check in report.checks if not check.passed}


def test_a_sampler_in_the_specifications_order_passes():
    report = checked()
    assert report.passed, report
    assert "big-endian" in report.notes[0]
    assert report.to_html().count("<img") == 1


def test_a_toy_degree_is_refused():
    with pytest.raises(ValueError, match="512 or 1024, not 64"):
        stats.validate_exact(sampler_z, degree=64)


def test_harmless_differences_pass():
    report = checked(
        value=lambda data: int.from_bytes(data, "little"),
        sign=lambda byte: byte < 128,
        scale=lambda sigma: 1.277833697 / sigma,
        accept=lambda threshold, read: int.from_bytes(read(8), "big") < threshold,
    )
    assert report.passed, report
    assert "sigma_min = 1.277833697" in str(report)


def test_a_flipped_bit_is_named():
    table = [entry ^ (k == 7) << 3 for k, entry in enumerate(TABLE)]
    assert failed(checked(base=lambda value: sum(value < entry for entry in table))) == {
        "base table": f"entry 7 is {table[7]}, and should be {TABLE[7]}: its bit 3 is flipped"
    }


def test_the_precision_of_an_exponential_is_named():
    report = checked(exp=lambda x: math.exp(x) * (1 + 2**-33 * math.sin(99 * x)))
    assert "good to 2^-33." in failed(report)["thresholds"]
    assert "output law" in failed(report)


def loses_a_carry(value):
    return sum(value < entry for entry in TABLE) + (value % 2**24 == 0 and value > 2**64)


@pytest.mark.parametrize(
    ("changes", "names"),
    [
        ({"base": loses_a_carry}, {"base table"}),
        ({"sign": lambda byte: byte & 1 or byte == 254}, {"sign", "output law"}),
        ({"scale": lambda sigma: 0.7}, {"thresholds", "acceptance rate"}),
        ({"accept": lambda t, read: int.from_bytes(read(4), "big") < t >> 32}, {"comparison"}),
        ({"whole": math.trunc}, {"whole samples"}),
    ],
    ids=["carry", "sign", "scale", "32 bits", "truncation"],
)
def test_each_check_can_fail(changes, names):
    assert names <= failed(checked(**changes)).keys()


@pytest.mark.parametrize(
    "changes",
    [
        {"value": lambda data: int.from_bytes(data[3:] + data[:3], "big")},
        {"value": lambda data: 2**72 - 1 - int.from_bytes(data, "big")},
        {"accept": lambda t, read: int.from_bytes(read(8), "little") < t},
        {"accept": lambda t, read: int.from_bytes(read(16), "big") < t << 64},
    ],
    ids=["limbs", "complement", "little-endian test", "long test"],
)
def test_another_way_of_reading_is_no_failure(changes):
    with pytest.raises(ValueError, match="reads its bytes in another way"):
        checked(**changes)


@pytest.mark.parametrize(
    ("sampler", "cause"),
    [
        (lambda mu, sigma, read: 0, "it read 0 bytes"),
        (lambda mu, sigma, read: sum(iter(lambda: len(read(1)), 0)), "more than 10,000 bytes"),
        (lambda mu, sigma, read: [0, 1], r"returned \[0, 1\], and not one integer"),
    ],
)
def test_a_function_that_is_no_sampler(sampler, cause):
    with pytest.raises(ValueError, match=cause):
        stats.validate_exact(sampler)


@pytest.mark.skipif(sys.platform == "win32", reason="the quoting is a POSIX shell's")
@pytest.mark.parametrize(
    ("code", "seconds", "cause"),
    [
        ("import time; time.sleep(600)", "0.2", "gave no answer in 0.2 s"),
        ("raise SystemExit(3)", "60", "the program (ended with the status 3|closed its output)"),
        ("while 1: print('\\x1b[2J' * 999)", "60", r"wrote '\\x1b\[2J.{,60} in place of two"),
        ("while 1: print(0, 0)", "60", "in another way"),
    ],
)
def test_a_program_that_breaks_the_protocol(capsys, code, seconds, cause):
    command = shlex.join([sys.executable, "-c", code])
    assert main(["stats", "--program", command, "--timeout", seconds]) == 2
    assert re.search(cause, capsys.readouterr().err)
