// The recipes of docs/streams.md, each on its failures too. test/browser/box-recipes.spec.ts has those for a page.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import compression from 'compression';
import { describe, expect, onTestFinished, test } from 'vitest';
import { generateKeys, importPublicKey, importSecretKey } from '../../dist/box-node.js';
import { findProgram } from '../../tools/programs.ts';
import { serve } from '../../tools/serve.ts';
import { folderWithExamples, RECIPES } from '../support/docs.ts';
import { workerdAnswer } from '../support/runtimes.ts';

const RUNTIMES = [
  [process.execPath, []],
  ['deno', ['run', '--quiet', '--allow-all']],
  ['bun', ['--no-install']],
].filter(([program]) => findProgram(program) || process.env.SABER_NO_SKIPS);

function runIn(cwd, program, args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8', timeout: 200_000 });
  return { status, output: stdout + stderr };
}

describe.skipIf(process.platform === 'win32').each(RUNTIMES)('in %s', (program, flags) => {
  test('a file is written whole or not at all, and a refused upload is told so', () => {
    const cwd = folderWithExamples({
      'main.mjs': readFileSync(new URL('file-recipes.mjs', import.meta.url)),
    });
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    expect(runIn(cwd, program, [...flags, 'main.mjs'])).toEqual({ status: 0, output: 'passed\n' });
  });

  test.each([
    ['backup.mjs', 'backup.tar'],
    ['several.mjs', 'plain.copy'],
  ])('%s works, leaves nothing if its input is missing, and replaces nothing', (recipe, result) => {
    const cwd = folderWithExamples({ plain: 'The first text' });
    const run = (input) => runIn(cwd, program, [...flags, recipe, input]);
    const before = readdirSync(cwd);
    expect([run('missing').status, readdirSync(cwd)]).toEqual([1, before]);
    expect(run('plain')).toEqual({ status: 0, output: '' });
    writeFileSync(join(cwd, 'plain'), 'Another text');
    expect(run('plain')).toEqual({ status: 1, output: expect.stringMatching(/EEXIST|exists/) });
    expect(readFileSync(join(cwd, result), 'utf8')).toContain('The first text');
  });
});

test.runIf(existsSync('/proc'))('a disk that fails leaves nothing behind', () => {
  const cwd = folderWithExamples({ plain: new Uint8Array(1 << 20) });
  const before = readdirSync(cwd);
  const { output } = runIn(cwd, 'sh', [
    '-c',
    'ulimit -f 200 && exec "$0" backup.mjs plain',
    process.execPath,
  ]);
  expect([output, readdirSync(cwd)]).toEqual([expect.stringContaining('EFBIG'), before]);
});

/** Saves a file with these changes to node:fs, and gives what the program prints. */
function savingWith(changes) {
  const main = `import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    ${changes}
    syncBuiltinESMExports();
    const { saveWhole } = await import('./files.mjs');
    await saveWhole(['Whole'], 'saved');
    console.log(fs.readFileSync('saved', 'utf8'));
    async function* overtaken() { fs.writeFileSync('late', 'Theirs'); }
    await saveWhole(overtaken(), 'late').catch(({ code }) => console.log(code, fs.readFileSync('late', 'utf8')));`;
  return runIn(folderWithExamples({ 'main.mjs': main }), process.execPath, ['main.mjs']).output;
}

test('at no moment is a file that is not whole under its own name, so a kill cannot leave one', () => {
  const lookingAfterEachCall = `const real = { ...fs };
    for (const name of ['openSync', 'writeFileSync', 'linkSync', 'renameSync', 'rmSync'])
      fs[name] = (...args) => {
        const result = real[name](...args);
        if (real.existsSync('saved') && real.statSync('saved').size < 5) console.log('Not whole after', name);
        return result;
      };`;
  expect(savingWith(lookingAfterEachCall)).toBe('Whole\nEEXIST Theirs\n');
});

test('on a disk with no hard links, a file is saved too, and replaces nothing', () => {
  const refusingLinks = "fs.linkSync = () => { throw Object.assign(new Error(), { code: 'EPERM' }); };";
  expect(savingWith(refusingLinks)).toBe('Whole\nEEXIST Theirs\n');
});

test('behind compression, an answer comes word by word, and a client that leaves cancels its silent source', async () => {
  const folder = folderWithExamples();
  const { answer } = await import(pathToFileURL(join(folder, 'answer.mjs')).href);
  const me = await importSecretKey((await generateKeys()).secretKey);
  let cancel;
  const cancelled = new Promise((resolve) => (cancel = resolve));
  const wordsFor = (question) => new ReadableStream({ start: (output) => output.enqueue(question), cancel });
  const compress = compression({ filter: () => true });
  const site = await serve(folder, {
    otherwise: (request, response) =>
      compress(request, response, async () =>
        answer(me, await buffer(request), wordsFor, response).catch(() => {}),
      ),
  });
  onTestFinished(site.close);

  const { sealed, openReplyStream } = await (await importPublicKey(me.publicKey)).request('Well');
  const { body } = await fetch(`${site.url}ask`, { method: 'POST', body: sealed });
  const reader = body.pipeThrough(openReplyStream()).getReader();
  expect(String(Buffer.from((await reader.read()).value))).toBe('Well');
  site.close();
  expect(await cancelled).toMatchObject({ code: 'ERR_STREAM_PREMATURE_CLOSE' });
});

test('in workerd, a stream goes into R2 and comes back, and a failed one stores and replaces nothing', async () => {
  const worker = `${RECIPES['bucket.mjs']}
    import * as box from 'saber-wasm/box';
    export default { async fetch(_, { BUCKET }) {
      const me = await box.importSecretKey((await box.generateKeys()).secretKey);
      const to = await box.importPublicKey(me.publicKey);
      const text = 'A long scan. '.repeat(50_000);
      const store = (name, text, size) => put(BUCKET, name, to, new Response(text).body, size).then(() => 'stored', () => 'refused');
      const outcomes = [
        await store('scan', text, text.length),
        await store('scan', 'Another', 7),
        await store('short', text, text.length + 1),
        await store('long', text, text.length - 1),
      ];
      const { body, size } = await BUCKET.get('scan');
      const opened = await new Response(body.pipeThrough(me.openStream())).text();
      const names = (await BUCKET.list()).objects.map(({ key }) => key);
      return Response.json([outcomes, names, opened === text, size === box.sealedSize(text.length)]);
    } };`;
  const outcomes = ['stored', 'refused', 'refused', 'refused'];
  expect(JSON.parse(await workerdAnswer(worker))).toEqual([outcomes, ['scan'], true, true]);
});

test('in workerd, a reader that waits holds the source back, from the date that the docs give', async () => {
  const worker = `import * as box from 'saber-wasm/box';
    export default { async fetch() {
      const to = await box.importPublicKey((await box.generateKeys()).publicKey);
      let pulled = 0;
      const source = new ReadableStream({ pull: (output) => (++pulled < 100 ? output.enqueue(new Uint8Array(9)) : output.close()) });
      await source.pipeThrough(to.sealStream()).getReader().read();
      for (let turn = 0; turn < 200; turn++) await scheduler.wait(0);
      return new Response(pulled < 10);
    } };`;
  expect([await workerdAnswer(worker), await workerdAnswer(worker, 'workerd', '2024-12-15')]).toEqual([
    'true',
    'false',
  ]);
});
