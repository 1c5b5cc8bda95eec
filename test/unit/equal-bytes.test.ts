// Nearly every test rests on the shortcut in support/equal-bytes.ts.
import { expect, test } from 'vitest';

test('bytes are equal only to the same bytes, in the same kind of array', () => {
  const bytes = Uint8Array.of(1, 2, 3);
  expect({ bytes }).toEqual({ bytes: Uint8Array.of(0, 1, 2, 3).subarray(1) });
  for (const other of [Uint8Array.of(1, 2, 4), Uint8Array.of(1, 2), Buffer.from(bytes), [...bytes], null])
    expect({ bytes }).not.toEqual({ bytes: other });
});
