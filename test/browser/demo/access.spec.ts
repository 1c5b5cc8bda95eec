import { expect } from '@playwright/test';
import axe from 'axe-core';
import { button, shown, test } from './page.ts';

async function violationsIn(page, part) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((part) => axe.run(part, { resultTypes: ['violations'] }), part);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

for (const [width, colorScheme] of [
  [360, 'dark'],
  [1200, 'light'],
]) {
  test.describe(() => {
    test.use({ colorScheme, viewport: { width, height: 800 } });

    test(`at ${width} px in ${colorScheme}, nothing overflows and axe finds no violation`, async ({
      page,
      visit,
    }) => {
      await visit('?set=FireSaber');
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      await expect(shown(page, 'Exchange time')).toBeInViewport();
      expect(await violationsIn(page, 'html')).toEqual([]);
    });
  });
}

test('axe finds a planted fault', async ({ page, visit }) => {
  await visit();
  await page
    .getByLabel('Parameter set')
    .first()
    .evaluate((select) => select.parentElement.replaceWith(select));
  expect(await violationsIn(page, '#speed')).toEqual([expect.stringMatching(/^select-name/)]);
});

test('Tab reaches every control, and the keys work them', async ({ page, visit }) => {
  await visit();
  await expect(shown(page, 'Exchange time')).toHaveText(/\d/);
  const controls = await page
    .locator('a, button:enabled, input, select, textarea, summary')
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
  const levels = page.getByRole('slider', { name: 'Levels', exact: true });
  await levels.press('Home');
  for (const branch of ['low', 'high']) {
    await levels.press('ArrowRight');
    await button(page, branch).press('Enter');
  }
  await expect(shown(page, 'Node')).toHaveText('low › high');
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
  await page.locator('nav').getByRole('link', { name: 'Hierarchical Karatsuba' }).click();
  await expect(page.locator('#karatsuba h2')).toBeInViewport();
  await expect(page.locator('html')).toHaveCSS('scroll-behavior', 'auto');
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  await expect(button(page, 'Play')).toBeVisible();
});
