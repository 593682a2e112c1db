"""What the Makefile and setup.py build follows the content of its inputs, and nothing else.

The core is replaced by two tiny files, so that each build takes a moment.
"""

import os
import runpy
import sys
from types import SimpleNamespace
from unittest import mock

import pytest
from project_copy import ROOT, run, setup_py
from setuptools import Distribution

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses a shell and GNU tools")


def write_in_the_past(path, text):
    path.write_text(text)
    os.utime(path, (1e9, 1e9))


class Project:
    """Its one function returns a string that each of its inputs has a part in."""

    def __init__(self, tree):
        self.tree, self.core = tree, tree / "falcon_c"
        for source in self.core.glob("*/*.c"):
            source.unlink()
        (self.core / "api/word.h").write_text('#define HEADER "header1"\n')
        (self.core / "api/other.c").write_text('const char other[] = "other1";\n')
        (self.core / "api/word.c").write_text(
            '#include "api/word.h"\n#define TEXT(x) #x\n#define OF(x) TEXT(x)\n'
            'const char *word(void) { return HEADER " " OF(FLAG) " " OF(COMPILER); }\n'
        )
        self.settings = {"CC": str(tree / "cc"), "CFLAGS": "-DFLAG=flag1"}
        self.install_compiler("-DCOMPILER=compiler1")

    def install_compiler(self, flags):
        log = f'case " $* " in *" -c "*) echo "$*" >>{self.tree}/compiled;; esac'
        write_in_the_past(self.tree / "cc", f'#!/bin/sh\n{log}\nexec cc "$@" {flags}\n')
        (self.tree / "cc").chmod(0o755)

    def build(self):
        """The output, and the names of the files that were compiled for it."""
        log = self.tree / "compiled"
        log.write_text("")
        output = self.run_build().read_bytes()
        words = log.read_text().split()
        return output, {os.path.basename(word) for word in words if word.endswith(".c")}


class Library(Project):
    def run_build(self):
        (self.tree / "docs/examples/main.c").write_text("int main(void) { return 0; }\n")
        settings = (f"{name}={value}" for name, value in self.settings.items())
        run(self.tree, "make", "lib", "build/c/docs/examples/main", *settings)
        self.linked = self.tree / "build/c/docs/examples/main"
        return self.tree / "build/c/libfalcon.a"


class Module(Project):
    def __init__(self, tree):
        super().__init__(tree)
        for path in [*self.core.rglob("*.h"), *tree.glob("falcon/_bindings/*")]:
            if path.name != "word.h":
                path.write_text("")

    def run_build(self):
        setup_py(self.tree, "build_ext", "--inplace", **self.settings)
        (self.linked,) = self.tree.glob("_falcon_sign*.so")
        return self.linked


@pytest.mark.parametrize("kind", [Library, Module])
def test_the_output_follows_each_input(tree, kind):
    project = kind(tree)
    assert b"header1 flag1 compiler1" in project.build()[0]

    write_in_the_past(project.core / "api/word.h", '#define HEADER "header2"\n')
    output, compiled = project.build()
    assert b"header2 flag1 compiler1" in output
    assert compiled == {"word.c"}

    project.settings["CFLAGS"] = "-DFLAG=flag2"
    assert b"header2 flag2 compiler1" in project.build()[0]

    # This flag leaves the preprocessed text as it is.
    project.install_compiler("-DCOMPILER=compiler1 -fstack-protector-all")
    output, _ = project.build()
    assert b"__stack_chk_fail" in output
    assert b"other1" in output

    # None of these three needs a compiler.
    (project.core / "api/word.h").touch()
    (project.core / "api/other.c").unlink()
    project.settings["LDFLAGS"] = "-Wl,-rpath,/linker2"
    output, compiled = project.build()
    assert b"other1" not in output
    assert b"/linker2" in project.linked.read_bytes()
    assert compiled == set()


def test_make_installs_again_when_the_package_has_changed(tree):
    python = tree / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text("#!/bin/sh\necho pip has run\n")
    python.chmod(0o755)

    def installs(*settings):
        return "pip has run" in run(tree, "make", ".venv/installed", *settings)

    assert installs()
    assert not installs()
    write_in_the_past(tree / "falcon/hazmat.py", "")
    assert installs()
    (tree / "falcon/hazmat.py").unlink()
    assert installs()
    assert installs("CFLAGS=-O1")
    with pytest.raises(AssertionError, match="has another Python"):
        installs(f"PYTHON={sys.executable}")


def test_a_wheel_gets_nothing_from_an_earlier_build(tree):
    (tree / "falcon/gone.py").touch()
    setup_py(tree, "build_py", "--build-lib=out", FALCON_IMPORT_NAME="earlier")
    (tree / "falcon/gone.py").unlink()
    setup_py(tree, "build_py", "--build-lib=out")
    assert set(os.listdir(tree / "out")) == {"falcon.py", "falcon_sign", "falcon_sign.pth"}
    assert not [*tree.glob("out/**/gone.*"), *tree.glob("out/**/earlier")]


@pytest.mark.parametrize("is_cross_build", [False, True])
def test_msvc_is_initialized_once(is_cross_build, monkeypatch):
    """setuptools does it first in a cross build, and its compiler refuses a second time."""
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(sys, "path", list(sys.path))
    with mock.patch("setuptools.setup"):
        command = runpy.run_path("setup.py")["BuildModule"](Distribution())
    initialize = mock.Mock()
    command.compiler = SimpleNamespace(
        compiler_type="msvc", initialized=is_cross_build, initialize=initialize
    )
    command.prepare_compiler()
    assert initialize.call_count == (not is_cross_build)
