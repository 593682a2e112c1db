# The tests on real machines, with each system's own compiler. .ci/run has the longer checks.
name: tests

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2022]
        python: ["3.10", "3.14"]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      # Some tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # Not the extra [test], whose other Falcon implementations lack wheels for some of these.
      - run: python -m pip install ".[jwt,stats]" pytest pytest-xdist hypothesis
      - run: python tests/packaging/smoke.py
      - run: python -m pytest -n auto tests/api tests/cli tests/keyfiles tests/scheme/test_known_answers.py
      - run: python -m falcon stats
      - name: The C library, from another project
        run: |
          cmake -S . -B build/library -DCMAKE_INSTALL_PREFIX=build/prefix
          cmake --build build/library --config Release --target install
          cp -r tests/packaging/consumer build/
          cp docs/examples/*.c tests/c/test_sizes.c tests/c/check.h build/consumer
          cmake -S build/consumer -B build/programs -DCMAKE_PREFIX_PATH="$PWD/build/prefix"
          cmake --build build/programs --config Release
          ctest --test-dir build/programs --build-config Release --output-on-failure
