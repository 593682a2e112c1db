"""What degree 512 may cost, in modelled cycles and in bytes."""

from tools.machine import Machine
from tools.report import flash_bytes, keygen_cost, operation_costs

KB = 1024
BUDGETS = {
    "verify": (190_000, 3 * KB),
    "verify, BUFF": (275_000, 3 * KB),
    "sign, low memory": (8_500_000, 15_000),
    "sign, expanded key": (4_600_000, 15_000),
}


def assert_within(cost, cycles, memory):
    assert 0 < cost.cycles <= cycles
    assert 0 < cost.workspace + cost.stack <= memory


def test_verifying_and_signing(build):
    costs = operation_costs(build / "bench.elf")
    for operation, budget in BUDGETS.items():
        assert_within(costs[operation], *budget)


def test_key_generation(build):
    assert_within(keygen_cost(build / "keygen_bench.elf", 9, 200), 54_000_000, 13 * KB)


def test_flash_for_verification(build):
    assert 0 < flash_bytes(build / "verify_only.elf") <= 16 * KB


def test_a_signing_program_does_not_link_the_plain_signer(build):
    functions = Machine(build / "sign_only.elf").functions
    assert "ff_sampling" in functions
    assert not [name for name in functions if "plain" in name]
    assert b"plain_ffsampling" in (build / "libfalcon.a").read_bytes()
