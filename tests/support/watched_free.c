/* Preloaded by test_process.py, with glibc: counts the freed blocks that hold a watched secret. */
#define _GNU_SOURCE
#include <malloc.h>
#include <string.h>

void __libc_free(void *block);

unsigned char watched[32];
int watching, leaks;

void free(void *block)
{
    if (watching && block != NULL) {
        leaks += memmem(block, malloc_usable_size(block), watched, sizeof watched) != NULL;
    }
    __libc_free(block);
}
