/* The number-theoretic transform of Z_q[x]/(x^n + 1), in place and in constant time.
 *
 * NTT value i is a(psi^(2 rev(i) + 1)), where psi = 7^(1024/n) and rev reverses logn bits: the
 * order of an FN-DSA public key. It is any representative of magnitude below q, with no factor.
 *
 * The factors of x^n + 1 form a binary tree. Node 1 is the whole, and node k splits into
 * x^d - w (node 2k) and x^d + w (node 2k + 1), with w = ntt_roots[k]. Within one level, the
 * inverse of the j-th root is minus the j-th from the end.
 *
 * The transforms mod p are the same code. The larger prime leaves less room, so they reduce at
 * every level. modp_forward takes any values and gives magnitudes below p; modp_inverse requires
 * them below 2^14, as products are. */
#ifndef FALCON_MODQ_NTT_H
#define FALCON_MODQ_NTT_H

#include "base/kernels.h"
#include "modq/scalar.h"

#define NTT_ROOTS(m) ((m) == MOD_Q ? ntt_roots : modp_roots)

/* 2^16 / n, centred. */
FORCE_INLINE int16_t ntt_inverse_scale(unsigned logn, modulus m)
{
    return mod_centre((int16_t)((65536 >> logn) - BY_MODULUS(m, PRIME)), m);
}

/* From this degree up, loops go NTT_RUN steps at a time and the three levels next to the leaves are
 * merged, so that compilers can turn all of them into vector code. */
#define NTT_MERGED_LOGN 6
#define NTT_RUN 8

/* At -O3, GCC would unroll a run, and then vectorise the loop around it at four times the cost. */
#if defined(__GNUC__) && !defined(__clang__)
#define KEEP_AS_LOOP PRAGMA(GCC unroll 1)
#else
#define KEEP_AS_LOOP
#endif

FORCE_INLINE void ntt_split_run(int16_t *restrict low, int16_t *restrict high, size_t count,
                                int16_t root, bool centring, modulus m)
{
    KEEP_AS_LOOP
    for (size_t i = 0; i < count; i++) {
        int16_t addend = centring || m == MOD_P ? mod_centre(low[i], m) : low[i];
        int16_t product = mod_montgomery(high[i], root, m);
        low[i] = (int16_t)(addend + product);
        high[i] = (int16_t)(addend - product);
    }
}

/* The level that has this many nodes. Requires: run divides half a node's values. */
FORCE_INLINE void ntt_split_level(int16_t *a, size_t nodes, size_t half, size_t run, bool centring,
                                  modulus m)
{
    for (size_t node = nodes; node < 2 * nodes; node++, a += 2 * half) {
        for (size_t i = 0; i < half; i += run) {
            ntt_split_run(a + i, a + half + i, run, NTT_ROOTS(m)[node], centring, m);
        }
    }
}

/* The last three levels, under NTT_RUN nodes of eight values each. */
FORCE_INLINE void ntt_split_leaves(int16_t *restrict a, size_t first_node, modulus m)
{
    for (size_t i = 0; i < NTT_RUN; i++) {
        int16_t v[8];
        UNROLL
        for (size_t k = 0; k < 8; k++) {
            v[k] = a[8 * i + k];
        }
        UNROLL
        for (size_t step = 0; step < 12; step++) {
            size_t level = step / 4, half = 4 >> level, part = step % 4 >> (2 - level);
            size_t low = step % 4 + part * half;
            int16_t root = NTT_ROOTS(m)[((first_node + i) << level) + part];
            ntt_split_run(&v[low], &v[low + half], 1, root, level == 0, m);
        }
        UNROLL
        for (size_t k = 0; k < 8; k++) {
            a[8 * i + k] = mod_centre(v[k], m);
        }
    }
}

/* NTT: from coefficients to values. Requires: |a_i| < q.
 * Bounds: a level takes magnitude B to B + 3B/32 + 6145, so q grows to 19586 and 27568. Every
 * third level, at least, centres its addends first, which gives 15362, then 22948 and 31245. */
FORCE_INLINE void ntt_forward_mod(int16_t *a, unsigned logn, modulus m)
{
    size_t n = DEGREE(logn);
    if (logn < NTT_MERGED_LOGN) {
        for (unsigned level = 0; level < logn; level++) {
            ntt_split_level(a, DEGREE(level), n / 2 >> level, 1, true, m);
        }
        for (size_t i = 0; i < n; i++) {
            a[i] = mod_centre(a[i], m);
        }
        return;
    }
    for (unsigned level = 0; level < logn - 3; level++) {
        if (level == 2 || level == 5) {
            ntt_split_level(a, DEGREE(level), n / 2 >> level, NTT_RUN, true, m);
        } else {
            ntt_split_level(a, DEGREE(level), n / 2 >> level, NTT_RUN, false, m);
        }
    }
    for (size_t i = 0; i < n / 8; i += NTT_RUN) {
        ntt_split_leaves(a + 8 * i, n / 8 + i, m);
    }
}

FORCE_INLINE void ntt_merge_run(int16_t *restrict low, int16_t *restrict high, size_t count,
                                int16_t root, modulus m)
{
    KEEP_AS_LOOP
    for (size_t i = 0; i < count; i++) {
        int16_t difference = (int16_t)(high[i] - low[i]);
        low[i] = mod_centre((int16_t)(low[i] + high[i]), m);
        high[i] = mod_montgomery(difference, root, m);
    }
}

/* Undoes this many levels from the top, and the factor 2 that each of the logn leaves behind. */
FORCE_INLINE void ntt_merge_levels(int16_t *a, unsigned levels, size_t run, unsigned logn,
                                   modulus m)
{
    for (unsigned level = levels; level-- > 0;) {
        size_t half = DEGREE(logn - 1 - level), node = 2 * DEGREE(level) - 1;
        for (int16_t *low = a; low < a + DEGREE(logn); low += 2 * half, node--) {
            for (size_t i = 0; i < half; i += run) {
                ntt_merge_run(low + i, low + half + i, run, NTT_ROOTS(m)[node], m);
            }
        }
    }
    int16_t scale = ntt_inverse_scale(logn, m);
    for (int16_t *first = a; first < a + DEGREE(logn); first += run) {
        KEEP_AS_LOOP
        for (size_t i = 0; i < run; i++) {
            first[i] = mod_centre(mod_montgomery(first[i], scale, m), m);
        }
    }
}

/* Undoes ntt_split_leaves. The nodes are counted from the other end, down from last_node. */
FORCE_INLINE void ntt_merge_leaves(int16_t *restrict a, size_t last_node, modulus m)
{
    int16_t roots[7 * NTT_RUN]; /* level after level, each in the order of use */
    UNROLL
    for (unsigned level = 0; level < 3; level++) {
        for (size_t i = 0; i < (size_t)NTT_RUN << level; i++) {
            roots[(NTT_RUN << level) - NTT_RUN + i] =
                NTT_ROOTS(m)[((last_node + 1) << level) - 1 - i];
        }
    }
    for (size_t i = 0; i < NTT_RUN; i++) {
        int16_t v[8];
        UNROLL
        for (size_t k = 0; k < 8; k++) {
            v[k] = a[8 * i + k];
        }
        UNROLL
        for (size_t step = 0; step < 12; step++) {
            size_t level = 2 - step / 4, half = 4 >> level, part = step % 4 >> (2 - level);
            size_t low = step % 4 + part * half;
            ntt_merge_run(&v[low], &v[low + half], 1,
                          roots[((NTT_RUN + i) << level) - NTT_RUN + part], m);
        }
        UNROLL
        for (size_t k = 0; k < 8; k++) {
            a[8 * i + k] = v[k];
        }
    }
}

/* invNTT: from NTT values to centred coefficients.
 * Bounds: every level reduces both of its outputs below q, so no sum reaches 2q. */
FORCE_INLINE void ntt_inverse_mod(int16_t *a, unsigned logn, modulus m)
{
    size_t n = DEGREE(logn);
    if (logn < NTT_MERGED_LOGN) {
        ntt_merge_levels(a, logn, 1, logn, m);
        return;
    }
    for (size_t i = 0; i < n / 8; i += NTT_RUN) {
        ntt_merge_leaves(a + 8 * i, n / 4 - 1 - i, m);
    }
    ntt_merge_levels(a, logn - 3, NTT_RUN, logn, m);
}

NO_INLINE void ntt_forward_portable(int16_t *a, unsigned logn)
{
    ntt_forward_mod(a, logn, MOD_Q);
}

NO_INLINE void ntt_inverse_portable(int16_t *a, unsigned logn)
{
    ntt_inverse_mod(a, logn, MOD_Q);
}

NO_INLINE void modp_forward_portable(int16_t *a, unsigned logn)
{
    ntt_forward_mod(a, logn, MOD_P);
}

NO_INLINE void modp_inverse_portable(int16_t *a, unsigned logn)
{
    ntt_inverse_mod(a, logn, MOD_P);
}

#include MODQ_NTT_KERNELS

#endif
