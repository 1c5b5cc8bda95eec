import { expect } from '@playwright/test';
import { sum } from 'd3-array';
import { innerProduct } from '../../support/model.ts';
import { exampleOf } from './page.ts';
import { test } from './tab.ts';

const { oracle, publicKey, coins } = exampleOf('Saber', 'lattice');
const [[a]] = oracle.matrix(publicKey.subarray(-32));
const [s] = oracle.secret(oracle.G(Buffer.concat([oracle.H(coins), oracle.H(publicKey)])).subarray(32));
const product = innerProduct([a], [s]).map((x) => x & 8191);

const valuesOf = async (figure, label) => (await figure.field(label).value()).split(' ').map(Number);

test('the toys follow their sliders', async ({ demo }) => {
  await demo.open();
  const toy = demo.find('#three-products');
  for (const [name, value] of Object.entries({ a: 9, b: 7, c: 6, d: 8 })) await toy.field(name).fill(value);
  await toy
    .find('.conclusion')
    .is(
      '✓ Both methods give 114 for the middle term.Schoolbook adds 72 + 42. Karatsuba subtracts: 224 − 54 − 56.',
    );
  for (const [levels, left] of [64, 48, 36, 27].entries()) {
    await demo.find('#recursion').field('Levels').fill(levels);
    await demo.shown('Multiplications left').is(String(left));
  }
});

test("the tree shows all of the model's values at any node, and how its children combine", async ({
  demo,
}) => {
  await demo.open('?node=');
  const tree = demo.find('#tree');
  await tree.field('Product').is(product.join(' '));
  await tree.find('.good').has('the same answer');
  await tree.field('Private polynomial').is(s.join(' '));

  let operand = a;
  for (const [level, branch] of ['sum', 'high', 'low', 'sum', 'sum', 'low', 'high', 'sum'].entries()) {
    const half = operand.length / 2;
    const shown = await valuesOf(tree, 'Product');
    const combined = new Array(shown.length).fill(0);
    for (const [index, label] of ['The low product', 'Sum − low − high', 'The high product'].entries()) {
      for (const [at, value] of (await valuesOf(tree, label)).entries()) {
        const place = index * half + at;
        combined[place % 256] += place < 256 ? value : -value;
      }
    }
    expect(combined.map((x) => x & 8191)).toEqual(shown);

    const sumChild = await valuesOf(tree, 'The sum product');
    const [low, high] = [operand.slice(0, half), operand.slice(half)];
    operand = { low, high, sum: low.map((x, i) => (x + high[i]) & 8191) }[branch];
    await tree.button(`Level ${level + 1}: ${branch}`).click();
    await tree.field('Public polynomial').is(operand.join(' '));
    if (branch === 'sum') await tree.field('Product').is(sumChild.join(' '));
    await tree.find('.good').has('the same answer');
    expect(await valuesOf(tree, 'Product')).toHaveLength(2 * half - 1);
  }
  await tree.find('.conclusion').has(`single multiplication: ${operand[0]} ×`);
  // A leaf has no children to show.
  expect(await tree.find('.combination .strip').count()).toBe(1);
  expect(await tree.find('details label').texts()).toEqual([
    'Public polynomial',
    'Private polynomial',
    'Product',
  ]);
});

test("the 81 calls go in the paper's order, can be clicked and restarted, and end checked", async ({
  demo,
}) => {
  await demo.open();
  const figure = demo.find('#schedule');
  const call = figure.field('Current product');
  // Block 0 weighs (1 - y)(1 - y^2), and block 1 weighs -y(1 - y)(1 - y^2).
  expect(await figure.shown('Sign').texts()).toEqual(['add', 'subtract', 'subtract', 'add']);
  await figure.button('Step').click();
  expect(await figure.shown('Sign').texts()).toEqual(['subtract', 'add', 'add', 'subtract']);

  await figure.button('Product 79:').click();
  await call.is('79');
  expect(await figure.find('.good').count()).toBe(0);
  await figure.button('Play').click();
  await figure.find('.good').has('the same answer');
  await figure.find('.conclusion').has('the result is complete');
  await figure.field('The result so far').is(product.join(' '));
  await figure.button('Restart').click();
  await call.is('1');
  await figure.find('.conclusion').is('This is product 1 of 81.');
  await figure.button('Play').click();
  await figure.button('Product 53:').click();
  await figure.find('.player button:first-child').is('Play');
  await figure.find('.conclusion').is('This is product 53 of 81.');
  await figure.button('Step').click();
  await figure.find('.conclusion').has('54 of 81. It ends a row');
  await figure.button('Finish').click();
  await call.is('81');
});

test('the copies that are drawn of nine products add up to the subtotal', async ({ demo }) => {
  await demo.open();
  const figure = demo.find('#schedule');
  const subtotal = new Array(128).fill(0);
  await figure.button('How the product goes').click();
  for (let call = 10; call <= 18; call++) {
    await figure.field('Current product').fill(call);
    await figure.find('.conclusion').has(`product ${call} of 81`);
    const signs = (await figure.shown('Sign').texts()).filter(Boolean);
    const starts = await figure
      .find('.sheks > .strip path')
      .all((paths) => paths.map((path) => path.getBBox().x));
    const values = await valuesOf(figure, 'The current product');
    for (const [row, sign] of signs.entries())
      for (const [at, value] of values.entries())
        subtotal[starts[row] + at] += { add: value, subtract: -value }[sign];
    expect(await valuesOf(figure, 'The subtotal')).toEqual(subtotal.map((x) => x & 8191));
  }
});

test("the Toeplitz matrix is the model's secret, and its rows give the product", async ({ demo }) => {
  await demo.open();
  const figure = demo.find('#toeplitz');
  const row = [s[1], s[0], -s[255], -s[254], -s[253], -s[252], '…', a[1], product[1]];
  expect(await figure.find('tbody tr:nth-child(2) td').texts()).toEqual(row.map(String));
  for (const chosen of [0, 5]) {
    await figure.field('Row').fill(chosen + 1);
    await figure.find('.good').has(`Row ${chosen + 1} of the product is ${product[chosen]}.`);
  }
});

test("the lanes hold the mixes that their labels name, and give the model's product", async ({ demo }) => {
  await demo.open();
  const figure = demo.find('#lanes');
  const mixes = {
    d: [0, 0, 0, 1],
    'a + b + c + d': [1, 1, 1, 1],
    '−a + b − c + d': [-1, 1, -1, 1],
    '8a + 4b + 2c + d': [8, 4, 2, 1],
    '−8a + 4b − 2c + d': [-8, 4, -2, 1],
    'a + 2b + 4c + 8d': [1, 2, 4, 8],
    a: [1, 0, 0, 0],
  };
  expect(await figure.shown('Mix').texts()).toEqual(
    Object.keys(mixes).map((mix, lane) => `Lane ${lane + 1}: ${mix}`),
  );
  for (const [lane, weights] of Object.values(mixes).entries()) {
    const mixed = Array.from(
      { length: 64 },
      (_, at) => sum(weights, (weight, k) => weight * a[4 * at + k]) & 0xffff,
    );
    await figure.field(`Lane ${lane + 1}: public input`).is(mixed.join(' '));
    const secret = await valuesOf(figure, `Lane ${lane + 1}: private input`);
    const folded = mixed.map(
      (_, at) => sum(mixed, (value, k) => (k > at ? -value : value) * secret.at(at - k)) & 0xffff,
    );
    await figure.field(`Lane ${lane + 1}: product`).is(folded.join(' '));
  }
  await figure.field('The answer').is(product.join(' '));
  await figure.find('.good').has('the same answer');
});
