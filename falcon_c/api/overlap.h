/* The aliasing rule of falcon.h. Each entry point lists what must lie apart from what it writes. */
#ifndef FALCON_API_OVERLAP_H
#define FALCON_API_OVERLAP_H

#include "base/compiler.h"
#include "falcon.h"

/* The bytes of an argument that a call uses. A null or empty region overlaps nothing. */
typedef struct {
    const void *start;
    size_t len;
} region;

#define REGION(start, len) ((region){start, len})
#define REGION_OF(pointer) REGION(pointer, sizeof *(pointer))

static inline bool regions_overlap(region a, region b)
{
    uintptr_t distance = (uintptr_t)a.start - (uintptr_t)b.start;
    return (distance < b.len || 0 - distance < a.len) && a.len > 0 && b.len > 0 &&
           a.start != NULL && b.start != NULL;
}

NO_INLINE falcon_status check_regions(size_t written, const region *regions, size_t count)
{
    /*@ loop assigns i; */
    for (size_t i = 0; i < written; i++) {
        /*@ loop assigns j; */
        for (size_t j = i + 1; j < count; j++) {
            if (regions_overlap(regions[i], regions[j])) {
                return FALCON_ERR_ARGUMENT;
            }
        }
    }
    return FALCON_OK;
}

#define NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth

/* FALCON_ERR_ARGUMENT if one of the first `written` regions overlaps any other. Up to eight. */
#define CHECK_APART(written, ...)                                                                  \
    check_regions(written, (const region[]){__VA_ARGS__},                                          \
                  NINTH(__VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1, 0))

/* A caller's options may be null. */
static inline region context_region(const falcon_options *options)
{
    return options != NULL ? REGION(options->context, options->context_len) : REGION(NULL, 0);
}

/* Regions of one length, `stride` bytes apart, with stride >= len. The gaps are the caller's. */
typedef struct {
    const uint8_t *start;
    size_t len, stride, count;
} region_series;

static inline bool series_overlaps(region_series series, region other)
{
    if (series.count == 0 ||
        !regions_overlap(REGION(series.start, (series.count - 1) * series.stride + series.len),
                         other)) {
        return false;
    }
    /* Bisects, since the core has no division, for the first that ends after the other starts. */
    size_t low = 0, high = series.count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)(series.start + middle * series.stride + series.len) >
            (uintptr_t)other.start) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return regions_overlap(REGION(series.start + low * series.stride, series.len), other);
}

#endif
