import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { inWords } from '../../../demo/src/comparison.ts';
import { inRepo } from '../../../tools/paths.ts';
import { test } from './tab.ts';
import { chartOf, downloaded, inRecord, loadInto, made, recorded } from './times.ts';

test('the recorded machine answers, for the chosen set and operation', async ({ demo }) => {
  await demo.open('?set=uFireSaber');
  const figure = demo.find('#keep-up');
  await figure.button('keygen').click();
  const key = { set: 'FireSaber', operation: 'keygen' };
  const native = inRecord({ ...key, contender: 'pqcrypto-saber' });
  const ownBuild = inRecord({ ...key, contender: 'our core, native' });
  const fastest = native.median < ownBuild.median ? native : ownBuild;
  const ours = ['Node', 'Chromium', 'Firefox', 'WebKit'].map((engine) => inRecord({ ...key, engine }));
  await figure.find('.conclusion').has(
    inWords(
      'WebAssembly',
      ours.map((each) => [each, fastest, each.engine]),
      'in',
    ),
  );
  await figure.find('.conclusion').has('no uFireSaber, so the chart shows FireSaber');
  const chart = await chartOf(figure);
  for (const [label, { median }] of [
    ['team’s native code', native],
    ...ours.map((each) => [each.engine, each]),
  ]) {
    const [, drawn] = new RegExp(`${label}[^:]*: ([\\d.,]+)`).exec(chart);
    expect(drawn.replace(',', '') / median).toBeCloseTo(1, 1);
  }
});

test('the reader’s file replaces the recorded machine, and a wrong one gets its reason', async ({ demo }) => {
  await demo.open();
  const figure = demo.find('#keep-up');
  const load = (text) => loadInto(figure, text);
  const native = made({ contender: 'pqcrypto-saber', engine: 'native' }, 10);
  const file = (...measurements) =>
    JSON.stringify({ machine: { cpu: '<b>Mine</b>' }, measurements }, null, 1);
  const withOurs = (time) => file(native, made({ contender: 'saber-wasm', engine: 'Firefox' }, time));

  for (const [text, answer] of [
    [withOurs(9), 'is 1.11 times as fast in Firefox'],
    [`\uFEFF${withOurs(12).replaceAll('\n', '\r\n')}`, 'takes 1.20 times as long in Firefox'],
    [withOurs(10), 'is about as fast when it runs in Firefox'],
    [withOurs(20), 'takes 2.00 times as long in Firefox'],
  ]) {
    await load(text);
    await figure.find('.conclusion').has(answer);
  }
  await figure.shown('Machine').is('Your file, from <b>Mine</b>');
  expect(await chartOf(figure)).toBe(
    'The Saber team’s native code: 10.0 µs; WebAssembly in Firefox: 20.0 µs',
  );
  await figure.button('keygen').click();
  await figure.find('.conclusion').has('This run did not time Saber’s keygen');

  for (const [text, reason] of [
    [withOurs(9).slice(0, 99), 'cut short'],
    ['null', 'not a file that the benchmark wrote'],
    [file(made({ contender: 'saber-wasm' }, 9)), 'no native times'],
    [file({ ...native, samples: undefined }), 'older benchmark'],
    [file(native, { samples: ['9'] }), 'not times'],
    [file(native, { samples: [] }), 'not times'],
    [JSON.stringify(await downloaded(demo)), 'downloaded from this page'],
  ]) {
    await load(text);
    await figure.find('.bad').has(reason);
    await figure.shown('Machine').has('Recorded on');
  }
  await load(JSON.stringify(recorded));
  await figure.shown('Machine').is(`Your file, from ${recorded.machine.cpu}`);
});

test('a results file of version 0.1.0 loads, and its one slow engine is named', async ({ demo }) => {
  await demo.open();
  const figure = demo.find('#keep-up');
  await figure.button('decapsulate').click();
  await loadInto(figure, readFileSync(inRepo('test/browser/demo/results-0.1.0.json'), 'utf8'));
  await figure.shown('Machine').has('Your file, from Intel');
  await figure.find('.conclusion').has(/1\.[5-9]\d times as long in WebKit/);
});

test('the files of commit ad18f5c load, from the whole benchmark and from the default one', async ({
  demo,
}) => {
  const whole = JSON.parse(readFileSync(inRepo('test/browser/demo/results-ad18f5c.json')));
  const inNode = whole.measurements.filter(
    ({ engine, samples }) => /^(Node|native)$/.test(engine) && samples.length === 61,
  );
  const byDefault = { ...whole, profile: {}, counts: undefined, measurements: inNode };
  await demo.open('?set=Saber#keep-up');
  const figure = demo.find('#keep-up');
  await figure.button('decapsulate').click();
  for (const [results, bars] of [
    [byDefault, 3],
    [whole, 6],
  ]) {
    await loadInto(figure, JSON.stringify(results));
    await figure.shown('Machine').is('Your file, from AMD EPYC');
    await expect.poll(async () => (await chartOf(figure)).split('; ').length).toBe(bars);
  }
  await figure
    .find('.conclusion')
    .has(/1\.23 times as long in Node.* 1\.51 .* Chromium.* 1\.68 .* Firefox.* 2\.24 .* WebKit/);
});

test('the papers’ cycles are all for one item', async ({ demo }) => {
  await demo.open();
  const [baseline, batched] = await demo
    .find('#published tbody tr')
    .all((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(' ')));
  expect(baseline).toMatch(/^The Saber team’s AVX2 code.* 102,870 121,113 119,986$/);
  expect(batched).toMatch(/^SaberX4.* 74,146 83,692 88,604$/);
});
