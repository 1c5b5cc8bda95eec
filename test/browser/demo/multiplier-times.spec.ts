import { expect } from '@playwright/test';
import { lookUp } from '../../../bench/harness.ts';
import { number } from '../../../bench/report/markdown.ts';
import { inWords } from '../../../demo/src/comparison.ts';
import { test } from './tab.ts';
import { chartOf, downloaded, inRecord, SLOW } from './times.ts';

test('the depths are counted, timed on sight, and concluded from those times', async ({ demo }) => {
  test.slow();
  await demo.open();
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
  await figure.scrollTo();
  await figure.shown('Measured time').has(/^[\d.,]+ µs$/, SLOW);
  const time = await figure.shown('Measured time').text();
  await figure.has('overall count is smallest at 6 levels');
  await figure.find('.conclusion').has(`${time} with the chip’s 8 levels.`);
});

test('the race opens on the recorded run', async ({ demo }) => {
  await demo.open('', { 'bench-worker.js': '// Never answers.' });
  const figure = demo.find('#race');
  for (const [course, operation] of [
    ['one pair', 'product'],
    ['twelve pairs', 'arithmetic'],
  ]) {
    const [tmvp, karatsuba, toom, ntt] = ['tmvp', 'karatsuba', 'toom', 'ntt'].map((contender) =>
      inRecord({ contender, operation }),
    );
    await figure.button(course).click();
    await figure.find('.conclusion').has(
      inWords('In the recorded run, the package’s method', [
        [tmvp, karatsuba, 'eight-level Karatsuba'],
        [tmvp, toom, 'Toom-Cook without TMVP'],
        [tmvp, ntt, 'NTT'],
      ]),
    );
    expect(await chartOf(figure)).toContain(`NTT: ${number(ntt.median)} µs`);
  }
});

test('the race is timed on sight', async ({ demo }) => {
  test.slow();
  await demo.openWithFineClock('#race');
  const figure = demo.find('#race');
  await figure.find('.conclusion').has(/^In this browser, the package’s method /, SLOW);
  const { measurements } = (await downloaded(demo)).measuredHere.runs.find(
    ({ suite }) => suite === 'multipliers',
  );
  const { median } = lookUp(measurements, { contender: 'tmvp', set: 'Saber', operation: 'arithmetic' });
  expect(await chartOf(figure)).toContain(`(this package): ${number(median)} µs`);
});
