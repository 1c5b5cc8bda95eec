import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { pairs, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { checkExchange, preparedCases } from '../../bench/cases.ts';
import { fastest } from '../../bench/fastest.ts';
import { measure } from '../../bench/harness.ts';
import { bareCoreCases } from '../../bench/node/bare-core.ts';
import { onOneCore } from '../../bench/node/cores.ts';
import { parseOptions } from '../../bench/node/options.ts';
import { runBenchmark } from '../../bench/node/run.ts';
import { pairedRatio, ratio, whyNoisy } from '../../bench/statistics.ts';
import { saber, saber90s } from '../../dist/index.js';
import { run } from '../../tools/programs.ts';

const sampled = (samples) => ({ samples, disturbed: 0 });
const flat = (time, rounds = 21) => sampled(new Array(rounds).fill(time));

describe('the harness', () => {
  /** Reports a time without taking it. Every fifth sample of all is three times as long. */
  const fake = (log, contender, msPerCall, batch) => ({
    key: { contender, set: 'none', operation: 'none', batch },
    sample: (repeats) => ({
      milliseconds: repeats * msPerCall * (log.push([contender, repeats]) % 5 === 0 ? 3 : 1),
    }),
  });

  test('interleaves its cases, fills each sample, and keeps every one as a time per item', async () => {
    const log = [];
    const [single, batch] = await measure([fake(log, 'a', 2), fake(log, 'b', 25, 5)], {
      rounds: 10,
      sampleMs: 100,
    });
    expect(log.slice(-2).sort().join(' ')).toBe('a,50 b,4');
    expect([single.median, batch.median]).toEqual([2000, 5000]);
    const timesOf = (name, time) =>
      log.flatMap(([contender], index) => (contender === name ? time * (index % 5 === 4 ? 3 : 1) : []));
    expect(single.samples).toEqual(timesOf('a', 2000).slice(-10));
    expect(batch.samples).toEqual(timesOf('b', 5000).slice(-10));
  });

  test('takes each case once a round, and lets it follow every other case', async () => {
    const log = [];
    const names = [...'abcdef'];
    await measure(
      names.map((name) => fake(log, name, 1)),
      { rounds: 61 },
    );
    const order = log.map(([name]) => name);
    for (const round of range(61)) expect(order.slice(6 * round, 6 * round + 6).sort()).toEqual(names);
    const neighbours = new Set(pairs(order, (a, b) => a + b).filter(([a, b]) => a !== b));
    expect(neighbours.size).toBe(6 * 5);
  });

  test('gives a case its extra samples within each round, and none while warming up', async () => {
    const log = [];
    const cases = [{ ...fake(log, 'a', 1), samplesPerRound: 3 }, fake(log, 'b', 1)];
    const [often, once] = await measure(cases, { rounds: 7, sampleMs: 1 });
    expect([often.samples.length, once.samples.length]).toEqual([21, 7]);
    const order = log.map(([name]) => name).slice(2 * 10);
    expect(range(7).map(() => order.splice(0, 4).sort().join(''))).toEqual(new Array(7).fill('aaab'));
    expect(order).toEqual([]);
  });

  test('takes a cold start once a round, with no warm-up', async () => {
    const log = [];
    await measure([fake(log, 'a', 2), fake(log, 'b', 2)], { rounds: 2 });
    expect(log.sort().join(' ')).toBe('a,1 a,1 b,1 b,1');
  });

  test('gives a contender the build that is fastest over all its cases, whatever the order', async () => {
    const builds = [
      [1, 9],
      [4, 4],
      [8, 1],
    ];
    for (const first of [0, 1, 2]) {
      const log = [];
      const entrants = [...builds.slice(first), ...builds.slice(0, first)];
      expect(await fastest(entrants, async (times) => times.map((ms) => fake(log, 'a', ms)))).toEqual([4, 4]);
    }
  });

  test('times no contender with wrong answers', async () => {
    await expect(checkExchange('ours', saber)).resolves.toBeUndefined();
    await expect(checkExchange('a stranger', saber, saber90s)).rejects.toThrow(
      'a stranger gave a wrong answer',
    );
    const mixed = { ...saber, preparePublicKey: saber90s.preparePublicKey };
    await expect(preparedCases('mixed', 'Saber', mixed)).rejects.toThrow('mixed Saber gave a wrong answer');
    expect(bareCoreCases(saber)).toHaveLength(3);
    expect(() => bareCoreCases({ ...saber90s, name: 'Saber' })).toThrow('gave a wrong answer');
  });
});

describe('a ratio', () => {
  test("is one median over the other, while a paired one is the median of each round's own", () => {
    const [top, bottom] = [sampled([2, 21, 30]), sampled([1, 40, 15])];
    expect(ratio(top, bottom)).toMatchObject({ value: 1.4, low: 2 / 40, high: 30 });
    expect(pairedRatio(top, bottom).value).toBe(2);
  });

  test('has an interval that holds the true median at least 95 times in 100, and is not needlessly wide', () => {
    for (const rounds of range(6, 300)) {
      const { low, high } = ratio(sampled(range(1, rounds + 1)), flat(1, rounds));
      expect(low + high).toBe(rounds + 1);
      // The chance that fewer than `rank` rounds fall on one side of the true median, or on the other.
      const missed = (rank) => {
        let [chance, term] = [0, 2 ** -rounds];
        for (const heads of range(rank))
          [chance, term] = [chance + term, (term * (rounds - heads)) / (heads + 1)];
        return 2 * chance;
      };
      expect(missed(low), `${rounds} rounds`).toBeLessThanOrEqual(0.05);
      expect(missed(low + 2), `${rounds} rounds`).toBeGreaterThan(0.05);
    }
  });

  test('is noisy with a wide interval or too few rounds', () => {
    expect(ratio(flat(2), flat(1))).toEqual({ value: 2, low: 2, high: 2, noisy: false });
    expect(ratio(sampled(range(10, 31)), flat(1)).noisy).toBe(true);
    expect(ratio(flat(2, 5), flat(1, 5)).noisy).toBe(true);
  });
});

test('a run is noisy when most of its samples were slowed', () => {
  const slowedIn = (rounds) => [sampled(range(21).map((round) => (round < rounds ? 15 : 10)))];
  expect(whyNoisy(slowedIn(5))).toBeUndefined();
  expect(whyNoisy(slowedIn(19))).toBe('the machine’s speed kept changing');
  expect(whyNoisy([flat(1, 5)])).toBe('it had too few rounds');
});

describe.runIf(process.platform === 'linux')('the choice of cores', () => {
  const every = availableParallelism();
  const coresOfAChild = () => Number(run(process.execPath, ['-p', 'os.availableParallelism()']));

  const coresOfThreads = () =>
    new Set(
      readdirSync('/proc/self/task').map(
        (id) => /Cpus_allowed_list:\s*(.+)/.exec(readFileSync(`/proc/self/task/${id}/status`, 'utf8'))[1],
      ),
    );

  test("holds every thread, WebCrypto's too, and each child to one core, and then lets them go", async () => {
    await crypto.subtle.digest('SHA-256', new Uint8Array(1));
    const before = coresOfThreads();
    const seen = await onOneCore(() => [coresOfAChild(), ...coresOfThreads()]);
    expect(seen).toEqual([1, expect.stringMatching(/^\d+$/)]);
    expect(coresOfThreads()).toEqual(before);
  });

  test('ends with work that fails', async () => {
    await expect(onOneCore(() => Promise.reject(new Error('planted')))).rejects.toThrow('planted');
    expect(availableParallelism()).toBe(every);
  });
});

test.each([
  ['--only ml-kem', [6, 2]],
  ['--against HEAD', [2, 2]],
])('with %s, our headline case and its twin get %j samples', async (flags, counts) => {
  const cases = ['saber-wasm', 'saber-wasm@earlier'].map((contender) => ({
    key: { contender, set: 'Saber', operation: 'keygen' },
    sample: () => ({ milliseconds: 5 }),
  }));
  const { measurements } = await runBenchmark([{ cases }], parseOptions(`${flags} --rounds 2`.split(' ')));
  expect(measurements.map(({ samples }) => samples.length)).toEqual(counts);
});

test('a stream’s sample is one call, while a headline’s short call is repeated, and gets three samples a round', async () => {
  const most = {};
  const cases = [
    { set: '64 KiB writes', operation: 'seal', prepared: true },
    { set: 'Saber', operation: 'keygen' },
  ].map((key) => ({
    key: { contender: 'saber-wasm', ...key },
    sample(repeats) {
      most[key.operation] = repeats;
      return { milliseconds: repeats };
    },
  }));
  const options = { ...parseOptions(['--rounds', '2']), suites: [] };
  const { measurements } = await runBenchmark([{ cases }], options);
  expect(measurements.map(({ samples }) => samples.length)).toEqual([2, 6]);
  expect(most).toEqual({ seal: 1, keygen: 5 });
});
