/* Faults that tests/checks/scan.py must find, on every target that it scans. */
#include <stdlib.h>

unsigned planted_division(unsigned a, unsigned b)
{
    return a / b;
}

double planted_floating_point(double a, double b)
{
    return a * b;
}

double planted_quotient(double a, double b)
{
    return a / b;
}

void *planted_call(size_t size)
{
    return malloc(size);
}
