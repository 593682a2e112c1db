/* Wine 8 lacks bcryptprimitives.dll, from which Rust programs such as `cryptography` take their
 * randomness. This stands in for it in the tests. Falcon's own module does not use it. */
#include <windows.h>

#include <bcrypt.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *out, SIZE_T len)
{
    return BCryptGenRandom(NULL, out, (ULONG)len, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}
