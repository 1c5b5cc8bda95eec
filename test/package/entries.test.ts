// What each entry point gives, however it is found and loaded.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import ts from 'typescript';
import { expect, test } from 'vitest';
import webpack from 'webpack';
import { inRepo } from '../../tools/paths.ts';
import { run } from '../../tools/programs.ts';
import { toText } from '../../ts/embed.ts';
import { folderWith } from '../support/docs.ts';
import { SET_NAMES } from '../support/expected.ts';
import { node } from '../support/runtimes.ts';

const SETS = SET_NAMES.map((name) => name[0].toLowerCase() + name.slice(1).replace('-', ''));
const EXPORTS = {
  'saber-wasm': ['SaberError', ...SETS].sort(),
  'saber-wasm/portable': ['SaberError', 'backend', ...SETS].sort(),
  'saber-wasm/box': [
    'SaberError',
    'generateKeys',
    'importPublicKey',
    'importSecretKey',
    'keyBytes',
    'sealedSize',
  ],
  'saber-wasm/hybrid': ['SaberError', 'saberX25519'],
  'saber-wasm/keys': ['decodePublicKey', 'decodeSecretKey', 'encodePublicKey', 'encodeSecretKey'],
  'saber-wasm/hpke': ['hpkeKem'],
};
const ENTRIES = Object.keys(EXPORTS);

/** Prints each entry's exports, and whether what each throws is the main entry's SaberError. */
function inspecting(load) {
  return `${ENTRIES.map((entry, i) => load(`entry${i}`, entry)).join('\n')}
    const entries = [${ENTRIES.map((_, i) => `entry${i}`)}];
    const [main, portable, box, hybrid, keys, hpke] = entries;
    const calls = [portable.saber.encapsulate, box.importPublicKey, hybrid.saberX25519.encapsulate, keys.decodePublicKey, hpke.hpkeKem];
    Promise.all(calls.map((call) => (async () => call(null, {}))().catch((error) => error instanceof main.SaberError)))
      .then((same) => console.log(JSON.stringify([entries.map((entry) => Object.keys(entry).sort()), same])));`;
}
const IMPORTING = inspecting((name, entry) => `import * as ${name} from '${entry}';`);
const REQUIRING = inspecting((name, entry) => `const ${name} = require('${entry}');`);

const COUNTING_INSTANCES = `let instances = 0;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct: (Instance, args) => (instances++, new Instance(...args)) });`;

function expectEveryEntry(cwd, file) {
  const [names, sameError] = JSON.parse(run(process.execPath, [file], { cwd }));
  expect(names).toEqual(Object.values(EXPORTS));
  expect(sameError).toEqual([true, true, true, true, true]);
}

test.each([
  ['main.mjs', IMPORTING],
  ['main.cjs', REQUIRING],
])('in Node, %s gets these exports and no others, and one SaberError', (file, code) => {
  expectEveryEntry(folderWith({ [file]: code }), file);
});

test("so does `require` in esbuild's ES module for Node", () => {
  const cwd = folderWith({ 'main.cjs': REQUIRING });
  const options = { bundle: true, platform: 'node', format: 'esm', outfile: 'out.mjs' };
  buildSync({ ...options, absWorkingDir: cwd, entryPoints: ['main.cjs'] });
  expectEveryEntry(cwd, 'out.mjs');
});

test.each(['module', 'main'])('so does a resolver that ignores `exports`, and reads `%s`', async (field) => {
  const context = folderWith({ 'package.json': '{}', 'main.js': IMPORTING });
  const { compilation } = await promisify(webpack)({
    ...{ mode: 'none', context, entry: './main.js', output: { path: join(context, 'out') } },
    resolve: { exportsFields: [], mainFields: [field, 'main'] },
  });
  expect(compilation.errors).toEqual([]);
  expectEveryEntry(context, 'out/main.js');
});

test.each([
  ['import', 'main.mjs'],
  ['require', 'main.cjs'],
])('by %s, the main entry, the hybrid and the box share one core', (load, file) => {
  const code = `${COUNTING_INSTANCES}
    Promise.all([${load}('saber-wasm'), ${load}('saber-wasm/hybrid'), ${load}('saber-wasm/box')])
      .then(([main, hybrid, box]) => Promise.all([main.saber.keygen(), hybrid.saberX25519.keygen(), box.generateKeys()]))
      .then(() => console.log(String(instances)));`;
  expect(node(file, code, '--no-experimental-require-module')).toBe('1');
});

test("in CommonJS, a test's spy can replace an export", () => {
  const code = `const keys = require('saber-wasm/keys'); keys.decodePublicKey = () => 'spy'; console.log(keys.decodePublicKey());`;
  expect(node('main.cjs', code, '--no-experimental-require-module')).toBe('spy');
});

test('the main entry loads at most three files, as each delays the first call', () => {
  const options = { bundle: true, write: false, metafile: true, absWorkingDir: process.env.SABER_APP };
  const { metafile } = buildSync({ ...options, entryPoints: ['saber-wasm'] });
  expect(Object.keys(metafile.inputs).length).toBeLessThanOrEqual(3);
});

test('portable.ts lists what index.ts does', () => {
  const [main, portable] = ['index', 'portable'].map(
    (name) => readFileSync(inRepo('ts/src', `${name}.ts`), 'utf8').split(/^(?=export { SaberError)/m)[1],
  );
  expect(main).toContain('uFireSaber90s');
  expect(portable).toBe(main);
});

test('portable, once called under `node --build-snapshot`, runs on SIMD in the restored process', () => {
  const code = `const { backend, saber } = require('saber-wasm/portable');
    const keygen = () => saber.keygen(new Uint8Array(96));
    for (let i = 0; i < 5; i++) keygen();
    backend();
    require('node:v8').startupSnapshot.setDeserializeMainFunction(() => {
      ${COUNTING_INSTANCES}
      keygen();
      console.log(String(instances), backend());
    });`;
  const cwd = folderWith({ 'main.cjs': code });
  buildSync({
    absWorkingDir: cwd,
    entryPoints: ['main.cjs'],
    bundle: true,
    platform: 'node',
    outfile: 'out.cjs',
  });
  run(process.execPath, ['--snapshot-blob=blob', '--build-snapshot', 'out.cjs'], { cwd });
  expect(run(process.execPath, ['--snapshot-blob=blob'], { cwd }).trim()).toBe('1 simd');
});

test.each(['main.mts', 'main.cts'])('in %s, an editor shows the doc comment of every set', (name) => {
  const code = ['', '/portable', '/hybrid', '/box'].map(
    (entry, i) => `import * as entry${i} from 'saber-wasm${entry}';`,
  );
  const file = join(folderWith({ [name]: code.join('') }), name);
  const program = ts.createProgram([file], { module: ts.ModuleKind.NodeNext, types: [], noLib: true });
  const checker = program.getTypeChecker();
  const [main, portable, hybrid, box] = program
    .getSourceFile(file)
    .statements.map(({ importClause }) => (set) => {
      const symbol = checker.getTypeAtLocation(importClause.namedBindings.name).getProperty(set);
      const declared = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      return ts.displayPartsToString(declared.getDocumentationComment(checker));
    });
  expect(main('saber')).toContain('category 3');
  expect(new Set(SETS.map(main)).size).toBe(12);
  expect(SETS.map(portable)).toEqual(SETS.map(main));
  expect(hybrid('saberX25519')).toContain('X25519');
  expect(box('importPublicKey')).toContain('public key');
});

test.each([
  ['saber', 'saber-wasm', { modules: 1, javascriptCore: false }],
  ['saber', 'saber-wasm/portable', { modules: 2, javascriptCore: true }],
  ['SaberError', 'saber-wasm/portable', { modules: 0, javascriptCore: false }],
])(
  'a bundle of %s from %s holds no other set, hybrid or box, and only the cores that it needs',
  (name, entry, cores) => {
    const stdin = { contents: `export { ${name} } from '${entry}';`, resolveDir: process.env.SABER_APP };
    const [{ text }] = buildSync({
      stdin,
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
    }).outputFiles;
    expect(text.match(/FireSaber-90s|LOW_ORDER_POINT|AES-GCM/g)).toBeNull();
    const modules = text.split(`"${toText(Buffer.from('\0asm'))}`).length - 1;
    expect({ modules, javascriptCore: text.includes('Math.imul') }).toEqual(cores);
  },
);
