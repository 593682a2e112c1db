/* What the Python package needs beside falcon.h: heap memory, so that a hot operation is one call
 * and no workspace lies on a thread's stack. Functions return a falcon_status or a GLUE_ERR_. */
#ifndef FALCON_BINDINGS_GLUE_H
#define FALCON_BINDINGS_GLUE_H

#include <stdlib.h>

#include "falcon.h"

#define GLUE_ERR_CLOSED 254
#define GLUE_ERR_MEMORY 255
#define GLUE_ALIGNMENT 64

/* os.environ takes a microsecond to miss a name, a tenth of loading a key and verifying, so C looks
 * first. This is a macro because CFFI evaluates one under the GIL, which keeps setenv out. Without
 * a GIL, or on Windows, where each C runtime has its own environment, Python must always look. */
#if defined(Py_GIL_DISABLED) || defined(_WIN32)
#define GLUE_BACKEND_MAY_BE_SET 1
#else
#define GLUE_BACKEND_MAY_BE_SET (getenv("FALCON_BACKEND") != NULL)
#endif

/* Bytes of any number, in the form of a struct, for the reason that _secrets.py gives. */
typedef struct {
    uint8_t first, rest[];
} glue_secret;

/* Aligned memory, not initialised, that glue_secret_free wipes. Null if there is none. */
void *glue_secret_new(size_t size);
void glue_secret_free(void *secret);

/* A thread uses a secret between enter and leave. Once it is closed, enter gives GLUE_ERR_CLOSED,
 * and the secret is wiped as soon as no thread is inside. None of these waits, so neither a signal
 * handler nor a fork can deadlock them. */
int glue_secret_enter(void *secret);
void glue_secret_leave(void *secret);
void glue_secret_close(void *secret);

/* Fills a secret with a loaded key of key_size bytes, and after it a copy of the encoding. */
int glue_load_private_key(void *secret, size_t key_size, int engine, int scheme,
                          const uint8_t *encoded, size_t encoded_len, size_t work_len);

/* Enters the loaded key, which is a secret. */
int glue_expand_key(falcon_private_key *expanded, size_t expanded_size, falcon_private_key *loaded,
                    size_t work_len);

/* A public key lives at the first aligned address of a block that Python owns, which is
 * GLUE_ALIGNMENT bytes longer than the key. */
falcon_public_key *glue_public_key(uint8_t *block);
int glue_load_public_key(uint8_t *block, size_t block_len, int engine, int scheme,
                         const uint8_t *encoded, size_t encoded_len);

/* These two take the members of falcon_options, which Python is slow to build. */
int glue_verify(uint8_t *block, int format, int input, const uint8_t *context, size_t context_len,
                const uint8_t *signature, size_t signature_len, const uint8_t *message,
                size_t message_len, size_t work_len);

/* Enters the key, which is a secret. Returns the signature's length, or minus the status. */
int glue_sign(falcon_private_key *key, int format, int input, const uint8_t *context,
              size_t context_len, const uint8_t *message, size_t message_len, char *signature,
              size_t capacity, size_t work_len);

/* `joined` holds the messages end to end, and `lens` their lengths. */
int glue_sign_many(const falcon_private_key *key, const falcon_options *options,
                   const uint8_t *joined, const size_t *lens, size_t count, char *signatures,
                   size_t stride, size_t *signature_lens, size_t work_len);

/* `joined` holds each item's signature and then its message, and `lens` those 2 * count lengths.
 * Sets valid[i]. An invalid signature is no error; any other failure of an item is. */
int glue_verify_many(uint8_t *const *blocks, const falcon_options *options, const uint8_t *joined,
                     const size_t *lens, size_t count, _Bool *valid, size_t work_len);

#endif
