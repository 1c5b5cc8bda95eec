// One round of Keccak-f[1600]. keccak.c includes this once for words and once for vectors, with:
//   ROUND     the function's name
//   WORD      the type of a state word
//   STRIDE    the distance between a state's words
//   INVERTED  a bit for each word that is stored inverted

// The state stays in memory, and `volatile` keeps it there: V8 spills far more than 25 words when
// given them as locals. `parity` holds the columns' parities of `in`, and leaves with those of `out`.
INLINE void ROUND(volatile WORD *out, const volatile WORD *in, WORD parity[5], uint64_t constant) {
  WORD theta[5];
  UNROLL for (int x = 0; x < 5; x++) {
    theta[x] = parity[(x + 4) % 5] ^ ROTATE(parity[(x + 1) % 5], 1);
  }
  UNROLL for (int y = 0; y < 5; y++) {
    WORD row[5];
    bool inverted[5];
    UNROLL for (int x = 0; x < 5; x++) {
      const int column = (x + 3 * y) % 5, source = column + 5 * x; // pi
      const WORD word = in[(ptrdiff_t)source * STRIDE] ^ theta[column];
      row[x] = ROTATE(word, RHO[source]);
      inverted[x] = is_inverted_after_theta(INVERTED, source);
    }
    UNROLL for (int x = 0; x < 5; x++) {
      // chi is a ^ (~b & c). The flags are constants, and De Morgan's laws cancel most of the NOTs.
      const WORD b = inverted[(x + 1) % 5] ? row[(x + 1) % 5] : ~row[(x + 1) % 5];
      const WORD c = inverted[(x + 2) % 5] ? ~row[(x + 2) % 5] : row[(x + 2) % 5];
      WORD word = row[x] ^ (inverted[x] == is_inverted(INVERTED, x + 5 * y) ? b & c : ~b | ~c);
      if (x + y == 0) word ^= constant;
      out[(ptrdiff_t)(x + 5 * y) * STRIDE] = word;
      parity[x] = y == 0 ? word : parity[x] ^ word;
    }
  }
}

#undef ROUND
#undef WORD
#undef STRIDE
#undef INVERTED
