// Draws fresh randomness for each call, lends it, and wipes it.
import { SaberError } from './errors.ts';
import type { OwnedBytes } from './types.ts';

/** The most that `getRandomValues` fills at once. */
const MAX_DRAW = 65_536;

// Allocating costs half as much as drawing, so single calls share an empty buffer for each length.
// A call takes it out while it uses it, in case the random source calls back into the package.
const spares: Record<number, OwnedBytes | undefined> = {};

function noRandomness(problem: string, cause?: unknown): SaberError {
  return new SaberError('NO_RANDOMNESS', `crypto.getRandomValues ${problem}`, cause);
}

function draw(bytes: OwnedBytes): void {
  const source = globalThis.crypto;
  if (typeof source?.getRandomValues !== 'function') {
    throw noRandomness('is missing. Install a polyfill for it, or pass your own random seed or coins');
  }
  try {
    source.getRandomValues(bytes);
  } catch (error) {
    throw noRandomness('failed. Some runtimes allow it only while handling a request', error);
  }
  // A stub that fills nothing would give everyone the same keys.
  let bits = 0;
  for (let index = 0; index < 32; index++) bits |= bytes[index] as number;
  if (bits === 0) {
    throw noRandomness(
      `${bytes.length ? 'gave only zeros' : 'detached its buffer'}. Replace its stub or polyfill`,
    );
  }
}

/** A detached buffer has nothing left to wipe, and `fill` would throw. */
function wipe(bytes: OwnedBytes): void {
  if (bytes.length > 0) bytes.fill(0);
}

/** `length` is at least 32. */
export function withRandomBytes<T>(length: number, use: (bytes: Uint8Array) => T): T {
  const spare = spares[length];
  const bytes = spare?.length ? spare : new Uint8Array(length);
  spares[length] = undefined;
  try {
    draw(bytes);
    return use(bytes);
  } finally {
    wipe(bytes);
    spares[length] = bytes;
  }
}

/** `count` strings from one buffer. `length` is a multiple of 32. */
export function withRandom<T>(count: number, length: number, use: (strings: Uint8Array[]) => T): T {
  const bytes = new Uint8Array(count * length);
  try {
    for (let start = 0; start < bytes.length; start += MAX_DRAW) {
      draw(bytes.subarray(start, start + MAX_DRAW));
    }
    return use(
      Array.from({ length: count }, (_, index) => bytes.subarray(index * length, (index + 1) * length)),
    );
  } finally {
    wipe(bytes);
  }
}
