// The esbuild plugins that bring the built modules into the JavaScript.
import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';
import { inRepo } from '../tools/paths.ts';
import { run } from '../tools/programs.ts';

/** wasm2js makes one instance, on import. This makes a function that returns a new one. */
export function translateToJavaScript(path: string): string {
  const wasm2js = inRepo('node_modules/binaryen/bin/wasm2js');
  const source = run(process.execPath, [wasm2js, '-O1', '--enable-bulk-memory', '--enable-sign-ext', path]);
  // It also declares views of floats, which the core never uses and a SES compartment does not have.
  const body = source.replace(/^(export var | var HEAPF).*$/gm, '');
  return `export default function instantiate() {\n${body}\nreturn retasmFunc;\n}`;
}

/** Stands for generated code in the package's source maps, which would otherwise hold all of it. */
const EMPTY_MAP = JSON.stringify({
  version: 3,
  sources: ['generated'],
  sourcesContent: [''],
  mappings: 'AAAA',
});

/** What src/compile.ts decodes: the characters from @ to O stand for 0 to 15. */
export function toText(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(64 + (byte >> 4), 64 + (byte & 15))).join('');
}

/** Makes `x.wasm` its bytes as text, and `x.wasm?as-javascript` its translation. */
export const embedModules: Plugin = {
  name: 'embed-modules',
  setup(build): void {
    build.onLoad({ filter: /\.wasm$/ }, ({ path, suffix }) => {
      const code = suffix ? translateToJavaScript(path) : `export default '${toText(readFileSync(path))}';`;
      return { contents: `${code}\n//# sourceMappingURL=data:application/json;base64,${btoa(EMPTY_MAP)}` };
    });
  },
};

/** For a runtime that compiles only the `.wasm` files that it is given: imports the SIMD module so. */
export function importModule(specifier: string): Plugin {
  return {
    name: 'import-module',
    setup: (build) =>
      build.onResolve({ filter: /\/simd\.wasm$/ }, () => ({ path: specifier, external: true })),
  };
}
