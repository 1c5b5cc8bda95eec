import { expect } from '@playwright/test';
import { lookUp } from '../../../bench/harness.ts';
import { number } from '../../../bench/report/markdown.ts';
import { test } from './tab.ts';
import { chartOf, findingsOf, inRecord, measure, verdictOf } from './times.ts';

test('the depths are counted, open on the recorded times, and are timed here', async ({ demo }) => {
  await demo.openWithFineClock();
  const figure = demo.find('#depth');
  for (const [levels, multiplications, additions] of [
    [0, '65,536', '0'],
    [4, '20,736', '12,480'],
    [8, '6,561', '39,615'],
  ]) {
    await figure.field('Levels').fill(levels);
    await figure.shown('Multiplications').is(multiplications);
    await figure.shown('Extra additions').is(additions);
  }
  const key = { contender: 'depth 8', set: 'Saber', operation: 'product' };
  await figure.shown('Measured time').is(`${number(inRecord(key).median)} µs`);
  const own = await measure(demo, figure);
  await figure.shown('Measured time').is(`${number(lookUp(own, key).median)} µs`);
});

test('the race opens on the recorded run, follows the choice, and is timed here', async ({ demo }) => {
  await demo.openWithFineClock();
  const figure = demo.find('#race');
  const tasks = new Set();
  for (const [course, operation] of [
    ['one pair', 'product'],
    ['encapsulate', 'encapsulate'],
    ['twelve pairs', 'arithmetic'],
  ]) {
    const [tmvp, ...others] = ['tmvp', 'karatsuba', 'toom', 'ntt'].map((contender) =>
      inRecord({ contender, operation }),
    );
    await figure.button(course).click();
    expect((await findingsOf(figure)).sort()).toEqual(others.map((other) => verdictOf(tmvp, other)).sort());
    tasks.add(await figure.shown('Task').text());
  }
  expect(tasks.size).toBe(3);

  const key = { contender: 'ntt', set: 'Saber', operation: 'arithmetic' };
  const own = lookUp(await measure(demo, figure), key);
  expect(await chartOf(figure)).toContain(
    `NTT: ${number(inRecord(key).median)} µs, yours ${number(own.median)} µs`,
  );
});
