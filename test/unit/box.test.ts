import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { saberX25519 } from '../../dist/hybrid-node.js';
import { sender } from '../../ts/src/box/keys.ts';
import { nodeAesGcm } from '../../ts/src/platform/node.ts';
import { webCryptoAesGcm } from '../../ts/src/platform/webcrypto.ts';
import { BOX_INPUTS, BOX_VECTOR, INFO, openReplyWith, STREAM_VECTOR, suite } from '../support/box-model.ts';
import { BOXES, refusal } from '../support/boxes.ts';
import { LOW_ORDER_POINTS } from '../support/hybrid-vectors.ts';
import { UNREADABLE } from '../support/unreadable.ts';
import { flipped, seeded, sha256Hex } from '../support/vectors.ts';

// The source imports the module as the build gives it.
vi.mock('../../wasm/built/simd.wasm', async () => ({
  default: (await import('../../wasm/built.ts')).builtModule('simd'),
}));

const utf8 = (text) => new TextEncoder().encode(text);
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const LIMIT = 256 << 20;
const raw = await saberX25519.keygen(BOX_INPUTS.secretKey);

afterEach(() => vi.restoreAllMocks());

describe.each(BOXES)('on %s', async (platform, { generateKeys, importPublicKey, importSecretKey }) => {
  const keys = await generateKeys(BOX_INPUTS.secretKey);
  const [theirs, mine] = [await importPublicKey(keys.publicKey), await importSecretKey(keys.secretKey)];
  const [{ seal, request }, { open, receive }] = [theirs, mine];
  const stillWorks = async () => expect(await open(await seal('next'))).toEqual(utf8('next'));

  test('the test vector', async () => {
    // No public call takes coins, so this sender is put together from its parts.
    const aes = platform === 'WebCrypto' ? webCryptoAesGcm : nodeAesGcm;
    const withCoins = { encapsulate: () => saberX25519.encapsulate(raw.publicKey, BOX_INPUTS.coins) };
    const { sealed, openReply } = await sender(aes, withCoins, raw.publicKey).request('Hello', {
      context: 'orders',
    });
    const { message, sealReply } = await receive(sealed, { context: 'orders' });
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.set(BOX_INPUTS.nonce));
    const reply = await sealReply('Goodbye');
    expect({
      secretKey: keys.secretKey,
      publicKeyDigest: sha256Hex(utf8(keys.publicKey)),
      sealedDigest: sha256Hex(sealed),
      sealedEnd: hex(sealed.subarray(-21)),
      replyEnd: hex(reply.subarray(32)),
    }).toEqual(BOX_VECTOR);
    expect([message, await openReply(reply), reply.slice(0, 32)]).toEqual([
      utf8('Hello'),
      utf8('Goodbye'),
      BOX_INPUTS.nonce,
    ]);
  });

  const forAnyExchange = (check) => {
    const bytes = fc.uint8Array({ maxLength: 300, size: 'max' });
    const seed = fc.uint8Array({ minLength: 32, maxLength: 32 });
    return fc.assert(fc.asyncProperty(seed, bytes, bytes, bytes, check), { seed: 20, numRuns: 40 });
  };

  test('`hpke` opens what we seal, and exports the keys of our replies', () =>
    forAnyExchange(async (seed, message, context, answer) => {
      const key = await importSecretKey(seed);
      const { sealed, openReply } = await (await importPublicKey(key.publicKey)).request(message, {
        context,
      });
      const privateKey = await suite.DeserializePrivateKey(seed);
      const hpke = await suite.SetupRecipient(privateKey, sealed.subarray(1, 1121), { info: INFO });
      expect([sealed[0], await hpke.Open(sealed.subarray(1121), context)]).toEqual([1, message]);
      const reply = await (await key.receive(sealed, { context })).sealReply(answer, { context });
      expect(await openReplyWith(hpke, reply, context)).toEqual(answer);
      expect(await openReply(reply, { context })).toEqual(answer);
    }));

  test('we open what `hpke` seals, and it can read our replies', () =>
    forAnyExchange(async (seed, message, context, answer) => {
      const publicKey = await suite.DeserializePublicKey(await saberX25519.getPublicKey(seed));
      const { encapsulatedSecret, ctx } = await suite.SetupSender(publicKey, { info: INFO });
      const sealed = Uint8Array.of(1, ...encapsulatedSecret, ...(await ctx.Seal(message, context)));
      const received = await (await importSecretKey(seed)).receive(sealed, { context });
      expect(received.message).toEqual(message);
      expect(await openReplyWith(ctx, await received.sealReply(answer))).toEqual(answer);
    }));

  test.each([0, 1, 65_535, 65_536, 65_537, 200_001])(
    '%i bytes reach the other platform, and come back',
    async (length) => {
      const [, other] = BOXES.find(([name]) => name !== platform);
      const message = seeded('long', length);
      const { sealed, openReply } = await request(message);
      const received = await (await other.importSecretKey(keys.secretKey)).receive(sealed);
      const reply = await received.sealReply(received.message);
      const outputs = [sealed, received.message, reply, await openReply(reply)];
      expect(outputs.map((bytes) => [bytes.constructor, bytes.buffer.byteLength - length])).toEqual(
        [1137, 0, 48, 0].map((more) => [Uint8Array, more]),
      );
      expect(sha256Hex(outputs[3])).toBe(sha256Hex(message));
    },
  );

  test('a string is its UTF-8, in a message, a context and a reply', async () => {
    const text = 'Grüße, 世界 🔐';
    const { sealed, openReply } = await request(text, { context: text });
    const { message, sealReply } = await receive(sealed, { context: utf8(text) });
    expect([message, await openReply(await sealReply(text))]).toEqual([utf8(text), utf8(text)]);
  });

  test('inputs are bytes of any kind, left unchanged, and read at once', async () => {
    const kinds = [
      (bytes) => bytes.slice().buffer,
      (bytes) => Buffer.from([1, ...bytes, 1]).subarray(1, -1),
      (bytes) => runInNewContext(`Uint8Array.of(${bytes})`),
    ];
    for (const kind of kinds) {
      function lending(call, ...originals) {
        const inputs = originals.map(kind);
        const pending = call(...inputs);
        const views = inputs.map((input) => (ArrayBuffer.isView(input) ? input : new Uint8Array(input)));
        expect(views.map(hex)).toEqual(originals.map(hex));
        for (const view of views) view.fill(0);
        return pending;
      }
      const [ping, pong, context] = ['ping', 'pong', 'context'].map(utf8);
      expect(await lending(generateKeys, raw.secretKey)).toEqual(keys);
      const to = await lending(importPublicKey, raw.publicKey);
      const own = await lending(importSecretKey, raw.secretKey);
      expect([to.text, own.publicKey]).toEqual([keys.publicKey, keys.publicKey]);
      const sent = await lending((bytes, context) => to.request(bytes, { context }), ping, context);
      const got = await lending((bytes, context) => own.receive(bytes, { context }), sent.sealed, context);
      expect([got.message, await lending(sent.openReply, await lending(got.sealReply, pong))]).toEqual([
        ping,
        pong,
      ]);
    }
  });

  test('many calls may be in flight, and a replayed request gets a reply under a new key', async () => {
    async function exchange(_, index) {
      const { sealed, openReply } = await request(`${index}`);
      const [first, again] = await Promise.all([receive(sealed), receive(sealed)]);
      const replies = await Promise.all([first, first, again].map((got) => got.sealReply(got.message)));
      const opened = await Promise.all([...replies, ...replies].map((reply) => openReply(reply)));
      expect(opened).toEqual(new Array(6).fill(utf8(`${index}`)));
      return [sealed, ...replies].map((bytes) => hex(bytes.subarray(-16)));
    }
    expect(new Set((await Promise.all(Array.from({ length: 20 }, exchange))).flat()).size).toBe(80);
  });

  test('changed, cut, and for another key or context: one code and one message', async () => {
    const sealed = await seal('the secret plan', { context: 'orders' });
    const stranger = await importSecretKey((await generateKeys()).secretKey);
    const lowOrder = sealed.slice();
    lowOrder.set(LOW_ORDER_POINTS[0], 1089);
    const cuts = [1137, -1].map((end) => sealed.slice(0, end));
    const changes = [1, 1100, 1121, sealed.length - 1].map((at) => flipped(sealed, at));
    const errors = await Promise.all(
      [
        ...[...cuts, ...changes, lowOrder, Uint8Array.of(...sealed, 0)].map((bytes) =>
          open(bytes, { context: 'orders' }),
        ),
        stranger.open(sealed, { context: 'orders' }),
        open(sealed),
        receive(sealed, { context: 'Orders' }),
      ].map((pending) => refusal(pending, 'CANNOT_OPEN')),
    );
    expect(new Set(errors.map((error) => error.message)).size).toBe(1);
    expect(inspect(errors)).not.toContain('plan');
    await stillWorks();
  });

  test('another first byte, and text in place of bytes, are refused with that cause', async () => {
    const sealed = await seal('Hello');
    await refusal(open(sealed.with(0, 4)), 'CANNOT_OPEN', 'first byte is not 01');
    const { sealed: asked, openReply } = await request('Hello');
    const reply = await (await receive(asked)).sealReply('answer');
    for (const [bytes, call] of [
      [sealed, open],
      [reply, openReply],
    ]) {
      const [asJson, asBuffer] = [JSON.stringify(bytes, null, 2), JSON.stringify(Buffer.from(bytes))];
      for (const text of [
        hex(bytes),
        Buffer.from(bytes).toString('base64'),
        bytes.toString(),
        btoa(bytes),
        asJson,
      ]) {
        await refusal(call(text), 'INVALID_TYPE', 'a string. JSON and text cannot carry bytes');
        await refusal(call(utf8(text)), 'CANNOT_OPEN', 'These bytes are text');
      }
      for (const json of [asJson, asBuffer])
        await refusal(
          call(JSON.parse(json)),
          'INVALID_TYPE',
          'an Object. JSON and text cannot carry bytes: see "Sealed',
        );
      await refusal(call(utf8('Not found\n')), 'CANNOT_OPEN', 'These bytes are text');
    }
    await stillWorks();
  });

  test('too few bytes are refused with their number, and the least that is needed', async () => {
    const { sealed, openReply } = await request('');
    for (const length of [0, 1, 1120, 1121, 1136])
      await refusal(
        open(sealed.slice(0, length)),
        'CANNOT_OPEN',
        `has ${length} bytes, but must have at least 1137`,
      );
    for (const length of [0, 31, 32, 47])
      await refusal(
        openReply(new Uint8Array(length)),
        'CANNOT_OPEN',
        `has ${length} bytes, but must have at least 48`,
      );
  });

  test('a reply opens only in its context', async () => {
    const { sealed, openReply } = await request('Hello');
    const { sealReply } = await receive(sealed);
    const reply = await sealReply('answer', { context: '1' });
    for (const other of [{ context: '2' }, undefined])
      await refusal(openReply(reply, other), 'CANNOT_OPEN', 'context');
    for (const bad of ['1', 17, true, null, utf8('1'), { aad: '1' }]) {
      await refusal(sealReply('answer', bad), 'INVALID_TYPE', 'options must be { context }');
      await refusal(openReply(reply, bad), 'INVALID_TYPE', 'options must be { context }');
    }
    expect(await openReply(reply, { context: '1' })).toEqual(utf8('answer'));
  });

  test('a string with half an emoji is what TextEncoder makes of it, as stored messages need', async () => {
    expect(await open(await seal('\ud83d', { context: '\ud83d' }), { context: '\ud83e' })).toEqual(
      utf8('\ufffd'),
    );
  });

  test('options that cannot be read are of the wrong type, whatever they throw', async () => {
    const { sealed, openReply } = await request('Hello');
    const { sealReply } = await receive(sealed);
    for (const options of UNREADABLE) {
      for (const call of [seal, request, open, receive, sealReply, openReply])
        await refusal(call(sealed, options), 'INVALID_TYPE', 'options could not be read');
    }
  });

  test('a subclass of Uint8Array is read by its true bytes', async () => {
    class Lying extends Uint8Array {}
    for (const [name, value] of Object.entries({
      buffer: new ArrayBuffer(9999),
      byteOffset: 1,
      length: 3,
      subarray: null,
    }))
      Object.defineProperty(Lying.prototype, name, { value });
    const { sealed, openReply } = await request(new Lying(utf8('ping')));
    const { message, sealReply } = await receive(new Lying(sealed));
    expect(await openReply(new Lying(await sealReply(message)))).toEqual(utf8('ping'));
  });

  test("openReply refuses another request's reply, a request, and a cut reply, and then works", async () => {
    const [one, other] = [await request('one'), await request('other')];
    const reply = await (await receive(one.sealed)).sealReply('answer');
    await refusal(other.openReply(reply), 'CANNOT_OPEN', 'does not answer this request');
    for (const bad of [one.sealed, ...[48, -1].map((end) => reply.slice(0, end))]) {
      await refusal(one.openReply(bad), 'CANNOT_OPEN', 'does not answer this request');
    }
    await refusal(one.openReply(hex(reply)), 'INVALID_TYPE', 'reply must be');
    expect(await one.openReply(reply)).toEqual(utf8('answer'));
  });

  test('anything else as a message or a context is refused, and so is a context that would be ignored', async () => {
    const sealed = await seal('Hello');
    const { sealReply } = await receive(sealed);
    const detached = new Uint8Array(1);
    structuredClone(detached, { transfer: [detached.buffer] });
    for (const bad of [null, 7, [1, 2], { a: 1 }, new Uint16Array(2), new Blob(['a']), detached]) {
      for (const call of [seal, request, sealReply])
        await refusal(call(bad), 'INVALID_TYPE', 'message must be');
      await refusal(open(bad), 'INVALID_TYPE', 'sealed must be');
      await refusal(seal('Hello', { context: bad }), 'INVALID_TYPE', 'options.context must be');
    }
    await refusal(seal(), 'INVALID_TYPE', 'got undefined');
    for (const bad of ['orders', utf8('orders'), 7, null, { aad: 'orders' }]) {
      await refusal(seal('Hello', bad), 'INVALID_TYPE', 'options must be { context }');
      await refusal(open(sealed, bad), 'INVALID_TYPE', 'options must be { context }');
    }
    for (const none of [{}, { context: undefined }, { context: '' }]) {
      expect(await open(sealed, none)).toEqual(utf8('Hello'));
    }
  });

  test('over 256 MiB is refused before anything is copied', async () => {
    const { sealed, openReply } = await request('Hello');
    const { sealReply } = await receive(sealed);
    const huge = (more) => new Uint8Array(LIMIT + more);
    const set = vi.spyOn(Object.getPrototypeOf(Uint8Array.prototype), 'set');
    const calls = [
      seal(huge(1)),
      seal('x'.repeat(LIMIT + 1)),
      sealReply(huge(1)),
      seal('', { context: huge(1) }),
    ];
    calls.push(open(huge(1138)), openReply(huge(49)));
    expect(set.mock.calls.filter(([source]) => source.length > 0)).toEqual([]);
    await Promise.all(calls.map((pending) => refusal(pending, 'INVALID_LENGTH', '256 MiB')));
    await stillWorks();
  });

  test('a random source that fails is reported', async () => {
    const { sealReply } = await receive(await seal('Hello'));
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes);
    for (const call of [generateKeys, () => seal('a'), () => sealReply('a')])
      await refusal(call(), 'NO_RANDOMNESS');
  });

  test('destroy() spares only calls in flight, and replies that are still to be made', async () => {
    const key = await importSecretKey(keys.secretKey);
    const { sealed, openReply } = await request('ping');
    const inFlight = key.receive(sealed);
    key.destroy();
    for (const bytes of [sealed, sealed.slice(0, 9), utf8('text')]) {
      await refusal(key.open(bytes), 'DESTROYED_KEY');
      await refusal(key.receive(bytes), 'DESTROYED_KEY');
    }
    expect(await openReply(await (await inFlight).sealReply('pong'))).toEqual(utf8('pong'));
  });

  test('key objects are frozen, and logging one shows no secret', async () => {
    expect([theirs, mine].every(Object.isFrozen)).toBe(true);
    const sent = await request('');
    const { sealReply } = await receive(sent.sealed);
    const logged =
      inspect([mine, sent.openReply, sealReply], { showHidden: true, depth: 9 }) + JSON.stringify(mine);
    expect(logged).not.toMatch(/Uint8Array|\.secret\./);
  });
});

test('when WebCrypto runs out of memory in `open`, its error is the cause', async () => {
  const [, box] = BOXES.find(([name]) => name === 'WebCrypto');
  const sealed = await (await box.importPublicKey(raw.publicKey)).seal('Hello');
  const { open } = await box.importSecretKey(raw.secretKey);
  const fault = new DOMException('Out of memory', 'OperationError');
  vi.spyOn(crypto.subtle, 'decrypt').mockRejectedValue(fault);
  expect((await refusal(open(sealed), 'CANNOT_OPEN')).cause).toBe(fault);
  vi.spyOn(crypto.subtle, 'decrypt').mockRejectedValue(Symbol('odd'));
  await refusal(open(sealed), 'INTERRUPTED', 'odd');
});

test('docs/formats.md gives the test vector', () => {
  const page = readFileSync(new URL('../../docs/formats.md', import.meta.url), 'utf8');
  for (const value of [BOX_VECTOR, STREAM_VECTOR].flatMap(Object.values))
    expect(page).toContain(`\`${value}\``);
});
