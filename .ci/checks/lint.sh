#!/usr/bin/env bash
# Formatting, types, static analysis, and the generated tables.
# apt: clang clang-tidy
set -euo pipefail

ruff check .
ruff format --check .
mypy
# The scripts outside the package, a folder at a time, since their module names may repeat.
scripts=$(git ls-files '*/*.py' | grep -vE '^(falcon|tests)/|/(test_[^/]*|conftest)\.py')
for folder in $(cut -d/ -f1 <<<"$scripts" | sort -u); do
    grep "^$folder/" <<<"$scripts" | xargs mypy
done
python falcon_c/tables/generate.py --check

git ls-files '*.[ch]' | xargs clang-format --dry-run --Werror
sources=(falcon_c/*/*.c falcon/_bindings/*.c docs/examples/*.c)
flags=(-std=c11 -Ifalcon_c -Wall -Wextra -Werror)
clang -fsyntax-only "${flags[@]}" "${sources[@]}" tests/c/*.c
clang-tidy --quiet "${sources[@]}" -- "${flags[@]}" 2>&1 | { grep -v 'warnings\? generated' || true; }
echo "all linters pass"
