"""Running a test's code in a Python process of its own."""

import os
import subprocess
import sys
import textwrap


def run_python(*code, **environment):
    """Run the pieces of code, one after another, and return the lines printed."""
    command = [sys.executable, "-c", "\n".join(map(textwrap.dedent, code))]
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout.splitlines()
