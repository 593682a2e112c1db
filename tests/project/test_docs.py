"""Runs the Python examples of the README and the manual.

The blocks of a page run in order, in one namespace and an empty folder. A block of `>>>` lines is
checked as a doctest. One that follows the line `<!-- no-test -->` is only compiled. One that
tests for `__main__` runs as a script of its own.
"""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(
    r"^(<!-- no-test -->\n+)?```(?:python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL
)
PAGES = [
    page
    for page in sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
    if BLOCK.search(page.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    text, namespace = page.read_text(encoding="utf-8"), {"__name__": "example"}
    for block in BLOCK.finditer(text):
        skipped, code = block.groups()
        line = text.count("\n", 0, block.start(2))
        if not code.startswith(">>>"):
            compiled = compile("\n" * line + code, str(page), "exec")
            if "__main__" in code:
                Path("script.py").write_text(code, encoding="utf-8")
                subprocess.run([sys.executable, "script.py"], check=True)
            elif not skipped:
                exec(compiled, namespace)
        elif not skipped:
            test = doctest.DocTestParser().get_doctest(code, namespace, page.name, str(page), line)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
            namespace.update(test.globs)
