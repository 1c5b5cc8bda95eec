import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { MULTIPLIERS } from '../../lab/multipliers.ts';
import { ANY_MULTIPLIER, multiplierSource } from '../../lab/recipe.ts';
import { EXPECTED, SET_NAMES } from '../support/expected.ts';
import { model } from '../support/model.ts';
import { VECTOR_INPUTS, vectorFileDigest } from '../support/vectors.ts';
import { FAULTS } from './faults.ts';
import {
  buildFuzzer,
  buildProgram,
  buildSanitizedDriver,
  FUZZ_FLAGS,
  runDriver,
  SANITIZERS,
  sourceWith,
  VECTOR,
} from './native.ts';

// For short runs, where optimizing would take longer than it saves.
const QUICK_TO_BUILD = ['-O0'];

const EXTREMES = [0, 0xff, 0x80, 0x7f, 0xaa, 1].map((byte) => {
  const filled = (length) => Buffer.alloc(length, byte);
  return { seed: filled(96), coins: filled(32), anyKey: filled(3040), anyCipherText: filled(1472) };
});

test.each([
  ['clang', VECTOR],
  ['clang', ['-DSABER_SCALAR']],
  ['gcc', []],
])('%s %j under ASan and UBSan gives the vectors, and the model on extreme inputs', (compiler, flags) => {
  const driver = buildSanitizedDriver(compiler, flags);
  for (const name of SET_NAMES) {
    const { status, report, outputs } = runDriver(driver, name, [...VECTOR_INPUTS, ...EXTREMES]);
    expect({ status, report }, name).toEqual({ status: 0, report: '' });
    expect(vectorFileDigest(name, outputs.slice(0, 100))).toBe(EXPECTED[name].vectors);
    for (const output of outputs) {
      expect([output.received, output.receivedPrepared, [...output.corrupt]]).toEqual([
        output.sharedSecret,
        output.sentPrepared,
        [1, 0],
      ]);
    }
    for (const [index, { anyCipherText }] of EXTREMES.entries()) {
      const { rejected, secretKey, cipherText } = outputs[100 + index];
      expect(rejected).toEqual(
        model(name).decapsulate(anyCipherText.subarray(0, cipherText.length), secretKey),
      );
    }
  }
});

test.each([
  ['overrun', 'global-buffer-overflow'],
  ['shortField', 'use-after-poison'],
  ['signedOverflow', 'signed integer overflow'],
])('a planted %s is reported', (fault, message) => {
  const driver = buildSanitizedDriver('clang', QUICK_TO_BUILD, FAULTS[fault]);
  expect(runDriver(driver, 'FireSaber', VECTOR_INPUTS.slice(0, 1)).report).toContain(message);
});

test.each(MULTIPLIERS)('the multiplier %s runs clean under ASan and UBSan', (name) => {
  const program = buildProgram('monomials.c', [
    ...SANITIZERS,
    ...QUICK_TO_BUILD,
    ...VECTOR,
    ...ANY_MULTIPLIER,
    multiplierSource(name),
  ]);
  expect(spawnSync(program, { encoding: 'utf8' })).toMatchObject({ status: 0, stderr: '' });
});

describe('the fuzzer', () => {
  const fuzz = (...build) =>
    spawnSync(buildFuzzer(...build), [...FUZZ_FLAGS, '-seed=1', '-runs=1000'], { encoding: 'utf8' });

  test('finds no difference between the vector and the scalar code', () => {
    expect(fuzz()).toMatchObject({ status: 0, stderr: expect.stringContaining('Done 1000 runs') });
  });

  test('finds a planted one', () => {
    expect(fuzz(sourceWith(FAULTS.wrongProduct), QUICK_TO_BUILD).stderr).toContain('deadly signal');
  });
});
