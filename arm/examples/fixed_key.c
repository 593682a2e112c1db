/* Signs with a key whose expanded form lies in flash, and so takes no RAM:
 *
 *     python -m tools.export_key device.key device_key -o device_key.c
 *
 * One flipped bit in an expanded key can give signatures that verify and yet leak it. So the key is
 * checked at boot, which also refuses an export from a release with another layout. */
#include "board/board.h"
#include "falcon.h"
#include "falcon_sizes.h"

/* Room for any key. A program that knows its key's degree can name that instead. */
#define LARGEST(item) FALCON_SIZE(item, FALCON_SCHEME_FALCON, 10)

extern const falcon_private_key *const device_key;
extern const size_t device_key_size;

static falcon_status sign(const uint8_t *message, size_t message_len, uint8_t *signature,
                          size_t *signature_len)
{
    static uint8_t work[LARGEST(WORK_SIGN_EXPANDED)];
    uint8_t entropy[FALCON_ENTROPY_BYTES] = {0};
    /* QEMU has no generator. Signing is hedged, so with zeros it merely repeats itself. */
    if (!board_is_emulated() && !board_random(entropy, sizeof entropy)) {
        return FALCON_ERR_RANDOM;
    }
    falcon_status status = falcon_sign(device_key, NULL, entropy, message, message_len, signature,
                                       signature_len, work, sizeof work);
    falcon_wipe(entropy, sizeof entropy);
    return status;
}

int main(void)
{
    static const char message[] = "temperature=21.5";
    uint8_t signature[LARGEST(SIGNATURE_COMPRESSED)];
    size_t len = sizeof signature;
    falcon_status status = falcon_check_private_key(device_key, device_key_size);
    if (status == FALCON_OK) {
        status = sign((const uint8_t *)message, sizeof message - 1, signature, &len);
    }
    if (status != FALCON_OK) {
        print(falcon_status_text(status));
        print("\n");
        return (int)status;
    }
    print(message);
    print("\n");
    print_hex(signature, len);
    print("\n");
    return 0;
}
