// What the demo says of its times must agree with the times that it prints and draws.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { finder } from '../../bench/report/rows.ts';
import { summarize } from '../../bench/statistics.ts';
import { readAmdahl } from '../../demo/src/batching/Amdahl.tsx';
import { concludeJoining, readRegisters } from '../../demo/src/batching/Registers.tsx';
import { readThroughput, ticksAround } from '../../demo/src/batching/Throughput.tsx';
import { concludeTimeline, explainSteps, timeOf } from '../../demo/src/batching/Timeline.tsx';
import { readKeepUp } from '../../demo/src/benchmarks/KeepUp.tsx';
import { readRivals, rivalRows } from '../../demo/src/benchmarks/Rivals.tsx';
import { readResults } from '../../demo/src/benchmarks/read-results.ts';
import { inWords, microseconds } from '../../demo/src/comparison.ts';
import { concludeDepths } from '../../demo/src/karatsuba/Depth.tsx';
import { readRace } from '../../demo/src/karatsuba/Race.tsx';
import { captionOf } from '../../demo/src/ui/charts.tsx';

const timed = (samples, key) => ({
  set: 'Saber',
  operation: 'encapsulate',
  contender: 'saber-wasm',
  ...key,
  ...summarize(samples),
  samples,
});
const steady = (time, key) => timed(new Array(11).fill(time), key);

/** Runs in which cases tie, differ a little or a lot, and are slowed together, alone or in reversed order. */
function runsOf(keys) {
  return fc.constantFrom(1, 3, 7, 8, 11, 21).chain((rounds) => {
    const each = (values) => fc.array(values, { minLength: rounds, maxLength: rounds });
    const load = each(fc.constantFrom(1, 1, 1.2, 2, 3, 5));
    const contender = fc.record({
      time: fc.constantFrom(100, 100, 100.1, 104, 106, 133.3, 200, 417),
      noise: fc.oneof(each(fc.constant(1)), each(fc.constantFrom(1, 1, 1, 1, 1, 1, 1, 1.03, 4)), load),
      order: fc.constantFrom('slice', 'slice', 'toReversed'),
    });
    const machine = fc.oneof(each(fc.constant(1)), load);
    return fc.tuple(machine, ...keys.map(() => contender)).map(([shared, ...contenders]) =>
      contenders.map(({ time, noise, order }, index) => {
        const unit = keys[index].set === 'Keccak' ? 0.005 : 1;
        const samples = shared[order]().map((slowed, round) => unit * time * slowed * noise[round]);
        return timed(samples, keys[index]);
      }),
    );
  });
}

const timesIn = (text) => [...text.matchAll(/([\d.,]+) µs/g)].map(([, time]) => time);
const numeric = (printed) => Number(printed.replaceAll(',', ''));

/** The least and the most that a printed number may stand for. A median is first rounded to four digits. */
function bounds(printed) {
  const slack = 0.5 * 10 ** -(printed.split('.')[1]?.length ?? 0) + 0.0005 * numeric(printed);
  return [numeric(printed) - slack, numeric(printed) + slack];
}

function expectQuotient(factor, top, bottom) {
  const [[low, high], [topLow, topHigh], [bottomLow, bottomHigh]] = [factor, top, bottom].map(bounds);
  const claim = `${factor} is ${top} / ${bottom}`;
  expect(high, claim).toBeGreaterThanOrEqual(topLow / bottomHigh);
  expect(low, claim).toBeLessThanOrEqual(topHigh / bottomLow);
}

/** Checks what `text` says about `name` against the two printed times, and returns the kind of verdict. */
function check(text, name, subject, other) {
  const sentences = text.split(/(?<=\.) /);
  const gap = new RegExp(
    `([\\d.]+) times as (fast|long) (?:as|in) ${name}(?:.*the true ratio could be between ([\\d.]+) and ([\\d.]+))?`,
  );
  const sentence = sentences.find((each) => gap.test(each));
  if (!sentence) {
    const tie = sentences.find((each) => new RegExp(`about as fast .*${name}`).test(each));
    expect(tie, text).toBeDefined();
    expect(Math.abs(Math.log(numeric(subject) / numeric(other)))).toBeLessThan(0.06);
    return tie.includes('too noisy') ? 'noisy' : 'level';
  }
  const [, factor, direction, low, high] = gap.exec(sentence);
  expect(Number(factor)).toBeGreaterThanOrEqual(1);
  expectQuotient(factor, ...(direction === 'fast' ? [other, subject] : [subject, other]));
  if (low) expect(Number(low) <= factor && factor <= Number(high), sentence).toBe(true);
  return sentence.includes('too noisy') ? 'noisy' : direction;
}

/** Claims about one bar and several others. The words must meet them in the order of their lengths. */
function ranked(text, claims) {
  const gaps = claims
    .toSorted(([a], [b]) => text.indexOf(a) - text.indexOf(b))
    .map(([, subject, other]) => numeric(subject) / numeric(other));
  expect(gaps, text).toEqual(gaps.toSorted((a, b) => a - b));
  return claims.map((claim) => [text, ...claim]);
}

const find = (run) => finder(run, 'encapsulate');
const barOf = (bars, label) => timesIn(captionOf(bars.find((bar) => bar.label.includes(label))))[0];
const step = (contender, engine) => ({ contender, engine, set: 'Keccak', operation: 'permutation' });
const STEPS = ['1 lane', '2 lanes', '4 lanes'].map((lanes) => step(lanes, 'Node'));
const ENGINES = ['Node', 'Chromium', 'Firefox', 'WebKit'];
const KEEP_UP = [
  ...['pqcrypto-saber', 'our core, native'].map((contender) => ({ contender, engine: 'native' })),
  ...ENGINES.map((engine) => ({ engine })),
];
const RIVALS = [
  {},
  ...['@noble/post-quantum', 'built in'].map((contender) => ({ contender, set: 'ML-KEM-768' })),
  { contender: 'built in', set: 'X25519' },
];
const AMDAHL = [
  ...['1 lane', '4 lanes'].map((contender) => ({ contender, engine: 'Node', batch: 64 })),
  ...STEPS,
  step('4 lanes', 'Node, revectorized'),
];

/** Steps that keep that many lanes busy. */
const stepsOf = (...busy) => busy.map((lanes) => new Array(lanes).fill(1));

function keepUpClaims(run) {
  const { bars, conclusion } = readKeepUp(run, 'Saber', 'encapsulate');
  const [native] = ['team’s', 'This package']
    .map((label) => barOf(bars, label))
    .sort((a, b) => numeric(a) - numeric(b));
  return ranked(
    conclusion,
    ENGINES.map((engine) => [engine, barOf(bars, engine), native]),
  );
}

/** Each figure's cases, and its claims as [text, whom it names, the subject's printed time, the other's]. */
const FIGURES = {
  depth: {
    keys: Array.from({ length: 9 }, () => ({})),
    claims(run) {
      const text = concludeDepths(run);
      const fastest = run[/in this browser was with (\d)/.exec(text)[1]];
      expect(fastest.median).toBe(Math.min(...run.map(({ median }) => median)));
      const best = run[/µs with (\d) level/.exec(text)[1]];
      expect(best.median).toBe(Math.min(...run.slice(0, 8).map(({ median }) => median)));
      expect(timesIn(text)).toEqual(
        timesIn([best, run[8]].map(({ median }) => microseconds(median)).join(' ')),
      );
      return [[text, 'using', ...timesIn(text).reverse()]];
    },
  },
  race: {
    keys: ['schoolbook', 'karatsuba', 'toom', 'tmvp', 'ntt'].map((contender) => ({ contender })),
    claims(run) {
      const { bars, conclusion } = readRace(find(run), 'this run');
      const names = {
        'eight-level Karatsuba': 'Karatsuba',
        'Toom-Cook without TMVP': 'without TMVP',
        NTT: 'NTT',
      };
      return ranked(
        conclusion,
        Object.entries(names).map(([name, label]) => [name, barOf(bars, 'with TMVP'), barOf(bars, label)]),
      );
    },
  },
  timeline: {
    keys: STEPS,
    claims(run) {
      const strips = [stepsOf(1, 1, 1, 1), stepsOf(2, 1, 1), stepsOf(4, 3, 4, 2, 1, 1)];
      const [oneLane, twoLanes, batch] = strips.map(
        (steps) => timesIn(microseconds(timeOf(run, steps).median))[0],
      );
      const steps = explainSteps(run);
      const [, two, four] = timesIn(steps);
      return [
        ...ranked(concludeTimeline(run, strips), [
          ['the first way', batch, oneLane],
          ['the second way', batch, twoLanes],
        ]),
        [steps, 'doing two', four, two],
      ];
    },
  },
  registers: {
    keys: [
      { contender: 'our core, native', engine: 'native', batch: 64 },
      ...['Chromium', 'Chromium, revectorized'].map((engine) => ({ engine, batch: 64 })),
    ],
    claims(run) {
      const { bars, conclusion } = readRegisters(run);
      const [without, withFlag] = conclusion.split('With joined registers');
      const [avx2, apart, joined] = ['AVX2', 'separate', 'joined'].map((label) => barOf(bars, label));
      return [
        [without, 'native code', apart, avx2],
        [withFlag, 'native code', joined, avx2],
      ];
    },
  },
  throughput: {
    keys: [{}, { batch: 4 }],
    claims(run) {
      const { here, conclusion } = readThroughput(find(run), 'Saber');
      const [single, batch, each] = timesIn(conclusion);
      expectQuotient('4.0000', batch, each);
      expectQuotient(here[0].latency.toFixed(4), batch, single);
      expectQuotient(here[0].throughput.toFixed(4), single, each);
      return [[conclusion, 'a single call', each, single]];
    },
  },
  'keep-up': { keys: KEEP_UP, claims: keepUpClaims },
  'keep-up, from a file whose medians are not those of its samples': {
    keys: KEEP_UP,
    async claims(run) {
      const measurements = run.map((each, index) => ({ ...each, median: 50 - index }));
      const file = new File([JSON.stringify({ machine: { cpu: 'Mine' }, measurements })], 'results.json');
      return keepUpClaims((await readResults(file)).measurements);
    },
  },
  rivals: {
    keys: [...RIVALS, ...RIVALS.map((key) => ({ ...key, prepared: true }))],
    claims(run) {
      for (const prepared of [false, true]) {
        const [[, ours], ...rows] = rivalRows(find(run), 'Saber', prepared);
        expect(rows).toHaveLength(3);
        for (const [, time, multiple] of rows) expectQuotient(multiple.split(' ')[0], time, ours);
      }
      const { bars, conclusion } = readRivals(find(run), 'Saber');
      return ranked(
        conclusion,
        bars.slice(1).map(({ label }) => [label, barOf(bars, 'Saber'), barOf(bars, label)]),
      );
    },
  },
};

test.each(Object.keys(FIGURES))(
  '%s: every factor and ranking is that of the printed times',
  async (figure) => {
    const { keys, claims } = FIGURES[figure];
    const verdicts = new Set();
    const holds = fc.asyncProperty(runsOf(keys), async (run) => {
      for (const claim of await claims(run)) verdicts.add(check(...claim));
    });
    // Chance alone seldom makes one case beat eight others.
    const lastWins = keys.map((key, index) => steady(400 - 30 * index, key));
    await fc.assert(holds, { seed: 24, numRuns: 300, examples: [[lastWins]] });
    expect([...verdicts].sort()).toEqual(['fast', 'level', 'long', 'noisy']);
  },
);

test('the check refuses a factor or an order that the times do not show', () => {
  expect(() => check('It is 2.44 times as fast as A.', 'A', '10.0', '21.3')).toThrow('2.44 is 21.3 / 10.0');
  expect(() => check('It is about as fast as A.', 'A', '10.0', '20.0')).toThrow('less than 0.06');
  const claims = [
    ['Chromium', '43.9', '33.5'],
    ['Node', '39.8', '33.5'],
  ];
  expect(() => ranked('It is slower in Chromium and Node.', claims)).toThrow('Chromium and Node');
});

test('the answer on joined registers follows from the two times that it gives', () => {
  const answers = new Set();
  const holds = fc.property(runsOf(STEPS.slice(1)), (run) => {
    const text = concludeJoining(run);
    const [[two, four], [, factor]] = [timesIn(text), /([\d.]+) times as long/.exec(text)];
    expectQuotient(factor, four, two);
    const [answer] = /^This browser (joins|does not join)|too noisy|borderline/.exec(text);
    if (answer.endsWith('joins')) expect(Number(factor)).toBeLessThanOrEqual(1.5);
    if (answer.endsWith('not join')) expect(Number(factor)).toBeGreaterThanOrEqual(1.5);
    answers.add(answer);
  });
  fc.assert(holds, { seed: 24, numRuns: 300, examples: [[[steady(1, STEPS[1]), steady(1.5, STEPS[2])]]] });
  expect(answers.size).toBe(4);
});

test('Amdahl’s figure labels each bar with its length, and with its gain over the first', () => {
  const holds = fc.property(runsOf(AMDAHL), (run) => {
    const { rest, rows, conclusion } = readAmdahl(run, 3);
    const [first] = timesIn(rows[0].label);
    for (const { label, hashing } of rows) {
      expect(label).toContain(microseconds(rest + hashing));
      const [, factor] = /([\d.]+)× as fast/.exec(label) ?? [];
      if (factor) expectQuotient(factor, first, ...timesIn(label));
    }
    expect(rows[1].label).toContain('× as fast');
    expect(timesIn(conclusion)).toEqual(timesIn(rows.at(-1).label));
  });
  fc.assert(holds, { seed: 24, numRuns: 300 });
});

test('the timeline and Amdahl’s figure give the same times for hashing', () => {
  const holds = fc.property(runsOf(AMDAHL), (run) => {
    const [one, four] = readAmdahl(run, 1).rows;
    for (const [lanes, { hashing }] of [
      [1, one],
      [4, four],
    ])
      expect(timeOf(run, stepsOf(...new Array(48).fill(lanes))).median).toBeCloseTo(lanes * hashing);
  });
  fc.assert(holds, { seed: 24, numRuns: 300 });
});

test('the throughput axis has a tick above and a tick below every dot, and 1×', () => {
  const holds = fc.property(fc.array(fc.double({ min: 0.1, max: 9, noNaN: true })), (gains) => {
    const ticks = ticksAround(gains.map((throughput) => ({ throughput })));
    expect(ticks[0]).toBeLessThan(Math.min(1, ...gains));
    expect(ticks.at(-1)).toBeGreaterThan(Math.max(1, ...gains));
    expect(ticks.length).toBeLessThan(11);
  });
  fc.assert(holds, { seed: 24 });
});

describe('the words', () => {
  test('go from the best result to the worst', () => {
    const against = [150, 50, 100, 200].map((time, index) => [steady(100), steady(time), 'ABCD'[index]]);
    expect(inWords('Ours', against)).toBe(
      'Ours is 2.00 times as fast as D. It is 1.50 times as fast as A. It is about as fast as C. It takes 2.00 times as long as B.',
    );
    expect(inWords('Ours', against.slice(1, 3), 'in')).toBe(
      'Ours is about as fast when it runs in C. It takes 2.00 times as long in B.',
    );
  });

  test('call bars that are far apart on a busy machine too noisy, with the factor and its range', () => {
    const busy = timed([100, 100, 100, 100, 100, 100, 250, 250, 250, 250, 250]);
    expect(inWords('Ours', [[busy, steady(200), 'A']])).toBe(
      'Ours seems to be 2.00 times as fast as A, but the run was too noisy to be sure (the true ratio could be between 0.80 and 2.00).',
    );
  });

  test('give a noisy tie no factor', () => {
    const busy = timed([100, 100, 100, 100, 100, 100, 250, 250, 250, 250, 250]);
    const against = [200, 100].map((time, index) => [busy, steady(time), 'AB'[index]]);
    expect(inWords('Ours', against)).toMatch(
      /as A, but [^.]* \(.*\)\. It seems to be about as fast as B, but the run was too noisy to be sure\.$/,
    );
  });

  test('name no winner and give no range after too few rounds', () => {
    expect(inWords('Ours', [[timed([200, 200, 200]), timed([100, 100, 100]), 'A']])).toBe(
      'Ours seems to take 2.00 times as long as A, but the run was too noisy to be sure.',
    );
  });
});
