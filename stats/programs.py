"""Samplers built as programs, and their exact checks."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "stats" / "peers"


def with_driver(program: Path, *arguments: str | Path) -> Path:
    """Compiles the manual's driver with these sources and flags."""
    driver = ROOT / "docs" / "examples" / "sampler_driver.c"
    compiler = os.environ.get("CC", "cc").split()
    subprocess.run([*compiler, "-O1", driver, *arguments, "-lm", "-o", program], check=True)
    return program


def exact_checks(program: Path, degree: int = 512) -> tuple[set[str], dict[str, Any]]:
    """The names of the checks that `falcon stats --program` fails, and every check by its name."""
    flags = ["--program", str(program), "--degree", str(degree), "--timeout", "60", "--json", "-"]
    command = [sys.executable, "-m", "falcon", "stats", *flags]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE)
    checks = {check["name"]: check for check in json.loads(done.stdout)["checks"]}
    failed = {name for name, check in checks.items() if not check["passed"]}
    if done.returncode != bool(failed):
        raise RuntimeError(f"the exit code is {done.returncode}, and these failed: {failed}")
    return failed, checks
