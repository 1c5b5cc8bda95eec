// Runs a program that imports the packed package, outside a browser.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { Miniflare } from 'miniflare';
import { run } from '../../tools/programs.ts';
import { folderWith } from './docs.ts';

/** Each with the arguments that come before the file. */
export const OTHER_RUNTIMES = Object.entries({ deno: ['run', '--quiet'], bun: ['--no-install'] });

export function output(program, args, name, code) {
  return run(program, [...args, name], { cwd: folderWith({ [name]: code }), stdio: 'pipe' }).trim();
}

export const node = (name, code, ...flags) => output(process.execPath, flags, name, code);

/** By export condition, the imports that Wrangler and Next.js turn into compiled modules. */
const WASM_IMPORTS = { workerd: /\.wasm$/, 'edge-light': /\.wasm\?module$/ };

export const EDGE_CONDITIONS = Object.keys(WASM_IMPORTS);

/** What a worker with this code answers. Like Vercel's runtime, workerd compiles no bytes, so it stands in. */
export async function workerdAnswer(code, condition = 'workerd', compatibilityDate?) {
  const folder = folderWith({ 'main.js': code });
  function setup(bundler) {
    bundler.onResolve({ filter: WASM_IMPORTS[condition] ?? /\.wasm$/ }, ({ resolveDir, path }) => ({
      path: join(resolveDir, path.split('?')[0]),
      namespace: 'wasm',
    }));
    bundler.onLoad({ filter: /./, namespace: 'wasm' }, ({ path }) => ({
      contents: readFileSync(path),
      loader: 'copy',
    }));
  }
  await build({
    entryPoints: [join(folder, 'main.js')],
    outdir: join(folder, 'out'),
    bundle: true,
    format: 'esm',
    conditions: [condition, 'worker', 'browser'],
    plugins: [{ name: 'wasm', setup }],
  });
  return answerOfWorker(join(folder, 'out/main.js'), compatibilityDate);
}

/** What the worker in this bundle answers. The date is the earliest that the box's streams work with. */
export async function answerOfWorker(scriptPath, compatibilityDate = '2024-12-16') {
  const worker = new Miniflare({
    ...{ cf: false, modules: true, modulesRoot: dirname(scriptPath), scriptPath, compatibilityDate },
    r2Buckets: ['BUCKET'],
    modulesRules: [{ type: 'CompiledWasm', include: ['**/*.wasm'] }],
  });
  try {
    return await (await worker.dispatchFetch('http://localhost/')).text();
  } finally {
    await worker.dispose();
  }
}
