// What the demo concludes must follow from the times that it draws. The words themselves are tested once, at the end.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finder } from '../../bench/report/rows.ts';
import { compare, predicate, SPREAD } from '../../bench/report/verdict.ts';
import { summarize } from '../../bench/statistics.ts';
import { readAmdahl } from '../../demo/src/batching/Amdahl.tsx';
import { readJoining, readRegisters } from '../../demo/src/batching/Registers.tsx';
import { readThroughput } from '../../demo/src/batching/Throughput.tsx';
import { readTimeline, timeOf } from '../../demo/src/batching/Timeline.tsx';
import { readKeepUp } from '../../demo/src/benchmarks/KeepUp.tsx';
import { preparedRows, readRivals } from '../../demo/src/benchmarks/Rivals.tsx';
import { readResults } from '../../demo/src/benchmarks/read-results.ts';
import { microseconds } from '../../demo/src/comparison.tsx';
import { readDepths } from '../../demo/src/karatsuba/Depth.tsx';
import { readRace } from '../../demo/src/karatsuba/Race.tsx';

const timed = (samples, key) => ({
  ...{ set: 'Saber', operation: 'encapsulate', contender: 'saber-wasm', disturbed: 0, ...key },
  ...summarize(samples),
  samples,
});
const steady = (time, key) => timed(new Array(11).fill(time), key);
const busy = timed([100, 100, 100, 100, 100, 100, 250, 250, 250, 250, 250]);

/** Runs in which cases tie, differ a little or a lot, and have some of their rounds slowed. */
function forAnyRun(keys, check) {
  const noise = fc.array(fc.constantFrom(1, 1, 1, 1, 1.03, 1.2, 4), { minLength: 11, maxLength: 11 });
  const cases = keys.map((key) =>
    fc.tuple(fc.constantFrom(100, 100, 104, 108, 133, 200, 417), noise).map(([time, slowed]) =>
      timed(
        slowed.map((each) => each * time * (key.set === 'Keccak' ? 0.005 : 1)),
        key,
      ),
    ),
  );
  return fc.assert(
    fc.asyncProperty(fc.tuple(...cases), async (run) => void (await check(run))),
    { seed: 24 },
  );
}

/** `pairs` has, by name, the two bars that each comparison must be about. */
function expectComparisons(comparisons, pairs) {
  const expected = Object.entries(pairs)
    .map(([name, [subject, other]]) => ({ name, gap: subject.median / other.median }))
    .sort((a, b) => a.gap - b.gap)
    .map(({ name, gap }) => {
      const value = Math.max(gap, 1 / gap);
      return {
        name,
        value: expect.closeTo(value, 1),
        verdict: value <= 1.06 ? 'level' : gap < 1 ? 'faster' : 'slower',
      };
    });
  expect(comparisons).toMatchObject(expected);
  for (const { low, value, high } of comparisons) expect(low <= value && value <= high).toBe(true);
}

const find = (run) => finder(run, 'encapsulate');
const step = (contender, engine) => ({ contender, engine, set: 'Keccak', operation: 'permutation' });
const STEPS = ['1 lane', '2 lanes', '4 lanes'].map((lanes) => step(lanes, 'Chromium'));
const NATIVE_CORE = { contender: 'our core, native', engine: 'native' };
const AMDAHL = [{ engine: 'Chromium', batch: 64 }, ...STEPS, step('4 lanes', 'Chromium, revectorized')];
/** Steps that keep that many lanes busy. */
const stepsOf = (...busy) => busy.map((lanes) => new Array(lanes).fill(1));

test('the check refuses a factor, a verdict or an order that the times do not show', () => {
  const [fast, slow] = [steady(100), steady(200)];
  const [win, loss] = [
    { ...compare(fast, slow), name: 'A' },
    { ...compare(slow, fast), name: 'B' },
  ];
  const pairs = { A: [fast, slow], B: [slow, fast] };
  expectComparisons([win, loss], pairs);
  for (const wrong of [
    [loss, win],
    [{ ...win, value: 2.2 }, loss],
    [{ ...win, verdict: 'level' }, loss],
  ])
    expect(() => expectComparisons(wrong, pairs)).toThrow();
});

test('the depths set eight levels against the best of the others', () =>
  forAnyRun(new Array(9).fill({}), (run) => {
    const { fastest, comparisons } = readDepths(run);
    const medians = run.map(({ median }) => median);
    const best = medians.indexOf(Math.min(...medians.slice(0, 8)));
    expect(medians[fastest]).toBe(Math.min(...medians));
    expectComparisons(comparisons, { [`using ${best}`]: [run[8], run[best]] });
  }));

test('the race sets the shipped multiplier against three others', () =>
  forAnyRun(
    ['tmvp', 'karatsuba', 'toom', 'ntt'].map((contender) => ({ contender })),
    (run) => {
      const [tmvp, ...others] = run;
      const names = ['the chip’s eight levels', 'the same steps without TMVP', 'NTT'];
      expectComparisons(
        readRace(find(run)),
        Object.fromEntries(names.map((name, i) => [name, [tmvp, others[i]]])),
      );
    },
  ));

test('the timeline sets the batch against the two other ways', () =>
  forAnyRun(STEPS, (run) => {
    const [one, two, four] = run.map(({ median }) => median);
    const strips = [stepsOf(1, 1, 1, 1), stepsOf(2, 1, 1), stepsOf(4, 3, 4, 2, 1, 1)];
    const batch = { median: 3 * four + two + 2 * one };
    expectComparisons(readTimeline(run, strips), {
      'the first way': [batch, { median: 4 * one }],
      'the second way': [batch, { median: two + 2 * one }],
    });
  }));

test('separate and joined registers are each set against native code', () =>
  forAnyRun(
    [NATIVE_CORE, { engine: 'Chromium' }, { engine: 'Chromium, revectorized' }].map((key) => ({
      ...key,
      batch: 64,
    })),
    (run) => {
      const { times, comparisons } = readRegisters(run);
      expect(times).toEqual(run);
      expectComparisons(comparisons, {
        'separate registers': [run[1], run[0]],
        'joined registers': [run[2], run[0]],
      });
    },
  ));

test("SaberX4's chart sets each batch against its own single calls, and WebAssembly against native code", () =>
  forAnyRun(
    [NATIVE_CORE, { engine: 'Node' }, {}].flatMap((key) => [key, { ...key, batch: 4 }]),
    (run) => {
      const read = readThroughput(run.slice(0, 4), run.slice(4), 'encapsulate');
      expect(read.paper).toBeCloseTo(1.447);
      const gains = [0, 2, 4].map((single) => run[single].median / run[single + 1].median);
      expect([read.native, read.wasm, read.here].map(({ value }) => value)).toEqual(gains);
      expectComparisons(read.againstNative, { 'the native batch': [run[3], run[1]] });
      expectComparisons(read.againstSingle, { 'four single calls': [run[5], run[4]] });
      const recorded = readThroughput(run.slice(0, 4), undefined, 'encapsulate');
      expectComparisons(recorded.againstSingle, { 'four single calls': [run[3], run[2]] });
    },
  ));

test("each engine is set against the faster native code, by a file's samples and not by its medians", () => {
  const engines = ['Node', 'Chromium', 'Firefox', 'WebKit'].map((engine) => ({ engine }));
  return forAnyRun(
    [{ contender: 'pqcrypto-saber', engine: 'native' }, NATIVE_CORE, ...engines],
    async (run) => {
      const measurements = run.map((each, index) => ({ ...each, median: 50 - index }));
      const file = new File([JSON.stringify({ machine: { cpu: 'Mine' }, measurements })], 'results.json');
      const { times, comparisons } = readKeepUp(
        (await readResults(file)).measurements,
        'Saber',
        'encapsulate',
      );
      const native = run[0].median <= run[1].median ? run[0] : run[1];
      expect(times).toEqual(run);
      expectComparisons(
        comparisons,
        Object.fromEntries(run.slice(2).map((each) => [each.engine, [each, native]])),
      );
    },
  );
});

test('each rival is set against Saber, with its key in the same form', () => {
  const keys = [
    {},
    ...['@noble/post-quantum', 'built in'].map((contender) => ({ contender, set: 'ML-KEM-768' })),
    { contender: 'built in', set: 'X25519' },
  ];
  return forAnyRun([...keys, ...keys.map((key) => ({ ...key, prepared: true }))], (run) => {
    const names = ['noble’s ML-KEM-768', 'the browser’s ML-KEM-768', 'the browser’s X25519'];
    expectComparisons(
      readRivals(find(run)),
      Object.fromEntries(names.map((name, i) => [name, [run[0], run[i + 1]]])),
    );
    const errors = preparedRows(find(run)).map(
      ([, , multiple], i) => (multiple * run[4].median) / run[4 + i].median,
    );
    expect(errors).toEqual(new Array(4).fill(expect.closeTo(1, 1)));
  });
});

test('whether registers are joined follows from the cost of four lanes, unless that is unclear', () => {
  const [two, four] = STEPS.slice(1);
  const joins = (samples) => readJoining([steady(1, two), timed(samples, four)]).joins;
  const always = (cost) => new Array(11).fill(cost);
  const cases = [always(1.2), always(2), always(1.5), busy.samples.map((time) => time / 100)];
  expect(cases.map(joins)).toEqual([true, false, undefined, undefined]);
});

test('Amdahl’s figure labels each bar with its length, and agrees with the timeline on hashing', () =>
  forAnyRun(AMDAHL, (run) => {
    const { rest, rows } = readAmdahl(run, 3);
    for (const { label, hashing } of rows) expect(label).toContain(microseconds(rest + hashing));
    const inLanes = (lanes) => timeOf(run, stepsOf(...new Array(48).fill(lanes))).median / lanes;
    const expected = [inLanes(1), inLanes(4), 12 * run[4].median, inLanes(1) / 3, 0];
    expect(rows.map(({ hashing }) => hashing)).toEqual(expected.map((time) => expect.closeTo(time)));
  }));

test('a verdict is unsure if its range allows another, or if there were too few rounds', () => {
  expect(compare(steady(100), steady(200))).toMatchObject({ verdict: 'faster', isSure: true });
  expect(compare(busy, steady(200))).toMatchObject({ verdict: 'faster', low: 0.8, high: 2, isSure: false });
  expect(compare(busy, steady(100))).toMatchObject({ verdict: 'level', isSure: false });
  expect(compare(timed([200, 200, 200]), timed([100, 100, 100]))).toMatchObject({
    verdict: 'slower',
    isSure: false,
  });
});

test('the words give two digits, and name no winner inside the spread between runs', () => {
  const words = (time, spread) => predicate(compare(steady(100), steady(time), spread));
  expect([words(256), words(1234), words(105), words(50), words(118), words(118, SPREAD.box)]).toEqual([
    'is 2.6 times as fast',
    'is 12 times as fast',
    'is about as fast',
    'takes 2.0 times as long',
    'is 1.2 times as fast',
    'is about as fast',
  ]);
});
