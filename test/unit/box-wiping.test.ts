// As hybrid-wiping.test.ts, for what the box adds. platform-failures.test.ts has calls whose platform fails.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { saberX25519 } from '../../dist/hybrid-node.js';
import { exportReplyKeys, INFO, keyText, STREAM_INFO, shake256, suite } from '../support/box-model.ts';
import { BOXES, refusal } from '../support/boxes.ts';
import { buffersOf, secretsIn, secretsLeftBy } from '../support/leftovers.ts';
import { joined, outcome, through } from '../support/streams.ts';
import { flipped, seeded } from '../support/vectors.ts';

const secretKey = seeded('secret key', 32);
const text = keyText('secret', secretKey);
const MESSAGE = 'a message that must not be left lying about';
const message = new TextEncoder().encode(MESSAGE);

/** All that follows from a sealed message, and from its reply. */
async function secretsOf(sealed, reply?, info = INFO) {
  const enc = sealed.subarray(1, 1121);
  const sharedSecret = await saberX25519.decapsulate(enc, secretKey);
  const label = Buffer.from('HPKE-v1HPKE\xff\x03\0\x11\0\x02\0\x06secret\0\x6c\0\0\0\0', 'latin1');
  const derived = shake256(108, Buffer.of(0, 0, 0, 32), sharedSecret, label, Buffer.of(info.length), info);
  const hpke = await suite.SetupRecipient(await suite.DeserializePrivateKey(secretKey), enc, { info: INFO });
  const replyKey = reply && (await exportReplyKeys(hpke, reply.subarray(0, 32)));
  return { message, sharedSecret, key: derived, exporter: derived.subarray(44), ...(reply && { replyKey }) };
}

afterEach(() => vi.restoreAllMocks());

describe.each(BOXES)('on %s', async (_, box) => {
  const mine = await box.importSecretKey(text);
  const theirs = await box.importPublicKey(mine.publicKey);

  test.each(
    Object.entries({
      generateKeys: () => box.generateKeys(secretKey),
      'importing text': async () => (await box.importSecretKey(text)).destroy(),
      keyBytes: () => box.keyBytes(text).fill(0),
      'importing bytes': async () => (await box.importSecretKey(secretKey)).destroy(),
      'importing damaged text': () => refusal(box.importSecretKey(`${text}A`), 'INVALID_KEY_TEXT'),
      'importing it as a public key': () => refusal(box.importPublicKey(text), 'INVALID_KEY_TEXT'),
    }),
  )('%s leaves no copy of the key', async (_, call) => {
    const digits = new TextEncoder().encode(text.slice(20));
    const secrets = { secretKey, digits, wideDigits: new Uint8Array(Uint16Array.from(digits).buffer) };
    expect(await secretsLeftBy(call, secrets, [secretKey])).toEqual([]);
  });

  test('sealing and opening leave nothing, even when the tag is wrong', async () => {
    let sealed;
    const arrays = await buffersOf(async () => {
      sealed = await theirs.seal(MESSAGE);
      (await mine.open(sealed)).fill(0);
      await refusal(mine.open(flipped(sealed, sealed.length - 1)), 'CANNOT_OPEN');
      await refusal(mine.receive(sealed, { context: 'other' }), 'CANNOT_OPEN');
    });
    expect(secretsIn(await secretsOf(sealed), arrays)).toEqual([]);
  });

  test("a request and its reply leave only the exporter's secret, which later replies need", async () => {
    let sent, reply;
    const arrays = await buffersOf(async () => {
      sent = await theirs.request(MESSAGE);
      const received = await mine.receive(sent.sealed);
      reply = await received.sealReply(received.message);
      received.message.fill(0);
      (await sent.openReply(reply)).fill(0);
    });
    expect(secretsIn(await secretsOf(sent.sealed, reply), arrays)).toEqual(['exporter']);
  });

  test('a stream leaves nothing, whether it ends well, is refused or is abandoned', async () => {
    let sealed;
    const arrays = await buffersOf(async () => {
      sealed = joined(await through(theirs.sealStream(), [message]));
      for (const bytes of [sealed, flipped(sealed, sealed.length - 277)]) {
        for (const chunk of (await outcome(mine.openStream(), [bytes])).chunks) chunk.fill(0);
      }
      const { readable, writable } = mine.openStream();
      writable.getWriter().write(sealed.subarray(0, -276));
      (await readable.getReader().read()).value.fill(0);
    });
    const others = arrays.filter((buffer) => buffer !== message.buffer);
    expect(secretsIn(await secretsOf(sealed, undefined, STREAM_INFO), others)).toEqual([]);
  });

  test("a stream's copy of a write is wiped once it is sealed, and also if it never will be", async () => {
    const reading = ({ readable }) => readable.pipeTo(new WritableStream()).catch(() => {});
    const ENDINGS = {
      'is still open': [
        undefined,
        (stream, writer) => Promise.race([reading(stream), writer.write(message)]),
      ],
      'is too short': [999, (stream, writer) => [writer.write(message), writer.close(), reading(stream)]],
      'gets a bad chunk': [
        undefined,
        (stream, writer) => [writer.write(7), writer.write(message), reading(stream)],
      ],
      'is aborted': [999, (stream, writer) => [writer.write(message), writer.abort(), reading(stream)]],
      'is cancelled': [
        undefined,
        ({ readable }, writer) => [writer.write(message), readable.cancel(), writer.write(message)],
      ],
    };
    for (const [name, [size, use]] of Object.entries(ENDINGS)) {
      const stream = theirs.sealStream({ size });
      const run = () => Promise.allSettled([use(stream, stream.writable.getWriter())].flat());
      expect(await secretsLeftBy(run, { message }, [message]), name).toEqual([]);
    }
  });

  test('a seal that fails leaves no copy of the message', async () => {
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes);
    expect(
      await secretsLeftBy(() => refusal(theirs.seal(MESSAGE), 'NO_RANDOMNESS'), { message }, []),
    ).toEqual([]);
  });
});
