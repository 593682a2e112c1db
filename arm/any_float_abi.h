/* Included ahead of each C file of the libraries. No function of theirs takes or returns a
 * floating-point value, so this tells the linker that they suit soft-float and hard-float callers
 * alike. Build attribute 28 is Tag_ABI_VFP_args, and its value 3 means compatible with both. */
#ifndef __ASSEMBLER__
__asm__(".eabi_attribute 28, 3");
#endif
