// The checks of test/security, on modules built from source with a fault in it.
import { describe, expect, test } from 'vitest';
import { compileModule, findEmscripten } from '../../wasm/emscripten.ts';
import { scalarRecipe, simdRecipe } from '../../wasm/recipes.ts';
import { forbiddenFeatures, leakyCalls, MAX_STACK_USE, stackUse, untidyCalls } from '../security/checks.ts';
import { instrument } from '../security/instrument.ts';
import { FAULTS } from './faults.ts';
import { sourceWith } from './native.ts';

const emscripten = findEmscripten();

describe.each(Object.entries({ simd: simdRecipe, scalar: scalarRecipe }))('in the %s module', (_, recipe) => {
  const planted = (fault) => compileModule(emscripten, recipe(sourceWith(FAULTS[fault])));

  test('the trace catches a branch on whether the ciphertext is valid', () => {
    const leaky = leakyCalls(instrument(planted('secretBranch')), 'LightSaber');
    expect(leaky).toEqual(
      expect.arrayContaining(['decapsulate of 1', 'decapsulate of 4', 'prepared decapsulate of 1']),
    );
    expect(leaky).not.toContain('keygen of 1');
  });

  test('the trace catches a secret address', () => {
    expect(leakyCalls(instrument(planted('secretAddress')), 'LightSaber')).toContain('keygen of 1');
  });

  test('the opcode check catches a division', () => {
    expect(forbiddenFeatures(planted('secretDivision'))).toEqual(['i32.div_u']);
  });

  test.each(['unwipedStack', 'unwipedSecret'])('the residue check catches %s', (fault) => {
    const untidy = untidyCalls(new WebAssembly.Module(planted(fault)), 'LightSaber');
    expect(untidy).toEqual(expect.arrayContaining(['keygen of 1', 'prepared decapsulate of 4']));
  });

  test('the high-water mark catches a nearly full stack', () => {
    expect(stackUse(planted('deepStack'), 'Saber')).toBeGreaterThan(MAX_STACK_USE);
  });
});
