/* What the entry points of verification hand to an engine. The same for every engine. */
#ifndef FALCON_VERIFY_OBJECTS_H
#define FALCON_VERIFY_OBJECTS_H

#include "hash/message.h"

/* The first word of a live object. Change it with the layout. */
#define PUBLIC_KEY_TAG 0x02B0FA1CU
#define VERIFIER_TAG 0x01E0FA1CU

struct falcon_public_key {
    uint32_t tag;
    uint8_t engine, scheme, logn;
    uint32_t complement;          /* of those three */
    uint8_t unused[20];           /* so that h is as aligned as the object, up to 32 bytes */
    uint8_t hash[KEY_HASH_BYTES]; /* zeros, unless the scheme binds the key */
    int16_t h[];                  /* NTT values */
};

/* A signature, and the terms on which it is judged. */
typedef struct {
    falcon_scheme scheme;
    unsigned logn;
    falcon_options options; /* from options_resolve */
    falcon_bytes signature; /* any bytes */
} signature_claim;

/* One item of a batch. The message has a length that the options allow. */
typedef struct {
    signature_claim claim;
    const falcon_public_key *key;
    falcon_bytes message;
    uint8_t *status; /* where its falcon_status goes */
} verify_job;

struct falcon_verifier {
    uint32_t tag;
    const falcon_public_key *key;
    signature_claim claim; /* its context is read at the start only */
    message_hash hash;
};

#endif
