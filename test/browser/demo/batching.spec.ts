import { expect } from '@playwright/test';
import { lookUp } from '../../../bench/harness.ts';
import { number } from '../../../bench/report/markdown.ts';
import { inWords } from '../../../demo/src/comparison.ts';
import { test } from './tab.ts';
import { chartOf, downloaded, inRecord, made, numbersIn, SLOW, workerWith } from './times.ts';

test('each step of the timeline is as wide as its recorded time, at every batch size', async ({ demo }) => {
  await demo.open('?set=Saber-90s');
  const figure = demo.find('#timeline');
  await demo.find('#amdahl').has('48 permutations');
  const [one, four] = ['1 lane', '4 lanes'].map(
    (contender) => inRecord({ contender, set: 'Keccak', operation: 'permutation', engine: 'Node' }).median,
  );
  const strip = async (index) => {
    const labels = await figure.find('.timeline').all((strips) => strips.map((each) => each.ariaLabel));
    const times = await figure.shown('Hashing time').texts();
    return [numbersIn(labels[index])[1], ...numbersIn(times[index])];
  };

  for (const count of [5, 4, 3, 2, 1]) {
    await figure.field('Number of encapsulations').fill(count);
    await figure.has(`the hashing for ${count} encapsulation`);
    const [steps, alone] = await strip(0);
    expect(steps).toBe(48 * count);
    expect(alone / (steps * one)).toBeCloseTo(1, 1);
    const [batchSteps, time] = await strip(2);
    const [aloneWidth, , width] = await figure
      .find('.timeline > :first-child')
      .all((lanes) =>
        lanes.map((lane) => lane.lastChild.getBoundingClientRect().right - lane.getBoundingClientRect().left),
      );
    expect(width / aloneWidth / (time / alone)).toBeCloseTo(1, 1);
    if (count === 4) expect(time / (batchSteps * four)).toBeCloseTo(1, 1);
    const [, gain] = /([\d.]+) times as fast as the first way/.exec(await figure.find('.conclusion').text());
    expect((gain * time) / alone).toBeCloseTo(1, 1);
  }
});

test('the timeline says that its times were recorded, what a step costs, and what Amdahl’s figure draws', async ({
  demo,
}) => {
  await demo.open();
  const figure = demo.find('#timeline');
  await figure.find('.origin').is('Estimated from recorded times');
  const [two, four] = ['2 lanes', '4 lanes'].map((contender) =>
    inRecord({ contender, set: 'Keccak', operation: 'permutation', engine: 'Node' }),
  );
  await figure.shown('Step times').has(inWords('doing four', [[four, two, 'doing two']]));
  const [batchOfFour] = numbersIn((await figure.shown('Hashing time').texts())[2]);
  const [, whole, rest] = /Four lanes: ([\d.]+) µs.*No hashing at all: ([\d.]+) µs/.exec(
    await chartOf(demo.find('#amdahl')),
  );
  expect(batchOfFour / (4 * (whole - rest))).toBeCloseTo(1, 1);
});

test('two registers of two are set against one of four, and the flag is left to the docs', async ({
  demo,
}) => {
  await demo.open();
  const figure = demo.find('#registers');
  const lanes = await figure
    .find('.register')
    .all((registers) => registers.map((each) => each.children.length));
  expect(lanes).toEqual([4, 2, 2]);
  await demo.find('#batching').has(/experimental flag.*docs\/performance\.md/);
  expect(await demo.find('#page').text()).not.toContain('-revectorize');
  const [, engine] = /^With separate registers, (\w+)/.exec(await figure.find('.conclusion').text());
  const [avx2, apart, joined] = [
    { contender: 'our core, native' },
    { engine },
    { engine: `${engine}, revectorized` },
  ].map((key) => inRecord({ ...key, batch: 64 }));
  await figure.find('.conclusion').has(inWords(engine, [[apart, avx2, 'native code']]));
  expect(await chartOf(figure)).toContain(
    `joined registers: ${joined ? number(joined.median) : 'not recorded'}`,
  );
});

test('says whether this browser joins the lanes, or that it cannot tell', async ({ demo }) => {
  const step = (contender, ...rest) => made({ contender, set: 'Keccak', operation: 'permutation' }, ...rest);
  for (const [four, answer] of [
    [
      step('4 lanes', 0.48),
      /joins the registers\. .* 0\.400 µs\. .* 0\.480 µs, .* 1\.20 times as long\. With separate .* twice/,
    ],
    [
      step('4 lanes', 0.8),
      /does not join the registers\. .* 2\.00 times as long\. With joined .* about as quick/,
    ],
    [
      step('4 lanes', 0.4, 10),
      /too noisy to tell .* 1\.00 times as long \(the true ratio could be between 1\.00 and 2\.00\)/,
    ],
  ]) {
    await demo.open('#registers', workerWith([step('2 lanes', 0.4), four]));
    await demo.find('#registers [role=status]').has(answer);
    await demo.find('#registers [role=status] .origin').is('Measured here, now');
  }
  await demo.openWithFineClock('#registers');
  await demo
    .find('#registers [role=status]')
    .has(/the registers\. Two runs of Keccak side by side take/, SLOW);
});

test('Amdahl’s law speeds up the hashing alone', async ({ demo }) => {
  await demo.open();
  const figure = demo.find('#amdahl');
  const whole = inRecord({ contender: '1 lane', engine: 'Node', batch: 64 }).median;
  const hashing =
    48 * inRecord({ contender: '1 lane', set: 'Keccak', operation: 'permutation', engine: 'Node' }).median;
  const rest = whole - hashing;
  for (const speedUp of [1, 2, 16]) {
    await figure.field('Try any speed-up').fill(speedUp);
    const [, time, gain] = new RegExp(`sped up ${speedUp}×: ([\\d.]+) µs, ([\\d.]+)×`).exec(
      await chartOf(figure),
    );
    expect(time / (rest + hashing / speedUp)).toBeCloseTo(1, 1);
    expect((gain * time) / (rest + hashing)).toBeCloseTo(1, 1);
  }
});

test('the throughput axis has a tick above its highest dot', async ({ demo }) => {
  const batches = [2, 4, 8].map((batch) => made({ contender: 'saber-wasm', batch }, 30 - batch));
  await demo.open('#throughput', workerWith([made({ contender: 'saber-wasm' }, 35), ...batches]));
  await demo.find('#throughput .conclusion').has('1.35 times as fast as a single call');
  const ticks = demo.find('#throughput [aria-label="y-axis tick label"] text');
  await expect.poll(() => ticks.texts()).toEqual(['0.8×', '1×', '1.2×', '1.4×', '1.6×', '1.8×']);
});

test('a batch of the chosen set is timed against the package’s single call', async ({ demo }) => {
  test.slow();
  await demo.openWithFineClock('?set=FireSaber#throughput');
  const conclusion = demo.find('#throughput .conclusion');
  await conclusion.has('In this browser, a single call to encapsulate', SLOW);
  await demo.find('#throughput figcaption').has('the parameter set FireSaber.');
  const { measurements } = (await downloaded(demo)).measuredHere.runs.find(
    ({ suite }) => suite === 'batches',
  );
  const key = { contender: 'saber-wasm', set: 'FireSaber', operation: 'decapsulate' };
  const [four, single] = [4, undefined].map((batch) => lookUp(measurements, { ...key, batch }));
  await demo.find('#throughput').button('decapsulate').click();
  await conclusion.has(inWords('the batch', [[four, single, 'a single call']]));
  await demo
    .find('#throughput figcaption')
    .has('throughput 1.35 times, and made the wait 2.95 times as long');
});
