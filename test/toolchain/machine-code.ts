// Runs an engine itself under valgrind, so that what is checked is the machine code that it makes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { inRepo } from '../../tools/paths.ts';
import { builtBytes } from '../../wasm/built.ts';
import { scratchFolder } from './native.ts';
import { SHELLS } from './shells.ts';

// JIT code is written at run time. Errors are counted by the script, call by call.
const VALGRIND = ['-q', '--smc-check=all-non-file', '--error-limit=no', '--num-callers=3'];
// Valgrind would replace only a part of Firefox's allocator.
const OWN_ALLOCATOR = '--soname-synonyms=somalloc=nouserintercepts';
// What only slows it down here.
const SPARED = ['--leak-check=no', '--keep-stacktraces=none', '--read-inline-info=no', '--vgdb=no'];

function valgrindOptions(ignored = []) {
  const file = join(scratchFolder(), 'ignored.supp');
  const entries = ignored.map(([kind, place]) => `{\nignored\nMemcheck:${kind}\n${place}\n}\n`);
  writeFileSync(file, entries.join(''));
  return [...VALGRIND, OWN_ALLOCATOR, ...SPARED, `--suppressions=${file}`];
}

function script(settings) {
  const outfile = join(scratchFolder(), 'script.cjs');
  // An engine reads the module's bytes faster as JSON than as code.
  const json = JSON.stringify(JSON.stringify(settings));
  const contents = `import { main } from './with-secrets.mjs'; main(JSON.parse(${json}));`;
  buildSync({
    stdin: { contents, resolveDir: inRepo('test/toolchain') },
    bundle: true,
    logLevel: 'error',
    outfile,
  });
  return outfile;
}

const RESULT = /Result (\{.*\})\n/;

/** All that the command prints. Under qemu, valgrind heeds no signal but SIGKILL. */
async function logOf([program, ...args], { env, hangsAtExit, signal }) {
  const child = spawn(program, args, { env, signal, killSignal: 'SIGKILL' });
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (text) => {
    stdout += text;
    if (hangsAtExit && RESULT.test(stdout)) child.kill('SIGKILL');
  });
  child.stderr.on('data', (text) => (stderr += text));
  const [status, killedBy] = await once(child, 'close');
  if (status !== 0 && !child.killed)
    throw new Error(`${program} ended with ${status ?? killedBy}:\n${stderr}`);
  return stdout + stderr;
}

/** What with-secrets.mjs prints, and the last tier that compiled each function. */
export async function runWithSecrets({
  shell,
  build,
  subjects,
  bytes = builtBytes(build),
  watched = true,
  signal,
}) {
  const { processor, command, env, compiled, ignored, hangsAtExit, passes = 1 } = SHELLS[shell];
  const valgrind = processor.valgrind();
  const log = await logOf(
    [
      ...(watched ? [...valgrind.command, ...valgrindOptions(ignored)] : []),
      ...[...command(build), script({ moduleBytes: [...bytes], subjects, passes })],
    ],
    { env: { ...process.env, ...env, ...valgrind.env }, hangsAtExit, signal },
  );
  const { error, ...result } = JSON.parse(log.match(RESULT)[1]);
  if (error) throw new Error(error);
  const lastTiers = new Map([...log.matchAll(compiled)].map(({ groups }) => [groups.index, groups.tier]));
  return {
    ...result,
    log,
    leaky: Object.keys(result.reports).filter((call) => result.reports[call] > 0),
    tiers: [...lastTiers.values()],
  };
}
