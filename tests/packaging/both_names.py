"""Checks that a second name gives the very modules of falcon_sign.

python both_names.py FIRST SECOND, in the order in which they are to be imported.
"""

import importlib
import importlib.util
import multiprocessing
import pickle
import runpy
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path


def check_threads(name):
    """Threads race to make the first import of the package, and of a submodule."""
    start = threading.Barrier(8)

    def load(_):
        start.wait()
        return __import__(name).PrivateKey, __import__(f"{name}.cli", fromlist=["main"]).main

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(load, range(8)))) == 1


def check_modules(first, second):
    for path in ("", ".hazmat", ".ntru", ".cli.sign", ".compat.pqcrypto", "._keyfiles"):
        module = importlib.import_module(first + path)
        assert importlib.import_module(second + path) is module, path
        assert module.__spec__.name == module.__name__
        assert sys.modules[module.__name__] is module
    for name in (first, second):
        assert importlib.util.find_spec(f"{name}.algorand")
        assert importlib.util.find_spec(f"{name}.absent") is None
        assert runpy.run_module(name)["main"] is sys.modules[f"{first}.cli"].main
    folder = Path(sys.modules[first].__file__).parent
    files = {id(module): getattr(module, "__file__", None) for module in sys.modules.values()}
    ours = [file for file in files.values() if file and folder in Path(file).parents]
    assert len(ours) == len(set(ours)), "a module was loaded twice"


def check_processes(first, second):
    one, other = sys.modules[first], sys.modules[second]
    key = one.PrivateKey.generate()
    public, signature = key.public_key(), key.sign(b"message")
    assert type(pickle.loads(pickle.dumps(public))) is other.PublicKey
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(public.is_valid, signature, b"message").result()
        error = pool.submit(public.verify, signature, b"massage").exception()
    assert type(error) is other.InvalidSignature


def main(first, second):
    check_threads(first)
    check_modules(first, second)
    check_processes(first, second)
    print(f"{first} and {second} are {sys.modules[first].__path__[0]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
