// One program for every runtime and bundler that the box is tried in.
import { saberX25519 } from '../../dist/hybrid-node.js';
import { BOX_INPUTS, BOX_VECTOR, STREAM_INFO, STREAM_VECTOR, suite } from './box-model.ts';
import stored from './stored-streams.json' with { type: 'json' };
import { framesOf, joined } from './streams.ts';

const { publicKey } = await saberX25519.keygen(BOX_INPUTS.secretKey);
const { cipherText } = await saberX25519.encapsulate(publicKey, BOX_INPUTS.coins);
const sealed = [1, ...cipherText, ...Buffer.from(BOX_VECTOR.sealedEnd, 'hex')];

const hpke = await suite.SetupSender(await suite.DeserializePublicKey(publicKey), { info: STREAM_INFO });
const frames = await framesOf(hpke.ctx, [Buffer.from('Hel'), Buffer.from('lo')]);
const stream = joined([Uint8Array.of(3), hpke.encapsulatedSecret, ...frames]);

/**
 * Defines `exchange()`, given `box`. It opens the test vector and a stream that `hpke` sealed, and tries a changed
 * copy of each, and opens a stored stream. On new keys, it then sends a request, a reply, a long stream, a streamed
 * reply, and streams whose source refills one buffer.
 */
export const BOX_EXCHANGE = `
async function exchange() {
  const text = (bytes) => new TextDecoder().decode(bytes);
  const known = await box.importSecretKey('${BOX_VECTOR.secretKey}');
  const vector = Uint8Array.of(${sealed});
  const hello = await known.open(vector, { context: 'orders' });
  vector[vector.length - 1] ^= 1;
  const changed = await known.open(vector, { context: 'orders' }).then(text, (error) => error.name);

  async function piped(bytes, ...steps) {
    const source = new ReadableStream({ start(output) { output.enqueue(bytes); output.close(); } });
    const reader = steps.reduce((stream, step) => stream.pipeThrough(step), source).getReader();
    const pieces = [];
    for (let next; !(next = await reader.read()).done; ) pieces.push(text(next.value));
    return pieces;
  }
  const stream = Uint8Array.of(${stream});
  const pieces = await piped(stream, known.openStream());
  stream[stream.length - 1] ^= 1;
  const changedStream = await piped(stream, known.openStream()).catch((error) => error.code);

  const storedKey = await box.importSecretKey('${stored.secretKey}');
  const old = await piped(Uint8Array.of(${[...Buffer.from(stored.words, 'base64')]}), storedKey.openStream({ context: 'orders' }));

  const keys = await box.generateKeys();
  const [theirs, mine] = [await box.importPublicKey(keys.publicKey), await box.importSecretKey(keys.secretKey)];
  const { sealed, openReply, openReplyStream } = await theirs.request('ping');
  const { message, sealReply, sealReplyStream } = await mine.receive(sealed);
  const reply = await openReply(await sealReply('pong'));
  const long = 'A long stream. '.repeat(20000);
  const longPieces = await piped(new TextEncoder().encode(long), theirs.sealStream(), mine.openStream());
  const streamedReply = await piped(reply, sealReplyStream(), openReplyStream());

  async function refilled(options) {
    const { readable, writable } = theirs.sealStream(options);
    const [writer, buffer] = [writable.getWriter(), new Uint8Array(2)];
    for (const letter of 'abc') writer.write(buffer.fill(letter.charCodeAt(0)));
    buffer.fill(0);
    writer.close();
    // A response's body is one of the engine's own streams, which some engines pipe in another way.
    const { body } = new Response(await new Response(readable).arrayBuffer());
    return new Response(body.pipeThrough(mine.openStream())).text();
  }
  const reused = [await refilled(), await refilled({ size: 6 })];
  return [old.join(''), reused, known.fingerprint, text(hello), changed, pieces, changedStream, text(message), streamedReply, longPieces.join('') === long].join();
}`;
export const BOX_ANSWER = `Stored long ago,aabbcc,aabbcc,${STREAM_VECTOR.fingerprint},Hello,SaberError,Hel,lo,CANNOT_OPEN,ping,pong,true`;
export const importingBox = (then) => `import * as box from 'saber-wasm/box';${BOX_EXCHANGE}\n${then}`;
