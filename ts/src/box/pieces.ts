// Cuts what is written into pieces, and pads each, so that a frame's length does not show the length of a word.
import { SaberError } from '../errors.ts';
import { PADDING_BLOCK } from '../platform/common.ts';
import type { OwnedBytes } from '../types.ts';

export const MAX_PIECE: number = 256 << 10;

/** Padding is 0 to 255 zeros, and then a byte that counts them. */
export const paddedLength = (length: number): number => length - (length % PADDING_BLOCK) + PADDING_BLOCK;

export const isPaddedLength = (length: number): boolean =>
  length > 0 && length % PADDING_BLOCK === 0 && length <= paddedLength(MAX_PIECE);

export const lengthIn = (padded: Uint8Array): number =>
  padded.length - 1 - (padded[padded.length - 1] as number);

/** Holds one stream's plaintext, from each write until it is sealed. */
export interface Cutter {
  /** Copies the bytes, and gives the padded pieces that they complete. */
  cut(bytes: Uint8Array): OwnedBytes[];
  /** Wipes a piece that has been sealed. */
  release(padded: OwnedBytes): void;
  /** The empty piece that marks the end. */
  last(): OwnedBytes;
  /** Wipes the pieces that will never be sealed. */
  wipe(): void;
}

/** With a `size`, every piece but the last is full. Without one, each write ends a piece. */
export function createCutter(size?: number): Cutter {
  const unsealed = new Set<OwnedBytes>();
  // A new array for each piece is too slow, so wiped ones are used again.
  const spares: ArrayBuffer[] = [];
  let filling: OwnedBytes | undefined;
  let [filled, written, sealed] = [0, 0, 0];

  function blank(length: number): OwnedBytes {
    const [spare, total] = [spares.pop(), paddedLength(length)];
    const padded =
      spare && spare.byteLength >= total ? new Uint8Array(spare, 0, total) : new Uint8Array(total);
    padded[total - 1] = total - 1 - length;
    unsealed.add(padded);
    return padded;
  }

  function wrongSize(how: string): never {
    throw new SaberError('INVALID_LENGTH', `The source has ${how} bytes than options.size, which is ${size}`);
  }

  return {
    cut(bytes): OwnedBytes[] {
      const end = written + bytes.length;
      if (end > (size ?? end)) wrongSize('more');
      const pieces: OwnedBytes[] = [];
      for (let at = 0; at < bytes.length; ) {
        filling ??= blank(Math.min(MAX_PIECE, (size ?? end) - written));
        const count = Math.min(lengthIn(filling) - filled, bytes.length - at);
        filling.set(bytes.subarray(at, at + count), filled);
        at += count;
        written += count;
        filled += count;
        if (filled < lengthIn(filling)) break;
        pieces.push(filling);
        [filling, filled] = [undefined, 0];
      }
      return pieces;
    },
    release(padded): void {
      sealed += lengthIn(padded);
      unsealed.delete(padded);
      spares.push(padded.fill(0).buffer);
    },
    // `written` will not do here: it also counts a write that was refused because it came after `close`.
    last: () => (sealed < (size ?? 0) ? wrongSize('fewer') : blank(0)),
    wipe(): void {
      for (const padded of unsealed) padded.fill(0);
    },
  };
}
