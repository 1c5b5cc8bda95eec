import { readFileSync } from 'node:fs';
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { saberX25519 } from '../../dist/hybrid-node.js';
import { frameIv } from '../../ts/src/box/frames.ts';
import { sender } from '../../ts/src/box/keys.ts';
import { nodeAesGcm } from '../../ts/src/platform/node.ts';
import { webCryptoAesGcm } from '../../ts/src/platform/webcrypto.ts';
import { BOX_INPUTS, INFO, STREAM_INFO, STREAM_VECTOR, suite } from '../support/box-model.ts';
import { BOXES, refusal } from '../support/boxes.ts';
import { LOW_ORDER_POINTS } from '../support/hybrid-vectors.ts';
// Never regenerate these, or stored-stream.bin: they stand for what users have stored. Commit 99c5ae5 made them.
import stored from '../support/stored-streams.json' with { type: 'json' };
import {
  cutAt,
  framesOf,
  joined,
  outcome,
  padded,
  partsOf,
  piecesOf,
  replyContext,
  through,
} from '../support/streams.ts';
import { flipped, seeded, sha256Hex } from '../support/vectors.ts';

// The source imports the module as the build gives it.
vi.mock('../../wasm/built/simd.wasm', async () => ({
  default: (await import('../../wasm/built.ts')).builtModule('simd'),
}));

const utf8 = (text) => new TextEncoder().encode(text);
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const digests = (chunks) => chunks.map((chunk) => sha256Hex(chunk));
const PIECE = 256 << 10;
const EMPTY = new Uint8Array();
const raw = await saberX25519.keygen(BOX_INPUTS.secretKey);
const privateKey = await suite.DeserializePrivateKey(raw.secretKey);
const pattern = seeded('pattern', 3 * PIECE);

/** Mostly short writes, and some at each length where the framing changes. */
const anyWrites = fc.array(
  fc
    .tuple(
      fc.nat(1000),
      fc.oneof(
        { weight: 6, arbitrary: fc.nat(60) },
        fc.constantFrom(0, 255, 256, 16_383, 16_384, PIECE - 1, PIECE, PIECE + 1, 2 * PIECE, 2 * PIECE + 7),
      ),
    )
    .map(([start, length]) => pattern.subarray(start, start + length)),
  { maxLength: 6 },
);
const anyCuts = fc.array(fc.oneof(fc.nat(1400), fc.nat()), { maxLength: 12 });
const anyContext = fc.uint8Array({ maxLength: 40 });

const piecesFrom = (writes) =>
  writes.flatMap((bytes) =>
    Array.from({ length: Math.ceil(bytes.length / PIECE) }, (_, i) =>
      bytes.subarray(i * PIECE, (i + 1) * PIECE),
    ),
  );

afterEach(() => vi.restoreAllMocks());

describe.each(BOXES)('on %s', async (platform, box) => {
  const [theirs, mine] = [await box.importPublicKey(raw.publicKey), await box.importSecretKey(raw.secretKey)];
  const [sent, otherSent] = [await theirs.request('ping'), await theirs.request('ping')];
  const [received, otherReceived] = [await mine.receive(sent.sealed), await mine.receive(otherSent.sealed)];
  const stranger = await box.importPublicKey((await box.generateKeys()).publicKey);
  const requestContext = await suite.SetupRecipient(privateKey, sent.sealed.subarray(1, 1121), {
    info: INFO,
  });

  test('the test vectors', async () => {
    // No public call takes coins, so this sender is put together from its parts.
    const aes = platform === 'WebCrypto' ? webCryptoAesGcm : nodeAesGcm;
    const withCoins = { encapsulate: () => saberX25519.encapsulate(raw.publicKey, BOX_INPUTS.coins) };
    const known = sender(aes, withCoins, raw.publicKey);
    const orders = { context: 'orders' };
    const stream = joined(await through(known.sealStream(orders), ['Hel', 'lo'].map(utf8)));
    const { sealReply, sealReplyStream } = await mine.receive(await known.seal('Hello', orders), orders);
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.set(BOX_INPUTS.nonce));
    const reply = joined(await through(sealReplyStream(), ['Good', 'bye'].map(utf8)));
    expect({
      fingerprint: mine.fingerprint,
      streamDigest: sha256Hex(stream),
      replyStreamDigest: sha256Hex(reply),
      replyWithContext: hex((await sealReply('Goodbye', orders)).subarray(32)),
    }).toEqual(STREAM_VECTOR);
  });

  describe.each([
    {
      form: 'a stream',
      header: 1121,
      seal: theirs.sealStream,
      open: mine.openStream,
      sealForAnother: stranger.sealStream,
      modelOpener: (header) => suite.SetupRecipient(privateKey, header.subarray(1), { info: STREAM_INFO }),
      async modelSealer() {
        const publicKey = await suite.DeserializePublicKey(raw.publicKey);
        const { encapsulatedSecret, ctx } = await suite.SetupSender(publicKey, { info: STREAM_INFO });
        return [Uint8Array.of(3, ...encapsulatedSecret), ctx];
      },
    },
    {
      form: 'a reply stream',
      header: 32,
      seal: received.sealReplyStream,
      open: sent.openReplyStream,
      sealForAnother: otherReceived.sealReplyStream,
      modelOpener: (nonce) => replyContext(requestContext, nonce),
      modelSealer: async () => [BOX_INPUTS.nonce, await replyContext(requestContext, BOX_INPUTS.nonce)],
    },
  ])('$form', async ({ header, seal, open, sealForAnother, modelOpener, modelSealer }) => {
    const WORDS = ['Do ', 'not ', 'take ', '10 mg'].map(utf8);
    const sealed = joined(await through(seal(), WORDS));
    const another = joined(await through(seal(), WORDS));
    const forAnyWrites = (check) =>
      fc.assert(fc.asyncProperty(anyWrites, anyCuts, anyContext, check), { seed: 27, numRuns: 25 });

    /** What came out before the refusal must be the true start. */
    async function expectRefused(chunks, words = '', options?) {
      const { chunks: opened, error } = await outcome(open(options), chunks);
      await refusal(Promise.reject(error), 'CANNOT_OPEN', words);
      expect(opened).toEqual(WORDS.slice(0, opened.length));
    }

    test('`hpke` opens our frames, and so do we, wherever they are cut', () =>
      forAnyWrites(async (writes, cuts, context) => {
        const bytes = joined(await through(seal({ context }), writes));
        const [start, ...frames] = partsOf(bytes, header);
        const pieces = piecesFrom(writes);
        expect(digests(await piecesOf(await modelOpener(start), frames, context))).toEqual(
          digests([...pieces, EMPTY].map(padded)),
        );
        expect(digests(await through(open({ context }), cutAt(bytes, cuts)))).toEqual(digests(pieces));
      }));

    test("we open `hpke`'s frames, wherever they are cut", () =>
      forAnyWrites(async (writes, cuts, context) => {
        const [start, model] = await modelSealer();
        const bytes = joined([start, ...(await framesOf(model, piecesFrom(writes), context))]);
        expect(digests(await through(open({ context }), cutAt(bytes, cuts)))).toEqual(
          digests(piecesFrom(writes)),
        );
      }));

    test("frames past the 256th have `hpke`'s nonces too, and open a byte at a time", async () => {
      const writes = Array.from({ length: 300 }, (_, i) => Uint8Array.of(i));
      const bytes = joined(await through(seal(), writes));
      const [start, ...frames] = partsOf(bytes, header);
      expect(await piecesOf(await modelOpener(start), frames, EMPTY)).toEqual([...writes, EMPTY].map(padded));
      expect(
        await through(
          open(),
          Array.from(sealed, (byte) => Uint8Array.of(byte)),
        ),
      ).toEqual(WORDS);
    });

    test('no choice or order of frames but the true one closes well, also with those of another stream', () => {
      const [own, foreign] = [partsOf(sealed, header), partsOf(another, header)];
      const edit = fc.tuple(
        fc.nat(6),
        fc.nat(2),
        fc.array(fc.constantFrom(...own, ...foreign), { maxLength: 2 }),
      );
      return fc.assert(
        fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), anyCuts, async (edits, cuts) => {
          const bytes = joined(
            edits.reduce((parts, [at, gone, put]) => parts.toSpliced(at, gone, ...put), own),
          );
          fc.pre(![sealed, another].map(hex).includes(hex(bytes)));
          await expectRefused(cutAt(bytes, cuts));
        }),
        { seed: 27, numRuns: 200 },
      );
    });

    test('each frame dropped, repeated, moved or changed is refused', async () => {
      const parts = partsOf(sealed, header);
      for (let at = 1; at < parts.length; at++) {
        await expectRefused(parts.toSpliced(at, 1));
        await expectRefused(parts.toSpliced(at, 0, parts[at]));
        await expectRefused(parts.toSpliced(at - 1, 2, parts[at], parts[at - 1]));
        await expectRefused(parts.with(at, flipped(parts[at], 4)), 'changed');
      }
    });

    test('equally many short writes look the same on the wire', () => {
      const word = fc.integer({ min: 1, max: 255 }).map((length) => pattern.subarray(0, length));
      const lengthsOf = async (writes) => (await through(seal(), writes)).map(({ length }) => length);
      const holds = fc.asyncProperty(fc.array(fc.tuple(word, word)), async (pairs) => {
        const [ones, others] = [pairs.map(([one]) => one), pairs.map(([, other]) => other)];
        expect(await lengthsOf(ones)).toEqual(await lengthsOf(others));
      });
      const answers = [['No', 'Absolutely'].map(utf8), ['.', ' yes'].map(utf8)];
      return fc.assert(holds, { seed: 27, numRuns: 50, examples: [[answers]] });
    });

    test('a cut and bytes after the end are each named', async () => {
      await expectRefused([], 'cut short before its end');
      for (const end of [0, 1, header - 1, header, header + 2, header + 276, -277, -276, -1])
        await expectRefused([sealed.subarray(0, end)], 'cut short before its end');
      await expectRefused([sealed, Uint8Array.of(0)], 'bytes after its end');
      await expectRefused([joined([sealed, sealed])], 'bytes after its end');
      expect(await through(open(), [EMPTY, sealed, EMPTY])).toEqual(WORDS);
    });

    test('another key or request, another context, and text are refused', async () => {
      await expectRefused(await through(sealForAnother(), WORDS), 'changed');
      await expectRefused([sealed], 'context', { context: 'other' });
      const page = `<!doctype html><html lang="de"><title>Größe</title>${'<p>Bad gateway'.repeat(99)}`;
      for (const text of [JSON.stringify(sealed), page, `\ufeff${page}`, 'Not Found']) {
        const { error } = await outcome(open(), [utf8(text)]);
        expect([error.code, error.message]).toEqual([
          'CANNOT_OPEN',
          'These bytes are text, and not sealed data',
        ]);
      }
    });

    test('a length that no padded piece has is refused when it is read, with nothing allocated for it', async () => {
      for (const length of ['00000000', '000000ff', '00000101', '00040200', 'ffffff00']) {
        const { readable, writable } = open();
        const reading = readable.getReader().read();
        const start = joined([sealed.subarray(0, header), Buffer.from(length, 'hex')]);
        const before = process.memoryUsage().arrayBuffers;
        await refusal(writable.getWriter().write(start), 'CANNOT_OPEN', 'changed');
        expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(PIECE);
        await refusal(reading, 'CANNOT_OPEN');
      }
    });

    test('each write comes out before the next is made, and an empty one sends nothing', async () => {
      const sealer = seal();
      const [writer, reader] = [sealer.writable.getWriter(), sealer.readable.pipeThrough(open()).getReader()];
      for (const word of WORDS) {
        writer.write(EMPTY);
        writer.write(word);
        expect(await reader.read()).toEqual({ done: false, value: word });
      }
      writer.close();
      expect((await reader.read()).done).toBe(true);
      expect(joined(await through(seal(), [EMPTY, EMPTY]))).toHaveLength(header + 276);
    });

    test("if the source fails, in a web pipe or in Node's, no end is written", async () => {
      async function* failing() {
        yield* WORDS;
        throw new Error('planted');
      }
      const { chunks, error } = await outcome(seal(), failing());
      expect(error.message).toBe('planted');
      await expectRefused(chunks, 'cut short');

      const written = [];
      const sink = new Writable({ write: (chunk, _, done) => done(void written.push(chunk)) });
      await expect(pipeline(Readable.from(failing()), seal(), sink)).rejects.toThrow('planted');
      await expectRefused(written, 'cut short');
    });

    test('a reader that waits holds the writer back', async () => {
      let written = 0;
      const source = new ReadableStream({ pull: (output) => output.enqueue(pattern.subarray(0, ++written)) });
      const reader = source.pipeThrough(seal()).pipeThrough(open()).getReader();
      for (let read = 1; read <= 20; read++) {
        await reader.read();
        for (let turn = 0; turn < 20; turn++) await setImmediate();
        expect(written - read).toBeLessThan(6);
      }
      await reader.cancel();
    });

    test('chunks are bytes of any kind, left unchanged, and each result has a buffer of its own', async () => {
      const bytes = pattern.slice(0, 20_000);
      const inside = (buffer) => {
        new Uint8Array(buffer).set(bytes);
        return new Uint8Array(buffer);
      };
      class Lying extends Uint8Array {
        get buffer() {
          return new ArrayBuffer(bytes.length);
        }
      }
      const writes = [
        bytes,
        bytes.slice().buffer,
        Buffer.from([1, ...bytes]).subarray(1),
        inside(new SharedArrayBuffer(bytes.length)),
        inside(new ArrayBuffer(bytes.length, { maxByteLength: PIECE })),
        new Lying(bytes),
      ];
      const frames = await through(seal(), writes);
      const opened = await through(
        open(),
        frames.map((frame) => frame.buffer),
      );
      expect(digests([...opened, bytes])).toEqual(new Array(7).fill(sha256Hex(pattern.subarray(0, 20_000))));
      for (const chunk of [...frames, ...opened, ...(await through(open(), [sealed]))])
        expect([chunk.constructor, chunk.buffer.byteLength]).toEqual([Uint8Array, chunk.length]);
    });

    test('a buffer may be refilled, shrunk or given away as soon as `write` returns', async () => {
      const { readable, writable } = seal();
      const writer = writable.getWriter();
      const buffer = new ArrayBuffer(3 * PIECE, { maxByteLength: 3 * PIECE });
      for (const spoil of [
        () => {},
        () => buffer.resize(9),
        () => structuredClone(buffer, { transfer: [buffer] }),
      ]) {
        new Uint8Array(buffer).set(pattern.subarray(0, buffer.byteLength));
        writer.write(buffer);
        new Uint8Array(buffer).fill(1);
        spoil();
      }
      writer.close();
      const expected = joined([pattern, pattern, pattern.subarray(0, 9)]);
      expect(sha256Hex(joined(await through(open(), readable)))).toBe(sha256Hex(expected));
    });

    test('a reader that cancels during a long write gives the writer its reason', async () => {
      const long = joined(await through(seal(), [pattern]));
      for (const [make, bytes] of [
        [seal, pattern],
        [open, long],
      ]) {
        const { readable, writable } = make();
        const [reader, writer] = [readable.getReader(), writable.getWriter()];
        const writing = writer.write(bytes).then(() => writer.write(bytes));
        await reader.read();
        if (make === seal) await reader.read();
        const reason = new Error('The reader left');
        await Promise.all([reader.cancel(reason), expect(writing).rejects.toBe(reason)]);
      }
    });

    test('a chunk that is not bytes is refused, and a string is told of TextEncoderStream', async () => {
      for (const make of [seal, open]) {
        await refusal(through(make(), ['text']), 'INVALID_TYPE', 'TextEncoderStream');
        for (const bad of [undefined, null, 7, [1], new Uint16Array(2), new Blob(['a'])])
          await refusal(through(make(), [bad]), 'INVALID_TYPE', 'A chunk must be');
      }
    });

    test('it is a TransformStream at once, and bad options throw at once', async () => {
      for (const make of [seal, open]) {
        expect(make()).toBeInstanceOf(TransformStream);
        for (const bad of ['orders', 7, null, { aad: 'orders' }, { context: 7 }])
          expect(() => make(bad)).toThrow(
            expect.objectContaining({ name: 'SaberError', code: 'INVALID_TYPE' }),
          );
      }
      vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes);
      await refusal(through(seal(), WORDS), 'NO_RANDOMNESS');
    });
  });

  test('a message and a stream are told apart, and each error names the right call', async () => {
    const stream = joined(await through(theirs.sealStream(), [utf8('Hello')]));
    await refusal(mine.open(stream), 'CANNOT_OPEN', 'Use openStream');
    await refusal(through(mine.openStream(), [await theirs.seal('')]), 'CANNOT_OPEN', 'message. Use open');
    // With its first byte changed, a message has the form of a stream, but not a stream's key.
    const message = await theirs.seal('');
    const disguised = [
      Uint8Array.of(2),
      message.subarray(1, 1121),
      new Uint8Array(4),
      message.subarray(1121),
    ];
    await refusal(through(mine.openStream(), disguised), 'CANNOT_OPEN', 'changed');
    const reply = await received.sealReply(padded(EMPTY));
    const disguisedReply = [reply.subarray(0, 32), Uint8Array.of(0, 0, 1, 0), reply.subarray(32)];
    await refusal(through(sent.openReplyStream(), disguisedReply), 'CANNOT_OPEN', 'changed');
    stream.set(LOW_ORDER_POINTS[0], 1089);
    await refusal(through(mine.openStream(), [stream]), 'CANNOT_OPEN', 'changed');

    for (const source of [new File(['a'], 'a'), new Blob(['a']), new ReadableStream(), Readable.from([])]) {
      await refusal(theirs.seal(source), 'INVALID_TYPE', 'through sealStream');
      await refusal(mine.open(source), 'INVALID_TYPE', 'through openStream');
      await refusal(received.sealReply(source), 'INVALID_TYPE', 'through sealReplyStream');
      await refusal(sent.openReply(source), 'INVALID_TYPE', 'through openReplyStream');
    }
  });

  test('stored streams that start with 02 open, and no stream opens under another first byte', async () => {
    const key = await box.importSecretKey(stored.secretKey);
    const base64 = (text) => Buffer.from(text, 'base64');
    const long = new Uint8Array(PIECE + 1).map((_, index) => index % 251);
    const looksPadded = [padded(EMPTY), padded(new Uint8Array(255).fill(7))];
    const today = joined(await through((await box.importPublicKey(key.publicKey)).sealStream(), looksPadded));
    for (const [bytes, pieces, options] of [
      [base64(stored.empty), []],
      [base64(stored.words), ['Stored ', 'long ', 'ago'].map(utf8), { context: 'orders' }],
      [base64(stored.looksPadded), looksPadded],
      [readFileSync(new URL('../support/stored-stream.bin', import.meta.url)), piecesFrom([long])],
      [today, looksPadded],
    ]) {
      expect(digests(await through(key.openStream(options), [bytes]))).toEqual(digests(pieces));
      await refusal(through(key.openStream(options), [bytes.subarray(0, -20)]), 'CANNOT_OPEN', 'cut short');
      for (let mask = 1; mask < 256; mask++) {
        const { chunks, error } = await outcome(key.openStream(options), [flipped(bytes, 0, mask)]);
        expect([chunks, error.code]).toEqual([[], 'CANNOT_OPEN']);
      }
    }
    const overLimit = [base64(stored.empty).subarray(0, 1121), Buffer.from('00040001', 'hex')];
    await refusal(through(key.openStream(), overLimit), 'CANNOT_OPEN', 'changed');
  });

  test('destroy() spares only a stream whose header has been read', async () => {
    const key = await box.importSecretKey(raw.secretKey);
    const chunks = await through(theirs.sealStream(), ['one', 'two'].map(utf8));
    const [waiting, reader] = [
      key.openStream(),
      ReadableStream.from(chunks).pipeThrough(key.openStream()).getReader(),
    ];
    await reader.read();
    key.destroy();
    expect((await reader.read()).value).toEqual(utf8('two'));
    await refusal(through(waiting, chunks), 'DESTROYED_KEY');
    expect(key.openStream).toThrow(expect.objectContaining({ code: 'DESTROYED_KEY' }));
  });
});

test("a frame's number never wraps round", () => {
  const iv = new Uint8Array(12).fill(0x0f);
  expect(hex(frameIv(iv, 2 ** 32 - 2))).toBe('0f0f0f0f0f0f0f0ff0f0f0f1');
  expect(() => frameIv(iv, 2 ** 32 - 1)).toThrow('fewer than 2^32 frames');
});
