#!/usr/bin/env bash
# The macOS modules compile and link, through setup.py. Nothing here can run them.
# apt: git llvm
# seconds: 70
source tests/packaging/common.sh

for machine in arm64 x86_64; do
    quietly python clone/falcon/_build-tools/portable_wheels.py --tag macosx_11_0_$machine --outdir .
    python -m zipfile -e ./*-cp310-abi3-macosx_11_0_$machine.whl $machine
    module=$machine/_falcon_sign.abi3.so
    llvm-objdump -f $module | grep -q "architecture: ${machine/arm64/aarch64}"
    llvm-nm --defined-only --extern-only $module | grep -q ' _PyInit__falcon_sign$'
    llvm-nm -m $module | grep -q '_getentropy (from libSystem)' || fail "$module has no randomness"
    # The linker leaves Python's names to the loader, and so would leave a misspelt one too.
    loose=$(llvm-nm -m $module | grep 'dynamically looked up' | grep -v ' __\?Py' || true)
    [ -z "$loose" ] || fail "nothing defines: $loose"
    echo "macOS $machine: links"
done
