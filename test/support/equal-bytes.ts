// Vitest compares arrays of bytes one element at a time, which is slow for keys and messages.
import { expect } from 'vitest';

// This answers only for equal arrays. Vitest still judges, and reports, any other pair.
expect.addEqualityTesters([
  (a, b) =>
    (a instanceof Uint8Array && a.constructor === b?.constructor && Buffer.compare(a, b) === 0) || undefined,
]);
