// The hybrid from the packed tarball. test/browser/hybrid.spec.ts has what needs a browser.
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { bundleBytes } from '../../bench/node/footprint.ts';
import { findProgram } from '../../tools/programs.ts';
import { typeCheck } from '../support/first-example.ts';
import { HYBRID_ANSWER, HYBRID_EXCHANGE, importingHybrid } from '../support/hybrid-vectors.ts';
import { node, OTHER_RUNTIMES, output, workerdAnswer } from '../support/runtimes.ts';

const PRINT = 'exchange().then(console.log);';
// With WebCrypto gone, only node:crypto can give the answer.
const ON_NODE_CRYPTO = `Object.defineProperty(crypto, 'subtle', { value: undefined }); ${PRINT}`;

test('Node takes node:crypto, by import, by require and in a bundle', () => {
  const required = `const { saberX25519 } = require('saber-wasm/hybrid');${HYBRID_EXCHANGE}${ON_NODE_CRYPTO}`;
  const stdin = { contents: importingHybrid(ON_NODE_CRYPTO), resolveDir: process.env.SABER_APP };
  const [bundle] = buildSync({ stdin, bundle: true, platform: 'node', write: false }).outputFiles;
  expect(node('main.mjs', stdin.contents)).toBe(HYBRID_ANSWER);
  expect(node('main.cjs', required)).toBe(HYBRID_ANSWER);
  expect(node('main.cjs', required, '--no-experimental-require-module')).toBe(HYBRID_ANSWER);
  expect(node('main.cjs', bundle.text)).toBe(HYBRID_ANSWER);
});

test.each([
  ['raw-private', ['raw-private', 'jwk', 'der']],
  ['jwk', ['jwk', 'der']],
  ['der', ['der']],
])('a Node imports scalars as %s if it takes %j, and they are wiped', (expected, formats) => {
  const likeThatNode = `import nodeCrypto from 'node:crypto';
    import { syncBuiltinESMExports } from 'node:module';
    const { createPrivateKey } = nodeCrypto;
    let used;
    const lent = [];
    nodeCrypto.createPrivateKey = ({ format, key }) => {
      if (!${JSON.stringify(formats)}.includes(format)) throw new TypeError(format);
      used = format;
      if (format !== 'jwk') lent.push(key);
      const scalar = format === 'jwk' ? Buffer.from(key.d, 'base64url') : key;
      const header = Buffer.from(format === 'der' ? '' : '302e020100300506032b656e04220420', 'hex');
      return createPrivateKey({ format: 'der', type: 'pkcs8', key: Buffer.concat([header, scalar]) });
    };
    syncBuiltinESMExports();
    console.log(await exchange(), used, lent.some((key) => key.some(Boolean)) ? 'left' : 'wiped');`;
  expect(node('main.mjs', importingHybrid(likeThatNode))).toBe(`${HYBRID_ANSWER} ${expected} wiped`);
});

for (const [runtime, args] of OTHER_RUNTIMES) {
  test.runIf(findProgram(runtime) || process.env.SABER_NO_SKIPS)(runtime, () => {
    expect(output(runtime, args, 'main.mjs', importingHybrid(ON_NODE_CRYPTO))).toBe(HYBRID_ANSWER);
  });
}

test('an engine that cannot run the core is not sent to the portable entry, which has no hybrid', () => {
  const report = "exchange().catch(({ code, message }) => console.log(code + ': ' + message));";
  expect(node('main.mjs', importingHybrid(report), '--jitless')).toBe(
    'NO_WEBASSEMBLY: This engine has no WebAssembly. The hybrid has no fallback',
  );
  const block = "WebAssembly.Module = function () { throw new WebAssembly.CompileError('Refused'); };";
  expect(node('main.mjs', importingHybrid(block + report))).toMatch(
    /^COMPILE_BLOCKED: .*'wasm-unsafe-eval'.* policy\. The hybrid has no fallback$/,
  );
});

test('workerd, inside a request handler', async () => {
  const handler = 'export default { fetch: async () => new Response(await exchange()) };';
  expect(await workerdAnswer(importingHybrid(handler))).toBe(HYBRID_ANSWER);
});

test('`import { saberX25519 }` is at most 22,000 bytes, minified and gzipped', () => {
  expect(bundleBytes('saber-wasm/hybrid', process.env.SABER_APP, 'saberX25519')).toBeLessThanOrEqual(22_000);
});

test('its types need none of Node, and suit hpkeKem and WebCrypto', () => {
  const code = `
    import { type Kem, saber } from 'saber-wasm';
    import { hpkeKem, type KemLike } from 'saber-wasm/hpke';
    import { type Hybrid, saberX25519 } from 'saber-wasm/hybrid';
    const kems: [Kem, KemLike, Hybrid] = [saber, saber, saberX25519];
    for (const kem of kems) hpkeKem(kem, { id: 1 });
    const seeds: [96, 32] = [saber.lengths.seed, saberX25519.lengths.seed];
    const { sharedSecret } = await saberX25519.encapsulate(new ArrayBuffer(1024));
    crypto.subtle.importKey('raw', sharedSecret, 'HKDF', false, ['deriveKey']);
    // @ts-expect-error: it must be awaited
    saberX25519.keygen().publicKey;`;
  typeCheck({ 'main.mts': code }, 'nodenext');
});
