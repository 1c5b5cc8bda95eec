import { expect } from '@playwright/test';
import { saber } from '../../../dist/index.js';
import { decodePublicKey, encodePublicKey } from '../../../dist/keys.js';
import { SET_NAMES } from '../../support/expected.ts';
import { model } from '../../support/model.ts';
import { flipped } from '../../support/vectors.ts';
import { button, chartLabel, exampleOf, hex, shown, test } from './page.ts';

test('every set exchanges, at its own sizes, and no secret reaches the URL', async ({ page, visit }) => {
  await visit();
  const live = page.locator('#live');
  const [alice, bob] = [shown(live, 'Alice’s secret'), shown(live, 'Bob’s secret')];
  async function expectNewSecret(action) {
    const before = await alice.textContent();
    await action();
    await expect(alice).not.toHaveText(before);
    await expect(alice).toHaveText(/^[0-9a-f]{64}$/);
    await expect(bob).toHaveText(await alice.textContent());
  }
  for (const name of SET_NAMES) {
    await expectNewSecret(() => live.getByLabel('Parameter set').selectOption(name));
    const { publicKey, cipherText } = exampleOf(name, '');
    await expect(shown(live, 'Public key')).toContainText(`${publicKey.length.toLocaleString('en')} bytes`);
    await expect(shown(live, 'Ciphertext')).toContainText(`${cipherText.length.toLocaleString('en')} bytes`);
    expect(new URL(page.url()).search).toBe(`?set=${name}`);
  }
  await expectNewSecret(() => button(live, 'New exchange').click());
});

test('a typed message arrives, and stays text', async ({ page, visit }) => {
  await visit();
  const text = '<img src=x onerror=alert(1)> ünï 🔑';
  await page.getByLabel('Bob types').fill(text);
  await expect(shown(page, 'Alice reads')).toHaveText(text);
  await expect(shown(page, 'On the wire, encrypted')).toHaveText(
    new RegExp(`^[0-9a-f]{${2 * (28 + Buffer.byteLength(text))}}$`),
  );
  await expect(page.locator('img')).toHaveCount(0);
});

test("a flipped bit gives the model's rejection, and the seed is in the URL", async ({ page, visit }) => {
  await visit('?set=FireSaber&seed=first');
  const figure = page.locator('#eavesdropper');
  await expect(shown(figure, 'Bob’s secret')).toHaveText(hex(exampleOf('FireSaber', 'first').sharedSecret));
  await page.getByLabel('Example seed').fill('second');
  expect(new URL(page.url()).searchParams.get('seed')).toBe('second');
  const { oracle, cipherText, secretKey, sharedSecret } = exampleOf('FireSaber', 'second');
  const expectFlip = (byte, bit) =>
    expect(shown(figure, 'Alice’s secret')).toHaveText(
      hex(oracle.decapsulate(flipped(cipherText, byte, 1 << bit), secretKey)),
    );

  await expect(shown(page, 'Largest error')).toHaveText(/^\d\d$|^1\d\d$/);
  expect(await chartLabel(page.locator('#noise'))).toContain(' 0 are on the wrong side');
  await expect(page.locator('#noise [aria-label="dot"] > *')).toHaveCount(256);

  await figure.getByRole('slider').fill('1471');
  await button(figure, /flip bit 7/).click();
  await expectFlip(1471, 7);
  await expect(figure.getByRole('status')).toContainText('misreads 1 of the 256');

  const grid = figure.getByRole('img', { name: 'The ciphertext' });
  const cell = (await grid.boundingBox()).width / 64;
  await grid.click({ position: { x: 3.5 * cell, y: 2.5 * cell } });
  await expectFlip(131, 7);

  await button(figure, /flip bit 7/).click();
  await expect(shown(figure, 'Alice’s secret')).toHaveText(hex(sharedSecret));
});

test('two tabs exchange by pasted text, white space and all', async ({ context, page, visit }) => {
  const other = await context.newPage();
  await visit('', other);
  await visit('?set=uLightSaber');
  const [alice, bob] = [page.locator('#as-alice'), other.locator('#as-bob')];
  await expect(alice.getByLabel('Send this')).toHaveValue(/BEGIN/);
  await button(alice, 'Copy the public key').click();
  await expect(alice.getByRole('button')).toHaveText(/Copied|Select the text/);
  await bob
    .getByLabel('Paste')
    .fill(`  ${(await alice.getByLabel('Send this').inputValue()).replaceAll('\n', ' \n ')}`);
  await expect(bob).toContainText('with uLightSaber');
  await alice
    .getByLabel('Paste')
    .fill((await bob.getByLabel('Send this').inputValue()).replace(/.{50}/g, '$&\n\t'));
  await expect(shown(alice, 'Your secret')).toHaveText(await shown(bob, 'Your secret').textContent());
});

test('the page exchanges with another program, and wrong text names its cause', async ({ page, visit }) => {
  await visit();
  const [alice, bob] = [page.locator('#as-alice'), page.locator('#as-bob')];
  const pem = await alice.getByLabel('Send this').inputValue();
  const { cipherText, sharedSecret } = model('Saber').encapsulate(
    decodePublicKey(pem).publicKey,
    new Uint8Array(32),
  );
  const base64 = Buffer.from(cipherText).toString('base64');
  for (const [side, text, cause] of [
    [alice, pem, 'That is a key'],
    [alice, '<b>hello</b>', 'has no “<”'],
    [alice, base64.slice(0, 401), 'cut short'],
    [alice, base64.slice(0, 400), 'must be 1088 bytes for Saber, but is 300'],
    [bob, base64, 'no whole "-----BEGIN" line'],
    [bob, encodePublicKey(saber, saber.keygen().publicKey, 'pem').slice(0, 600), 'truncated'],
  ]) {
    await side.getByLabel('Paste').fill(text);
    await expect(side.getByRole('status')).toContainText(cause);
  }
  await alice.getByLabel('Paste').fill(base64);
  await expect(shown(alice, 'Your secret')).toHaveText(hex(sharedSecret));
  await expect(page.locator('#exchange')).toContainText('unauthenticated');
});
