import { expect } from 'vitest';
import { inRepo } from '../../tools/paths.ts';
import { run } from '../../tools/programs.ts';
import { folderWith, KEM_EXAMPLE } from './docs.ts';

/** Throws if the files do not type-check in a strict project, the package's own types included. */
export function typeCheck(files, module, app?, settings = {}) {
  // Checking TypeScript's own libraries would take most of the time.
  const compilerOptions = {
    strict: true,
    skipDefaultLibCheck: true,
    noEmit: true,
    target: 'es2022',
    types: [],
    module,
    ...settings,
  };
  const folder = folderWith({ ...files, 'tsconfig.json': JSON.stringify({ compilerOptions }) }, app);
  run(process.execPath, [inRepo('node_modules/typescript/bin/tsc'), '-p', folder], { encoding: 'utf8' });
}

export function expectFirstExampleWorks(app) {
  const cwd = folderWith({ 'example.mjs': KEM_EXAMPLE }, app);
  expect(run(process.execPath, ['example.mjs'], { cwd })).toMatch(/^\S*true/);
  typeCheck({ 'example.mts': KEM_EXAMPLE, 'example.cts': KEM_EXAMPLE }, 'nodenext', app);
}
