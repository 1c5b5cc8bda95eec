// The page stays whole, readable and still, on a phone and on a wide screen.
import { expect } from '@playwright/test';
import { layoutFaults } from './layout-faults.ts';
import { button, measured, shown, test } from './page.ts';
import { made, workerWith } from './times.ts';

/** A run that gives each figure its longest words: losses, on a noisy machine. */
const WORDIEST = [
  made({ contender: 'saber-wasm' }, 100, 10),
  made({ contender: '@noble/post-quantum', set: 'ML-KEM-768' }, 30, 19),
  ...['ML-KEM-768', 'X25519'].map((set) => made({ contender: 'built in', set }, 20, 19)),
  ...[4, 64].map((batch) => made({ contender: 'saber-wasm', batch }, 800, 19)),
  ...Object.entries({ schoolbook: 99, karatsuba: 2, toom: 1, tmvp: 5, ntt: 1 }).map(([contender, time]) =>
    made({ contender, operation: 'arithmetic' }, time, contender === 'tmvp' ? 10 : 19),
  ),
  made({ contender: '2 lanes', set: 'Keccak', operation: 'permutation' }, 0.2, 19),
  made({ contender: '4 lanes', set: 'Keccak', operation: 'permutation' }, 0.4, 10),
  ...Array.from({ length: 9 }, (_, depth) => made({ contender: `depth ${depth}` }, 10 + depth ** 2, 10)),
];

/** Runs in the page. Works every control of the figures, and names those that move or resize their figure. */
async function findJumps() {
  const jumps = new Set();
  const redrawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  for (const control of document.querySelectorAll(
    'figure :is(input[type="range"], select, button:not(.term))',
  )) {
    // A measurement adds its results when it ends, long after the press.
    if (!control.checkVisibility() || /Measure|Copy/.test(control.textContent)) continue;
    const figure = control.closest('figure');
    // A set that is not drawn gets a sentence more, at the end of its figure.
    const height = () => (figure.id === 'keep-up' ? 0 : figure.offsetHeight);
    const place = () =>
      [control.getBoundingClientRect().top - figure.getBoundingClientRect().top, height()]
        .map(Math.round)
        .join();
    const before = place();
    const [min, max] = [Number(control.min), Number(control.max)];
    const values = {
      BUTTON: [undefined],
      SELECT: ['LightSaber', 'uFireSaber-90s'],
      INPUT: [0, 0.25, 0.5, 0.75, 1].map((share) => Math.round(min + share * (max - min))),
    }[control.tagName];
    for (const value of values) {
      if (value === undefined) control.click();
      else control.value = value;
      for (const type of value === undefined ? [] : ['input', 'change'])
        control.dispatchEvent(new Event(type));
      await redrawn();
      if (control.isConnected && place() !== before)
        jumps.add(`#${figure.id} ${control.ariaLabel ?? control.textContent}: ${before} to ${place()}`);
    }
  }
  return [...jumps];
}

for (const [width, height] of [
  [360, 640],
  [1200, 800],
]) {
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height } });

    test('nothing is empty, covered or cut off, and no figure changes its height as a run starts and ends', async ({
      page,
      visit,
    }) => {
      await page.addInitScript((source) => {
        const standIn = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
        globalThis.Worker = class extends Worker {
          constructor(url, options) {
            super(String(url).endsWith('bench-worker.js') ? standIn : url, options);
          }
        };
      }, workerWith(WORDIEST)['bench-worker.js']);
      await visit();
      await expect(shown(page, 'Exchange time')).toHaveText(/\d/);
      await expect.poll(() => page.evaluate(layoutFaults)).toEqual([]);
      const heights = () =>
        page.locator('figure').evaluateAll((all) => all.map((each) => `${each.id} ${each.offsetHeight}`));
      const before = await heights();
      for (const id of ['#rivals', '#throughput', '#registers', '#race', '#depth']) {
        await page.locator(`${id} .measuring button`).dispatchEvent('click');
        await measured(page.locator(id));
        await expect(page.locator(`${id} .bad`)).toHaveCount(1);
        expect(await heights()).toEqual(before);
      }
      await expect.poll(() => page.evaluate(layoutFaults)).toEqual([]);

      await page.evaluate(() => {
        document.querySelector('#race .chart').replaceChildren();
        document.querySelector('#tree .conclusion').style.translate = '0 -5rem';
        document.querySelector('#depth [data-room]').dataset.room = 'planted '.repeat(99);
        document.querySelector('#amdahl [aria-label=text]').style.translate = '100%';
      });
      const planted = new Set((await page.evaluate(layoutFaults)).map((fault) => fault.split(' ')[0]));
      expect([...planted]).toEqual(expect.arrayContaining(['#race', '#tree', '#depth', '#amdahl']));
    });

    test('no control moves itself or resizes its figure', async ({ page, visit }) => {
      await visit();
      expect(await page.evaluate(findJumps)).toEqual([]);

      await page.evaluate(() => {
        for (const figure of document.querySelectorAll('figure:not(#eavesdropper)')) figure.remove();
        // A planted fault: each press adds a line.
        const figure = document.querySelector('figure');
        figure.onclick = () => figure.append(document.createElement('br'), 'more');
      });
      expect(await page.evaluate(findJumps)).not.toEqual([]);
    });

    test('a control and its effect are seen together', async ({ page, visit }) => {
      await visit('#tree');
      const tree = page.locator('#tree');
      for (const control of [
        tree.locator('.picture > svg'),
        button(tree, 'low'),
        button(tree, /Play|Pause/),
      ]) {
        // Playwright's own click may scroll first.
        const { x, y } = await control.boundingBox();
        await page.mouse.click(x + 20, y + 10);
        for (const part of [
          control,
          tree.getByRole('slider'),
          tree.locator('.picture'),
          tree.locator('.strips'),
        ])
          await expect(part).toBeInViewport({ ratio: 0.99 });
      }
      const bit = page.getByLabel('flip bit 7');
      await bit.evaluate((element) => element.scrollIntoView({ block: 'center' }));
      await bit.click();
      await expect(page.locator('#eavesdropper .conclusion')).toBeInViewport({ ratio: 0.99 });
    });
  });
}
