/* The plain signer (sign/plain.h), for the Python package. Internal: any release may change it.
 *
 * Nothing here is hedged. The key is loaded, not expanded, and of FALCON_SCHEME_FALCON. Unless it
 * is null, `leaves` receives the n leaf_trace records (sign/trace.h), which reveal the key. */
#ifndef FALCON_API_ALGORAND_H
#define FALCON_API_ALGORAND_H

#include "falcon.h"

/* The signature buffer of falcon_algorand_sign. A signature itself has at most 1423 bytes. */
#define FALCON_ALGORAND_BUFFER_BYTES 1462

/* The workspace of either call, or 0 if logn is out of range. */
size_t falcon_plain_workspace(unsigned logn);

/* Signs as falcon_hazmat_sign does with a given nonce, compressed or padded. */
falcon_status falcon_plain_sign(const falcon_private_key *key, falcon_format format,
                                const uint8_t *seed, size_t seed_len, const uint8_t *nonce,
                                const uint8_t *message, size_t message_len, uint8_t *signature,
                                size_t *signature_len, void *leaves, void *work, size_t work_len);

/* Algorand's deterministic signature, with salt version 0, under a key of degree 1024.
 * DANGER: the message is hashed twice. If it changes in between, the result can reveal the key. */
falcon_status falcon_algorand_sign(const falcon_private_key *key, const uint8_t *message,
                                   size_t message_len, uint8_t *signature, size_t *signature_len,
                                   void *leaves, void *work, size_t work_len);

#endif
