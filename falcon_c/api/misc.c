/* Sizes and utilities. */
#include "codec/sizes.h"
#include "dispatch/select.h"
#include "keygen/sizes.h"
#include "sign/sizes.h"
#include "verify/sizes.h"

size_t falcon_size(falcon_item item, falcon_scheme scheme, unsigned logn)
{
    if (!scheme_has_degree(scheme, logn)) {
        return 0;
    }
    switch (item) {
    case FALCON_SIZE_PUBLIC_KEY:
        return public_key_size(logn);
    case FALCON_SIZE_PRIVATE_KEY:
        return private_key_size(scheme, logn);
    case FALCON_SIZE_SIGNATURE_COMPRESSED:
        return signature_size(FALCON_FORMAT_COMPRESSED, logn);
    case FALCON_SIZE_SIGNATURE_PADDED:
        return signature_size(FALCON_FORMAT_PADDED, logn);
    case FALCON_SIZE_SIGNATURE_CT:
        return signature_size(FALCON_FORMAT_CT, logn);
    case FALCON_SIZE_LOADED_PUBLIC_KEY:
        return loaded_public_key_size(logn);
    case FALCON_SIZE_LOADED_PRIVATE_KEY:
        return private_object_size(false, logn);
    case FALCON_SIZE_EXPANDED_KEY:
        return private_object_size(true, logn);
    case FALCON_SIZE_SIGNER:
        return sizeof(falcon_signer);
    case FALCON_SIZE_VERIFIER:
        return verifier_object_size();
    case FALCON_SIZE_WORK_KEYGEN:
        return keygen_workspace(logn);
    case FALCON_SIZE_WORK_KEYGEN_FROM_SEED:
        return keygen_from_seed_workspace(logn);
    case FALCON_SIZE_WORK_LOAD:
        return load_workspace(logn);
    case FALCON_SIZE_WORK_EXPAND:
        return expand_workspace(logn);
    case FALCON_SIZE_WORK_MAKE_PUBLIC:
        return make_public_workspace(logn);
    case FALCON_SIZE_WORK_SIGN_EXPANDED:
        return sign_workspace(true, 1, logn);
    case FALCON_SIZE_WORK_SIGN_LOW_MEMORY:
        return sign_workspace(false, 1, logn);
    case FALCON_SIZE_WORK_SIGN_MANY:
        return sign_many_workspace(logn);
    case FALCON_SIZE_WORK_VERIFY:
        return verify_workspace(logn);
    case FALCON_SIZE_WORK_VERIFY_MANY:
        return verify_many_workspace(logn);
    }
    return 0;
}

int falcon_engine_available(falcon_engine engine)
{
    return engine_resolve(engine) != FALCON_ENGINE_BEST;
}

const char *falcon_status_text(falcon_status status)
{
    static const char *const texts[] = {
        [FALCON_OK] = "success",
        [FALCON_ERR_SIGNATURE] = "the signature is not valid",
        [FALCON_ERR_ARGUMENT] =
            "an argument is null, misaligned or out of range, or overlaps another",
        [FALCON_ERR_SIZE] = "a buffer is too small",
        [FALCON_ERR_ENGINE] = "the engine is not available",
        [FALCON_ERR_RANDOM] = "the source of randomness failed",
        [FALCON_ERR_OPTIONS] = "the format, context or pre-hash does not suit the scheme",
        [FALCON_ERR_OBJECT] = "not a live, undamaged object of this type and version",
        [FALCON_ERR_GAVE_UP] = "too many attempts failed",
        [FALCON_ERR_KEY_HEADER] = "the first byte is not that of this kind of key",
        [FALCON_ERR_KEY_LENGTH] = "the key's length does not match its header",
        [FALCON_ERR_KEY_ENCODING] =
            "a coefficient of the key is out of range, or a fill bit is set",
        [FALCON_ERR_KEY_EQUATION] = "the key does not satisfy the NTRU equation",
        [FALCON_ERR_KEY_NORM] = "the key's basis is too long to sign with safely",
        [FALCON_ERR_KEY_HASH] = "the stored hash is not that of the public key",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

void falcon_wipe(void *memory, size_t len)
{
    if (memory != NULL) {
        wipe(memory, len);
    }
}
