"""Copies of the project, for tests that build in them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def run(tree, *command, **environment):
    # An outer make, or the flags that it was given, must not reach the build under test.
    outer = ("MAKE", "MFLAGS", "GIT_", "FALCON_", "CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "WERROR")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(outer)}
    done = subprocess.run(
        command, cwd=tree, env=inherited | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def git(tree, *arguments):
    return run(tree, "git", *arguments)


def setup_py(tree, *arguments, **environment):
    return run(tree, sys.executable, "setup.py", "-q", *arguments, **environment)


def project_files():
    return [name for name in git(ROOT, "ls-files").splitlines() if (ROOT / name).exists()]


def copy_project(tree):
    for name in project_files():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tree / name)
