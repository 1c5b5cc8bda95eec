// Secret polynomials. Their coefficients are small signed numbers, in 16-bit two's complement.
#ifndef SABER_SAMPLE_H
#define SABER_SAMPLE_H

#include "../params.h"

// Takes mu random bits a coefficient. Binomial ones are in [-mu/2, mu/2], and uSaber's in [-2, 1].
void sample_secret(const params *set, poly *out, const uint8_t *noise);

// Reads a polynomial of a secret key. Returns zero exactly if sample_secret could have made it.
vec unpack_secret(const params *set, poly *out, const uint8_t *packed);

#endif
