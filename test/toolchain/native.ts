// Builds and runs the core natively.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ANY_MULTIPLIER, coreSourcesWith } from '../../lab/recipe.ts';
import { inCache, inRepo } from '../../tools/paths.ts';
import { run } from '../../tools/programs.ts';
import { parameterSet } from '../../ts/src/sets.ts';
import { coreSources, SOURCE_ROOT, WARNINGS } from '../../wasm/recipes.ts';

const here = (name) => inRepo('test/toolchain', name);

const CHECKED = ['-DSABER_CHECKED', here('check_failed.c')];

/** With AVX2, the four Keccak lanes share one register. */
export const VECTOR = ['-march=native'];
export const SANITIZERS = ['-O1', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

export function scratchFolder() {
  mkdirSync(inCache('native'), { recursive: true });
  return mkdtempSync(inCache('native/build-'));
}

/** A copy of the source. Each edit names a file, a piece of its text, and what replaces that. */
export function sourceWith(...edits) {
  const root = scratchFolder();
  cpSync(SOURCE_ROOT, root, { recursive: true });
  for (const [file, original, replacement] of edits) {
    const text = readFileSync(join(root, file), 'utf8');
    const edited = text.replace(original, replacement);
    if (edited === text) throw new Error(`${file} no longer holds: ${original}`);
    writeFileSync(join(root, file), edited);
  }
  return root;
}

function compile(compiler, root, name, args) {
  const output = join(scratchFolder(), name);
  // A report needs only line numbers, and fuller debugging data takes longer to build.
  run(compiler, [...WARNINGS, ...CHECKED, '-gdwarf-4', '-g1', `-I${root}`, ...args, '-o', output]);
  return output;
}

/**
 * ASan sees only whole objects, and an item is one. So this build puts a gap after each of an item's
 * buffers, and rounds.c poisons the gaps.
 */
export function buildSanitizedDriver(compiler, flags, ...faults) {
  const gaps = [];
  const addGaps = (file, prefix) => [
    file,
    /uint8_t (\w+)\[.*\];/g,
    (field, name) =>
      gaps.push(`X(${prefix}after_${name})`) && `${field} _Alignas(8) uint8_t after_${name}[32];`,
  ];
  const root = sourceWith(...faults, addGaps('kem.h', ''), addGaps('pke.h', 'pke.'));
  return compile(compiler, root, 'driver', [
    ...[...SANITIZERS, ...flags, `-DFOR_EACH_GAP(X)=${gaps.join(' ')}`],
    ...[...coreSources(root), here('rounds.c'), here('driver.c')],
  ]);
}

/** One of this folder's other programs. `args` has its flags and the rest of its sources. */
export const buildProgram = (name, args) => compile('clang', SOURCE_ROOT, 'program', [...args, here(name)]);

/** For LD_PRELOAD. With built-ins, a compiler would turn the library's bcopy into its own memmove. */
export function buildMemcheck(compiler, ...flags) {
  const output = join(scratchFolder(), 'memcheck.so');
  run(compiler, [
    ...WARNINGS,
    '-shared',
    '-fPIC',
    '-fno-builtin',
    ...flags,
    here('memcheck.c'),
    '-o',
    output,
  ]);
  return output;
}

/** The layouts of rounds.h. */
const INPUT = { seed: 96, coins: 32, anyKey: 3040, anyCipherText: 1472 };
const OUTPUT = {
  ...{ secretKey: 3040, cipherText: 1472, sharedSecret: 32, received: 32, rejected: 32 },
  ...{ sentToAnyKey: 32, receivedWithAnyKey: 32, sentPrepared: 32, receivedPrepared: 32, corrupt: 2 },
};

export function runDriver(driver, setName, rounds) {
  const { id, lengths, secretVectorLength } = parameterSet(setName);
  const fields = (round) =>
    Object.entries(INPUT).map(([name, length]) => Buffer.concat([round[name] ?? Buffer.of()], length));
  const input = Buffer.concat(rounds.flatMap(fields));
  const { status, stdout, stderr, error } = spawnSync(driver, [String(id)], {
    input,
    maxBuffer: 1 << 26,
  });
  if (error && error.code !== 'EPIPE') throw error;

  let offset = 0;
  function next(name, length) {
    offset += length;
    return new Uint8Array(stdout.subarray(offset - length, offset)).subarray(0, lengths[name]);
  }
  const outputs = rounds.map(() => {
    const output = Object.fromEntries(
      Object.entries(OUTPUT).map(([name, length]) => [name, next(name, length)]),
    );
    return { ...output, publicKey: output.secretKey.subarray(secretVectorLength, -64) };
  });
  return { status, report: String(stderr), outputs };
}

/** The scalar side has no vector instructions at all, and multiplies by schoolbook. */
export function buildFuzzer(vectorRoot = SOURCE_ROOT, vectorFlags = []) {
  const library = (side, root, args) =>
    compile('clang', root, `lib${side}.so`, [
      '-shared',
      '-fPIC',
      '-fvisibility=hidden',
      `-Drun_rounds=run_${side}_rounds`,
      here('rounds.c'),
      ...args,
    ]);
  const scalarFlags = ['-O2', '-mgeneral-regs-only', '-DSABER_SCALAR', ...ANY_MULTIPLIER];
  return compile('clang', SOURCE_ROOT, 'fuzz', [
    ...[...SANITIZERS, '-fsanitize=fuzzer', here('fuzz.c')],
    library('vector', vectorRoot, [
      ...VECTOR,
      ...SANITIZERS,
      ...vectorFlags,
      '-fsanitize=fuzzer-no-link',
      '-fno-sanitize-coverage=trace-cmp',
      ...coreSources(vectorRoot),
    ]),
    library('scalar', SOURCE_ROOT, [...scalarFlags, ...coreSourcesWith('schoolbook')]),
  ]);
}

export const FUZZ_FLAGS = ['-max_len=18561', '-len_control=0', `-artifact_prefix=${inCache('native')}/`];
