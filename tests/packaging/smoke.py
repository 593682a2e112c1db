"""Checks an installed falcon-sign, with nothing but its own dependencies.

python smoke.py [IMPORT_NAME]
"""

import hashlib
import importlib
import importlib.resources
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Of seeded_outputs() on x86-64 Linux, where NIST's known answers pass. Those outputs are fixed for
# every release, so another digest means that this platform computes or rounds differently.
SEEDED_DIGEST = "8a2df4d3a951433ca1cb43a3f1746e080e1364ea0e5c1dffd4cce2f686fbdebb"


def check_installed(falcon):
    home = Path(sysconfig.get_path("platlib")).resolve()
    for module in (falcon, sys.modules["_falcon_sign"]):
        assert home in Path(module.__file__).resolve().parents, f"{module} is not installed"
    assert importlib.resources.files(falcon).joinpath("py.typed").is_file()


def check_round_trips(falcon, backend):
    # A batch of one group starts no thread.
    group = importlib.import_module("._batch", falcon.__name__)._SIGNING_GROUP
    for degree in (512, 1024):
        key = falcon.PrivateKey.generate(degree, backend=backend)
        public = falcon.load_public_key(key.public_key().to_pem(), backend=backend)
        for format in ("compressed", "padded", "ct"):
            signature = key.sign(b"message", format=format)
            public.verify(signature, b"message", format=format)
            assert not public.is_valid(signature, b"massage", format=format)
        messages = [b"%d" % number for number in range(group + 6)]
        signed = zip(key.sign_many(messages, threads=2), messages, strict=True)
        assert all(falcon.verify_many([(public, *pair) for pair in signed], threads=2))


def check_shared_key(falcon, backend, threads=4):
    """Threads start together on a new key, and so race to expand it."""
    key, start = falcon.PrivateKey.generate(backend=backend), threading.Barrier(threads)

    def sign_and_verify(message):
        start.wait()
        signatures = [key.sign(message) for _ in range(10)]
        for signature in signatures:
            key.public_key().verify(signature, message)
        return signatures

    with ThreadPoolExecutor(threads) as pool:
        made = set().union(*pool.map(sign_and_verify, [b"message"] * threads))
    assert len(made) == 10 * threads, "two signatures are equal"


def seeded_outputs(falcon, backend):
    for degree in (512, 1024):
        key = falcon.PrivateKey.from_seed(b"%32d" % degree, degree, backend=backend)
        yield key.to_bytes()
        for number in range(20):
            yield falcon.hazmat.sign_with_randomness(key, b"message", seed=b"%48d" % number)


def check_command():
    command = shutil.which("falcon", path=sysconfig.get_path("scripts"))
    assert command, "the falcon command is not installed"
    with tempfile.TemporaryDirectory() as folder:

        def run(*arguments):
            line = [command, *arguments]
            return subprocess.run(line, cwd=folder, input=b"", capture_output=True).returncode

        Path(folder, "letter").write_bytes(b"message")
        assert run("keygen", "--no-password", "-o", "alice") == 0
        assert run("sign", "-k", "alice.key", "letter") == 0
        assert run("verify", "-k", "alice.pub", "letter") == 0
        Path(folder, "letter").write_bytes(b"massage")
        assert run("verify", "-k", "alice.pub", "letter") == 1


def main(name="falcon_sign"):
    falcon = importlib.import_module(name)
    check_installed(falcon)
    for backend in falcon.backends():
        check_round_trips(falcon, backend)
        check_shared_key(falcon, backend)
        digest = hashlib.sha256(b"".join(seeded_outputs(falcon, backend))).hexdigest()
        assert digest == SEEDED_DIGEST, f"the engine {backend} gives {digest}"
    check_command()
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        assert not sys._is_gil_enabled(), "importing the package turned the GIL on"
    version, engines = sys.version.split()[0], ", ".join(falcon.backends())
    print(f"{name} works on Python {version}, {sysconfig.get_platform()}: {engines}")


if __name__ == "__main__":
    main(*sys.argv[1:])
