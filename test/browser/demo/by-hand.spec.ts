import { createDecipheriv, hkdfSync } from 'node:crypto';
import { expect } from '@playwright/test';
import { saber } from '../../../dist/index.js';
import { decodePublicKey, encodePublicKey } from '../../../dist/keys.js';
import { MANGLINGS } from '../../support/mangled.ts';
import { model } from '../../support/model.ts';
import { button, hex, test as pageTest } from './page.ts';
import { test } from './tab.ts';

const bodyOf = (text) => Buffer.from(text.split('-----')[2], 'base64');
const withTypo = (text, at) => text.slice(0, at) + (text[at] === 'A' ? 'B' : 'A') + text.slice(at + 1);

/** Waits for a box to hold a block other than `before`. */
async function blockIn(field, before) {
  await expect.poll(async () => ![before, ''].includes(await field.value())).toBe(true);
  return field.value();
}

async function exchange(demo) {
  await demo.open();
  const [alice, bob] = [demo.find('#as-alice'), demo.find('#as-bob')];
  const key = await blockIn(alice.field('1. Send'));
  await bob.field('1. Paste').fill(key);
  const reply = await blockIn(bob.field('2. Send'));
  await alice.field('2. Paste').fill(reply);
  const secret = await bob.shown('Your secret').text();
  await alice.shown('Your secret').is(secret);
  return { alice, bob, key, reply, secret };
}

/** Returns the message as it is carried. */
async function write(side, text) {
  const blocks = side.field('Send this encrypted');
  const [before] = await blocks.texts();
  await side.field('3. Write').fill(text);
  await side.button('Encrypt').click();
  return blockIn(blocks, before);
}

test('messages go both ways, under keys and nonces of their own', async ({ demo }) => {
  const { alice, bob, reply, secret } = await exchange(demo);
  await demo.find('#by-hand .conclusion').has('You have a secret');
  // The figure above has another secret, and a look at another set spoils nothing.
  await demo.button('New exchange').click();
  await demo.field('Parameter set').fill('FireSaber');
  await alice.field('2. Paste').fill(reply);
  await alice.find('.good').text();
  await alice.shown('Your secret').is(secret);

  const nonces = new Set();
  for (const [name, from, to] of [
    ['Alice', alice, bob],
    ['Bob', bob, alice],
  ]) {
    let sent;
    const heard = [];
    for (const text of ['<b>hi</b> 🔑', `two\nlines ${'and more '.repeat(200)}`]) {
      sent = await write(from, text);
      await to.field('4. Paste').fill(MANGLINGS['quoted in a mail'](sent));
      heard.unshift(text);
      await to.field(`${name} wrote`).is(heard.join('\n'));
      for (const box of [from.field('3. Write'), to.field('4. Paste')]) await box.is('');

      const bytes = bodyOf(sent);
      const key = hkdfSync('sha256', Buffer.from(secret, 'hex'), '', `saber-wasm demo, from ${name}`, 32);
      const cipher = createDecipheriv('aes-256-gcm', Buffer.from(key), bytes.subarray(0, 12));
      cipher.setAuthTag(bytes.subarray(-16));
      expect(`${cipher.update(bytes.subarray(12, -16))}${cipher.final()}`).toBe(text);
      nonces.add(hex(bytes.subarray(0, 12)));
    }
    await from.field('4. Paste').fill(sent);
    await from.find('.bad').has('your own message');
    await to.field('4. Paste').fill(withTypo(sent, 70));
    await to.find('.bad').has('does not open');
    await to.field(`${name} wrote`).is(heard.join('\n'));
  }
  expect(nonces.size).toBe(4);
});

test('an answer to the key of an earlier set is accepted, and an error goes with its cause', async ({
  demo,
}) => {
  await demo.open();
  const [alice, bob] = [demo.find('#as-alice'), demo.find('#as-bob')];
  const first = await blockIn(alice.field('1. Send'));
  await alice.field('2. Paste').fill(Buffer.alloc(1472).toString('base64'));
  await alice.find('.bad').has(/FireSaber .* Saber/);
  await demo.field('Parameter set').fill('uSaber');
  await alice.find('.bad').has(/FireSaber .* uSaber/);

  // These two sets have ciphertexts of one size.
  await bob.field('1. Paste').fill(await blockIn(alice.field('1. Send'), first));
  await demo.evaluate(() => history.back());
  await alice.field('1. Send').is(first);
  await alice.field('2. Paste').fill(await blockIn(bob.field('2. Send')));
  await alice.shown('Your secret').is(await bob.shown('Your secret').text());
  await demo.find('#by-hand .conclusion').has('uSaber');
});

test('a conversation and its draft outlast Back, Forward and a look at another set', async ({ demo }) => {
  const { alice, bob } = await exchange(demo);
  await alice.field('4. Paste').fill(await write(bob, 'Hello'));
  await alice.field('Bob wrote').is('Hello');
  await alice.field('3. Write').fill('Half a thou');
  const go = (step) => () => demo.evaluate((_, step) => history.go(step), step);
  const pick = (set) => () => demo.field('Parameter set').fill(set);
  for (const [move, set] of [
    [pick('FireSaber'), 'FireSaber'],
    [go(-1), 'Saber'],
    [go(1), 'FireSaber'],
  ]) {
    await move();
    await alice.field(`1. Send Bob this ${set} key`).has('BEGIN');
    await alice.field('Bob wrote').is('Hello');
    await alice.field('3. Write').is('Half a thou');
  }
});

test('two messages written before either is copied can both be sent, even in one instant', async ({
  demo,
}) => {
  const { alice, bob } = await exchange(demo);
  for (const text of ['One', 'Two']) await write(bob, text);
  const blocks = await bob.field('Send this encrypted').texts();
  const buttons = bob.find('[role=log] button');
  await demo.evaluate(() => void Object.assign(navigator.clipboard, { writeText: async () => {} }));
  for (const [index, labels] of ['Copied\nCopy', 'Copy\nCopied'].entries()) {
    await buttons.all((all, index) => all[index].click(), index);
    await buttons.is(labels);
  }
  await alice.field('4. Paste').evaluate((box, blocks) => {
    for (const value of blocks) Object.assign(box, { value }).dispatchEvent(new Event('input'));
  }, blocks);
  await expect.poll(async () => (await alice.field('Bob wrote').texts()).sort()).toEqual(['One', 'Two']);
});

test('nothing pasted into the first boxes loses a secret or a conversation', async ({ demo }) => {
  const { alice, bob, key, reply, secret } = await exchange(demo);
  const message = await write(bob, 'Hello');
  await alice.field('4. Paste').fill(message);
  await alice.field('Bob wrote').is('Hello');
  const another = saber.encapsulate(decodePublicKey(key).publicKey);
  for (const [side, box, text, error] of [
    [alice, '2. Paste', message, 'This is a message. This box takes a ciphertext.'],
    [alice, '2. Paste', withTypo(reply, 300), 'does not give Bob’s secret'],
    [alice, '2. Paste', '', /^$/],
    [
      alice,
      '2. Paste',
      Buffer.from(another.cipherText).toString('base64'),
      'not the ciphertext that gave you',
    ],
    [bob, '1. Paste', message, 'This is a message. This box takes a public key.'],
    [bob, '1. Paste', '', /^$/],
  ]) {
    await side.field(box).fill(text);
    await side.find('.bad').has(error);
    await side.shown('Your secret').is(secret);
    await side.find('[role=log] .prose textarea').is('Hello');
  }
  await alice.button('Use it, and clear').click();
  await alice.shown('Your secret').is(hex(another.sharedSecret));
  await alice.field('Bob wrote').is('');
});

test('a message pasted again, two together and plain words are each called what they are', async ({
  demo,
}) => {
  const { alice, bob } = await exchange(demo);
  const [one, two] = [await write(bob, 'One'), await write(bob, 'Two')];
  await alice.field('4. Paste').fill(one);
  await alice.field('Bob wrote').is('One');
  for (const [text, error] of [
    [MANGLINGS['quoted in a mail'](one), 'already opened this message'],
    [one + two, 'more than one message'],
    ['hello there', 'looks like plain text'],
  ]) {
    await alice.field('4. Paste').fill(text);
    await alice.find('.bad').has(error);
    await alice.field('Bob wrote').is('One');
  }
});

test('leaving asks first once a key has been copied or a secret made, and not before', async ({ demo }) => {
  const asks = () => demo.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  const [alice, bob] = [demo.find('#as-alice'), demo.find('#as-bob')];
  for (const use of [
    () => alice.button('Copy').click(),
    () => alice.field('1. Send').evaluate((box) => box.dispatchEvent(new Event('copy'))),
    (key) => bob.field('1. Paste').fill(key),
  ]) {
    await demo.open();
    const key = await blockIn(alice.field('1. Send'));
    expect(await asks()).toBe(false);
    await use(key);
    await expect.poll(asks).toBe(true);
  }
});

test("text from a chat is read, and no edit silently changes anyone's secret", async ({ demo }) => {
  const { alice, bob, key, reply, secret } = await exchange(demo);
  await demo.button('Be Bob').click();
  for (const mangle of Object.values(MANGLINGS)) {
    await bob.field('1. Paste').fill(withTypo(key, 300));
    await bob.find('.bad').has('changed on the way');
    await bob.field('1. Paste').fill(mangle(key));
    await bob.find('.good').has('This Saber key arrived intact');
    await alice.field('2. Paste').fill(withTypo(reply, 300));
    await alice.find('.bad').has('does not give Bob’s secret');
    await alice.field('2. Paste').fill(mangle(reply));
    await alice.find('.good').has('the same secret as Bob');
    await alice.shown('Your secret').is(secret);
  }

  await bob.field('1. Paste').fill(withTypo(key.replace(/\(check.*/, ''), 300));
  await bob.find('.bad').has('not the key that you answered');
  await bob.field('2. Send').is(reply);
  await bob.shown('Your secret').is(secret);
  await bob.button('Use it').click();
  await bob.shown('Your secret').has(new RegExp(`^(?!${secret}).`));
});

test('the page exchanges with another program, and wrong text names its cause', async ({ demo }) => {
  await demo.open();
  const [alice, bob] = [demo.find('#as-alice'), demo.find('#as-bob')];
  const pem = await blockIn(alice.field('1. Send'));
  const sent = model('Saber').encapsulate(decodePublicKey(pem).publicKey, new Uint8Array(32));
  const base64 = Buffer.from(sent.cipherText).toString('base64');
  for (const [text, cause] of [
    [pem, 'Be Bob'],
    ['<b>hello</b>', 'looks like plain text'],
    [`<b>${base64}`, 'There is a “<”'],
    [base64.slice(0, 400), 'holds 300 bytes'],
  ]) {
    await alice.field('2. Paste').fill(text);
    await alice.find('.bad').has(cause);
  }
  await alice.field('2. Paste').fill(base64);
  await alice.shown('Your secret').is(hex(sent.sharedSecret));
  await alice.has('without its “check” line');

  const { publicKey, secretKey } = saber.keygen();
  await bob.field('1. Paste').fill(encodePublicKey(saber, publicKey, 'pem'));
  const cipherText = bodyOf(await blockIn(bob.field('2. Send')));
  await bob.shown('Your secret').is(hex(model('Saber').decapsulate(cipherText, secretKey)));
  await demo.find('#exchange').has('unauthenticated');
});

pageTest('two tabs, with different sets chosen, exchange and talk', async ({ context, page, visit }) => {
  const other = await context.newPage();
  await visit('', other);
  await button(other, 'Be Bob').click();
  await visit('?set=uLightSaber');
  const [alice, bob] = [page.locator('#as-alice'), other.locator('#as-bob')];
  async function carry(from, to) {
    await expect(from).toHaveValue(/BEGIN/);
    await to.fill(await from.inputValue());
  }
  await carry(alice.getByLabel('1. Send'), bob.getByLabel('1. Paste'));
  await expect(bob).toContainText('uLightSaber key');
  await carry(bob.getByLabel('2. Send'), alice.getByLabel('2. Paste'));
  for (const text of ['It works.', 'And again.']) {
    await bob.getByLabel('3. Write').fill(text);
    await button(bob, 'Encrypt').click();
    await expect(bob.getByLabel('You wrote').first()).toHaveValue(text);
    await carry(bob.getByLabel('Send this encrypted').first(), alice.getByLabel('4. Paste'));
    await expect(alice.getByLabel('Bob wrote').first()).toHaveValue(text);
  }
  await page.bringToFront();

  // A real paste, into the middle of a text that was refused.
  await bob.getByLabel('3. Write').fill('A third.');
  await button(bob, 'Encrypt').click();
  await expect(bob.getByLabel('You wrote')).toHaveCount(3);
  const third = await bob.getByLabel('Send this encrypted').first().inputValue();
  await alice.getByLabel('3. Write').fill(third);
  for (const key of ['a', 'x']) await alice.getByLabel('3. Write').press(`ControlOrMeta+${key}`);
  await alice.getByLabel('4. Paste').fill(third.slice(0, 60));
  await expect(alice).toContainText('The end of this message is missing');
  for (const key of ['ArrowLeft', 'ControlOrMeta+v']) await alice.getByLabel('4. Paste').press(key);
  await expect(alice.getByLabel('Bob wrote').first()).toHaveValue('A third.');

  await alice.getByRole('button').first().click();
  await expect(alice.getByRole('button').first()).toHaveText(/Copied|Select the text/);
});

pageTest(
  'on a phone, the result of a paste or of Encrypt is seen from its control',
  async ({ page, visit }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await visit();
    const [alice, bob] = [page.locator('#as-alice'), page.locator('#as-bob')];
    const atBottom = (control) =>
      control.evaluate((element) => scrollBy(0, element.getBoundingClientRect().bottom - innerHeight + 5));
    async function expectSeen(control, result) {
      await expect(result).toBeInViewport({ ratio: 0.99 });
      await expect(control).toBeInViewport({ ratio: 0.99 });
    }
    const key = await alice.getByLabel('1. Send').inputValue();
    await button(page, 'Be Bob').click();
    await bob.getByLabel('1. Paste').fill(key);
    const sent = [];
    for (const text of ['One', 'Two', 'Three']) {
      await bob.getByLabel('3. Write').fill(text);
      await atBottom(button(bob, 'Encrypt'));
      await button(bob, 'Encrypt').click();
      await expect(bob.getByLabel('You wrote')).toHaveCount(sent.length + 1);
      const block = bob.getByLabel('Send this encrypted').first();
      await expectSeen(button(bob, 'Encrypt'), block);
      sent.push([text, await block.inputValue()]);
    }
    const reply = await bob.getByLabel('2. Send').inputValue();
    await button(page, 'Be Alice').click();
    await alice.getByLabel('2. Paste').fill(reply);
    const box = alice.getByLabel('4. Paste');
    async function paste(text) {
      await box.focus();
      await atBottom(box);
      await box.evaluate(
        (box, value) => Object.assign(box, { value }).dispatchEvent(new Event('input')),
        text,
      );
    }
    for (const [text, block] of sent) {
      await paste(block);
      await expect(alice.getByLabel('Bob wrote').first()).toHaveValue(text);
      await expectSeen(box, alice.getByLabel('Bob wrote').first());
    }
    await paste('hello');
    await expectSeen(box, alice.locator('.bad'));
  },
);
