"""The examples and the benchmarks, in QEMU."""

import pytest

import falcon
from falcon._native import lib
from tools import qemu
from tools.export_key import expanded_bytes
from tools.machine import Machine
from tools.model import measure
from tools.pack_image import pack


def test_a_signed_image_starts(build):
    result = qemu.run(build / "boot_check.elf", (build / "application.payload").read_bytes())
    assert result.stdout == "image accepted\napplication running\nexit 0\n"


def assert_refused(build, payload):
    result = qemu.run(build / "boot_check.elf", payload)
    assert result.returncode == 1
    assert result.stdout.startswith("image refused")


@pytest.mark.parametrize("offset", [0, 3, 4, 7, 8, 20, 300, 2048, 2600, -1])
def test_a_tampered_image_is_refused(build, offset):
    payload = bytearray((build / "application.payload").read_bytes())
    payload[offset] ^= 1
    assert_refused(build, bytes(payload))


def test_another_signer_and_erased_flash_are_refused(build):
    image = (build / "application.bin").read_bytes()
    assert_refused(build, pack(image, falcon.PrivateKey.generate().sign(image)))
    assert_refused(build, b"\xff" * 4096)


def test_the_fixed_key_signs(build):
    message, signature, end = qemu.run(build / "fixed_key.elf").stdout.splitlines()
    assert end == "exit 0"
    falcon.load_public_key(build / "device.pub").verify(bytes.fromhex(signature), message.encode())


def test_an_export_of_another_version_is_refused(build, tmp_path):
    head = expanded_bytes(falcon.load_private_key(build / "device.key"))[:64]
    image = bytearray((build / "fixed_key.elf").read_bytes())
    image[image.index(head) + 3] += 1
    (tmp_path / "stale.elf").write_bytes(image)
    assert qemu.run(tmp_path / "stale.elf").returncode == lib.FALCON_ERR_OBJECT


@pytest.mark.parametrize("place", [0.001, 0.1, 0.5, 0.9, 0.99999])
def test_a_key_with_a_flipped_bit_never_signs(build, tmp_path, place):
    key = expanded_bytes(falcon.load_private_key(build / "device.key"))
    image = bytearray((build / "fixed_key.elf").read_bytes())
    image[image.index(key) + int(place * len(key)) // 8 * 8] ^= 1  # The least bit of a number.
    (tmp_path / "damaged.elf").write_bytes(image)
    result = qemu.run(tmp_path / "damaged.elf")
    assert result.returncode == lib.FALCON_ERR_OBJECT
    assert "temperature" not in result.stdout


def test_the_benchmark_runs_at_degree_1024(build):
    assert qemu.run(build / "bench1024.elf").returncode == 0


def test_the_model_agrees_with_qemu(build):
    """QEMU's count takes in the call and the reading of its timer."""
    result = qemu.run(build / "bench.elf", count_instructions=True)
    assert result.returncode == 0
    rows = [line.split() for line in result.stdout.splitlines()]
    for name, calls in measure(Machine(build / "bench.elf"), ["bench_verify"]).items():
        for call, row in zip(calls, [row for row in rows if row[0] == name], strict=True):
            assert 0 <= int(row[1]) - call.instructions < 40
            assert int(row[3]) == call.stack
