# How the core is compiled. The Makefile, CMakeLists.txt and setup.py all read this file, so it
# holds nothing but comments and lines of the form NAME = WORDS.

# A pattern, relative to this folder, which also goes on the include path.
FALCON_SOURCES = */*.c

# These follow the user's flags, and so win: every build must round each operation alike.
FALCON_GNU_FLAGS = -std=c11 -fno-fast-math -ffp-contract=off
FALCON_MSVC_FLAGS = /std:c11 /fp:precise

# On 64-bit Windows, GCC spills AVX registers to a stack that it has not aligned (its bug 54412).
FALCON_MINGW_GCC_FLAGS = -Wa,-muse-unaligned-vector-move

# For the C library: with a section for each function, a linker drops what a program never calls.
FALCON_GNU_LIBRARY_FLAGS = -ffunction-sections -fdata-sections
FALCON_MSVC_LIBRARY_FLAGS = /Gy /Gw

# For the Python module. GCC's vectoriser fuses complex products in spite of -ffp-contract, if
# -march lets it, so the instructions are taken away.
FALCON_GNU_MODULE_FLAGS = -O3 -g0 -fvisibility=hidden
FALCON_MSVC_MODULE_FLAGS = /O2
FALCON_X86_MODULE_FLAGS = -msse2 -mfpmath=sse -mno-fma -mno-fma4 -mno-avx512f
