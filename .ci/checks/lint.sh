#!/usr/bin/env bash
# Formatting, types, static analysis, the generated tables, and the core's layers.
# apt: clang clang-tidy
source tests/checks/common.sh

ruff check .
ruff format --check .
mypy
# The scripts outside the package, a folder at a time, since their module names may repeat.
scripts=$(git ls-files '*/*.py' | grep -vE '^(falcon|tests)/|/(test_[^/]*|conftest)\.py')
for folder in $(cut -d/ -f1 <<<"$scripts" | sort -u); do
    grep "^$folder/" <<<"$scripts" | xargs mypy
done
python falcon_c/tables/generate.py --check
python falcon_c/tables/generate_sizes.py --check

git ls-files '*.[ch]' | xargs clang-format --dry-run --Werror

python tests/checks/layers.py falcon_c
mkdir -p "$out/planted/tables" && echo '#include "real/real.h"' >"$out/planted/tables/upward.h"
must_catch 'not below it' python tests/checks/layers.py "$out/planted"

# Every header compiles alone, with the flags that clangd reads.
alone=(clang -fsyntax-only -Werror @compile_flags.txt)
git ls-files 'falcon_c/*.h' | xargs "${alone[@]}"
must_catch 'unknown type' "${alone[@]}" - <<<'uint8_t needs_another_header;'

sources=(falcon_c/*/*.c falcon/_bindings/*.c docs/examples/*.c)
flags=(-std=c11 -Ifalcon_c -Wall -Wextra -Werror)
clang -fsyntax-only "${flags[@]}" "${sources[@]}" tests/c/*.c
clang-tidy --quiet "${sources[@]}" -- "${flags[@]}" 2>&1 | { grep -v 'warnings\? generated' || true; }
echo "all linters pass"
