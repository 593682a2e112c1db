/* A boot loader: it starts the image in the top half of flash only if the vendor signed it.
 *
 *     falcon sign -k vendor.key application.bin
 *     python -m tools.pack_image application.bin application.bin.sig -o application.payload
 *
 * Any image that the vendor ever signed will start. To prevent a rollback, put a version in the
 * image and check that too. */
#include "board/board.h"
#include "falcon.h"
#include "falcon_sizes.h"

/* As tools/pack_image.py writes it. The lengths are not signed, so they are not trusted. */
typedef struct {
    uint32_t image_len, signature_len;
    uint8_t signature[2040];
    uint32_t image[]; /* starts with its vector table */
} signed_image;

extern const falcon_bytes vendor_key;
extern const falcon_scheme vendor_key_scheme;

static falcon_status check_image(const signed_image *stored, size_t room)
{
    static uint8_t work[FALCON_SIZE(WORK_VERIFY, FALCON_SCHEME_FALCON, 10)]; /* fits any key */
    if (stored->signature_len > sizeof stored->signature ||
        stored->image_len > room - sizeof *stored || stored->image_len < 2 * sizeof(uint32_t)) {
        return FALCON_ERR_SIGNATURE;
    }
    return falcon_verify_encoded(FALCON_ENGINE_BEST, vendor_key_scheme, vendor_key.data,
                                 vendor_key.len, NULL, stored->signature, stored->signature_len,
                                 (const uint8_t *)stored->image, stored->image_len, work,
                                 sizeof work);
}

int main(void)
{
    const signed_image *stored = (const signed_image *)payload_start;
    falcon_status status = check_image(stored, (uintptr_t)payload_end - (uintptr_t)payload_start);
    if (status != FALCON_OK) {
        print("image refused: ");
        print(falcon_status_text(status));
        print("\n");
        return 1;
    }
    print("image accepted\n");
    board_start_image(stored->image);
}
