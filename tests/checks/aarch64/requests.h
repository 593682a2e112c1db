/* What traced.c asks of tracer.c: an SVC instruction, with one of these in x0 and a value in x1. */
#ifndef FALCON_CHECKS_AARCH64_REQUESTS_H
#define FALCON_CHECKS_AARCH64_REQUESTS_H

typedef enum {
    REQUEST_EXIT,  /* with this status */
    REQUEST_PRINT, /* this character */
    REQUEST_TRACE  /* answers in x0 with a hash of the trace since the last such request */
} request;

#endif
