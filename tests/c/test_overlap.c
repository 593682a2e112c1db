/* The aliasing rule. Each call is made with each pair of its arguments laid over one another, in
 * several ways. It must refuse and change no input, or give the result that it gives otherwise. */
#include "tour.h"

#define MAX_ARGUMENTS 10

/* How a call uses an argument. A length is a size_t that is read and then written. */
typedef enum {
    READ,
    LENGTH,
    WRITTEN,
    SCRATCH
} role;

typedef struct {
    role role;
    const void *initial; /* for READ and LENGTH */
    size_t len;
} argument;

typedef struct {
    const char *name;
    falcon_status (*run)(void **at);
    argument arguments[MAX_ARGUMENTS];
} call;

static tour t;
static buffer envelope;
static size_t work_len;

static falcon_options options_with(const void *context)
{
    size_t len = t.plan.scheme == FALCON_SCHEME_FALCON ? 0 : t.seed.len;
    return (falcon_options){.format = t.plan.format, .context = context, .context_len = len};
}

static falcon_status keygen(void **at)
{
    falcon_generator generator = {.seed = at[5], .seed_len = t.seed.len};
    return falcon_keygen(t.plan.engine, t.plan.scheme, t.plan.logn, &generator, at[1], at[2], at[3],
                         at[4], at[0], work_len);
}

static falcon_status from_seed(void **at)
{
    return falcon_keygen_from_seed(t.plan.engine, t.plan.logn, at[5], t.seed.len, at[1], at[2],
                                   at[3], at[4], at[0], work_len);
}

static falcon_status load_private(void **at)
{
    return falcon_load_private_key(at[1], t.loaded.len, t.plan.engine, t.plan.scheme, at[2],
                                   t.private_key.len, at[0], work_len);
}

static falcon_status load_public(void **at)
{
    return falcon_load_public_key(at[0], t.loaded_public.len, t.plan.engine, t.plan.scheme, at[1],
                                  t.public_key.len);
}

static falcon_status expand(void **at)
{
    return falcon_expand_key(at[1], t.expanded.len, at[2], at[0], work_len);
}

static falcon_status make_public(void **at)
{
    return falcon_make_public_key(at[3], at[1], at[2], at[0], work_len);
}

static falcon_status sign(void **at)
{
    falcon_options options = options_with(at[6]);
    return falcon_sign(at[3], &options, at[4], at[5], t.message.len, at[1], at[2], at[0], work_len);
}

static falcon_status hazmat_sign(void **at)
{
    return falcon_hazmat_sign(at[3], t.plan.format, at[6], t.seed.len, at[4], at[5], t.message.len,
                              at[1], at[2], at[0], work_len);
}

static falcon_status sign_many(void **at)
{
    falcon_options options = options_with(at[6]);
    falcon_bytes messages[TOUR_BATCH];
    for (size_t i = 0; i < TOUR_BATCH; i++) {
        messages[i] = (falcon_bytes){at[5], t.message.len};
    }
    return falcon_sign_many(at[3], &options, at[4], messages, TOUR_BATCH, at[1], t.signature.len,
                            at[2], at[0], work_len);
}

/* The caller may reuse what an earlier call of a stream has finished with, so only the arguments of
 * one call are laid over one another: those of the start, or those of the finish. */
static falcon_status stream_sign(void *signer, const void *key, const void *entropy,
                                 const void *context, void *signature, size_t *len, void *work)
{
    falcon_options options = options_with(context);
    falcon_status status = falcon_signer_start(signer, t.signer.len, key, &options, entropy);
    if (status == FALCON_OK) {
        CHECK(falcon_signer_update(signer, t.message.data, t.message.len) == FALCON_OK);
        status = falcon_signer_finish(signer, signature, len, work, work_len);
    }
    return status;
}

static falcon_status signer_start(void **at)
{
    buffer work = buffer_new(work_len), signature = buffer_new(t.signature.len);
    falcon_status status =
        stream_sign(at[0], at[1], at[2], at[3], signature.data, &signature.len, work.data);
    if (status == FALCON_OK) { /* against a stream, since a whole message may restart otherwise */
        buffer apart = buffer_new(t.signature.len);
        CHECK(stream_sign(t.signer.data, t.expanded.data, t.entropy.data, t.seed.data, apart.data,
                          &apart.len, work.data) == FALCON_OK);
        CHECK(signature.len == apart.len && memcmp(signature.data, apart.data, apart.len) == 0);
        free(apart.data);
    }
    free(work.data);
    free(signature.data);
    return status;
}

static falcon_status signer_finish(void **at)
{
    return stream_sign(t.signer.data, at[3], t.entropy.data, t.seed.data, at[1], at[2], at[0]);
}

static falcon_status verify(void **at)
{
    falcon_options options = options_with(at[4]);
    return falcon_verify(at[1], &options, at[2], t.signature_len, at[3], t.message.len, at[0],
                         work_len);
}

static falcon_status verify_encoded(void **at)
{
    falcon_options options = options_with(at[4]);
    return falcon_verify_encoded(t.plan.engine, t.plan.scheme, at[1], t.public_key.len, &options,
                                 at[2], t.signature_len, at[3], t.message.len, at[0], work_len);
}

static falcon_status verify_many(void **at)
{
    falcon_options options = options_with(at[4]);
    falcon_signed_item items[TOUR_BATCH];
    for (size_t i = 0; i < TOUR_BATCH; i++) {
        items[i] = (falcon_signed_item){at[1], {at[2], t.signature_len}, {at[3], t.message.len}};
    }
    return falcon_verify_many(items, TOUR_BATCH, &options, at[5], at[0], work_len);
}

static falcon_status verifier(void **at)
{
    falcon_options options = options_with(t.seed.data);
    falcon_status status =
        falcon_verifier_start(at[3], t.verifier.len, at[1], &options, at[2], t.signature_len);
    if (status == FALCON_OK) {
        CHECK(falcon_verifier_update(at[3], t.message.data, t.message.len) == FALCON_OK);
        status = falcon_verifier_finish(at[3], at[0], work_len);
    }
    return status;
}

static falcon_status convert(void **at)
{
    return falcon_convert_signature(at[3], t.signature_len, t.plan.format, at[1], at[2], at[0],
                                    work_len);
}

static falcon_status attach(void **at)
{
    return falcon_attach(t.plan.format, at[2], t.signature_len, at[3], t.message.len, at[0], at[1]);
}

static falcon_status detach(void **at)
{
    falcon_bytes message;
    falcon_status status = falcon_detach(at[2], envelope.len, at[0], at[1], &message);
    CHECK(status != FALCON_OK || memcmp(message.data, t.message.data, t.message.len) == 0);
    return status;
}

static bool has_content(argument a)
{
    return a.role == READ || a.role == LENGTH;
}

/* Makes the call with argument `inner` at this offset from `outer`, and the others apart. With
 * outer == inner, all are apart, and the outputs are recorded in `expected`. */
static falcon_status try_layout(const call *c, buffer *expected, size_t outer, size_t inner,
                                ptrdiff_t offset)
{
    const argument *a = c->arguments;
    buffer blocks[MAX_ARGUMENTS];
    void *at[MAX_ARGUMENTS];
    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        size_t margin = i == outer ? (a[inner].len + 7) / 8 * 8 : 0;
        blocks[i] = buffer_new(a[i].len + 2 * margin);
        at[i] = blocks[i].data + margin;
    }
    at[inner] = (uint8_t *)at[outer] + offset;
    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        if (a[i].len > 0 && has_content(a[i])) {
            memcpy(at[i], a[i].initial, a[i].len);
        }
    }
    falcon_status status = c->run(at);
    bool right = status == FALCON_OK || (status == FALCON_ERR_ARGUMENT && outer != inner);
    for (size_t i = 0; i < MAX_ARGUMENTS && a[i].len > 0; i++) {
        bool is_output = a[i].role == LENGTH || a[i].role == WRITTEN;
        if (outer == inner) {
            buffer_replace(&expected[i], at[i], a[i].len);
        } else if (status == FALCON_OK && is_output) {
            right &= memcmp(at[i], expected[i].data, a[i].len) == 0;
        } else if (status != FALCON_OK && has_content(a[i])) {
            right &= memcmp(at[i], a[i].initial, a[i].len) == 0;
        }
    }
    if (!right) {
        fprintf(stderr, "%s, with argument %zu at %td from %zu: %s\n", c->name, inner, offset,
                outer, falcon_status_text(status));
    }
    CHECK(right);
    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        free(blocks[i].data);
    }
    return status;
}

/* Two arguments cannot both hold their content in one place, so `outer` is one that has none.
 * Offsets keep objects aligned. */
static void test_call(call c)
{
    const argument *a = c.arguments;
    buffer expected[MAX_ARGUMENTS] = {0};
    size_t refusals = 0;
    try_layout(&c, expected, 0, 0, 0);
    for (size_t outer = 0; a[outer].len > 0; outer++) {
        for (size_t inner = 0; a[inner].len > 0 && !has_content(a[outer]); inner++) {
            ptrdiff_t outer_len = (ptrdiff_t)a[outer].len, inner_len = (ptrdiff_t)a[inner].len;
            const ptrdiff_t offsets[] = {8 - inner_len, -8, 0, 8, 40, outer_len / 2, outer_len - 8};
            for (size_t i = 0; i < COUNT_OF(offsets) && inner != outer; i++) {
                ptrdiff_t offset = offsets[i] < outer_len ? offsets[i] / 8 * 8 : 0;
                refusals += try_layout(&c, expected, outer, inner, offset) != FALCON_OK;
            }
            if (inner != outer && outer_len % 8 == 0) { /* neighbours do not overlap */
                CHECK(try_layout(&c, expected, outer, inner, outer_len) == FALCON_OK);
            }
        }
    }
    CHECK(refusals > 0);
    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        free(expected[i].data);
    }
}

/* clang-format off */
#define IN(from) {READ, (from).data, (from).len}
#define OUT(like) {WRITTEN, NULL, (like).len}
#define OUT_AND_LENGTH(like) OUT(like), {LENGTH, &(like).len, sizeof(size_t)}
#define STATE(like) {SCRATCH, NULL, (like).len}
#define WORK(item) {SCRATCH, NULL, work_len = tour_size(&t, FALCON_SIZE_WORK_##item)}
#define TEST(name, ...) test_call((call){#name, name, {__VA_ARGS__}})
/* clang-format on */

static void test_calls_of_every_scheme(void)
{
    const buffer signature = {t.signature.data, t.signature_len}, statuses = {NULL, TOUR_BATCH};
    const buffer lens = {NULL, TOUR_BATCH * sizeof(size_t)};
    TEST(keygen, WORK(KEYGEN), OUT_AND_LENGTH(t.private_key), OUT_AND_LENGTH(t.public_key),
         IN(t.seed));
    TEST(load_private, WORK(LOAD), OUT(t.loaded), IN(t.private_key));
    TEST(load_public, OUT(t.loaded_public), IN(t.public_key));
    TEST(expand, WORK(EXPAND), OUT(t.expanded), IN(t.loaded));
    TEST(make_public, WORK(MAKE_PUBLIC), OUT_AND_LENGTH(t.public_key), IN(t.loaded));
    TEST(sign, WORK(SIGN_LOW_MEMORY), OUT_AND_LENGTH(t.signature), IN(t.loaded),
         {READ, t.entropy.data, FALCON_ENTROPY_BYTES}, IN(t.message), IN(t.seed));
    TEST(sign_many, WORK(SIGN_MANY), OUT(t.batch), OUT(lens), IN(t.expanded), IN(t.entropy),
         IN(t.message), IN(t.seed));
    TEST(signer_finish, WORK(SIGN_EXPANDED), OUT_AND_LENGTH(t.signature), IN(t.expanded));
    TEST(signer_start, STATE(t.signer), IN(t.expanded), IN(t.entropy), IN(t.seed));
    TEST(verify, WORK(VERIFY), IN(t.loaded_public), IN(signature), IN(t.message), IN(t.seed));
    TEST(verify_encoded, WORK(VERIFY), IN(t.public_key), IN(signature), IN(t.message), IN(t.seed));
    TEST(verifier, WORK(VERIFY), IN(t.loaded_public), IN(signature), STATE(t.verifier));
    TEST(verify_many, WORK(VERIFY_MANY), IN(t.loaded_public), IN(signature), IN(t.message),
         IN(t.seed), OUT(statuses));
}

static void test_calls_of_plain_falcon(void)
{
    const buffer signature = {t.signature.data, t.signature_len};
    TEST(from_seed, WORK(KEYGEN_FROM_SEED), OUT_AND_LENGTH(t.private_key),
         OUT_AND_LENGTH(t.public_key), IN(t.seed));
    TEST(hazmat_sign, WORK(SIGN_EXPANDED), OUT_AND_LENGTH(t.signature), IN(t.expanded),
         {READ, t.entropy.data, FALCON_NONCE_BYTES}, IN(t.message), IN(t.seed));
    TEST(convert, WORK(VERIFY), OUT_AND_LENGTH(t.signature), IN(signature));

    envelope = buffer_new(signature.len + t.message.len + 2);
    CHECK(falcon_attach(t.plan.format, signature.data, signature.len, t.message.data, t.message.len,
                        envelope.data, &envelope.len) == FALCON_OK);
    TEST(attach, OUT_AND_LENGTH(envelope), IN(signature), IN(t.message));
    TEST(detach, OUT_AND_LENGTH(signature), IN(envelope));
}

/* The uses in place that falcon.h promises. */
static void test_in_place(void)
{
    bool padded = t.plan.format == FALCON_FORMAT_PADDED;
    buffer place = buffer_new(t.signature.len + envelope.len),
           work = buffer_new(work_len = 1 << 17);
    size_t len = place.len;
    memcpy(place.data, t.message.data, t.message.len);
    CHECK(sign((void *[]){work.data, place.data, &len, t.loaded.data, t.entropy.data, place.data,
                          NULL}) == FALCON_OK);
    len = place.len;
    CHECK(convert((void *[]){work.data, place.data, &len, place.data}) == FALCON_OK);
    CHECK(len == t.signature_len && memcmp(place.data, t.signature.data, len) == 0);

    uint8_t *message = place.data + (padded ? len : 2 + FALCON_NONCE_BYTES);
    memcpy(message, t.message.data, t.message.len);
    len = place.len;
    CHECK(attach((void *[]){place.data, &len, padded ? place.data : t.signature.data, message}) ==
          FALCON_OK);
    CHECK(len == envelope.len && memcmp(place.data, envelope.data, len) == 0);
    CHECK((detach((void *[]){place.data, &len, place.data}) == FALCON_OK) == padded);

    /* A batch of records, each of which holds a message and then room for its signature. */
    const size_t stride = t.message.len + t.signature.len;
    buffer records = buffer_new(TOUR_BATCH * stride);
    falcon_bytes messages[TOUR_BATCH];
    size_t lens[TOUR_BATCH];
    for (size_t reach = 0; reach <= 1; reach++) {
        for (size_t i = 0; i < TOUR_BATCH;
             i++) { /* the last may reach back into the signature before it */
            messages[i] = (falcon_bytes){
                records.data + i * stride - (i == TOUR_BATCH - 1 ? reach : 0), t.message.len};
        }
        CHECK(falcon_sign_many(OBJECT(t.loaded), &t.options, NULL, messages, TOUR_BATCH,
                               records.data + t.message.len, stride, lens, work.data,
                               work.len) == (reach == 0 ? FALCON_OK : FALCON_ERR_ARGUMENT));
    }
    free(records.data);
    free(place.data);
    free(work.data);
}

/* Each message lies where the next signature goes. Only BUFF may read a message that late. */
static void test_message_under_later_signature(void)
{
    buffer batch = buffer_new(3 * t.signature.len), work = buffer_new(1 << 17);
    const falcon_bytes messages[2] = {{batch.data + t.signature.len, 1},
                                      {batch.data + 2 * t.signature.len, 1}};
    size_t lens[2];
    CHECK(falcon_sign_many(OBJECT(t.expanded), &t.options, NULL, messages, 2, batch.data,
                           t.signature.len, lens, work.data, work.len) ==
          (t.plan.scheme == FALCON_SCHEME_BUFF ? FALCON_ERR_ARGUMENT : FALCON_OK));
    free(batch.data);
    free(work.data);
}

int main(void)
{
    const tour_plan plans[] = {{.logn = 5, .format = FALCON_FORMAT_COMPRESSED},
                               {.logn = 5, .format = FALCON_FORMAT_PADDED},
                               {.logn = 5, .scheme = FALCON_SCHEME_BUFF}};
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        t = tour_new(plans[i], 0);
        t.options = options_with(t.seed.data);
        tour_walk(&t, STEP_KEYGEN, STEP_VERIFY);
        test_calls_of_every_scheme();
        test_message_under_later_signature();
        if (t.plan.scheme == FALCON_SCHEME_FALCON) {
            test_calls_of_plain_falcon();
            test_in_place();
            free(envelope.data);
        }
        tour_free(&t);
    }
    return 0;
}
