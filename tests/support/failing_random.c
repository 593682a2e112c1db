/* Preloaded by test_process.py: once FAIL_RANDOM is set, the getrandom system call fails. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>

long syscall(long number, long a, long b, long c, long d, long e, long f)
{
    if (number == SYS_getrandom && getenv("FAIL_RANDOM") != NULL) {
        errno = EIO;
        return -1;
    }
    long (*real)(long, ...);
    *(void **)&real = dlsym(RTLD_NEXT, "syscall");
    return real(number, a, b, c, d, e, f);
}
