import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundleBytes } from '../../bench/node/footprint.ts';
import { inRepo } from '../../tools/paths.ts';
import { run } from '../../tools/programs.ts';
import { expectFirstExampleWorks, typeCheck } from '../support/first-example.ts';
import { npm } from '../support/pack.ts';
import { node } from '../support/runtimes.ts';

const { SABER_APP: app, SABER_TARBALL: tarball } = process.env;
const installed = join(app, 'node_modules/saber-wasm');
const read = (...path) => readFileSync(join(...path), 'utf8');

test("the API page's example runs and type-checks", () => expectFirstExampleWorks(app));

test('every entry point has types, whose outputs WebCrypto takes without a cast', () => {
  const code = `
    import { AEAD_AES_256_GCM, CipherSuite, KDF_HKDF_SHA256 } from 'hpke';
    import { ml_kem768_x25519 } from '@noble/post-quantum/hybrid.js';
    import { type Kem, type OwnedBytes, saber } from 'saber-wasm';
    import { importPublicKey } from 'saber-wasm/box';
    import { hpkeKem } from 'saber-wasm/hpke';
    import { decodePublicKey, encodePublicKey } from 'saber-wasm/keys';
    import { fireSaber } from 'saber-wasm/portable';
    const pem: string = encodePublicKey(fireSaber, fireSaber.keygen().publicKey, 'pem');
    const { kem, publicKey }: { kem: Kem; publicKey: Uint8Array } = decodePublicKey(pem);
    const secret: OwnedBytes = kem.encapsulate(publicKey).sharedSecret;
    crypto.subtle.importKey('raw', secret, 'HKDF', false, ['deriveKey']);
    importPublicKey('').then((key) => key.seal('Hello')).then((sealed) => crypto.subtle.digest('SHA-256', sealed));
    for (const each of [saber, ml_kem768_x25519]) new CipherSuite(hpkeKem(each, { id: 1 }), KDF_HKDF_SHA256, AEAD_AES_256_GCM);`;
  typeCheck({ 'all.ts': code }, 'preserve');
  expect(() => typeCheck({ 'wrong.ts': `${code} saber.encapsulate(pem);` }, 'preserve')).toThrow(
    expect.objectContaining({
      stdout: expect.stringContaining("Argument of type 'string' is not assignable"),
    }),
  );
});

test('`import { saber }` is at most 21,000 bytes, minified and gzipped', () => {
  expect(bundleBytes('saber-wasm', app)).toBeLessThanOrEqual(21_000);
});

test('the tarball holds only what is built or committed, and needs nothing else', () => {
  const files = run('tar', ['-tzf', tarball]).match(/(?<=^package\/).*/gm);
  const committed = run('git', ['ls-files'], { cwd: inRepo() }).split('\n');
  const built =
    /^(dist\/.*\.(js|js\.map|d\.ts|wasm)|(dist\/cjs|portable|box|hybrid|keys|hpke)\/package\.json)$/;
  expect(files.filter((file) => !built.test(file) && !committed.includes(file))).toEqual([]);
  expect(JSON.parse(read(installed, 'package.json')).dependencies).toBeUndefined();
});

test.each([
  ['import', 'main.mjs', "import { saber } from 'saber-wasm';"],
  ['require', 'main.cjs', "const { saber } = require('saber-wasm');"],
])('after %s, a stack trace names the line of ts/src that threw', (_, file, loading) => {
  const code = `${loading} const key = saber.prepareSecretKey(saber.keygen().secretKey); key.destroy();
    try { key.decapsulate(new Uint8Array(1088)); } catch (error) { console.log(error.stack); }`;
  const stack = node(file, code, '--enable-source-maps', '--no-experimental-require-module');
  const [, source, line] = /saber-wasm.(ts.src.*?):(\d+)/.exec(stack);
  expect(read(inRepo(source)).split('\n')[line - 1]).toContain("new SaberError('DESTROYED_KEY'");
});

test('each source map holds its sources, but not the cores', () => {
  const scripts = readdirSync(installed, { recursive: true }).filter((name) => /^dist.*\.js$/.test(name));
  expect(scripts.length).toBeGreaterThan(0);
  for (const script of scripts) {
    const { sources, sourcesContent } = JSON.parse(read(installed, `${script}.map`));
    const expected = sources.map((source) =>
      source.endsWith('/generated') ? '' : read(inRepo(script, '..', source)),
    );
    expect(sourcesContent, script).toEqual(expected);
  }
});

test.each([
  ['errors', "'CORRUPT_KEY'"],
  ['types', '@throws'],
])('the declarations of %s.ts keep every doc comment', (name, word) => {
  const commentsOf = (text) => text.match(/\/\*\*.*?\*\//gs).map((comment) => comment.replace(/\s+/g, ' '));
  for (const folder of ['dist', 'dist/cjs']) {
    const declared = read(installed, folder, `${name}.d.ts`);
    expect(declared).toContain(word);
    expect(commentsOf(declared)).toEqual(commentsOf(read(inRepo('ts/src', `${name}.ts`))));
  }
});

test('publint and attw pass', () => {
  expect(npm(['exec', '--no', '--', 'publint', '--strict', tarball], inRepo())).toContain('All good');
  expect(npm(['exec', '--no', '--', 'attw', '--no-definitely-typed', tarball], inRepo())).toContain(
    'No problems found',
  );
});

test('`using` takes each prepared secret key, and no public one', () => {
  const code = `/// <reference lib="esnext.disposable" />
    import { saber } from 'saber-wasm';
    import { importPublicKey, importSecretKey } from 'saber-wasm/box';
    import { saberX25519 } from 'saber-wasm/hybrid';
    const bytes = new Uint8Array();
    using set = saber.prepareSecretKey(bytes);
    using hybrid = await saberX25519.prepareSecretKey(bytes);
    using box = await importSecretKey(bytes);
    // @ts-expect-error: it has nothing to wipe
    using other = await importPublicKey(bytes);`;
  typeCheck({ 'main.mts': code }, 'nodenext');
});
