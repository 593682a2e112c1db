"""The faults planted in our SamplerZ are found by the checks that any outside sampler gets."""

import shutil

import pytest
from faults import FAULTS
from programs import PEERS, ROOT, exact_checks, with_driver

# By the fault's name: the checks that fail, and what the first of them says.
FINDINGS = {
    None: ([], ""),
    "2019: the table gives 1 too rarely": (
        ["base table", "acceptance rate", "output law"],
        "entry 1 ",
    ),
    "2019: exp(-Cx) for C exp(-x)": (["thresholds", "acceptance rate", "output law"], ""),
    "the lowest bit of one table entry flipped": (["base table"], "is flipped"),
    "an exponential good to 2^-33": (["thresholds", "acceptance rate", "output law"], "to 2^-3"),
    "a sign that is positive 134 times in 256": (["sign", "acceptance rate", "output law"], "134 "),
    "no factor sigma_min / sigma": (["thresholds", "acceptance rate"], ""),
    "the same in the specification's BerExp": (
        ["comparison", "acceptance rate", "output law"],
        "32 ",
    ),
}


@pytest.mark.parametrize("name", FINDINGS)
def test_fault_is_named(tmp_path, name):
    core = shutil.copytree(ROOT / "falcon_c", tmp_path / "falcon_c")
    for patch in {fault.name: fault.patches for fault in FAULTS}[name] if name else ():
        path = core / patch.path
        path.write_text(path.read_text().replace(patch.old, patch.new))
    program = with_driver(tmp_path / "sampler", "-ffp-contract=off", f"-I{core}", PEERS / "own.c")
    failed, checks = exact_checks(program)
    names, text = FINDINGS[name]
    assert failed == set(names)
    assert not text or text in checks[names[0]]["result"]
