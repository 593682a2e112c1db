/* QEMU 7 emulates FEAT_DIT, but does not announce it as Linux does. Link with --wrap=getauxval. */
#include <sys/auxv.h>

unsigned long __real_getauxval(unsigned long which);

unsigned long __wrap_getauxval(unsigned long which)
{
    return __real_getauxval(which) | (which == AT_HWCAP ? HWCAP_DIT : 0);
}
