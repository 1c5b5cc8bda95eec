// The checks of the shipped modules, on modules built from source with a fault in it.
import { describe, expect, test } from 'vitest';
import { compileModule, findEmscripten } from '../../wasm/emscripten.ts';
import { scalarRecipe, simdRecipe } from '../../wasm/recipes.ts';
import {
  forbiddenFeatures,
  leakyCalls,
  MAX_STACK_USE,
  stackUse,
  untidyCalls,
  untidyHashes,
} from '../security/checks.ts';
import { instrument } from '../security/instrument.ts';
import { unrejectedBytes } from '../security/rejection.ts';
import { EXPECTED, SET_NAMES } from '../support/expected.ts';
import { kemOn } from '../support/instances.ts';
import { vectorsDigest } from '../support/vectors.ts';
import { FAULTS } from './faults.ts';
import { runWithSecrets } from './machine-code.ts';
import { sourceWith } from './native.ts';
import { CHOSEN_SHELLS, isArm, TIMEOUT } from './shells.ts';

const emscripten = findEmscripten();

/** Each fault is a name from faults.ts, or an edit. */
function plant(recipe, ...faults) {
  const root = sourceWith(...faults.map((fault) => FAULTS[fault] ?? fault));
  const bytes = compileModule(emscripten, recipe(root));
  return { bytes, module: new WebAssembly.Module(bytes) };
}

const RECIPES = { simd: simdRecipe, scalar: scalarRecipe };
const DECAPSULATIONS = ['decapsulate of 1', 'decapsulate of 4', 'prepared decapsulate of 1'];

describe.each(Object.entries(RECIPES))('in the %s module', (_, recipe) => {
  test('a mask that compiles to a jump is caught in the wasm', () => {
    const leaky = leakyCalls(instrument(plant(recipe, 'maskAsJump').bytes), 'LightSaber');
    expect(leaky).toEqual(expect.arrayContaining(DECAPSULATIONS));
    expect(leaky).not.toContain('keygen of 1');
  });

  test('a secret address is caught in the wasm', () => {
    expect(leakyCalls(instrument(plant(recipe, 'secretAddress').bytes), 'LightSaber')).toContain(
      'keygen of 1',
    );
  });

  test('a division is caught', () => {
    expect(forbiddenFeatures(plant(recipe, 'secretDivision').bytes)).toEqual(['i32.div_u']);
  });

  test('a nearly full stack and a stack left unwiped are each caught', () => {
    const { bytes, module } = plant(recipe, 'deepStack', 'unwipedStack');
    expect(stackUse(bytes, 'Saber')).toBeGreaterThan(MAX_STACK_USE);
    expect(untidyCalls(module, 'LightSaber')).toEqual(
      expect.arrayContaining(['keygen of 1', 'prepared decapsulate of 4']),
    );
    expect(untidyHashes(module)).toEqual(['SHA3-256', 'SHAKE256']);
  });
});

/** A report at an address that is in no file. */
const IN_GENERATED_CODE = /^==\d+== (.*)\n==\d+== +at 0x\w+: \?\?\?$/m;

describe('in the machine code', () => {
  // Valgrind takes long to start, so one module has both faults. Only the uniform sets get the address.
  const [file, original, withAddress] = FAULTS.secretAddress;
  const address = [file, original, `if (set->uniform) ${withAddress}`];
  const planted = {};

  // Every engine, with each way of ignoring reports.
  const some = CHOSEN_SHELLS.filter((shell) => /26.*TurboFan|interpreter|OMG|Ion/.test(shell));
  test.concurrent.for(process.env.SABER_EVERY_SET ? CHOSEN_SHELLS : some)(
    'of %s, a mask that compiles to a jump and a secret address are each caught',
    { timeout: TIMEOUT },
    async (shell, { expect, signal }) => {
      // jsc interprets no SIMD. Node 20 stands for the compilers of the scalar module.
      const build = /interpreter|Node 20/.test(shell) ? 'scalar' : 'simd';
      // The usual mask is a `select` between pointers, and TurboFan for Arm64 does that without a jump.
      const mask = isArm(shell) ? 'maskAsEarlyReturn' : 'maskAsJump';
      planted[build + mask] ??= plant(RECIPES[build], mask, address).bytes;
      const bytes = planted[build + mask];
      const subjects = ['LightSaber', 'uLightSaber'];
      const { leaky, log } = await runWithSecrets({ shell, build, subjects, bytes, signal });
      expect(leaky).toEqual(expect.arrayContaining(DECAPSULATIONS.map((call) => `LightSaber ${call}`)));
      expect(leaky).toContain('uLightSaber keygen');
      expect(leaky).not.toContain('LightSaber keygen');
      // The mask is met first, and must be caught as a jump, not as an address.
      if (isArm(shell)) expect(log.match(IN_GENERATED_CODE)?.[1]).toMatch(/^Conditional jump/);
    },
  );

  test('a second secret bit in a verdict on a key is caught', async () => {
    const { bytes } = plant(simdRecipe, 'leakyVerdict');
    const run = { shell: 'jsc, BBQ', build: 'simd', subjects: ['LightSaber'], bytes };
    expect((await runWithSecrets(run)).leaky).toContain('LightSaber getPublicKey');
  });
});

test('a secret vector that is only partly wiped is caught', () => {
  expect(untidyCalls(plant(simdRecipe, 'unwipedSecret').module, 'LightSaber')).toContain('keygen of 1');
});

test('a lone Keccak lane that is left unwiped is caught', () => {
  const { module } = plant(simdRecipe, 'unwipedLoneLane');
  expect(untidyCalls(module, 'LightSaber')).toEqual(expect.arrayContaining(['keygen', 'encapsulate']));
  expect(untidyHashes(module)).toEqual(['SHA3-256', 'SHAKE256']);
});

test('a wipe that misses the fourth item is caught, in batches of four', () => {
  const untidy = untidyCalls(plant(simdRecipe, 'unwipedFourthItem').module, 'LightSaber');
  const calls = ['keygen', 'encapsulate', 'decapsulate', 'prepared encapsulate', 'prepared decapsulate'];
  expect(untidy).toEqual(calls.map((call) => `${call} of 4`));
});

test('a comparison that skips the last bytes passes the vectors, and is caught at just those bytes', () => {
  const { kem } = kemOn(plant(simdRecipe, 'shortComparison').module, 'Saber');
  expect(vectorsDigest(kem)).toBe(EXPECTED.Saber.vectors);
  const missed = unrejectedBytes(kem);
  expect(missed.length).toBeGreaterThan(0);
  expect(Math.min(...missed)).toBeGreaterThanOrEqual(kem.lengths.cipherText - 16);
});

test('a wrong rounding constant in one set fails the vectors of that set and of its 90s twin', () => {
  const { module } = plant(simdRecipe, 'wrongRounding');
  const wrong = SET_NAMES.filter((name) => vectorsDigest(kemOn(module, name).kem) !== EXPECTED[name].vectors);
  expect(wrong).toEqual(['uFireSaber', 'uFireSaber-90s']);
});
