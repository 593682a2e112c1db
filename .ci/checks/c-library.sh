#!/usr/bin/env bash
# The C library as its users get it, from a project outside the tree; and the C tests on musl.
# apt: binutils ccache cmake g++ git musl-tools pkg-config qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-arm-linux-gnueabihf libc6-dev-armhf-cross gcc-i686-linux-gnu libc6-dev-i386-cross
# seconds: 130
source tests/packaging/common.sh

export CMAKE_C_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$work
cp -r clone/tests/packaging/consumer .
cp clone/docs/examples/*.c clone/tests/c/{test_sizes.c,check.h} consumer

# A signature from Python, of a message longer than the example's buffer.
(cd "$root" && python - "$work") <<'PYTHON'
import pathlib, sys, falcon
key, message = falcon.PrivateKey.generate(), bytes(range(256)) * 40
for name, data in ("key", key.public_key().to_bytes()), ("sig", key.sign(message)), ("message", message):
    pathlib.Path(sys.argv[1], name).write_bytes(data)
PYTHON

verifies() {
    "$1" key sig <message
    must_catch 'not valid' "$1" key sig <key
}

# consume FOLDER CMAKE_ARGUMENT...
consume() {
    quietly cmake -S consumer -B "$@"
    quietly cmake --build "$1"
    quietly ctest --test-dir "$1" --no-tests=error --output-on-failure
    verifies "$1/verify_file"
}

# verification_only PROGRAM: of the engines' tables of operations, it holds verification's alone,
# and it has nothing by the name of a signer's parts.
verification_only() {
    local tables
    tables=$(nm "$1" | sed -nE 's/.* falcon_[a-z0-9]+_([a-z]+)_ops$/\1/p' | sort -u | xargs)
    [ "$tables" = verify ] || fail "$1 has code for: $tables"
    ! nm "$1" | grep -E 'sign_|keygen|sampl|chacha|fft|ntt31|binary64' || fail "$1 has those"
    echo "$1 has $(size "$1" | awk 'NR == 2 { print $1 }') bytes of code and constants"
}

step "make install, and then the prefix moves"
quietly make -C clone install PREFIX="$work/first-prefix"
mv first-prefix prefix
libraries=$(dirname "$(find "$work/prefix" -name libfalcon.a)")

step "the shared library exports falcon.h"
declared=$(cc -E -P prefix/include/falcon.h | grep -oP '\bfalcon_\w+(?=\()' | sort)
diff <(echo "$declared") <(nm -D --defined-only "$libraries/libfalcon.so" | cut -d' ' -f3 | sort)

step "find_package"
consume found -DCMAKE_PREFIX_PATH="$work/prefix"
verification_only found/verify_file
must_catch 'for: .*sign' verification_only found/sign_and_verify
found/with_shared
readelf -d found/with_shared | grep 'NEEDED.*libfalcon\.so\.0' || fail "it is not shared"

step "pkg-config, from C and C++"
export PKG_CONFIG_PATH=$libraries/pkgconfig
strict=(-Wall -Wextra -Werror -pedantic)
cc -std=c99 "${strict[@]}" consumer/sign_and_verify.c $(pkg-config --cflags --libs falcon) -o shared
LD_LIBRARY_PATH=$libraries ./shared
cc -static consumer/verify_file.c $(pkg-config --static --cflags --libs falcon) -o static
verifies ./static
c++ "${strict[@]}" -x c++ - $(pkg-config --cflags --libs falcon) -o version <<'CPP'
#include <cstdio>
#include <falcon_sizes.h>
static_assert(FALCON_SIZE(PUBLIC_KEY, FALCON_SCHEME_FALCON, 10) == 1793, "");
int main() { return std::puts(FALCON_VERSION_STRING) < 0 || !falcon_engine_available({}); }
CPP
[ "$(LD_LIBRARY_PATH=$libraries ./version)" = "$(pkg-config --modversion falcon)" ]

step "add_subdirectory: as it comes; then shared, with one engine, under -ffast-math"
consume inside -DFALCON_FOLDER="$work/clone"
[ -z "$(find inside -name 'libfalcon.so*')" ] || fail "it built a library that nothing uses"
consume small -DFALCON_FOLDER="$work/clone" -DBUILD_SHARED_LIBS=ON -DFALCON_WITH_AVX2=OFF \
    -DFALCON_WITH_EMULATED=OFF -DCMAKE_C_FLAGS=-ffast-math

step "falcon_sizes.h on other processors"
for pair in aarch64-linux-gnu:aarch64 arm-linux-gnueabihf:arm i686-linux-gnu:i386; do
    "${pair%:*}-gcc" -static -Iclone/falcon_c consumer/test_sizes.c \
        "$(grep -l 'size_t falcon_size(' clone/falcon_c/api/*.c)" -o sizes
    "qemu-${pair#*:}" ./sizes
done

step "the C tests on musl"
quietly make -C clone test-c build/c/docs/examples/verify_file CC="ccache musl-gcc" \
    WERROR=-Werror LDFLAGS=-Wl,--gc-sections
readelf -l clone/build/c/tests/c/test_sizes | grep ld-musl || fail "the tests did not use musl"
verification_only clone/build/c/docs/examples/verify_file
