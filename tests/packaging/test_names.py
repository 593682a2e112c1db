import sys

from project_copy import ROOT, run


def test_a_checkout_has_both_names():
    """.ci/checks/names.sh runs the same script against each kind of installation."""
    run(ROOT, sys.executable, "tests/packaging/both_names.py", "falcon", "falcon_sign")
