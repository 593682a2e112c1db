/* The Cortex-M4 manifest, for emulated reals. What it leaves is portable. */
#ifndef FALCON_MANIFESTS_M4_H
#define FALCON_MANIFESTS_M4_H

#include "manifests/portable.h"

#undef HASH_CHACHA_KERNELS
#define HASH_CHACHA_KERNELS "hash/chacha_m4.h"
REPLACING(chacha_blocks);
#undef chacha_blocks
#define chacha_blocks falcon_m4_chacha_blocks
REPLACING(chacha_block);
#undef chacha_block
#define chacha_block falcon_m4_chacha_block

#undef HASH_KECCAK_KERNELS
#define HASH_KECCAK_KERNELS "hash/keccak_m4.h"
REPLACING(keccak_permute);
#undef keccak_permute
#define keccak_permute falcon_m4_keccak_permute

#undef HASH_POINT_WORDS_KERNELS
#define HASH_POINT_WORDS_KERNELS "hash/point_words_m4.h"
REPLACING(point_extend_vartime);
#undef point_extend_vartime
#define point_extend_vartime falcon_m4_point_extend_vartime

#undef MODQ_COEFFICIENTS_KERNELS
#define MODQ_COEFFICIENTS_KERNELS "modq/coefficients_m4.h"
REPLACING(modq_subtract);
#undef modq_subtract
#define modq_subtract falcon_m4_modq_subtract
REPLACING(bounded_sqnorm);
#undef bounded_sqnorm
#define bounded_sqnorm falcon_m4_bounded_sqnorm

#undef MODQ_NTT_KERNELS
#define MODQ_NTT_KERNELS "modq/ntt_m4.h"
REPLACING(ntt_forward);
#undef ntt_forward
#define ntt_forward ntt_forward_m4
REPLACING(ntt_inverse);
#undef ntt_inverse
#define ntt_inverse ntt_inverse_m4
REPLACING(modp_forward);
#undef modp_forward
#define modp_forward modp_forward_m4
REPLACING(modp_inverse);
#undef modp_inverse
#define modp_inverse modp_inverse_m4

#undef MODQ_POINTWISE_KERNELS
#define MODQ_POINTWISE_KERNELS "modq/pointwise_m4.h"
REPLACING(ntt_multiply);
#undef ntt_multiply
#define ntt_multiply falcon_m4_ntt_multiply
REPLACING(modp_multiply);
#undef modp_multiply
#define modp_multiply falcon_m4_modp_multiply

#undef CODEC_COMPRESSED_KERNELS
#define CODEC_COMPRESSED_KERNELS "codec/compressed_m4.h"
REPLACING(compressed_decode_vartime);
#undef compressed_decode_vartime
#define compressed_decode_vartime compressed_decode_vartime_m4

#undef CODEC_FIELDS_KERNELS
#define CODEC_FIELDS_KERNELS "codec/fields_m4.h"
REPLACING(fields_decode);
#undef fields_decode
#define fields_decode fields_decode_m4

#undef REAL_BINARY64_KERNELS
#define REAL_BINARY64_KERNELS "real/binary64_m4.h"
REPLACING(binary64_from_int);
#undef binary64_from_int
#define binary64_from_int falcon_m4_binary64_from_int
REPLACING(binary64_add);
#undef binary64_add
#define binary64_add falcon_m4_binary64_add
REPLACING(binary64_add_sub);
#undef binary64_add_sub
#define binary64_add_sub falcon_m4_binary64_add_sub
REPLACING(binary64_mul);
#undef binary64_mul
#define binary64_mul falcon_m4_binary64_mul
REPLACING(binary64_div);
#undef binary64_div
#define binary64_div falcon_m4_binary64_div
REPLACING(binary64_sqrt);
#undef binary64_sqrt
#define binary64_sqrt falcon_m4_binary64_sqrt
REPLACING(binary64_floor);
#undef binary64_floor
#define binary64_floor falcon_m4_binary64_floor

#undef REAL_POLY_KERNELS
#define REAL_POLY_KERNELS "real/poly_m4.h"
REPLACING(poly_merge);
#undef poly_merge
#define poly_merge poly_merge_m4
REPLACING(poly_split);
#undef poly_split
#define poly_split poly_split_m4

#undef REAL_NODE_KERNELS
#define REAL_NODE_KERNELS "real/node_m4.h"
REPLACING(node_shift);
#undef node_shift
#define node_shift node_shift_m4
REPLACING(node_merge);
#undef node_merge
#define node_merge node_merge_m4

#undef BIGNUM_FIXED_FFT_KERNELS
#define BIGNUM_FIXED_FFT_KERNELS "bignum/fixed_fft_m4.h"
REPLACING(fixed_fft_forward);
#undef fixed_fft_forward
#define fixed_fft_forward fixed_fft_forward_m4
REPLACING(fixed_fft_inverse);
#undef fixed_fft_inverse
#define fixed_fft_inverse fixed_fft_inverse_m4

#undef MODQ_NTT31_KERNELS
#define MODQ_NTT31_KERNELS "modq/ntt31_m4.h"
REPLACING(ntt31_forward);
#undef ntt31_forward
#define ntt31_forward falcon_m4_ntt31_forward
REPLACING(ntt31_inverse);
#undef ntt31_inverse
#define ntt31_inverse falcon_m4_ntt31_inverse

#undef KEYGEN_THRESHOLDS_KERNELS
#define KEYGEN_THRESHOLDS_KERNELS "keygen/thresholds_m4.h"
REPLACING(coefficients_from_words);
#undef coefficients_from_words
#define coefficients_from_words falcon_m4_coefficients_from_words

#undef BIGNUM_WIDE_KERNELS
#define BIGNUM_WIDE_KERNELS "bignum/wide_m4.h"
REPLACING(limbs_dot);
#undef limbs_dot
#define limbs_dot falcon_m4_limbs_dot

#endif
