// The Karatsuba multiplier again, with its hooks compiled in.
#define SABER_WATCHED
#define mul_karatsuba mul_karatsuba_watched
#include "../mul/karatsuba.c" // NOLINT(bugprone-suspicious-include)
