// Streams whose size is given in advance.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BOXES, refusal } from '../support/boxes.ts';
import { cutAt, joined, outcome, through } from '../support/streams.ts';
import { seeded, sha256Hex } from '../support/vectors.ts';

const PIECE = 256 << 10;
const pattern = seeded('pattern', 2 * PIECE + 2000);
const anySize = fc.oneof(
  fc.nat(600),
  fc.nat(2 * PIECE),
  fc.constantFrom(0, PIECE - 1, PIECE, PIECE + 1, 2 * PIECE),
);
const anyCuts = fc.array(fc.nat(), { maxLength: 12 });

describe.each(BOXES)('on %s', async (_, box) => {
  const mine = await box.importSecretKey((await box.generateKeys()).secretKey);
  const theirs = await box.importPublicKey(mine.publicKey);

  test('sealedSize gives the known lengths', () => {
    const sizes = [0, 1, 255, 256, 262_144, 262_145, 5_000_000];
    expect(sizes.map(box.sealedSize)).toEqual([1397, 1673, 1673, 1929, 263_817, 264_093, 5_006_853]);
  });

  test('any cutting of the input gives sealedSize(size) bytes, which open with no option', () => {
    const holds = fc.asyncProperty(anySize, anyCuts, async (size, cuts) => {
      const input = pattern.subarray(0, size);
      const sealed = await through(theirs.sealStream({ size, context: 'scan' }), cutAt(input, cuts));
      expect(joined(sealed).length).toBe(box.sealedSize(size));
      const pieces = await through(mine.openStream({ context: 'scan' }), sealed);
      expect(sha256Hex(joined(pieces))).toBe(sha256Hex(input));
      expect(pieces).toHaveLength(Math.ceil(size / PIECE));
    });
    return fc.assert(holds, { seed: 27, numRuns: 40 });
  });

  test('a source that is short or long fails, and gets no end', () => {
    const anyError = fc.constantFrom(-PIECE, -256, -1, 1, 256, 2000);
    const holds = fc.asyncProperty(anySize, anyError, anyCuts, async (size, extra, cuts) => {
      fc.pre(size + extra >= 0);
      const writes = cutAt(pattern.subarray(0, size + extra), [...cuts, size]);
      const { chunks, error } = await outcome(theirs.sealStream({ size }), writes);
      await refusal(Promise.reject(error), 'INVALID_LENGTH', extra > 0 ? 'more bytes' : 'fewer bytes');
      await refusal(through(mine.openStream(), chunks), 'CANNOT_OPEN', 'cut short');
    });
    return fc.assert(holds, { seed: 27, numRuns: 60 });
  });

  test('a write that comes after `close` does not make up for a short source', async () => {
    const { readable, writable } = theirs.sealStream({ size: 2 });
    const writer = writable.getWriter();
    Promise.allSettled([writer.write(Uint8Array.of(1)), writer.close(), writer.write(Uint8Array.of(2))]);
    await refusal(readable.pipeTo(new WritableStream()), 'INVALID_LENGTH', 'fewer bytes');
  });

  test('a bad size is refused at the call, and only sealStream takes one', async () => {
    const failing = (code) => expect.objectContaining({ name: 'SaberError', code });
    for (const call of [box.sealedSize, (size) => theirs.sealStream({ size })]) {
      for (const bad of [-1, 0.5, Number.NaN, Infinity, 2 ** 50])
        expect(() => call(bad)).toThrow(failing('INVALID_LENGTH'));
      for (const bad of ['5', 5n, null]) expect(() => call(bad)).toThrow(failing('INVALID_TYPE'));
    }
    expect(box.sealedSize).toThrow(failing('INVALID_TYPE'));
    const { sealed, openReplyStream } = await theirs.request('');
    for (const make of [mine.openStream, openReplyStream, (await mine.receive(sealed)).sealReplyStream])
      expect(() => make({ size: 1 })).toThrow(failing('INVALID_TYPE'));
    await refusal(theirs.seal('a', { size: 1 }), 'INVALID_TYPE');
  });
});
