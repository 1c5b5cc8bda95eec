// The box from the packed tarball. test/browser/box.spec.ts has what needs a browser.
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { typeCheck } from '../support/first-example.ts';
import { workerdAnswer } from '../support/runtimes.ts';

function bundle(contents, platform) {
  const stdin = { contents, resolveDir: process.env.SABER_APP };
  const format = platform === 'node' ? 'cjs' : 'esm';
  return buildSync({ stdin, platform, format, bundle: true, minify: true, write: false }).outputFiles[0].text;
}

test('in workerd with a date before standard streams, no plaintext is passed through', async () => {
  const handler = `import * as box from 'saber-wasm/box';
    export default { async fetch() {
      const key = await box.importPublicKey((await box.generateKeys()).publicKey);
      try { return new Response(new Response('plain').body.pipeThrough(key.sealStream())); }
      catch (error) { return new Response(error.message); }
    } };`;
  expect(await workerdAnswer(handler, 'workerd', '2022-11-29')).toContain('compatibility date of 2024-12-16');
});

test('the whole entry is at most 27,500 bytes for a browser, minified and gzipped', () => {
  expect(gzipSync(bundle("export * from 'saber-wasm/box';", 'browser')).length).toBeLessThanOrEqual(27_500);
});

test.each(['browser', 'node'])("for a %s, no other entry's bundle holds any of it", (platform) => {
  // One mark each for its key schedule, its keys' text and its cipher.
  const marks = [/saber-wasm box 1/, /an age recipient/, /aes-(256-)?gcm/i];
  const marksIn = (entry) => {
    const text = bundle(`export * from 'saber-wasm${entry}';`, platform);
    return marks.filter((mark) => mark.test(text));
  };
  expect(marksIn('/box')).toEqual(marks);
  for (const entry of ['', '/portable', '/hybrid', '/keys', '/hpke'])
    expect(marksIn(entry), entry).toEqual([]);
});

test('its types need none of Node, and suit fetch and WebCrypto', () => {
  const code = `
    import { generateKeys, importPublicKey, importSecretKey, SaberError, sealedSize } from 'saber-wasm/box';
    export async function main(): Promise<void> {
      const keys: { publicKey: string; secretKey: string } = await generateKeys();
      const [server, me] = [await importPublicKey(keys.publicKey), await importSecretKey(keys.secretKey)];
      const { sealed, openReply } = await server.request('ping', { context: new Uint8Array(1) });
      const response = await fetch('/', { method: 'POST', body: sealed });
      crypto.subtle.digest('SHA-256', await openReply(await response.arrayBuffer()));
      const { message, sealReply } = await me.receive(sealed, { context: 'orders' });
      new Response(await sealReply(message));
      me.open(await server.seal(message)).catch((error) => error instanceof SaberError && error.code);
      await openReply(await sealReply('a', { context: 'orders' }), { context: 'orders' });
      new ReadableStream<Uint8Array>().pipeThrough(server.sealStream({ size: sealedSize(1) }));
      new ReadableStream<ArrayBuffer>().pipeTo(server.sealStream().writable);
      new ReadableStream<string>().pipeThrough(new TextEncoderStream()).pipeThrough(server.sealStream());
      // @ts-expect-error: what goes in is bytes
      new ReadableStream<string>().pipeThrough(server.sealStream());
      // @ts-expect-error: only sealStream takes a size
      me.openStream({ size: 1 });
      const stream: TransformStream = server.sealStream({ context: 'scans' });
      const opened = new Blob([]).stream().pipeThrough(server.sealStream()).pipeThrough(me.openStream());
      opened.pipeThrough(new TextDecoderStream());
      // @ts-expect-error: what comes out is bytes
      const words: ReadableStream<string> = opened;
      // @ts-expect-error: sealed bytes are not text
      me.open('text');
      // @ts-expect-error: a public key opens nothing
      server.open(sealed);
    }`;
  typeCheck({ 'main.mts': code, 'main.cts': code }, 'nodenext');
});

test("its types compile in a project that has neither the DOM's nor Node's", () => {
  const code = `import { importPublicKey } from 'saber-wasm/box';
    export const stream = importPublicKey('').then((key) => key.sealStream().readable);`;
  typeCheck({ 'main.mts': code }, 'nodenext', undefined, { lib: ['es2022'] });
});
