// Engines that lack something: each entry names the cause, and each remedy that it names works.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vite from 'vite';
import { describe, expect, test } from 'vitest';
import { expectAllVectors } from '../support/all-vectors.ts';
import { codeBlocks, folderWith } from '../support/docs.ts';
import {
  ALL_WORK,
  PRINT_OUTCOMES,
  tryingEveryEntry,
  withoutCore,
  withoutX25519,
} from '../support/every-entry.ts';
import { ANSWER, importing } from '../support/exchange.ts';
import { answerOfWorker, node, output, workerdAnswer } from '../support/runtimes.ts';
import { TIERS } from '../support/tiers.ts';

const NODE = process.execPath;

const linesOf = ([program, ...args], code) => output(program, args, 'main.mjs', code).split('\n');

/** What each part of the package makes of an engine, and then the portable entry's answer and core. */
function everyEntry(command) {
  const code = "import { backend } from 'saber-wasm/portable'; console.log(exchange(), backend());";
  return [
    JSON.parse(linesOf(command, PRINT_OUTCOMES)[0]),
    ...linesOf(command, importing('saber-wasm/portable', code)),
  ];
}

// On x86-64, V8 needs SSE4.1 for SIMD, and with this flag takes the processor to have none.
describe.runIf(process.arch === 'x64')('without SIMD', () => {
  const command = [NODE, '--no-enable-sse4-1'];

  test('the others say so, and portable works', () => {
    expect(everyEntry(command)).toEqual([withoutCore('NO_SIMD'), `${ANSWER} scalar`]);
  });

  test.each(Object.entries(TIERS))('portable gives the official vectors of every set, in %s', (_, tier) => {
    expect(expectAllVectors('saber-wasm/portable', [...command, ...tier]).backend).toBe('scalar');
  });
});

describe('without WebAssembly', () => {
  test('under --jitless the others say so, and portable works', () => {
    expect(everyEntry([NODE, '--jitless'])).toEqual([withoutCore('NO_WEBASSEMBLY'), `${ANSWER} javascript`]);
  });

  test('portable gives the official vectors of every set', () => {
    const command = [NODE, '--import', 'data:text/javascript,delete globalThis.WebAssembly'];
    expect(expectAllVectors('saber-wasm/portable', command, 100).backend).toBe('javascript');
  });
});

test.runIf(process.platform === 'linux')('under ulimit -v the error names a remedy, which works', () => {
  const command = ['sh', '-c', 'ulimit -v 4000000 && exec "$@"', 'sh', NODE];
  const error = expect.stringMatching(/^INTERRUPTED .*no memory.*--disable-wasm-trap-handler$/);
  const failing = Object.fromEntries(Object.keys(ALL_WORK).map((part) => [part, error]));
  // Node 26 copes with the limit unasked.
  const expected = Number.parseInt(process.versions.node, 10) < 26 ? failing : ALL_WORK;
  expect(JSON.parse(linesOf(command, PRINT_OUTCOMES)[0])).toEqual(expected);
  expect(everyEntry([...command, '--disable-wasm-trap-handler'])).toEqual([ALL_WORK, `${ANSWER} simd`]);
});

test('in FIPS mode, the hybrid and the box say that X25519 is missing', () => {
  // With no FIPS provider installed, newer Nodes lose their random source too, so this lends them one.
  const code = `import { setFips } from 'node:crypto';
    crypto.getRandomValues = (bytes) => bytes.fill(7);
    setFips(true);
    outcomes().then(console.log);`;
  expect(JSON.parse(node('main.mjs', tryingEveryEntry(code)))).toEqual(withoutX25519('FIPS mode'));
});

describe('in workerd', () => {
  const worker = tryingEveryEntry('export default { fetch: async () => new Response(await outcomes()) };');

  test('a bundle that was made without the export condition names it', async () => {
    const answer = await workerdAnswer(worker, 'browser');
    expect(JSON.parse(answer)).toEqual(withoutCore("COMPILE_BLOCKED.*runtime.*export condition 'workerd'"));
  });

  test("the docs' set-up for Vite works", async () => {
    const { code } = codeBlocks('docs/installing.md').find(({ code }) => code.includes('vite.config'));
    const root = folderWith({ 'vite.config.js': code, 'worker.js': worker });
    await vite.build({ root, logLevel: 'error' });
    const module = join(process.env.SABER_APP, 'node_modules/saber-wasm/dist/workerd/simd.wasm');
    copyFileSync(module, join(root, 'dist/simd.wasm'));
    expect(JSON.parse(await answerOfWorker(join(root, 'dist/worker.js')))).toEqual(ALL_WORK);
  });
});

describe('portable, when WebAssembly fails to start', () => {
  const OUT_OF_MEMORY =
    "new RangeError('WebAssembly.Instance(): Out of memory: Cannot allocate Wasm memory')";

  /** Runs `code` while making an instance throws `failure`. `tries` counts the attempts. */
  function whileFailing(failure, code) {
    const setUp = `import { backend } from 'saber-wasm/portable';
      let failure = ${failure}, tries = 0;
      WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, args) {
        tries++;
        if (failure) throw failure;
        return new Instance(...args);
      } });`;
    return linesOf([NODE], importing('saber-wasm/portable', setUp + code));
  }

  test.each([
    ['memory in V8', OUT_OF_MEMORY],
    ['memory in Firefox', "'out of memory'"],
    ['stack in V8', "new RangeError('Maximum call stack size exceeded')"],
    ['stack in Firefox', "Object.assign(new Error('too much recursion'), { name: 'InternalError' })"],
  ])('fails while a shortage of %s lasts, and never runs JavaScript for it', (_, failure) => {
    const code = `for (const call of [exchange, backend]) try { call(); } catch (error) { console.log(error.code); }
      failure = undefined;
      console.log(exchange(), backend());`;
    expect(whileFailing(failure, code)).toEqual(['INTERRUPTED', 'INTERRUPTED', `${ANSWER} simd`]);
  });

  test('stays on JavaScript, and tries no more, if the engine forbids WebAssembly', () => {
    const code = 'exchange(); failure = undefined; exchange(); console.log(backend(), tries);';
    expect(whileFailing("new WebAssembly.CompileError('Refused')", code)).toEqual(['javascript 2']);
  });
});
