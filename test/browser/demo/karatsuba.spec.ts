import { expect } from '@playwright/test';
import { innerProduct } from '../../support/model.ts';
import { button, chartLabel, exampleOf, measured, shown, test } from './page.ts';

const { oracle, publicKey, coins } = exampleOf('Saber', 'lattice');
const [[a]] = oracle.matrix(publicKey.subarray(-32));
const [s] = oracle.secret(oracle.G(Buffer.concat([oracle.H(coins), oracle.H(publicKey)])).subarray(32));
const start = (values) => `${values.slice(0, 6).join(' ')} …`;
const product = start(innerProduct([a], [s]).map((x) => x & 8191));

test('the toys follow their sliders', async ({ page, visit }) => {
  await visit();
  const toy = page.locator('#three-products');
  for (const [name, value] of Object.entries({ a: 9, b: 7, c: 6, d: 8 }))
    await toy.getByRole('slider', { name }).fill(String(value));
  await expect(toy.getByRole('status')).toHaveText('✓ The middle term: 72 + 42 = 224 − 54 − 56 = 114');
  for (const [levels, left] of [256, 192, 144, 108, 81].entries()) {
    await page.getByRole('slider', { name: 'Levels' }).fill(String(levels));
    await expect(shown(page, 'Multiplications left')).toHaveText(String(left));
  }
});

test("the tree shows the model's operands at any node, and keeps the node in the URL", async ({
  page,
  visit,
}) => {
  await visit('?node=nonsense');
  await expect(shown(page.locator('#real-product'), 'Product')).toHaveText(product);
  const tree = page.locator('#tree');
  let operand = a;
  for (const [level, branch] of ['sum', 'high', 'low', 'sum', 'sum', 'low', 'high', 'sum'].entries()) {
    const [low, high] = [operand.slice(0, operand.length / 2), operand.slice(operand.length / 2)];
    operand = { low, high, sum: low.map((x, i) => (x + high[i]) & 8191) }[branch];
    await button(tree, `Level ${level + 1}: ${branch}`).click();
    await expect(shown(tree, 'Public operand')).toHaveText(
      operand.length > 6 ? start(operand) : operand.join(' '),
    );
    await expect(tree.getByRole('status')).toContainText('✓ Equals schoolbook');
  }
  await page.reload();
  await expect(shown(tree, 'Node')).toHaveText('sum › high › low › sum › sum › low › high › sum');
  await button(tree, 'the whole product').click();
  await expect(shown(tree, 'Secret operand')).toHaveText(start(s));
});

test('the depth slider shows counts, and a time once the figure is in sight', async ({ page, visit }) => {
  await visit();
  const figure = page.locator('#depth');
  for (const [depth, multiplications, additions] of [
    [0, '65,536', '0'],
    [4, '20,736', '12,480'],
    [8, '6,561', '39,615'],
  ]) {
    await figure.getByRole('slider').fill(String(depth));
    await expect(shown(figure, 'Multiplications')).toHaveText(multiplications);
    await expect(shown(figure, 'Extra additions')).toHaveText(additions);
  }
  await figure.scrollIntoViewIfNeeded();
  await measured(figure);
  await expect(shown(figure, 'Time here')).toHaveText(/^[\d.]+ µs$/);
  await expect(figure).toContainText(/shipped: tmvp, [\d.]+ µs/);
});

test("the schedule steps and plays in the paper's order, and ends on the product", async ({
  page,
  visit,
}) => {
  await visit();
  const figure = page.locator('#schedule');
  const slider = figure.getByRole('slider');
  const signs = (table, row) => shown(figure, table).locator('tr').nth(row).locator('td');
  await slider.fill('1');
  // a0 weighs (1 - y)(1 - y^2).
  await expect(signs('Scatter', 1)).toHaveText(['+', '−', '−', '+', '', '', '', '']);
  await expect(signs('Scatter', 2)).toHaveText(['', '+', '−', '−', '+', '', '', '']);
  await expect(signs('Spread', 2)).toHaveText(['', '+', '−', '−', '−', '', '', '']); // the last is folded
  for (const blocks of ['a0', 'a1', 'a0+a1', 'a2', 'a0+a2', 'a3', 'a2+a3', 'a1+a3', 'a0+a1+a2+a3']) {
    await expect.poll(async () => (await shown(figure, 'Call').textContent()).split(': ')[1]).toBe(blocks);
    await button(figure, 'Step').click();
  }
  await button(figure, 'Back').click();
  await expect(slider).toHaveValue('9');

  await slider.fill('78');
  await button(figure, 'Play').click();
  await expect(shown(figure, 'Result')).toHaveText(`The product: ${product}`);
  await button(figure, 'Play').click();
  await button(figure, 'Pause').click();
  await expect(shown(figure, 'Result')).toContainText('so far');
});

test('five multipliers race', async ({ page, visit }) => {
  await visit();
  const figure = page.locator('#race');
  await expect(figure).toContainText('Recorded on');
  await figure.scrollIntoViewIfNeeded();
  await measured(figure);
  await expect(figure).not.toContainText('Recorded on');
  const labels = new Set();
  for (const course of ['one product', 'all twelve', 'encapsulate']) {
    await button(figure, course).click();
    await expect(button(figure, course)).toHaveAttribute('aria-pressed', 'true');
    labels.add(await chartLabel(figure));
  }
  expect([...labels].map((label) => label.replace(/: [\d.]+ µs/g, ''))).toEqual(
    new Array(3).fill('schoolbook; karatsuba; toom; tmvp (shipped); ntt'),
  );
});
