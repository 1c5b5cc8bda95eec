import { execSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { inRepo } from '../../../tools/paths.ts';
import { emptyProject } from '../../support/pack.ts';
import { exampleOf, hex } from './page.ts';
import { test } from './tab.ts';

const SECTIONS = ['exchange', 'karatsuba', 'batching', 'benchmarks'];

test('an error or an outside request would be caught', async ({ demo, host }, testInfo) => {
  await demo.open();
  const otherSite = await host(testInfo.outputPath());
  await demo.evaluate((_, url) => {
    console.error('planted');
    new Image().src = url;
  }, otherSite);
  await expect.poll(() => demo.faults.length).toBe(2);
  expect(demo.faults.splice(0).sort()).toEqual(['planted', expect.stringContaining('blocked-uri')]);
});

test('the page opens on a result, explains its terms, concludes and credits', async ({ demo }) => {
  await demo.open();
  await demo.shown('Exchange time').has(/^[\d.,]+$/);
  const numberIn = async (part) => Number(/[\d.,]+/.exec(await part.text())[0].replaceAll(',', ''));
  const [time, rate] = [
    await numberIn(demo.shown('Exchange time')),
    await numberIn(demo.find('#speed .conclusion')),
  ];
  expect(Math.abs((time * rate) / 1e6 - 1)).toBeLessThan(0.06);

  await demo.find('.term', 'WebAssembly').click();
  await demo.find(':popover-open').has(/^WebAssembly\. Wasm for short[^\n]+$/);
  const explained = await demo
    .find('.term')
    .all((terms) =>
      terms.filter((term) => term.checkVisibility()).map((term) => term.popoverTargetElement.id),
    );
  const terms = ['AVX2', 'boundary', 'Keccak', 'SIMD', 'lane', 'vector', 'TMVP', 'Toeplitz', 'Toom-Cook'];
  const papers = ['SaberX4', 'fair-benchmarking', 'LWRpro', 'Saber-on-NEON', 'three-multipliers'];
  expect(explained).toEqual(expect.arrayContaining([...terms, ...papers].map((name) => `term-${name}`)));

  const open = await demo.find('figure:not(:has(.conclusion))').all((figures) => figures.map(({ id }) => id));
  expect(open).toEqual([]);
  for (const name of ['Hierarchical Karatsuba', 'SaberX4 batching'])
    for (const place of ['h2', 'nav a']) expect(await demo.find(place).texts()).toContain(name);
});

test('links open at their section or node, with their set and seed', async ({ demo }) => {
  for (const section of SECTIONS) {
    await demo.open(`?set=LightSaber&node=SS#${section}`);
    // Whatever arrives late must not push it away: not every browser makes up for that.
    await demo.field('Alice reads').has('Meet');
    await demo.find('#eavesdropper .chart svg').text();
    await demo.find(`#${section}`).isAt(0);
  }
  await demo.open('?set=uSaber&seed=a+b%26c&node=LSH');
  await demo.find('#tree').isAt(0);
  await demo.shown('Node').is('low › sum › high');
  await demo
    .find('#eavesdropper')
    .shown('Bob’s secret')
    .is(hex(exampleOf('uSaber', 'a b&c').sharedSecret));
  expect(await demo.find('[role="alert"]').count()).toBe(0);
});

test('the top names the package, warns, and links to programs that run and print', async ({ demo }) => {
  await demo.open();
  await demo.find('header').has(/not a NIST standard.*no independent audit/);
  await demo.find('header a', 'saber-wasm').click();
  await expect
    .poll(() => demo.find('#use h2').evaluate((h2) => h2.getBoundingClientRect().bottom < innerHeight))
    .toBe(true);

  const [exchange, hello, commands] = await demo.find('#use pre').texts();
  expect(readFileSync(inRepo('README.md'), 'utf8')).toContain(commands.split('\n')[0]);
  const cwd = emptyProject();
  try {
    for (const [name, program] of Object.entries({ exchange, hello }))
      writeFileSync(`${cwd}/${await demo.find('#use code', name).text()}`, program);
    const env = { ...process.env, npm_config_offline: 'true', npm_config_loglevel: 'silent' };
    const script = commands.replace('path/to/saber-wasm', process.env.SABER_TARBALL);
    expect(execSync(script, { cwd, env, encoding: 'utf8' })).toBe('true\nHello\n');
  } finally {
    rmSync(cwd, { recursive: true });
  }
});

test('a reload keeps the reader’s place, whatever link they came by', async ({ demo }) => {
  for (const link of ['#batching', '?node=LS', '']) {
    await demo.open(link);
    // This folds up again on the reload, and the race moves with it.
    await demo.find('#tree').button('All the values').click();
    await demo.find('#race').evaluate((race) => scrollBy(0, race.getBoundingClientRect().top + 40));
    await demo.reload();
    await demo.find('#race').isAt(-40);
  }
});

test('a bad value in the URL is mentioned, and stays text', async ({ demo }) => {
  await demo.open(`?set=<b>Kyber</b>&seed=${'x'.repeat(41)}&node=LLLLLLLLL&byte=-1&bit=8`);
  expect(await demo.find('[role="alert"] p').texts()).toEqual([
    expect.stringMatching(/set=<b>Kyber<\/b>, but no parameter set.*“Saber” instead/),
    expect.stringMatching(/seed=x{20}…, but.*40 characters.*“lattice” instead/),
    expect.stringMatching(/node=L{9}, but.*“[LHS]+” instead/),
    expect.stringMatching(/byte=-1, but.*“330” instead/),
    expect.stringMatching(/bit=8, but.*“none” instead/),
  ]);
  await demo.button('Dismiss').click();
  await demo.find('[role="alert"]').is('');
});

test('Back and Forward keep the figures and the URL in step', async ({ demo }) => {
  await demo.open('?node=H');
  const state = async () => [
    await demo.evaluate(() => location.search + location.hash),
    await demo.field('Parameter set').value(),
    await demo.field('Seed').value(),
    await demo.shown('Node').text(),
  ];
  const states = [
    ['?node=H', 'Saber', 'lattice', 'high'],
    ['?node=H#use', 'Saber', 'lattice', 'high'],
    ['?node=H&seed=ab#noise', 'Saber', 'ab', 'high'],
    ['?node=H&seed=ab&set=FireSaber#speed', 'FireSaber', 'ab', 'high'],
    ['?node=L&seed=ab&set=FireSaber#tree', 'FireSaber', 'ab', 'low'],
  ];
  const addressHas = (part) => expect.poll(() => demo.evaluate(() => location.search)).toContain(part);
  await demo.find('nav [href="#use"]').click();
  for (const typed of ['a', 'ab']) {
    await demo.field('Seed').fill(typed);
    await addressHas(`seed=${typed}`);
  }
  await demo.field('Parameter set').fill('FireSaber');
  for (const branch of ['sum', 'low']) {
    await demo.button(branch).click();
    await addressHas(`node=${branch[0].toUpperCase()}`);
  }
  let at = 4;
  for (const step of [0, -1, -1, -1, -1, 1, 1, 2]) {
    if (step) await demo.evaluate((_, step) => history.go(step), step);
    at += step;
    await expect.poll(state).toEqual(states[at]);
  }
});

test('without lab.wasm the page says so, and the rest works', async ({ demo }) => {
  for (const contents of [null, '<!doctype html>A host’s own error page']) {
    await demo.open('', { 'lab.wasm': contents });
    await demo.find('#karatsuba .notice').has('the file lab.wasm did not load');
    await demo.field('Alice reads').is('Meet me at the lattice.');
    await demo.shown('Exchange time').has(/\d/);
    await demo.find('#race .conclusion data').text();
    expect(await demo.find('#three-products, #benchmarks').count()).toBe(2);
    expect(await demo.find('.notice').texts()).not.toContainEqual(expect.stringContaining('browser'));
  }
});

test('without its workers or its script the page says so, and the rest works', async ({ demo }) => {
  await demo.open('', { 'party-worker.js': null, 'speed-worker.js': null });
  await demo.find('#speed .bad').has('speed-worker.js did not load');
  for (const id of ['#live', '#as-alice']) await demo.find(`${id} .bad`).has('party-worker.js did not load');
  await demo.find('#tree .good').text();
  await demo.find('#eavesdropper .good').text();

  await demo.open('', { 'main.js': null });
  await demo.find('#page').has('one of the page’s files did not load');
});

test('redrawing the figures makes no new wasm instance, which would leave a worker no room', async ({
  demo,
}) => {
  await demo.open();
  await demo.evaluate(() => {
    globalThis.instances = 0;
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct: (Instance, args) => ++globalThis.instances && new Instance(...args),
    });
  });
  await demo.find('select').fill('FireSaber');
  await demo.find('#timeline').has('FireSaber');
  expect(await demo.evaluate(() => globalThis.instances)).toBe(0);
});
