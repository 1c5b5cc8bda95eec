// The gate, on a machine that is only modelled. No test here depends on how fast anything is.
import { mean, range } from 'd3-array';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { measure } from '../../bench/harness.ts';
import { whyNoisy } from '../../bench/statistics.ts';
import { timed, timedAsync, timerStep } from '../../bench/stopwatch.ts';

let now;
timerStep();
beforeEach(() => {
  now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
});
afterEach(() => vi.restoreAllMocks());

/** A process whose work takes `slowness(now)` times as long as on a quiet machine. Gives a maker of its cases. */
function processOn(slowness, quietProbe = 1) {
  const process = crypto.randomUUID();
  function spend(milliseconds) {
    const taken = milliseconds * slowness(now);
    now += taken;
    return taken;
  }
  return (contender, msOfCall) => {
    let calls = 0;
    return {
      key: { contender, set: 'none', operation: 'none' },
      sample(repeats) {
        const before = spend(quietProbe);
        const milliseconds = range(repeats).reduce((sum) => sum + spend(msOfCall(calls++)), 0);
        return { milliseconds, probes: { process, before, after: spend(quietProbe) } };
      },
    };
  };
}

/** Busy for three seconds of every four. */
const inSpells = (time) => (time % 4000 < 3000 ? 1.5 : 1);
const SETTINGS = { rounds: 61, sampleMs: 100, patience: 20 };

test('on a machine that is mostly busy, it gives the quiet times, and without it they are wrong', async () => {
  const [here, there] = [processOn(inSpells), processOn(inSpells, 3)];
  const cases = [here('a', () => 1), there('b', () => 2)];
  const gated = await measure(cases, SETTINGS);
  expect(gated.map(({ median }) => median)).toEqual([1000, 2000]);
  expect(gated.every(({ retaken, samples }) => retaken > 0 && samples.length === 61)).toBe(true);
  expect(whyNoisy(gated)).toBeUndefined();

  const ungated = await measure(cases, { ...SETTINGS, patience: 0 });
  expect(ungated.map(({ median, retaken }) => [median, retaken])).toEqual([
    [1500, 0],
    [3000, 0],
  ]);
  expect(whyNoisy(ungated)).toBe('the machine often ran slower than usual');
});

test('a contender that is slow in one call of ten still pays for it', async () => {
  const machine = processOn(inSpells);
  const [steady, jerky] = await measure(
    [machine('steady', () => 0.1), machine('jerky', (call) => (call % 10 === 0 ? 1.1 : 0.1))],
    SETTINGS,
  );
  expect(jerky.median / steady.median).toBeCloseTo(2, 1);
});

test('a sample that is slow by itself is kept, and never taken again', async () => {
  const jerky = processOn(() => 1)('jerky', (call) => (call % 4 === 0 ? 5 : 1));
  const [{ samples, retaken }] = await measure([jerky], { rounds: 60, patience: 20 });
  expect([mean(samples), retaken]).toEqual([2000, 0]);
});

test('samples from before the first quiet moment are judged again', async () => {
  const lateQuiet = processOn((time) => (time < 7000 ? 1.5 : 1));
  const [{ median, disturbed }] = await measure([lateQuiet('a', () => 1)], SETTINGS);
  expect([median, disturbed]).toEqual([1000, 0]);
});

test('it gives up at its limit, and the run then says that it is noisy', async () => {
  const neverAgain = processOn((time) => (time < 500 ? 1 : 1.5));
  let roundsEnded;
  const onProgress = (fraction) => {
    if (fraction < 1) roundsEnded = now;
  };
  const results = await measure([neverAgain('a', () => 1)], { ...SETTINGS, patience: 3, onProgress });
  expect(now / roundsEnded).toBeCloseTo(4, 1);
  expect(whyNoisy(results)).toBe('the machine often ran slower than usual');
});

test('a real sample has a probe on each side, from its own process', async () => {
  vi.restoreAllMocks();
  const [one, other] = [timed(() => {})(1), await timedAsync(() => {})(1)].map(({ probes }) => probes);
  expect(one.process).toBe(other.process);
  expect(Math.min(one.before, one.after, other.before, other.after)).toBeGreaterThan(0);
});
