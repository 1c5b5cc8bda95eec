import { expect } from '@playwright/test';
import { sum } from 'd3-array';
import { innerProduct } from '../../support/model.ts';
import { exampleOf } from './page.ts';
import { test } from './tab.ts';
import { numbersIn } from './times.ts';

const { oracle, publicKey, coins } = exampleOf('Saber', 'lattice');
const [[a]] = oracle.matrix(publicKey.subarray(-32));
const [s] = oracle.secret(oracle.G(Buffer.concat([oracle.H(coins), oracle.H(publicKey)])).subarray(32));
const product = innerProduct([a], [s]).map((x) => x & 8191);

const valuesOf = async (figure, label) => (await figure.field(label).value()).split(' ').map(Number);

/** Schoolbook, with no reduction. */
const times = (left, right) =>
  Array.from(
    { length: 2 * left.length - 1 },
    (_, at) => sum(left, (x, i) => x * (right[at - i] ?? 0)) & 8191,
  );

/** The operand of a node, from the root's. */
const operandAt = (path, whole) =>
  [...path].reduce((values, letter) => {
    const [low, high] = [values.slice(0, values.length / 2), values.slice(values.length / 2)];
    return { L: low, H: high, S: low.map((x, i) => x + high[i]) }[letter];
  }, whole);

/** Presses the picture at the middle of a cell. */
const press = (picture, x, y) =>
  picture.evaluate(
    (svg, [x, y]) => {
      const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(svg.getScreenCTM());
      svg.dispatchEvent(new PointerEvent('pointerup', { clientX: point.x, clientY: point.y }));
    },
    [x, y],
  );

test('the toy follows its sliders', async ({ demo }) => {
  await demo.open();
  const toy = demo.find('#three-products');
  for (const [name, value] of Object.entries({ a: 9, b: 7, c: 6, d: 8 })) await toy.field(name).fill(value);
  expect(numbersIn(await toy.find('.conclusion').text())).toEqual([114, 72, 42, 224, 54, 56]);
});

test("at every level, the picture has three quarters of the work left, and a block has schoolbook's values", async ({
  demo,
}) => {
  await demo.open('?node=');
  const tree = demo.find('#tree');
  await tree.field('Product').is(product.join(' '));
  await tree.field('Private polynomial').is(s.join(' '));
  await tree.shown('Multiplications left').is('65,536');

  // This cell lies in the leaf below: each level reads one bit of x and of y, from the top.
  const [leaf, x, y] = ['SHLSSLHS', 0b11011011, 0b01000010];
  for (let level = 1; level <= 8; level++) {
    const [shown, size] = [await valuesOf(tree, 'Product'), 256 >> level];
    const combined = new Array(shown.length).fill(0);
    for (const [index, label] of ['The low product', 'Sum − low − high', 'The high product'].entries()) {
      for (const [at, value] of (await valuesOf(tree, label)).entries()) {
        const place = index * size + at;
        combined[place % 256] += place < 256 ? value : -value;
      }
    }
    expect(combined.map((value) => value & 8191)).toEqual(shown);

    await tree.field('Levels').fill(level);
    await tree.shown('Multiplications left').is((65_536 * 0.75 ** level).toLocaleString('en'));
    const drawn = await tree
      .find('.picture > svg .blocks')
      .all((all) => all.map((path) => path.getAttribute('d')).join(''));
    const squares = drawn.match(/M\d+ \d+h\d+/g).map(numbersIn);
    expect(new Set(squares.map(String)).size).toBe(3 ** level);
    // No block lies in a lower left quarter, at any level.
    expect(squares.filter(([left, top, side]) => side !== size || top & ~left)).toEqual([]);

    // The last levels' blocks are smaller than a finger, so they are pressed in the enlarged job.
    await press(tree.find(level > 4 ? '.one-job svg' : '.picture > svg'), x, y);
    const [left, right] = [a, s].map((whole) => operandAt(leaf.slice(0, level), whole));
    await tree.field('Public polynomial').is(left.map((value) => value & 8191).join(' '));
    await tree.field('Private polynomial').is(right.join(' '));
    await tree.field('Product').is(times(left, right).join(' '));
    await tree.find('.good').text();
  }
  await tree.find('.conclusion').has(`${operandAt(leaf, a)[0] & 8191} × ${operandAt(leaf, s)}`);
  await tree.find('.conclusion').has('8,192');
  await expect.poll(() => demo.evaluate(() => location.search)).toBe(`?node=${leaf}`);
});

test("Play walks the 81 jobs in the chip's order, and their copies add up to the checked result", async ({
  demo,
}) => {
  await demo.open();
  const tree = demo.find('#tree');
  const signs = async () => (await tree.find('.strips > span').texts()).slice(0, 4).filter(Boolean);
  const subtotal = new Array(128).fill(0);
  const order = [];
  for (let job = 1; job <= 9; job++) {
    await tree.button('Step').click();
    await tree.shown('Job').is(String(job));
    order.push((await tree.shown('Node').text()).replace('low › low › ', ''));
    // Block 0 weighs (1 - y)(1 - y^2).
    if (job === 1) expect(await signs()).toEqual(['add', 'subtract', 'subtract', 'add']);
    const starts = await tree.find('.strips path').all((paths) => paths.map((path) => path.getBBox().x));
    const values = await valuesOf(tree, 'The current product');
    for (const [row, sign] of (await signs()).entries())
      for (const [at, value] of values.entries())
        subtotal[starts[row] + at] += { add: value, subtract: -value }[sign];
    expect(await valuesOf(tree, 'The subtotal')).toEqual(subtotal.map((value) => value & 8191));
  }
  expect(order.slice(0, 4)).toEqual(['low › low', 'low › high', 'low › sum', 'high › low']);

  for (let job = 10; job < 79; job++) await tree.button('Step').click();
  await tree.button('Play').click();
  await tree.find('.good').text();
  await tree.field('The result so far').is(product.join(' '));
  await tree.button('Step').click();
  await tree.shown('Job').is('1');
});

test('the steps that ship count their multiplications, in seven of eight lanes', async ({ demo }) => {
  await demo.open();
  const figure = demo.find('#lanes');
  expect(await figure.find('td:last-child').texts()).toEqual([
    '65,536',
    '28,672',
    '21,504',
    '16,128',
    '12,096',
    '9,072',
  ]);
  expect([await figure.find('.register span').count(), await figure.find('.busy').count()]).toEqual([8, 7]);
});
