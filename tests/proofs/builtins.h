/* What is assumed of the compiler's built-in functions. Included ahead of each proof. */
#include <stdint.h>

/* No input may reach the arena's trap. */
/*@ requires never: \false; assigns \nothing; */
void __builtin_trap(void);

/*@ assigns \result \from word; */
uint64_t __builtin_bswap64(uint64_t word);

/*@ assigns \result \from \nothing; */
int __builtin_cpu_supports(const char *feature);
