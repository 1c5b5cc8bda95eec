import { test } from 'vitest';
import { SET_NAMES } from '../support/expected.ts';
import { runWithSecrets } from './machine-code.ts';
import { CHOSEN_SHELLS, isArm, SHELLS, TIMEOUT } from './shells.ts';

// These three have each level, both kinds of secret and both kinds of hash.
const SETS = process.env.SABER_EVERY_SET ? SET_NAMES : ['LightSaber-90s', 'uSaber', 'FireSaber'];

/** How many calls secret-calls.mjs makes for each subject. The hashes' users run on the SIMD module only. */
const CALLS = { scalar: Object.fromEntries(SETS.map((name) => [name, 26])) };
CALLS.simd = { ...CALLS.scalar, hash: 2, hybrid: 5, box: 10 };

const RUNS = CHOSEN_SHELLS.flatMap((shell) => {
  // Every Arm64 processor has SIMD.
  const builds = SHELLS[shell].revectorized || isArm(shell) ? ['simd'] : ['simd', 'scalar'];
  return builds.map((build) => ({ shell, build, subjects: Object.keys(CALLS[build]) }));
});

/** What each module gives outside valgrind. */
const plainRuns = {};

test.concurrent.for(RUNS)(
  '$shell, $build module: no input decides a jump or an address',
  { timeout: TIMEOUT },
  async ({ shell, build, subjects }, { expect, signal }) => {
    const { watched, onArm64, leaky, reports, checksum, tiers, log } = await runWithSecrets({
      shell,
      build,
      subjects,
      signal,
    });
    expect({ watched, leaky }, log.match(/^==\d+==.*\n/gm)?.join('')).toEqual({ watched: true, leaky: [] });
    expect(onArm64).toBe(isArm(shell) || process.arch === 'arm64');
    const calls = Object.keys(reports);
    for (const subject of subjects)
      expect(calls.filter((call) => call.startsWith(`${subject} `))).toHaveLength(CALLS[build][subject]);
    plainRuns[build] ??= runWithSecrets({ shell: 'Node 20, Liftoff', build, subjects, watched: false });
    const plain = await plainRuns[build];
    expect(checksum).toBe(plain.checksum);

    const { tier, revectorized } = SHELLS[shell];
    // Only a function that ran is printed. A flag can stop the pass: --disable-wasm-trap-handler does.
    if (revectorized) expect(log.match(/vpxor ymm/g)?.length ?? 0).toBeGreaterThan(50);
    if (tier !== 'interpreter') expect(new Set(tiers)).toEqual(new Set([tier]));
    // jsc interprets only the functions that have no SIMD.
    else expect(tiers.length).toBeLessThan(build === 'simd' ? plain.tiers.length : 1);
  },
);
