"""The tests run this checkout's Python code. The compiled module is the one built in place, if
there is one, or else the installed one; it must be newer than the C sources."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import falcon

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def compiled_module():
    import _falcon_sign

    return Path(_falcon_sign.__file__)


def pytest_addoption(parser):
    parser.addoption("--stale-ok", action="store_true", help="accept an outdated compiled module")
    parser.addoption("--thorough", action="store_true", help="run the sampled tests at full size")


def pytest_configure(config):
    # Subprocesses import the same code, and each test chooses its own engine.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    os.environ.pop("FALCON_BACKEND", None)
    sources = [*ROOT.glob("falcon_c/**/*.[ch]"), *ROOT.glob("falcon/_bindings/*.[ch]")]
    newest = max(sources, key=os.path.getmtime)
    stale = os.path.getmtime(newest) > os.path.getmtime(compiled_module())
    if stale and not config.getoption("--stale-ok"):
        raise pytest.UsageError(
            f"{compiled_module()} is older than {newest.relative_to(ROOT)}: "
            "run `python setup.py build_ext --inplace`, or pass --stale-ok"
        )


def pytest_report_header():
    return f"falcon: {compiled_module()}, engines {', '.join(falcon.backends())}"


@pytest.fixture(scope="session", params=falcon.backends())
def backend(request):
    """Each engine that can run here."""
    return request.param


@pytest.fixture(scope="session")
def thorough(request):
    return request.config.getoption("--thorough")


@pytest.fixture(scope="session")
def vectors():
    """The folder of other implementations' outputs, which is not part of the project."""
    folder = ROOT.parent / "shared" / "vectors"
    if not folder.is_dir():
        pytest.skip("the external test vectors are not beside this checkout")
    return folder
