import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { number } from '../../../bench/report/markdown.ts';
import { test as pageTest } from './page.ts';
import { test } from './tab.ts';
import { chartOf, downloaded, findingsOf, inRecord, loadInto, made, recorded, verdictOf } from './times.ts';

const NATIVE = made({ contender: 'pqcrypto-saber', engine: 'native' }, 10);
const file = (...measurements) => JSON.stringify({ machine: { cpu: '<b>Mine</b>' }, measurements }, null, 1);
const withOurs = (time) => file(NATIVE, made({ contender: 'saber-wasm', engine: 'Firefox' }, time));

test('the recorded machine answers, for the chosen set and operation', async ({ demo }) => {
  await demo.open('?set=uFireSaber');
  const figure = demo.find('#keep-up');
  await figure.button('keygen').click();
  const key = { set: 'FireSaber', operation: 'keygen' };
  const native = inRecord({ ...key, contender: 'pqcrypto-saber' });
  const ownBuild = inRecord({ ...key, contender: 'our core, native' });
  const fastest = native.median < ownBuild.median ? native : ownBuild;
  const ours = ['Node', 'Chromium', 'Firefox', 'WebKit'].map((engine) => inRecord({ ...key, engine }));
  expect((await findingsOf(figure)).sort()).toEqual(ours.map((each) => verdictOf(each, fastest)).sort());
  await figure.find('.conclusion').has(/crate .* uFireSaber, .* FireSaber/);
  expect((await chartOf(figure)).match(/[\d.,]+(?= µs)/g)).toEqual(
    [native, ownBuild, ...ours].map(({ median }) => number(median)),
  );
});

test('the reader’s file joins the recorded machine, and a wrong one gets its reason', async ({ demo }) => {
  await demo.open();
  const figure = demo.find('#keep-up');
  for (const [text, finding] of [
    [withOurs(9), 'faster 1.11'],
    [`\uFEFF${withOurs(12).replaceAll('\n', '\r\n')}`, 'slower 1.20'],
    [withOurs(10), 'level 1.00'],
    [withOurs(20), 'slower 2.00'],
  ]) {
    await loadInto(figure, text);
    await expect.poll(() => findingsOf(figure)).toEqual([finding]);
  }
  await figure.shown('Machine').has('<b>Mine</b>');
  const rows = (await chartOf(figure)).split('; ');
  expect(rows.map((row) => row.split('yours ')[1])).toEqual([
    '10.0 µs',
    undefined,
    undefined,
    undefined,
    '20.0 µs',
    undefined,
  ]);
  await figure.button('keygen').click();
  await figure.find('.conclusion').has('did not time');

  for (const [text, reason] of [
    [withOurs(9).slice(0, 99), 'cut short'],
    ['null', 'not a file that'],
    [file(made({ contender: 'saber-wasm' }, 9)), 'no native times'],
    ...[{ samples: undefined }, { samples: ['9'] }, { samples: [] }, { disturbed: undefined }].map(
      (change) => [file({ ...NATIVE, ...change }), 'not a file that'],
    ),
    [JSON.stringify(await downloaded(demo)), 'not a file that'],
  ]) {
    await loadInto(figure, JSON.stringify(recorded));
    await figure.find('.origin.live').has(recorded.machine.cpu);
    await loadInto(figure, text);
    await figure.find('details .bad').has(reason);
    expect(await figure.find('.origin.live').count()).toBe(0);
  }
});

pageTest(
  'a file that is rewritten and loaded again gives the new times',
  async ({ page, visit }, testInfo) => {
    await visit();
    const [input, path] = [page.locator('input[type=file]'), testInfo.outputPath('results.json')];
    for (const time of [20, 30]) {
      writeFileSync(path, withOurs(time));
      await input.setInputFiles(path);
      await expect(page.locator('#keep-up .conclusion data').first()).toHaveAttribute(
        'value',
        `slower ${time / 10}.00`,
      );
      // A browser reports no change if the input still names the file that is chosen.
      await expect(input).toHaveValue('');
    }
  },
);

test('the papers’ cycles are all for one item', async ({ demo }) => {
  await demo.open();
  const [baseline, batched] = await demo
    .find('#published tbody tr')
    .all((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(' ')));
  expect(baseline).toMatch(/^The Saber team’s AVX2 code.* 102,870 121,113 119,986$/);
  expect(batched).toMatch(/^SaberX4.* 74,146 83,692 88,604$/);
});
