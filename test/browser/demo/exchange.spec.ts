import { expect } from '@playwright/test';
import { SET_NAMES } from '../../support/expected.ts';
import { flipped } from '../../support/vectors.ts';
import { exampleOf, hex } from './page.ts';
import { test } from './tab.ts';

test('every set exchanges, at its own sizes, and no secret reaches the URL', async ({ demo }) => {
  // Without the lab, so that the other figures need not be traced twelve times.
  await demo.open('', { 'lab.wasm': null });
  const live = demo.find('#live');
  const [alice, bob] = [live.shown('Alice’s secret'), live.shown('Bob’s secret')];
  await alice.has(/^[0-9a-f]{64}$/);
  async function expectNewSecret(action) {
    const before = await alice.text();
    await action();
    await alice.has(new RegExp(`^(?!${before})[0-9a-f]{64}$`));
    await bob.is(await alice.text());
  }
  for (const name of SET_NAMES) {
    await expectNewSecret(() => demo.field('Parameter set').fill(name));
    const { publicKey, cipherText } = exampleOf(name, '');
    await live.shown('Public key').has(`${publicKey.length.toLocaleString('en')} bytes`);
    await live.shown('Ciphertext').has(`${cipherText.length.toLocaleString('en')} bytes`);
    await live
      .find('.conclusion')
      .has(`add up to ${(publicKey.length + cipherText.length).toLocaleString('en')} bytes`);
    expect(await demo.evaluate(() => location.search)).toBe(`?set=${name}`);
  }
  await expectNewSecret(() => live.button('New exchange').click());
});

test('a typed message arrives whole and stays text, or is refused aloud', async ({ demo }) => {
  await demo.open();
  const live = demo.find('#live');
  const text = `<img src=x onerror=alert(1)> ünï 🔑 ${'long '.repeat(1000)}end`;
  expect(await demo.find('[maxlength]').count()).toBe(0);
  await live.field('Bob types').fill(text);
  await live.field('Alice reads').is(text);
  expect(await live.shown('On the wire').text()).toHaveLength(2 * (28 + Buffer.byteLength(text)));
  expect(await demo.find('img').count()).toBe(0);
  await live.field('Bob types').fill('x'.repeat(100_001));
  await live.find('.bad').has('Nothing was sent: a message has at most 100,000 characters');
});

test('a message shows as it was typed: its direction, its lines and all its length', async ({ demo }) => {
  await demo.open();
  const live = demo.find('#live');
  for (const [text, direction] of [
    ['مرحبا يا أليس!', 'rtl'],
    ['one\n\nthree\nfour\n', 'ltr'],
    ['seven ! '.repeat(175), 'ltr'],
  ]) {
    await live.field('Bob types').fill(text);
    await live.field('Alice reads').is(text);
    const look = (box) => [getComputedStyle(box).direction, box.scrollHeight - box.clientHeight <= 1];
    for (const label of ['Bob types', 'Alice reads'])
      expect(await live.field(label).evaluate(look)).toEqual([direction, true]);
  }
});

test('the dots that lie high are the bits that Bob sent as 1', async ({ demo }) => {
  await demo.open();
  const dots = demo.find('#noise [aria-label="dot"] > *');
  await expect.poll(() => dots.count()).toBe(256);
  const read = await dots.all((all) => {
    const middle = document
      .querySelector('#noise [aria-label="rule"] > :nth-child(2)')
      .getBoundingClientRect().y;
    return all
      .map((dot) => dot.getBoundingClientRect())
      .sort((a, b) => a.left + a.right - b.left - b.right)
      .map(({ y }) => Number(y < middle));
  });
  const { oracle, coins } = exampleOf('Saber', 'lattice');
  const sent = oracle.H(coins);
  expect(read).toEqual(Array.from({ length: 256 }, (_, at) => (sent[at >> 3] >> (at & 7)) & 1));
});

test('a link to a flipped bit opens on the same figure', async ({ demo }) => {
  await demo.open('?set=LightSaber&node=L');
  const figure = demo.find('#eavesdropper');
  await figure.find('[aria-label$="flip bit 5"]').click();
  for (const byte of [698, 699, 700]) await figure.field('Byte').fill(byte);
  const link = '?set=LightSaber&node=L&bit=5&byte=700#eavesdropper';
  await expect.poll(() => demo.evaluate(() => location.search + location.hash)).toBe(link);

  await demo.open(link);
  const { oracle, cipherText, secretKey } = exampleOf('LightSaber', 'lattice');
  await figure
    .shown('Alice’s secret')
    .is(hex(oracle.decapsulate(flipped(cipherText, 700, 1 << 5), secretKey)));
  await figure.find('.conclusion').has('cannot decrypt');
  await figure.isAt(0);
});

test("a flipped bit gives the model's rejection, and the message fails to open", async ({ demo }) => {
  await demo.open('?set=FireSaber&seed=first');
  const figure = demo.find('#eavesdropper');
  const conclusion = figure.find('.conclusion');
  await figure.shown('Alice’s secret').is(hex(exampleOf('FireSaber', 'first').sharedSecret));
  await conclusion.has(/from Bob: “Meet me at noon.”.*No bit is flipped/);

  await demo.field('Seed').fill('second');
  await demo.field('Seed').fill('s'.repeat(41));
  await demo.find('#noise .bad').has('at most 40 characters');
  await expect.poll(() => demo.evaluate(() => location.search)).toBe('?set=FireSaber&seed=second');
  await demo.shown('Largest error').has(/^\d\d$|^1\d\d$/);
  await expect.poll(() => demo.find('#noise [aria-label="dot"] > *').count()).toBe(256);
  expect(await demo.find('#noise .chart').attribute('aria-label')).toContain(' 0 are on the wrong side');

  const { oracle, cipherText, secretKey, sharedSecret } = exampleOf('FireSaber', 'second');
  const expectFlip = (byte, bit) =>
    figure
      .shown('Alice’s secret')
      .is(hex(oracle.decapsulate(flipped(cipherText, byte, 1 << bit), secretKey)));
  const topBit = figure.find('[aria-label$="flip bit 7"]');
  await figure.field('Byte').fill(1471);
  await topBit.click();
  await expectFlip(1471, 7);
  await conclusion.has(/cannot decrypt.*misreads 1 of Bob’s 256/);

  await figure.find('.bytes').evaluate((grid) => {
    const { left, top, width } = grid.getBoundingClientRect();
    const cell = width / grid.viewBox.baseVal.width;
    grid.dispatchEvent(
      new PointerEvent('pointerup', { clientX: left + 3.5 * cell, clientY: top + 2.5 * cell }),
    );
  });
  await expectFlip(2 * 82 + 3, 7);

  await topBit.click();
  await figure.shown('Alice’s secret').is(hex(sharedSecret));
  await conclusion.has('from Bob: “Meet');
});
