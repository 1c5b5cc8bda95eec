// Builds the native contenders in every way that may be their fastest.
import { delimiter } from 'node:path';
import { inCache, inRepo } from '../../tools/paths.ts';
import { findProgram, run } from '../../tools/programs.ts';
import { coreSources } from '../../wasm/recipes.ts';

/** One program, which holds both the rival and our core. */
export interface NativeBuild {
  path: string;
  compilerVersion: string;
  flags: string;
}

// No one choice is best. On AMD's Zen 4, -march=native makes our core faster, and with gcc 12 it
// makes the rival much slower.
const COMPILERS = ['gcc', 'clang'];
const FLAGS = ['-O3 -march=native', ...(process.arch === 'x64' ? ['-O3 -mavx2 -mbmi -mbmi2'] : [])];

function build(compiler: string, flags: string): NativeBuild {
  const folder = inCache('cargo', `${compiler} ${flags}`.replace(/\W+/g, '-'));
  run('cargo', ['build', '--quiet', '--release', '--target-dir', folder], {
    cwd: inRepo('bench/native'),
    env: { ...process.env, CC: compiler, CFLAGS: flags, SABER_SOURCES: coreSources().join(delimiter) },
  });
  return {
    path: `${folder}/release/native-bench`,
    compilerVersion: run(compiler, ['--version']).split('\n')[0] as string,
    flags,
  };
}

/** The environment's CC and CFLAGS each add one more choice. */
export function nativeBuilds(): NativeBuild[] {
  const { CC, CFLAGS } = process.env;
  const compilers = new Set([...COMPILERS.filter((name) => findProgram(name)), ...(CC ? [CC] : [])]);
  const flagSets = new Set([...FLAGS, ...(CFLAGS ? [CFLAGS] : [])]);
  if (compilers.size === 0) compilers.add('cc');
  console.error(`Building native code in ${compilers.size * flagSets.size} ways; later runs reuse them`);
  return [...compilers].flatMap((compiler) => [...flagSets].map((flags) => build(compiler, flags)));
}
