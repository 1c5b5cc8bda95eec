// The docs' code for a page, from its own text, with Node at the other end.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { buildSync } from 'esbuild';
import { generateKeys, importPublicKey, importSecretKey } from '../../dist/box-node.js';
import { folderWithExamples } from '../support/docs.ts';
import { pageWith, test } from './fixtures.ts';

const keys = await generateKeys();
const me = await importSecretKey(keys.secretKey);

/** Opens a page with the recipes as `recipes`, and our public key as `recipes.server`. `respond` gets its posts. */
async function openPage({ tab, host }, respond?) {
  const main = `import { importPublicKey } from 'saber-wasm/box';
    export * from './upload.mjs'; export * from './ask.mjs'; export * from './json-page.mjs'; export * from './page-key.mjs';
    export { importPublicKey };
    export const server = await importPublicKey('${keys.publicKey}');`;
  const folder = folderWithExamples({ 'index.html': pageWith(''), 'main.js': main });
  buildSync({
    absWorkingDir: folder,
    entryPoints: ['main.js'],
    outfile: 'bundle.js',
    bundle: true,
    format: 'esm',
  });
  const inNode = (name) => import(pathToFileURL(join(folder, name)).href);
  const otherwise = (request, response) =>
    request.method === 'POST'
      ? respond(request, response, { folder, inNode })
      : response.writeHead(404).end();
  const url = await host(folder, { otherwise });
  async function load() {
    await tab.goto(url);
    await tab.evaluate("import('/bundle.js').then((recipes) => Boolean(window.recipes = recipes))");
  }
  await load();
  return { load, inNode };
}

test('a File is sealed in the page, and opened in Node', async ({ tab, host }) => {
  let digest;
  await openPage({ tab, host }, async (request, response, { folder, inNode }) => {
    const opened = join(folder, 'opened');
    await (await inNode('files.mjs')).receiveUpload(me, request, response, opened);
    digest = [...createHash('sha256').update(readFileSync(opened)).digest()];
  });
  async function send({ upload, server }) {
    const bytes = new Uint8Array(20_000_001).map((_, index) => index % 251);
    await upload(server, new File([bytes], 'scan'), '/upload');
    return [...new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))];
  }
  expect(await tab.evaluate(`(${send})(recipes)`)).toEqual(digest);
});

test('a File is opened in the page, or fails with its own reason', async ({ tab, host }) => {
  await openPage({ tab, host });
  async function open({ openToBlob, me, importPublicKey }) {
    const to = await importPublicKey(me.publicKey);
    const sealed = await new Response(
      new Blob(['scan'.repeat(99_999)]).stream().pipeThrough(to.sealStream()),
    ).blob();
    const outcome = (...args) =>
      openToBlob(me, ...args).then(
        (blob) => blob.text(),
        (error) => error.code ?? error,
      );
    return [
      (await outcome(sealed)) === 'scan'.repeat(99_999),
      await outcome(sealed.slice(0, -1)),
      await outcome(sealed, AbortSignal.abort('stopped')),
    ];
  }
  expect(await tab.evaluate(`(${open})(recipes)`)).toEqual([true, 'CANNOT_OPEN', 'stopped']);
});

for (const ending of ['ends', 'breaks off']) {
  test(`a streamed answer's first word is shown before its last is written, and then it ${ending}`, async ({
    tab,
    host,
  }) => {
    let words;
    await openPage({ tab, host }, async (request, response, { inNode }) => {
      const wordsFor = (question) =>
        new ReadableStream({
          start(output) {
            words = output;
            words.enqueue(`${question} Do `);
          },
        });
      // The response ends well even if the answer does not, as it would if someone on the way had cut it.
      const proxy = Object.assign(new PassThrough(), { writeHead: (...head) => response.writeHead(...head) });
      proxy.pipe(response);
      await (await inNode('answer.mjs')).answer(me, await buffer(request), wordsFor, proxy).catch(() => {});
      response.end();
    });
    await tab.evaluate(`Boolean(window.shown = '', window.asking = recipes
      .ask(recipes.server, 'Well?', '/ask', (text) => { shown += text; }).then(() => 'whole', (error) => error.code))`);
    const shown = () => tab.evaluate('shown');
    await expect.poll(shown).toBe('Well? Do ');
    // Half an emoji in each chunk must come out whole.
    for (const text of ['not take \ud83d', '\udc8a']) words.enqueue(text);
    await expect.poll(shown).toBe('Well? Do not take 💊');
    if (ending === 'ends') words.close();
    else words.error(new Error('planted'));
    expect(await tab.evaluate('asking')).toBe(ending === 'ends' ? 'whole' : 'CANNOT_OPEN');
  });
}

test('a key that is kept in the page survives a reload, and sealed bytes cross as JSON', async ({
  tab,
  host,
}) => {
  const { load, inNode } = await openPage({ tab, host });
  const page = await importPublicKey(await tab.evaluate('recipes.me.publicKey'));
  await load();
  const { toJson, fromJson } = await inNode('json-node.mjs');
  const json =
    await tab.evaluate(`recipes.me.open(recipes.fromJson(${JSON.stringify(toJson(await page.seal('Hello')))}))
    .then(recipes.server.seal).then(recipes.toJson)`);
  expect(new TextDecoder().decode(await me.open(fromJson(json)))).toBe('Hello');
});
