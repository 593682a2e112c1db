"""Every engine passes the validation."""

import pytest

import falcon
from falcon import stats


@pytest.mark.parametrize("degree", [512, 1024])
@pytest.mark.parametrize("backend", falcon.backends())
def test_engine_passes(backend, degree):
    # All engines draw the same samples, so only the first needs the full number.
    full = backend == falcon.backends()[0] and degree == 512
    sizes = {} if full else {"count": 10_000, "signatures": 1000}
    report = stats.validate(backend=backend, degree=degree, seed=degree, **sizes)
    assert report.passed, report
    assert len(report.checks) == 30
    if full:
        assert report.to_html().count("<img") == 7
