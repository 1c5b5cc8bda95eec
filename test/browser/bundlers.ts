// Ways to get the packed package into a page, each with no configuration of its own.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { buildSync } from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { folderWith } from '../support/docs.ts';
import { pageWith } from './fixtures.ts';

export const MODULE_PAGE = pageWith('<script type="module" src="./main.js"></script>');
const CLASSIC_PAGE = pageWith('<script src="./out/main.js"></script>');

export async function titleAt(tab, url) {
  await tab.goto(url);
  await expect.poll(() => tab.evaluate('document.title')).not.toBe('Test');
  return tab.evaluate('document.title');
}

/** Minifying takes webpack seconds, so the first browser leaves its bundle for the others. */
async function webpacked(code) {
  const shared = join(process.env.SABER_APP, `webpack-${hash('sha256', code)}`);
  if (existsSync(shared)) return shared;
  const context = folderWith({ 'index.html': CLASSIC_PAGE, 'main.js': code });
  const output = { path: join(context, 'out') };
  const stats = await promisify(webpack)({ mode: 'production', context, entry: './main.js', output });
  expect(stats.compilation.errors).toEqual([]);
  // Another worker may have got there first.
  return rename(context, shared).then(
    () => shared,
    () => context,
  );
}

/** Each bundles `code`, checks that it sets the page's title to `title`, and returns the bundle's folder. */
export const BUNDLERS = Object.entries({
  async 'esbuild, as an iife at es2020'({ tab, host }, code, title) {
    const folder = folderWith({ 'index.html': CLASSIC_PAGE, 'main.js': code });
    const options = { bundle: true, minify: true, format: 'iife', target: 'es2020' };
    const outdir = join(folder, 'out');
    const { warnings } = buildSync({ entryPoints: [join(folder, 'main.js')], outdir, ...options });
    expect([warnings, await titleAt(tab, await host(folder))]).toEqual([[], title]);
    return outdir;
  },

  async webpack({ tab, host }, code, title) {
    const folder = await webpacked(code);
    expect(await titleAt(tab, await host(folder))).toBe(title);
    return join(folder, 'out');
  },

  async 'Vite, in development and built'({ tab, host }, code, title) {
    const root = folderWith({ 'index.html': MODULE_PAGE, 'main.js': code });
    const config = { root, configFile: false, logLevel: 'error', cacheDir: join(root, 'node_modules/.vite') };
    const server = await (
      await vite.createServer({ ...config, server: { host: '127.0.0.1', port: 0 } })
    ).listen();
    try {
      expect(await titleAt(tab, server.resolvedUrls.local[0])).toBe(title);
    } finally {
      await tab.goto('about:blank');
      await server.close();
    }
    await vite.build(config);
    expect(await titleAt(tab, await host(join(root, 'dist')))).toBe(title);
    return join(root, 'dist/assets');
  },
});
