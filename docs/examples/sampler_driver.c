/* Lets `falcon stats --program` drive a SamplerZ. Link it with your own, in this form: */
int sampler_z(double mu, double sigma, unsigned (*next_byte)(void));

#include <stdio.h>
#include <stdlib.h>

static char hex[1025]; /* the chosen bytes of one request */
static const char *unread;
static unsigned long used;

static unsigned next_byte(void)
{
    used++;
    if (*unread == '\0') {
        return (unsigned)rand() & 255; /* after the chosen bytes, any will do */
    }
    const char digits[] = {unread[0], unread[1], '\0'};
    unread += 2;
    return (unsigned)strtoul(digits, NULL, 16);
}

int main(void)
{
    for (double mu, sigma; scanf("%lf %lf %1024s", &mu, &sigma, hex) == 3; used = 0) {
        unread = hex;
        int sample = sampler_z(mu, sigma, next_byte);
        printf("%d %lu\n", sample, used);
        fflush(stdout);
    }
}
