/* The number-theoretic transform of Z_q[x]/(x^n + 1), in place and in constant time.
 *
 * NTT value i is a(psi^(2 rev(i) + 1)), where psi = 7^(1024/n) and rev reverses logn bits: the
 * order of an FN-DSA public key. It is any representative of magnitude below q, with no factor.
 *
 * The factors of x^n + 1 form a binary tree. Node 1 is the whole, and node k splits into
 * x^d - w (node 2k) and x^d + w (node 2k + 1), with w = ntt_roots[k]. Within one level, the
 * inverse of the j-th root is minus the j-th from the end. */
#ifndef FALCON_MODQ_NTT_H
#define FALCON_MODQ_NTT_H

#include "base/kernels.h"
#include "modq/scalar.h"

/* 2^16 / n mod q, centred. */
FORCE_INLINE int16_t ntt_inverse_scale(unsigned logn)
{
    return modq_centre((int16_t)((65536 >> logn) - FALCON_Q));
}

/* From this degree up, loops go NTT_RUN steps at a time and the three levels next to the leaves are
 * merged, so that compilers can turn all of them into vector code. */
#define NTT_MERGED_LOGN 6
#define NTT_RUN 8

FORCE_INLINE void ntt_split_run(int16_t *restrict low, int16_t *restrict high, size_t count,
                                int16_t root, bool centring)
{
    for (size_t i = 0; i < count; i++) {
        int16_t addend = centring ? modq_centre(low[i]) : low[i];
        int16_t product = modq_montgomery(high[i], root);
        low[i] = (int16_t)(addend + product);
        high[i] = (int16_t)(addend - product);
    }
}

/* The level that has this many nodes. Requires: run divides half a node's values. */
FORCE_INLINE void ntt_split_level(int16_t *a, size_t nodes, size_t half, size_t run, bool centring)
{
    for (size_t node = nodes; node < 2 * nodes; node++, a += 2 * half) {
        for (size_t i = 0; i < half; i += run) {
            ntt_split_run(a + i, a + half + i, run, ntt_roots[node], centring);
        }
    }
}

/* The last three levels, under NTT_RUN nodes of eight values each. */
FORCE_INLINE void ntt_split_leaves(int16_t *restrict a, size_t first_node)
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
            int16_t root = ntt_roots[((first_node + i) << level) + part];
            ntt_split_run(&v[low], &v[low + half], 1, root, level == 0);
        }
        UNROLL
        for (size_t k = 0; k < 8; k++) {
            a[8 * i + k] = modq_centre(v[k]);
        }
    }
}

/* NTT: from coefficients to values. Requires: |a_i| < q.
 * Bounds: a level takes magnitude B to B + 3B/32 + 6145, so q grows to 19586 and 27568. Every
 * third level, at least, centres its addends first, which gives 15362, then 22948 and 31245. */
NO_INLINE void ntt_forward_portable(int16_t *a, unsigned logn)
{
    size_t n = DEGREE(logn);
    if (logn < NTT_MERGED_LOGN) {
        for (unsigned level = 0; level < logn; level++) {
            ntt_split_level(a, DEGREE(level), n / 2 >> level, 1, true);
        }
        for (size_t i = 0; i < n; i++) {
            a[i] = modq_centre(a[i]);
        }
        return;
    }
    for (unsigned level = 0; level < logn - 3; level++) {
        if (level == 2 || level == 5) {
            ntt_split_level(a, DEGREE(level), n / 2 >> level, NTT_RUN, true);
        } else {
            ntt_split_level(a, DEGREE(level), n / 2 >> level, NTT_RUN, false);
        }
    }
    for (size_t i = 0; i < n / 8; i += NTT_RUN) {
        ntt_split_leaves(a + 8 * i, n / 8 + i);
    }
}

FORCE_INLINE void ntt_merge_run(int16_t *restrict low, int16_t *restrict high, size_t count,
                                int16_t root)
{
    for (size_t i = 0; i < count; i++) {
        int16_t difference = (int16_t)(high[i] - low[i]);
        low[i] = modq_centre((int16_t)(low[i] + high[i]));
        high[i] = modq_montgomery(difference, root);
    }
}

/* Undoes this many levels from the top, and the factor 2 that each of the logn leaves behind. */
FORCE_INLINE void ntt_merge_levels(int16_t *a, unsigned levels, size_t run, unsigned logn)
{
    for (unsigned level = levels; level-- > 0;) {
        size_t half = DEGREE(logn - 1 - level), node = 2 * DEGREE(level) - 1;
        for (int16_t *low = a; low < a + DEGREE(logn); low += 2 * half, node--) {
            for (size_t i = 0; i < half; i += run) {
                ntt_merge_run(low + i, low + half + i, run, ntt_roots[node]);
            }
        }
    }
    int16_t scale = ntt_inverse_scale(logn);
    for (int16_t *first = a; first < a + DEGREE(logn); first += run) {
        for (size_t i = 0; i < run; i++) {
            first[i] = modq_centre(modq_montgomery(first[i], scale));
        }
    }
}

/* Undoes ntt_split_leaves. The nodes are counted from the other end, down from last_node. */
FORCE_INLINE void ntt_merge_leaves(int16_t *restrict a, size_t last_node)
{
    int16_t roots[7 * NTT_RUN]; /* level after level, each in the order of use */
    UNROLL
    for (unsigned level = 0; level < 3; level++) {
        for (size_t i = 0; i < (size_t)NTT_RUN << level; i++) {
            roots[(NTT_RUN << level) - NTT_RUN + i] = ntt_roots[((last_node + 1) << level) - 1 - i];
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
                          roots[((NTT_RUN + i) << level) - NTT_RUN + part]);
        }
        UNROLL
        for (size_t k = 0; k < 8; k++) {
            a[8 * i + k] = v[k];
        }
    }
}

/* invNTT: from NTT values to centred coefficients.
 * Bounds: every level reduces both of its outputs below q, so no sum reaches 2q. */
NO_INLINE void ntt_inverse_portable(int16_t *a, unsigned logn)
{
    size_t n = DEGREE(logn);
    if (logn < NTT_MERGED_LOGN) {
        ntt_merge_levels(a, logn, 1, logn);
        return;
    }
    for (size_t i = 0; i < n / 8; i += NTT_RUN) {
        ntt_merge_leaves(a + 8 * i, n / 4 - 1 - i);
    }
    ntt_merge_levels(a, logn - 3, NTT_RUN, logn);
}

#include MODQ_NTT_KERNELS

#endif
