import { expect } from '@playwright/test';
import { lookUp } from '../../../bench/harness.ts';
import { number } from '../../../bench/report/markdown.ts';
import { inRepo } from '../../../tools/paths.ts';
import { button, measured, test as pageTest } from './page.ts';
import { test } from './tab.ts';
import { answering, chartOf, downloaded, findingsOf, inRecord, made, measure, workerWith } from './times.ts';

const RIVALS = (slowed) => [
  made({ contender: 'saber-wasm' }, 20, slowed),
  made({ contender: 'saber-wasm', prepared: true }, 10, slowed),
  made({ contender: '@noble/post-quantum', set: 'ML-KEM-768' }, 100, slowed),
  made({ contender: '@noble/post-quantum', set: 'ML-KEM-768', prepared: true }, 60, slowed),
  made({ contender: 'built in', set: 'X25519' }, 60, slowed),
  made({ contender: 'built in', set: 'X25519', prepared: true }, 45, slowed),
];

test('live rivals join the recorded ones with no need of lab.wasm, and the JSON holds them', async ({
  demo,
}) => {
  await demo.openWithFineClock('', { 'lab.wasm': null });
  const figure = demo.find('#rivals');
  for (const id of ['throughput', 'registers', 'keep-up', 'rivals'])
    expect(await findingsOf(demo.find(`#${id}`))).not.toEqual([]);
  const before = new Date().toISOString();
  const key = { contender: '@noble/post-quantum', set: 'ML-KEM-768', operation: 'encapsulate' };
  const own = lookUp(await measure(demo, figure), key);
  expect(own.samples).toHaveLength(21);
  const recorded = inRecord({ ...key, engine: 'Chromium' });
  expect(await chartOf(figure)).toContain(`${number(recorded.median)} µs, yours ${number(own.median)} µs`);

  const { machine, runs } = (await downloaded(demo)).measuredHere;
  expect(machine.browser).toBe(await demo.evaluate(() => navigator.userAgent));
  const { date } = runs.find(({ suite }) => suite === 'rivals');
  expect(before <= date && date <= new Date().toISOString()).toBe(true);
});

test('states like-for-like ratios in words, and keeps the runs of every figure', async ({ demo }) => {
  await demo.open('', workerWith([...RIVALS(0), made({ contender: 'saber-wasm', batch: 4 }, 40)]));
  const figure = demo.find('#rivals');
  await measure(demo, figure);
  await figure
    .find('.conclusion')
    .has(
      'Saber is 5.0 times as fast as noble’s ML-KEM-768. It is 3.0 times as fast as the browser’s X25519.',
    );
  expect(await figure.find('td').texts()).toEqual(['10.0', '1.0', '60.0', '6.0', '45.0', '4.5']);
  expect(await chartOf(figure)).toContain('not in this browser');
  expect(await figure.find('.bad').count()).toBe(0);

  await measure(demo, demo.find('#throughput'));
  expect(await findingsOf(demo.find('#throughput'))).toContain('slower 2.00');
  const { runs } = (await downloaded(demo)).measuredHere;
  expect(runs.map(({ suite }) => suite)).toEqual(expect.arrayContaining(['rivals', 'batches']));
});

test('a noisy run is said to be so once', async ({ demo }) => {
  // In the first, the whole machine is slow. In the second, one time's range reaches the other's.
  for (const run of [RIVALS(19), [made({ contender: 'saber-wasm' }, 30, 10), RIVALS(0)[4]]]) {
    await demo.open('', {
      ...workerWith(run),
      'speed-worker.js': answering({ ...made({}, 100), samples: [60, 100, 200] }),
    });
    await measure(demo, demo.find('#rivals'));
    await demo.shown('Exchange time').is('100');
    for (const id of ['#rivals', '#speed'])
      expect((await demo.find(id).text()).match(/noisy/g)).toHaveLength(1);
  }
});

test('says that it waits for another, and that it measures when that is cancelled', async ({ demo }) => {
  await demo.open('', { 'bench-worker.js': '// Never answers.' });
  const [first, second] = [demo.find('#throughput'), demo.find('#rivals')];
  await first.button('Measure').click();
  await second.button('Measure').click();
  await second.find('[role=status]').has('Waiting');
  await first.button('Cancel').click();
  await second.find('[role=status]').has('Measuring');
  await first.find('[role=status] .origin.recorded').text();
});

test('names a worker that failed to load', async ({ demo }) => {
  await demo.open('', { 'bench-worker.js': null });
  await demo.find('#rivals').button('Measure').click();
  await demo.find('#rivals [role=status]').has('bench-worker.js did not load');
});

pageTest('over plain HTTP, the browser’s own rivals are said to need HTTPS', async ({ context, page }) => {
  // Loopback counts as secure, so the page gets another name. No request leaves the browser.
  await context.route('http://demo.test/*', (route) => {
    const name = new URL(route.request().url()).pathname;
    const standIn = workerWith(RIVALS(0).slice(0, 4))[name.slice(1)];
    return route.fulfill(
      standIn ? { body: standIn, contentType: 'text/javascript' } : { path: inRepo('demo/dist', name) },
    );
  });
  await page.goto('http://demo.test/index.html');
  const figure = page.locator('#rivals');
  await button(figure, 'Measure in this browser').click();
  await measured(figure);
  await expect(figure.locator('.chart text', { hasText: 'HTTPS' })).toHaveCount(2);
});
