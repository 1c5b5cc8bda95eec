// The rounds of Keccak-f[1600], with the steps of [FIPS 202], section 3.2. What the standard calls
// a lane, a plane and a sheet, we call a word, a row and a column. WORD(state, x, y) is A[x, y].
//
// keccak.c includes this file three times, to permute one, two or four states at once. It defines:
//   REGISTER  the type of one register, which holds the same word of one or more states
//   PARTS     how many registers that word takes for all the states; in wasm, four states take two
//   STRIDE    how many registers lie from one word of a state to its next
//   INVERTS   whether six words are stored inverted, a trick that keccak.c explains
//   NAMED(f)  the name that function f has in this copy
// Every part gets the same operations, so you can read past FOR_EACH_PART and [part].
//
// A comment that starts with "Speed:" explains a trick that changes no result. It ends with what
// the trick gains in Saber's single calls, or in its batches of four. docs/architecture.md has the
// method. The revectorizer is an optional pass of V8 that joins the operations on two parts into
// one of AVX2.

// Speed: `volatile` keeps both parts' loads and stores adjacent (15% in revectorized batches).
#define STATE volatile REGISTER *

// One round, from `in` to `out`. C[x] is the XOR of the stored words of column x, which is step 1
// of theta. It arrives computed for `in`, and leaves computed for `out`. Nothing reads `dummy`.
INLINE void NAMED(round)(STATE out, STATE in, REGISTER C[5][PARTS], uint64_t constant,
                         STATE dummy) {
  REGISTER D[5][PARTS], row[5][PARTS], chi[5][PARTS];

  // Theta, step 2.
  FOR_EACH_PART FOR_EACH (x) {
    D[x][part] = C[(x + 4) % 5][part] ^ ROTATE(C[(x + 1) % 5][part], 1);
  }

  // Chi needs a whole row, so the other steps make one row of `out` at a time.
  FOR_EACH (y) {
    // Theta, step 3, then rho and pi. Pi takes word (x, y) from word (x + 3y, x).
    FOR_EACH_PART FOR_EACH (x) {
      const int from_x = (x + 3 * y) % 5, from_y = x;
      const REGISTER word = WORD(in, from_x, from_y) ^ D[from_x][part];
      row[x][part] = ROTATE(word, RHO[from_x + 5 * from_y]);
      // Speed: rotating here leaves fewer values waiting in registers (8% in Firefox's batches).
      COMPUTE_HERE(row[x][part]);
      // If this word is still inverted, get its true value for chi.
      if (INVERTS && is_inverted_after_theta(from_x, from_y)) row[x][part] = ~row[x][part];
    }
    // Chi, and then iota. The loop over parts is the inner one here, so their stores are adjacent.
    FOR_EACH (x) {
      FOR_EACH_PART {
        chi[x][part] = row[x][part] ^ (~row[(x + 1) % 5][part] & row[(x + 2) % 5][part]);
        if (x == 0 && y == 0) chi[x][part] ^= constant;
        if (INVERTS && is_stored_inverted(x, y)) chi[x][part] = ~chi[x][part];
        WORD(out, x, y) = chi[x][part];
      }
    }
  }

  // Theta, step 1, for the next round.
  FOR_EACH (x) {
    FOR_EACH_PART {
      // Speed: `chi` still holds row 4, so that row is not loaded again (7% in Node 26).
      C[x][part] = chi[x][part];
      UNROLL for (int y = 0; y < 4; y++) C[x][part] ^= WORD(out, x, y);
      // Speed: summing here frees the terms' registers (2 to 4% in Chromium's batches).
      COMPUTE_HERE(C[x][part]);
    }
    // With two parts, Node 20 would still delay the sums, and run out of registers for their terms.
    // Speed: it cannot delay a store, so we store each sum (14% in Node 20's batches).
    if (PARTS > 1) FOR_EACH_PART WORD(dummy, x, 0) = C[x][part];
  }
}

// All 24 rounds, on two or four states where they lie. A lone state has its own loop in keccak.c.
INLINE void NAMED(rounds)(keccak_states *states) {
  STATE in = (REGISTER *)states->words;
  STATE out = (REGISTER *)states->other_words;

  // Theta, step 1, for the first round.
  REGISTER C[5][PARTS] = {0};
  FOR_EACH (x)
    FOR_EACH (y) FOR_EACH_PART C[x][part] ^= WORD(in, x, y);

  // The two copies swap after each round. The count is even, so the result ends in `words`.
  for (int round = 0; round < ROUNDS; round++) {
    NAMED(round)(out, in, C, IOTA[round], (REGISTER *)states->dummy);
    STATE const next = out;
    out = in;
    in = next;
  }
}

#undef STATE
#undef REGISTER
#undef PARTS
#undef STRIDE
#undef INVERTS
#undef NAMED
