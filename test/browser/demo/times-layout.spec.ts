// The figures that show times stay readable and still, on a phone and on a wide screen.
import { expect } from '@playwright/test';
import { measured, test } from './page.ts';
import { made, workerWith } from './times.ts';

/** A run that gives each figure its longest words: a win, a loss and a doubt, on a noisy machine. */
const WORDIEST = [
  ...[
    ['saber-wasm', 'uFireSaber-90s', 100, 10],
    ['@noble/post-quantum', 'ML-KEM-1024', 3000],
    ['built in', 'ML-KEM-1024', 80],
    ['built in', 'X25519', 20],
  ].map(([contender, set, time, slowed = 19]) => made({ contender, set }, time, slowed)),
  made({ contender: 'saber-wasm', set: 'uFireSaber-90s', batch: 4 }, 80, 19),
  ...Object.entries({ schoolbook: 99, karatsuba: 4, toom: 1, tmvp: 5, ntt: 90 }).map(([contender, time]) =>
    made({ contender, operation: 'arithmetic' }, time, contender === 'tmvp' ? 10 : 19),
  ),
  made({ contender: '2 lanes', set: 'Keccak', operation: 'permutation' }, 0.2, 19),
  made({ contender: '4 lanes', set: 'Keccak', operation: 'permutation' }, 0.4, 10),
  ...Array.from({ length: 9 }, (_, depth) => made({ contender: `depth ${depth}` }, 10, depth < 8 ? 19 : 10)),
];

for (const width of [360, 1200]) {
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height: 800 } });

    test('no figure changes its height as a run starts and ends, or a batch grows', async ({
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
      await visit('?set=uFireSaber-90s');
      const heights = () => page.locator('figure').evaluateAll((all) => all.map((each) => each.offsetHeight));
      await page.locator('#rivals .chart svg').waitFor();
      const before = await heights();

      for (const figure of ['#rivals', '#throughput', '#registers', '#race', '#depth'].map((id) =>
        page.locator(id),
      )) {
        await figure.locator('.measuring button').dispatchEvent('click');
        await measured(figure);
        await expect(figure).toContainText('This run was noisy');
        expect(await heights()).toEqual(before);
      }
      for (const count of ['1', '2', '3', '5']) {
        await page.locator('#timeline').getByRole('slider').fill(count);
        expect(await heights()).toEqual(before);
      }
      await page.locator('#keep-up').getByLabel('Parameter set').selectOption('LightSaber');
      expect(await heights()).toEqual(before);
    });

    test('no chart cuts off a label', async ({ page, visit }) => {
      await visit();
      await expect(page.locator('.chart:not(:has(svg))')).toHaveCount(0);
      const cutOff = await page
        .locator('.chart [aria-label=text] text')
        .evaluateAll((labels) =>
          labels
            .filter(
              (label) =>
                label.getBoundingClientRect().right > label.closest('.chart').getBoundingClientRect().right,
            )
            .map((label) => label.textContent),
        );
      expect(cutOff).toEqual([]);
    });

    test('a label never lies on a bar, however few bars a file has', async ({ page, visit }) => {
      await visit();
      const figure = page.locator('#keep-up');
      const all = [
        made({ contender: 'pqcrypto-saber', engine: 'native' }, 10),
        ...['Node', 'Chromium', 'Firefox', 'WebKit'].map((engine) =>
          made({ contender: 'saber-wasm', engine }, 12),
        ),
        made({ contender: 'our core, native', engine: 'native' }, 9),
      ];
      const boxes = (selector) =>
        figure
          .locator(selector)
          .evaluateAll((each) => each.map((part) => part.getBoundingClientRect().toJSON()));
      for (let count = 1; count <= all.length; count++) {
        const buffer = Buffer.from(
          JSON.stringify({ machine: { cpu: 'Mine' }, measurements: all.slice(0, count) }),
        );
        await figure
          .locator('input[type=file]')
          .setInputFiles({ name: `${count}.json`, mimeType: 'application/json', buffer });
        await expect(figure.locator('[aria-label=bar] rect')).toHaveCount(count);
        const [bars, labels, [chart]] = [
          await boxes('[aria-label=bar] rect'),
          await boxes('[aria-label=text] text'),
          await boxes('.chart'),
        ];
        for (const [row, label] of labels.entries()) {
          expect(label.bottom).toBeLessThanOrEqual(bars[row].top + 1);
          expect(label.top).toBeGreaterThanOrEqual(bars[row - 1]?.bottom ?? chart.top);
          expect(label.right).toBeLessThanOrEqual(chart.right);
        }
      }
    });
  });
}
