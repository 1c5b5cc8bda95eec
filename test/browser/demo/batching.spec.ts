import { expect } from '@playwright/test';
import { lookUp } from '../../../bench/harness.ts';
import { factor, number } from '../../../bench/report/markdown.ts';
import { test } from './tab.ts';
import { chartOf, findingsOf, inRecord, made, measure, numbersIn, verdictOf, workerWith } from './times.ts';

test('each step of the timeline is as wide as its recorded time, at every batch size', async ({ demo }) => {
  await demo.open('?set=Saber-90s');
  const figure = demo.find('#timeline');
  await figure.shown('Set').has(/Saber, .*Saber-90s/);
  const [one, four] = ['1 lane', '4 lanes'].map(
    (contender) =>
      inRecord({ contender, set: 'Keccak', operation: 'permutation', engine: 'Chromium' }).median,
  );
  const strip = async (index) => {
    const labels = await figure.find('.timeline').all((strips) => strips.map((each) => each.ariaLabel));
    const times = await figure.shown('Hashing time').texts();
    return [numbersIn(labels[index])[1], ...numbersIn(times[index])];
  };

  for (const count of [5, 4, 3, 2, 1]) {
    await figure.field('Number of encapsulations').fill(count);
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
    const [gain] = numbersIn((await findingsOf(figure))[0]);
    expect((gain * time) / alone).toBeCloseTo(1, 1);
  }
});

test('the timeline says that its times were recorded, what a step costs, and what Amdahl’s figure draws', async ({
  demo,
}) => {
  await demo.open();
  const figure = demo.find('#timeline');
  await figure.find('.origin.estimated').text();
  const [two, four] = ['2 lanes', '4 lanes'].map((contender) =>
    inRecord({ contender, set: 'Keccak', operation: 'permutation', engine: 'Chromium' }),
  );
  const said = numbersIn(await figure.find('.conclusion').shown('Step times').text());
  expect(said.slice(1)).toEqual([two, four].map(({ median }) => Number(number(median))));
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
  const [avx2, apart, joined] = [
    { contender: 'our core, native' },
    { engine: 'Chromium' },
    { engine: 'Chromium, revectorized' },
  ].map((key) => inRecord({ ...key, batch: 64 }));
  expect((await findingsOf(figure)).sort()).toEqual(
    [apart, joined].map((each) => verdictOf(each, avx2)).sort(),
  );
});

test('says whether this browser joins the registers, and puts its time in that row', async ({ demo }) => {
  const step = (contender, ...rest) => made({ contender, set: 'Keccak', operation: 'permutation' }, ...rest);
  const figure = demo.find('#registers');
  const rowWithOwn = async () =>
    (await chartOf(figure)).split('; ').findIndex((row) => row.includes('yours'));
  for (const [four, answer, row] of [
    [step('4 lanes', 0.48), /Yes.* 1\.2 /, 2],
    [step('4 lanes', 0.8), /No.* 2\.0 /, 1],
    [step('4 lanes', 0.4, 10), /hard to tell/, 1],
  ]) {
    await demo.open(
      '',
      workerWith([step('2 lanes', 0.4), four, made({ contender: 'saber-wasm', batch: 64 }, 9)]),
    );
    await measure(demo, figure);
    await figure.shown('Joining').has(answer);
    expect(await rowWithOwn()).toBe(row);
  }
  await demo.openWithFineClock();
  await measure(demo, figure);
  expect(await rowWithOwn()).toBeGreaterThan(0);
});

test('Amdahl’s law speeds up the hashing alone', async ({ demo }) => {
  await demo.open();
  const figure = demo.find('#amdahl');
  const stepOf = (contender) =>
    inRecord({ contender, set: 'Keccak', operation: 'permutation', engine: 'Chromium' }).median;
  const hashing = 48 * stepOf('1 lane');
  const rest = inRecord({ engine: 'Chromium', batch: 64 }).median - 12 * stepOf('4 lanes');
  for (const speedUp of [1, 2, 16]) {
    await figure.field('Try any speed-up').fill(speedUp);
    const [, time, gain] = new RegExp(`sped up ${speedUp}×: ([\\d.]+) µs, ([\\d.]+)×`).exec(
      await chartOf(figure),
    );
    expect(time / (rest + hashing / speedUp)).toBeCloseTo(1, 1);
    expect(gain).toBe(factor((rest + hashing) / (rest + hashing / speedUp)));
  }
});

test('SaberX4’s chart opens with the paper, native code and WebAssembly, and this browser joins them', async ({
  demo,
}) => {
  await demo.openWithFineClock();
  const figure = demo.find('#throughput');
  await figure.button('keygen').click();
  const pairOf = (find, key) =>
    [undefined, 4].map((batch) => find({ set: 'Saber', operation: 'keygen', ...key, batch }));
  const [native, wasm] = [
    pairOf(inRecord, { contender: 'our core, native' }),
    pairOf(inRecord, { engine: 'Node' }),
  ];
  const gainOf = ([single, four]) => factor(single.median / four.median);
  const gains = async () => (await chartOf(figure)).match(/[\d.]+(?=×)/g);
  expect(await gains()).toEqual(['1.4', gainOf(native), gainOf(wasm)]);
  expect(await findingsOf(figure)).toEqual([verdictOf(wasm[1], wasm[0]), verdictOf(wasm[1], native[1])]);

  const run = await measure(demo, figure);
  const own = pairOf((key) => lookUp(run, key), { contender: 'saber-wasm' });
  expect(await gains()).toEqual(['1.4', gainOf(native), gainOf(wasm), gainOf(own)]);
  expect(await findingsOf(figure)).toEqual([verdictOf(own[1], own[0]), verdictOf(wasm[1], native[1])]);
});
