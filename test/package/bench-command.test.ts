// The command line of `npm run bench`. No test here depends on how fast anything is.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { parseOptions } from '../../bench/node/options.ts';
import { SUITES } from '../../bench/plan.ts';
import { inRepo } from '../../tools/paths.ts';

const bench = (line) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'bench/main.ts', ...line.split(' ')], {
    cwd: inRepo(),
    encoding: 'utf8',
  });

test('--help lists every name that --only takes', () => {
  const { status, stdout } = bench('--help');
  expect(status).toBe(0);
  for (const name of Object.keys(SUITES)) expect(stdout).toContain(`\n  ${name} `);
});

test.each([
  ['--nativ', "unknown option '--nativ'"],
  ['--rounds 0', 'a whole number from 1 up'],
  ['--patience -1', 'a whole number from 0 up'],
  ['--only lane', 'Choose among native, '],
  ['--record', '--record needs --all'],
  ['--all --browsers webkit --record', 'every browser'],
  ['--against no-such-commit', 'Git knows no such commit'],
])('%s gets one clear line', (line, reason) => {
  const { status, stderr } = bench(line);
  expect(status).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(reason)]);
});

test('flags add to the headline, and --only replaces it', () => {
  const parsed = (line) => parseOptions(line.split(' '));
  expect(parsed('--browsers --native --rust-wasm --rounds 3')).toMatchObject({
    suites: ['native', 'ml-kem', 'modes', 'rust-wasm'],
    browsers: ['chromium', 'firefox', 'webkit'],
    rounds: 3,
  });
  expect(parsed('--all --record')).toMatchObject({ suites: Object.keys(SUITES), record: true });
  expect(parsed('--only lanes,keygen --browsers webkit')).toMatchObject({
    suites: ['lanes'],
    operations: ['keygen'],
    browsers: ['webkit'],
  });
});

test('--against takes browsers and the revectorizer', () => {
  expect(parseOptions('--against HEAD --only sets,revectorizer --browsers'.split(' '))).toMatchObject({
    suites: ['revectorizer', 'sets'],
    browsers: ['chromium', 'firefox', 'webkit'],
  });
});
