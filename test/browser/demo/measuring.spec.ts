import { expect } from '@playwright/test';
import { lookUp } from '../../../bench/harness.ts';
import { number } from '../../../bench/report/markdown.ts';
import { test } from './tab.ts';
import { answering, chartOf, downloaded, made, SLOW, workerWith } from './times.ts';

const RIVALS = (slowed) => [
  made({ contender: 'saber-wasm' }, 20, slowed),
  made({ contender: 'saber-wasm', prepared: true }, 10, slowed),
  made({ contender: '@noble/post-quantum', set: 'ML-KEM-768' }, 100, slowed),
  made({ contender: '@noble/post-quantum', set: 'ML-KEM-768', prepared: true }, 60, slowed),
  made({ contender: 'built in', set: 'X25519' }, 60, slowed),
  made({ contender: 'built in', set: 'X25519', prepared: true }, 45, slowed),
];

test('races the chosen set against live rivals, and the JSON holds it', async ({ demo }) => {
  test.slow();
  await demo.openWithFineClock('?set=FireSaber');
  const figure = demo.find('#rivals');
  const before = new Date().toISOString();
  await figure.button('Measure in this browser').click();
  await figure.find('.conclusion').has(/^In this browser, FireSaber .* noble’s ML-KEM-1024/, SLOW);

  const { measuredHere } = await downloaded(demo);
  expect(measuredHere.machine.browser).toBe(await demo.evaluate(() => navigator.userAgent));
  const { date, measurements } = measuredHere.runs.find(({ suite }) => suite === 'rivals');
  expect(before <= date && date <= new Date().toISOString()).toBe(true);
  const [noble, ours] = [
    { contender: '@noble/post-quantum', set: 'ML-KEM-1024' },
    { contender: 'saber-wasm', set: 'FireSaber' },
  ].map((key) => lookUp(measurements, { ...key, operation: 'encapsulate' }));
  expect(ours.samples).toHaveLength(21);
  expect(await chartOf(figure)).toContain(
    `FireSaber: ${number(ours.median)} µs; noble’s ML-KEM-1024: ${number(noble.median)} µs`,
  );

  await demo.find('#keep-up').field('Parameter set').fill('LightSaber');
  await figure.find('.conclusion').has('Press the button to time LightSaber');
  await demo.evaluate(() => history.back());
  await figure.find('.conclusion').has('In this browser, FireSaber');
});

test('states like-for-like ratios, and keeps the runs of every figure', async ({ demo }) => {
  await demo.open('', workerWith(RIVALS(0)));
  const figure = demo.find('#rivals');
  await figure.button('Measure in this browser').click();
  await figure
    .find('.conclusion')
    .has(
      'Saber is 5.00 times as fast as noble’s ML-KEM-768. It is 3.00 times as fast as the browser’s X25519.',
    );
  expect(await figure.shown('Key unpacked once').find('td').texts()).toEqual([
    '10.0',
    '',
    '60.0',
    '6.00 (6.00–6.00)',
    '45.0',
    '4.50 (4.50–4.50)',
  ]);
  expect(await chartOf(figure)).toContain('the browser’s ML-KEM-768: not available');
  await figure.find('[role=status]').is('Measured here, now');

  await demo.find('#throughput').button('Measure in this browser').click();
  await demo.find('#throughput [role=status]').has('Measured here');
  const { runs } = (await downloaded(demo)).measuredHere;
  expect(runs.map(({ suite }) => suite)).toEqual(expect.arrayContaining(['rivals', 'batches']));
});

test('says that it was noisy', async ({ demo }) => {
  await demo.open('', workerWith(RIVALS(19)));
  await demo.find('#rivals').button('Measure in this browser').click();
  await demo.find('#rivals [role=status]').has('This run was noisy: ');
});

test('on a busy machine, gives each factor with its range, and explains the thin lines', async ({ demo }) => {
  await demo.open('', workerWith([made({ contender: 'saber-wasm' }, 30, 10), RIVALS(0)[4]]));
  const figure = demo.find('#rivals');
  await figure.button('Measure in this browser').click();
  await figure
    .find('.conclusion')
    .is(
      'In this browser, Saber seems to be 2.00 times as fast as the browser’s X25519, but the run was too noisy to be sure (the true ratio could be between 1.00 and 2.00).',
    );
  await figure.find('.chart + .note').has('from the 25th to the 75th percentile');
});

test('a noisy opening time comes with its range', async ({ demo }) => {
  await demo.open('', {
    'speed-worker.js': answering({ set: 'Saber', median: 100, q1: 80, q3: 150, samples: [60, 100, 200] }),
  });
  await demo.shown('Exchange time').is('100');
  await demo.find('#speed .conclusion').has('This run was noisy: it had too few rounds.');
});

test('says that it waits for another, and starts when that is cancelled', async ({ demo }) => {
  await demo.open('', { 'bench-worker.js': '// Never answers.' });
  const [first, second] = [demo.find('#throughput'), demo.find('#rivals')];
  await first.button('Measure in this browser').click();
  await second.button('Measure in this browser').click();
  await second.find('[role=status]').has('Waiting for another measurement');
  await first.button('Cancel').click();
  await second.find('progress').evaluate(() => {});
  await first.find('[role=status]').is('');
});

test('names a worker that failed to load', async ({ demo }) => {
  await demo.open('', { 'bench-worker.js': null });
  await demo.find('#rivals').button('Measure in this browser').click();
  await demo.find('#rivals [role=status]').has('bench-worker.js did not load');
  await demo.find('#keep-up .conclusion').has('Compared with the fastest native code');
});

test('needs no lab.wasm, and nor do the recorded figures', async ({ demo }) => {
  test.slow();
  await demo.openWithFineClock('', { 'lab.wasm': null });
  await demo.find('#batching .notice').has('lab.wasm did not load');
  for (const id of ['registers', 'keep-up']) await demo.find(`#${id} .conclusion`).has(/as fast|as long/);
  await demo.find('#amdahl .conclusion').has(/would still take [\d.]+ µs/);
  await demo.find('#rivals').button('Measure in this browser').click();
  await demo.find('#rivals .conclusion').has('In this browser', SLOW);
});
