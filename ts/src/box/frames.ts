// A stream's frames. Each is a padded piece's length in four bytes, and then that piece sealed with its tag.
// A frame's number is in its iv, so frames open only in their order. An empty piece marks the end.
import { lengthOf } from '../bytes.ts';
import { SaberError } from '../errors.ts';
import { type AesGcm, type HeldKey, TAG_LENGTH } from '../platform/common.ts';
import type { OwnedBytes } from '../types.ts';
import { type Secret, wiping } from '../wipe.ts';
import { createCutter, isPaddedLength, lengthIn, MAX_PIECE, paddedLength } from './pieces.ts';
import { refusing } from './refusals.ts';
import type { Keys } from './schedule.ts';
import { type Emit, parsing, transforming } from './transform.ts';
import type { BoxStream } from './types.ts';

const MAX_FRAMES = 2 ** 32 - 1;
/** The most bytes that a stream can hold, with a frame left for its end. */
export const MAX_SIZE: number = (MAX_FRAMES - 1) * MAX_PIECE;
const LENGTH_BYTES = 4;
/** A frame of up to this much goes out as one chunk. Copying a longer one costs more than sending its parts. */
const MAX_JOINED = 16 << 10;

/** Writes or reads a stream's header, and gives the keys that follow from it. */
export type Begin = (secret: Secret, header: OwnedBytes) => Promise<Keys>;
type FrameKeys = [key: HeldKey, nextIv: () => OwnedBytes];

/** HPKE's nonce for the message with this number. */
export function frameIv(iv: Uint8Array, index: number): OwnedBytes {
  if (index >= MAX_FRAMES)
    throw new SaberError('INVALID_LENGTH', 'A stream must have fewer than 2^32 frames');
  const result = new Uint8Array(iv);
  // A byte at a time, because V8 branches on the size of a 32-bit number, and the iv is derived from a secret.
  for (let at = 11; at >= 8; at--, index >>>= 8) result[at] = (iv[at] as number) ^ (index & 0xff);
  return result;
}

/** Hands the key to the platform and wipes our copy, so a stream that is abandoned leaves none behind. */
function holdKeys(aes: AesGcm, begin: Begin, header: OwnedBytes): Promise<FrameKeys> {
  return wiping(async (secret): Promise<FrameKeys> => {
    const { key, iv } = await begin(secret, header);
    const firstIv = iv.slice();
    let index = 0;
    return [await aes.hold(key), () => frameIv(firstIv, index++)];
  });
}

/** The length of all the frames of a stream that was given its size. */
export function framesLength(size: number): number {
  const frame = (piece: number): number => LENGTH_BYTES + paddedLength(piece) + TAG_LENGTH;
  const rest = size % MAX_PIECE;
  return Math.floor(size / MAX_PIECE) * frame(MAX_PIECE) + (rest && frame(rest)) + frame(0);
}

export function sealFrames(
  aes: AesGcm,
  { context, size }: { context: OwnedBytes; size?: number | undefined },
  headerLength: number,
  begin: Begin,
): BoxStream {
  const cutter = createCutter(size);
  let key: HeldKey;
  let nextIv: () => OwnedBytes;

  async function send(padded: OwnedBytes, emit: Emit): Promise<void> {
    const { length } = padded;
    const parts = await key.encrypt(nextIv(), context, padded);
    cutter.release(padded);
    const isJoined = length <= MAX_JOINED;
    const start = new Uint8Array(LENGTH_BYTES + (isJoined ? length + TAG_LENGTH : 0));
    new DataView(start.buffer).setUint32(0, length);
    let end = LENGTH_BYTES;
    for (const part of isJoined ? parts.splice(0) : []) {
      start.set(part, end);
      end += part.length;
    }
    for (const chunk of [start, ...parts]) emit(chunk);
  }

  return transforming({
    async start(emit): Promise<void> {
      const header = new Uint8Array(headerLength);
      [key, nextIv] = await holdKeys(aes, begin, header);
      emit(header);
    },
    write(bytes) {
      const pieces = cutter.cut(bytes);
      return async (emit) => {
        for (const padded of pieces) await send(padded, emit);
      };
    },
    close: (emit) => send(cutter.last(), emit),
    cleanUp: cutter.wipe,
  });
}

/** `reason` is what the error says when a frame does not open. */
export function openFrames(
  aes: AesGcm,
  context: OwnedBytes,
  reason: string,
  headerLength: number,
  begin: Begin,
  isUnpadded?: (header: Uint8Array) => boolean,
): BoxStream {
  return parsing(async function* (emit) {
    const header = yield headerLength;
    const hasPadding = !isUnpadded?.(header);
    const fail = refusing(header, reason);
    const [key, nextIv] = await holdKeys(aes, begin, header);
    for (;;) {
      const length = new DataView((yield LENGTH_BYTES).buffer).getUint32(0);
      if (hasPadding ? !isPaddedLength(length) : length > MAX_PIECE) fail();
      const body = yield length + TAG_LENGTH;
      const piece = await key.decrypt(nextIv(), context, body, fail, hasPadding ? lengthIn : lengthOf);
      if (piece.length === 0) return;
      emit(piece);
    }
  });
}
