import { expect, test } from 'vitest';
import { SET_NAMES } from '../support/expected.ts';
import { model } from '../support/model.ts';
import { VECTOR_INPUTS } from '../support/vectors.ts';
import { FAULTS } from './faults.ts';
import { buildDriver, runDriver, sourceWith, VECTOR } from './native.ts';

// Ten rounds make a batch of each size.
const underValgrind = (driver, name) =>
  runDriver(['valgrind', '-q', '--error-exitcode=9', driver], name, VECTOR_INPUTS.slice(0, 10));

const BUILDS = ['gcc', 'clang'].flatMap((compiler) => [
  [compiler, ['-O1']],
  [compiler, ['-Os', '-DSABER_SCALAR']],
  [compiler, ['-O2']],
  [compiler, ['-O3', ...VECTOR]],
]);

test.each(BUILDS)('%s %j: no input decides a branch or an address', (compiler, flags) => {
  const driver = buildDriver(compiler, [...flags, '-DTAINT']);
  for (const name of SET_NAMES) {
    const { status, report, outputs } = underValgrind(driver, name);
    expect({ status, report }, name).toEqual({ status: 0, report: '' });
    expect(outputs[9]).toMatchObject(model(name).keygen(VECTOR_INPUTS[9].seed));
  }
});

test.each([
  ['secretBranch', 'Conditional jump or move depends on uninitialised'],
  ['secretAddress', 'Use of uninitialised value'],
])('a planted %s is reported', (fault, message) => {
  const driver = buildDriver('gcc', ['-O2', '-DTAINT'], sourceWith(FAULTS[fault]));
  expect(underValgrind(driver, 'Saber')).toMatchObject({
    status: 9,
    report: expect.stringContaining(message),
  });
});
