# make demo | test | lib | test-c | example | lint | format | tables | clean
PYTHON ?= python3
VENV ?= .venv
BUILD ?= build/c
CFLAGS ?= -O2
# What every build of the core needs, whatever CFLAGS says.
CORE_FLAGS = -std=c11 -Ifalcon_c -ffp-contract=off -Wall -Wextra $(WERROR)
LDLIBS ?= -lm -lpthread
# Runs the C tests, for cross builds: RUN=qemu-aarch64
RUN ?=

SOURCES = $(wildcard falcon_c/*/*.c)
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)
C_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/c/test_*.c))
PACKAGE_FILES = pyproject.toml setup.py $(shell find falcon falcon_c -name '*.py' -o -name '*.[ch]')

.PHONY: demo test test-c test-python lib example lint format tables clean

demo: $(VENV)/installed
	@mkdir -p build/demo && cp README.md build/demo/
	$(VENV)/bin/falcon keygen --force --no-password -o build/demo/alice
	$(VENV)/bin/falcon sign -k build/demo/alice.key build/demo/README.md
	$(VENV)/bin/falcon verify -k build/demo/alice.pub build/demo/README.md

test: test-c test-python

test-python: $(VENV)/installed-test
	$(VENV)/bin/python -m pytest -n auto --maxprocesses 4

test-c: $(C_TESTS)
	@set -e; for test in $^; do echo $$test; $(RUN) $$test; done

lib: $(BUILD)/libfalcon.a

example: $(BUILD)/docs/examples/sign_and_verify
	$(RUN) $<

lint: $(VENV)/installed-dev
	PATH="$(abspath $(VENV))/bin:$$PATH" bash .ci/checks/lint.sh

format: $(VENV)/installed-dev
	$(VENV)/bin/ruff format .
	git ls-files '*.[ch]' | xargs $(VENV)/bin/clang-format -i

tables: $(VENV)/installed-test
	$(VENV)/bin/python falcon_c/tables/generate.py

clean:
	rm -rf build dist *.egg-info

$(VENV)/bin/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: $(PACKAGE_FILES) | $(VENV)/bin/python
	$(VENV)/bin/python -m pip install --quiet .
	@touch $@

$(VENV)/installed-%: $(PACKAGE_FILES) | $(VENV)/bin/python
	$(VENV)/bin/python -m pip install --quiet '.[$*]'
	@touch $@ $(VENV)/installed $(VENV)/installed-test

$(BUILD)/libfalcon.a: $(OBJECTS)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(CORE_FLAGS) -MMD -MP -c $< -o $@

$(C_TESTS) $(BUILD)/docs/examples/sign_and_verify: %: %.o $(BUILD)/libfalcon.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

-include $(OBJECTS:.o=.d) $(C_TESTS:=.d)
