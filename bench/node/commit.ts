// Another commit of this repository, built and ready to import.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inCache, inRepo } from '../../tools/paths.ts';
import { run } from '../../tools/programs.ts';

export interface Checkout {
  root: string;
  /** What `saber-wasm` exports there. */
  exports: object;
}

/** The short hash, or nothing if git knows no such commit. */
export function findCommit(name: string): string | undefined {
  const args = ['rev-parse', '--short', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`];
  try {
    return run('git', args, { cwd: inRepo(), stdio: 'pipe' }).trim();
  } catch {
    return undefined;
  }
}

/** Runs a commit's own build. That installs its own tools, unless they are the same as this checkout's. */
function build(root: string): void {
  const lockOf = (folder: string): string => readFileSync(join(folder, 'package-lock.json'), 'utf8');
  if (lockOf(root) === lockOf(inRepo()))
    symlinkSync(inRepo('node_modules'), join(root, 'node_modules'), 'junction');
  execSync('npm run --silent prepare', { cwd: root, stdio: ['ignore', 2, 2] });
  // The tools take hundreds of megabytes.
  rmSync(join(root, 'node_modules'), { recursive: true });
}

/** It is built once, from its own committed wasm. */
export async function checkOut(commit: string): Promise<Checkout> {
  const root = inCache('commits', commit);
  const entry = join(root, 'bench-entry.mjs');
  if (!existsSync(entry)) {
    console.error(`Building ${commit}`);
    rmSync(root, { recursive: true, force: true });
    mkdirSync(root, { recursive: true });
    run('git', ['archive', '--output', join(root, 'files.tar'), commit], { cwd: inRepo() });
    run('tar', ['-xf', 'files.tar'], { cwd: root });
    build(root);
    // Written last, so that it also marks a finished build.
    writeFileSync(entry, "export * from 'saber-wasm';\n");
  }
  return { root, exports: await import(pathToFileURL(entry).href) };
}
