import { expect } from '@playwright/test';
import axe from 'axe-core';
import { button, shown, test } from './page.ts';

async function seriousFindings(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

for (const width of [360, 1440]) {
  for (const colorScheme of ['light', 'dark']) {
    test.describe(() => {
      test.use({ colorScheme, viewport: { width, height: 800 } });

      test(`at ${width} px in ${colorScheme}, nothing overflows and axe finds nothing serious`, async ({
        page,
        visit,
      }) => {
        await visit('?set=FireSaber');
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
        await expect(shown(page, 'Exchange time')).toBeInViewport();
        expect(await seriousFindings(page)).toEqual([]);
      });
    });
  }
}

/** Runs in the page. Works every control of the figures, and names those that move or resize their figure. */
async function findJumps() {
  const jumps = new Set();
  const redrawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  for (const control of document.querySelectorAll(
    'figure :is(input[type="range"], select, button:not(.term))',
  )) {
    // A measurement adds its results when it ends, long after the press.
    if (
      !control.checkVisibility() ||
      control.tabIndex < 0 ||
      /Measure|Download|Load|Copy/.test(control.textContent)
    )
      continue;
    const figure = control.closest('figure');
    // A leaf of the tree has no children to show, so the figure ends sooner.
    const height = () => (control.ariaLabel?.startsWith('Level 8') ? 0 : figure.offsetHeight);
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

test.describe(() => {
  test.use({ viewport: { width: 360, height: 640 } });

  test('at 360 px no control moves itself or resizes its figure', async ({ page, visit }) => {
    await visit();
    await expect(page.locator('#speed label')).toContainText('Parameter set');
    expect(await page.evaluate(findJumps)).toEqual([]);

    await page.evaluate(() => {
      for (const figure of document.querySelectorAll('figure:not(#eavesdropper)')) figure.remove();
      // A planted fault: each press adds a line.
      const figure = document.querySelector('figure');
      figure.onclick = () => figure.append(document.createElement('br'), 'more');
    });
    expect(await page.evaluate(findJumps)).not.toEqual([]);
  });

  test('at 360 px a verdict is seen from its control, in the middle of the screen', async ({
    page,
    visit,
  }) => {
    await visit();
    for (const [id, control, verdict] of [
      ['#eavesdropper', page.getByLabel('flip bit 7'), 'cannot decrypt'],
      ['#schedule', button(page, 'Finish'), 'the same answer'],
      ['#tree', button(page, 'the whole product'), 'schoolbook needs 65,536'],
      ['#tree', page.getByLabel('Level 1: sum'), 'schoolbook needs 16,384'],
      ['#tree', page.getByLabel('Level 8: low'), 'a single multiplication'],
      ['#schedule', page.getByLabel('Product 1:'), 'product 1 of 81'],
      ['#three-products', page.getByRole('slider', { name: 'a', exact: true }), 'Both methods'],
      ['#toeplitz', page.getByRole('slider', { name: 'Row' }), 'the same number'],
    ]) {
      await control.evaluate((element) => element.scrollIntoView({ block: 'center' }));
      await control.click();
      await expect(page.locator(`${id} .conclusion`)).toContainText(verdict);
      await expect(page.locator(`${id} .conclusion`)).toBeInViewport({ ratio: 0.99 });
    }
  });
});

test('axe finds a planted fault', async ({ page, visit }) => {
  await visit();
  await page
    .getByLabel('Parameter set')
    .first()
    .evaluate((select) => select.parentElement.replaceWith(select));
  expect(await seriousFindings(page)).toEqual([expect.stringMatching(/^select-name/)]);
});

test('Tab reaches every control, and the keys work them', async ({ page, visit }) => {
  await visit();
  await expect(shown(page, 'Exchange time')).toHaveText(/\d/);
  const controls = await page
    .locator('a, button:enabled:not([tabindex="-1"]), input, select, textarea, summary')
    .filter({ visible: true })
    .count();
  await page.evaluate(() => {
    globalThis.reached = new Set();
    addEventListener('focusin', ({ target }) => reached.add(target));
  });
  await page.getByRole('link').first().focus();
  for (let press = 1; press < controls; press++) await page.keyboard.press('Tab');
  expect(await page.evaluate(() => reached.size)).toBe(controls);

  await page.getByRole('slider', { name: 'Levels of Karatsuba' }).press('End');
  await expect(shown(page, 'Multiplications')).toHaveText('6,561');
  await page.getByLabel('Level 1: low').press('Enter');
  await expect(shown(page, 'Node')).toHaveText('low');
});

test('a term’s note closes when the focus moves on', async ({ page, visit }) => {
  await visit();
  await button(page, 'parameter sets').press('Enter');
  await expect(page.locator(':popover-open')).toContainText('A variant of Saber');
  await page.keyboard.press('Tab');
  await expect(page.locator(':popover-open')).toHaveCount(0);
});

test('a link to a section opens there, and nothing moves unasked', async ({ page, visit }) => {
  await visit('#batching');
  await expect(page.locator('#batching h2')).toBeInViewport();
  await page.getByRole('link', { name: 'Multiplying less' }).click();
  await expect(page.locator('#karatsuba h2')).toBeInViewport();
  await expect(page.locator('html')).toHaveCSS('scroll-behavior', 'auto');
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  await expect(page.getByRole('slider', { name: 'Current product' })).toHaveValue('1');
});
