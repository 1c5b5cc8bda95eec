import { SaberError } from './errors.ts';

const MAX_DRAW = 65_536;

// Allocating costs half as much as drawing, so single calls share an empty buffer for each length.
// A call takes it out while it uses it, in case the random source calls back into the package.
const spares: Record<number, Uint8Array<ArrayBuffer> | undefined> = {};

function draw(bytes: Uint8Array<ArrayBuffer>): void {
  const source = globalThis.crypto;
  if (typeof source?.getRandomValues !== 'function') {
    throw new SaberError(
      'NO_RANDOMNESS',
      'crypto.getRandomValues is missing. Install a polyfill for it, or pass your own random seed or coins',
    );
  }
  try {
    source.getRandomValues(bytes);
  } catch (error) {
    throw new SaberError(
      'NO_RANDOMNESS',
      'crypto.getRandomValues failed. Some runtimes allow it only while handling a request',
      error,
    );
  }
  // A stub that fills nothing would give everyone the same keys.
  let bits = 0;
  for (let index = 0; index < 32; index++) bits |= bytes[index] as number;
  if (bits === 0) {
    throw new SaberError(
      'NO_RANDOMNESS',
      'crypto.getRandomValues gave only zeros. Replace its stub or polyfill',
    );
  }
}

/** Lends `use` that many fresh random strings, and wipes them. `length` is a multiple of 32. */
export function withRandom<T>(count: number, length: number, use: (strings: Uint8Array[]) => T): T {
  const bytes = (count === 1 && spares[length]) || new Uint8Array(count * length);
  try {
    if (count === 1) {
      spares[length] = undefined;
      draw(bytes);
      return use([bytes]);
    }
    for (let start = 0; start < bytes.length; start += MAX_DRAW) {
      draw(bytes.subarray(start, start + MAX_DRAW));
    }
    return use(
      Array.from({ length: count }, (_, index) => bytes.subarray(index * length, (index + 1) * length)),
    );
  } finally {
    bytes.fill(0);
    if (count === 1) spares[length] = bytes;
  }
}
