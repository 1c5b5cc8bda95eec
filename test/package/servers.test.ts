// The recipes of docs/servers.md, run from the page.
import { expect, test } from 'vitest';
import { run } from '../../tools/programs.ts';
import { codeBlocks, folderWith } from '../support/docs.ts';

const FILES = Object.fromEntries(
  codeBlocks('docs/servers.md').map(({ code }) => [/ (\S+)\n/.exec(code)[1], code]),
);

function output(name, more = {}) {
  const env = { ...process.env, FORCE_COLOR: '0' };
  return run(process.execPath, [name], { cwd: folderWith({ ...FILES, ...more }), env }).trim();
}

function withPool(body) {
  const script = `
    import { saber } from 'saber-wasm';
    import { createPool } from './pool.mjs';
    const pool = createPool(3);
    const keysOf = (pairs) => pairs.map((pair) => pair.publicKey);
    console.log(JSON.stringify(await (async () => { ${body} })()));
    await pool.close();`;
  return JSON.parse(output('check.mjs', { 'check.mjs': script }));
}

test('the recipes print what they should, and none goes untested', () => {
  expect(Object.keys(FILES)).toEqual(['server.mjs', 'pool.mjs', 'workers.mjs']);
  expect(output('server.mjs')).toBe('true');
  expect(output('workers.mjs')).toBe('10000 true');
});

test('the pool answers overlapping calls of any size, each item in its place', () => {
  const sizes = [0, 1, 2, 128, 1000, 129, 7];
  const rightAnswers = withPool(`
    return Promise.all(${JSON.stringify(sizes)}.map(async (size) => {
      const pairs = saber.keygenBatch(size);
      const results = await pool.encapsulateBatch(keysOf(pairs));
      return results.filter(({ cipherText, sharedSecret }, i) =>
        Buffer.from(sharedSecret).equals(saber.decapsulate(cipherText, pairs[i].secretKey))).length;
    }));`);
  expect(rightAnswers).toEqual(sizes);
});

test("no ciphertext's buffer holds a secret", () => {
  const leaks = withPool(`
    const results = await pool.encapsulateBatch(keysOf(saber.keygenBatch(6)));
    return results.map(({ cipherText, sharedSecret }) => Buffer.from(cipherText.buffer).includes(sharedSecret));`);
  expect(leaks).toEqual(new Array(6).fill(false));
});

test('the pool names a bad key, and then works on', () => {
  const outcomes = withPool(`
    const { publicKey } = saber.keygen();
    const attempt = (key) => pool.encapsulateBatch([publicKey, key]).then((all) => all.length, String);
    return [await attempt(publicKey.subarray(1)), await attempt('x'.repeat(992)), await attempt(publicKey)];`);
  const refusal = 'TypeError: publicKeys[1] must be a Uint8Array of 992 bytes';
  expect(outcomes).toEqual([refusal, refusal, 2]);
});
