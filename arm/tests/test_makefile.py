"""What make builds follows the content of what it is given, whatever the dates."""

import os
import shutil
import subprocess
import sys

import pytest

import falcon
from falcon._profiles import SCHEMES
from tools import qemu
from tools.pack_image import pack

LONG_AGO = (10**9, 10**9)


class Copy:
    """A copy of the build folder, in which make has little left to do."""

    def __init__(self, build, folder):
        self.folder, self.build = folder, folder / "build"
        shutil.copytree(build, self.build, ignore=shutil.ignore_patterns("tests", "bench*"))

    def make(self, *words, succeeds=True):
        targets = [word if "=" in word else self.build / word for word in words]
        command = ["make", "-s", f"BUILD={self.build}", f"PYTHON={sys.executable}", *targets]
        result = subprocess.run(
            command, capture_output=True, text=True, stdin=subprocess.DEVNULL, umask=0o022
        )
        assert (result.returncode == 0) == succeeds, result.stderr
        return result.stdout + result.stderr

    def old_file(self, name, content):
        path = self.folder / name
        path.write_bytes(content)
        os.utime(path, LONG_AGO)
        return path

    def starts(self, key):
        """Whether the boot loader starts an image that this key signed."""
        image = (self.build / "application.bin").read_bytes()
        return qemu.run(self.build / "boot_check.elf", pack(image, key.sign(image))).returncode == 0


@pytest.fixture
def copy(build, tmp_path):
    return Copy(build, tmp_path)


def test_an_older_vendor_key_replaces_the_throwaway_one(copy):
    throwaway = falcon.load_private_key(copy.build / "vendor.key")
    for _ in range(2):  # The second key has the name and the date of the first.
        key = falcon.PrivateKey.generate()
        path = copy.old_file("prod.key", key.to_pem())
        copy.old_file("prod.pub", key.public_key().to_pem())
        said = copy.make("boot_check.elf", "application.payload", f"VENDOR_KEY={path}")
        assert copy.starts(key) and not copy.starts(throwaway)
        assert f"boot_check trusts {key.public_key().fingerprint()}" in said
        payload = (copy.build / "application.payload").read_bytes()
        assert qemu.run(copy.build / "boot_check.elf", payload).returncode == 0
    copy.make("boot_check.elf")
    assert copy.starts(throwaway) and not copy.starts(key)


@pytest.mark.parametrize(
    ("scheme", "degree"), [*((name, 512) for name in SCHEMES), ("falcon", 1024)]
)
def test_the_boot_loader_needs_only_a_public_key(copy, scheme, degree):
    key = falcon.PrivateKey.generate(degree, scheme=scheme)
    path = copy.old_file("prod.pub", key.public_key().to_pem())
    copy.make("boot_check.elf", f"VENDOR_KEY={path}")
    assert copy.starts(key)


def test_a_public_key_leaves_no_payload_of_another(copy):
    path = copy.old_file("prod.pub", falcon.PrivateKey.generate().public_key().to_pem())
    subprocess.run(
        ["make", "-s", f"BUILD={copy.build}", f"VENDOR_KEY={path}", "FIRMWARE=boot_check"],
        check=True,
    )
    assert not (copy.build / "application.payload").exists()


def test_a_stale_public_key_file_is_not_trusted(copy):
    key = falcon.PrivateKey.generate()
    copy.old_file("prod.pub", falcon.PrivateKey.generate().public_key().to_pem())
    copy.make("boot_check.elf", f"VENDOR_KEY={copy.old_file('prod.key', key.to_pem())}")
    assert copy.starts(key)


def test_an_encrypted_vendor_key_needs_no_password_for_the_boot_loader(copy):
    key = falcon.PrivateKey.generate()
    copy.old_file("prod.pub", key.public_key().to_pem())
    path = copy.old_file("prod.key", key.to_pem(password="secret"))
    copy.make("boot_check.elf", f"VENDOR_KEY={path}")
    assert copy.starts(key)


def test_what_is_not_a_key_is_refused_by_name(copy):
    for path in (copy.old_file("notes.pub", b"no key"), copy.build / "mistyped.key"):
        said = copy.make("boot_check.elf", f"VENDOR_KEY={path}", succeeds=False)
        assert path.name in said and "Traceback" not in said
    assert not (copy.build / "mistyped.key").exists()


def test_an_older_device_key_replaces_the_throwaway_one(copy):
    key = falcon.PrivateKey.generate(1024, scheme="falcon-buff")
    copy.make("fixed_key.bin", f"DEVICE_KEY={copy.old_file('unit.key', key.to_pem())}")
    message, signature, _ = qemu.run(copy.build / "fixed_key.elf").stdout.splitlines()
    key.public_key().verify(bytes.fromhex(signature), message.encode())


def test_private_keys_are_for_their_owner_only(copy):
    for path in copy.build.glob("*.key"):
        path.unlink()
    copy.make("fixed_key.bin", "vendor.key")
    names = "vendor.key device.key made/device_key.c made/device_key.o fixed_key.elf fixed_key.bin"
    assert [name for name in names.split() if (copy.build / name).stat().st_mode & 0o077] == []


def test_an_export_never_replaces_a_key(copy):
    key = copy.build / "device.key"
    before = key.read_bytes()
    command = [sys.executable, "-m", "tools.export_key", key, "name", "-o", key]
    assert b"not an earlier export" in subprocess.run(command, capture_output=True).stderr
    assert key.read_bytes() == before


def test_packing_checks_the_signature(copy):
    image, payload = copy.build / "application.bin", copy.folder / "payload"
    command = [sys.executable, "-m", "tools.pack_image", image, f"{image}.sig", "-o", payload]
    result = subprocess.run([*command, "--key", copy.build / "device.pub"], capture_output=True)
    assert b"would refuse" in result.stderr and not payload.exists()


def test_nothing_is_rebuilt_without_cause(copy):
    def dates():
        copy.make("boot_check.elf", "fixed_key.elf", "application.payload")
        return {path: path.stat().st_mtime_ns for path in copy.build.rglob("*.*")}

    assert dates() == dates()


def test_objects_follow_the_flags_and_the_compiler(copy):
    def compiled(version, *words):
        compiler = copy.old_file(
            "cc",
            f'#!/bin/sh\n[ "$1" = --version ] && echo {version} && exit\n'
            f'exec {os.environ["CROSS"]}gcc -DBUILT_BY={version} "$@"\n'.encode(),
        )
        compiler.chmod(0o755)
        copy.make("board/print.c.o", f"CC={compiler}", *words)
        return (copy.build / "board/print.c.o").read_bytes()

    # With -g3 an object holds the text of its macros.
    assert b"BUILT_BY 1" in compiled(1, "CFLAGS=-g3")
    assert b"BUILT_BY 2" in compiled(2, "CFLAGS=-g3")
    assert b"NAME a;b" in compiled(2, "CFLAGS=-g3 -DNAME='a;b'")
