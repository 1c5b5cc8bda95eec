// Orders of events that a busy machine brings about by chance. Here each is forced.
import { expect } from '@playwright/test';
import { test } from './tab.ts';

/** Runs in the page. Timers of this length then wait for `fireTimers()`. */
function holdTimers(_, length) {
  const { setTimeout: set, clearTimeout: clear } = globalThis;
  globalThis.held = new Map();
  globalThis.setTimeout = (action, delay) => {
    if (delay !== length) return set(action, delay);
    const id = set(() => {});
    held.set(id, action);
    return id;
  };
  globalThis.clearTimeout = (id) => held.delete(id) || clear(id);
  globalThis.fireTimers = () => {
    const due = [...held.values()];
    held.clear();
    for (const action of due) action();
  };
}

const timerIsSet = (demo) => expect.poll(() => demo.evaluate(() => held.size)).toBe(1);

/** Runs in the page. Uses a control, and fires the timers after the redraw but before the next paint. */
async function useAsTimerFires(control, value) {
  if (value === undefined) control.click();
  else Object.assign(control, { value }).dispatchEvent(new Event('input'));
  await Promise.resolve();
  fireTimers();
}

test('a byte chosen just as the slider’s timer fires is kept', async ({ demo }) => {
  await demo.open();
  await demo.evaluate(holdTimers, 300);
  const slider = demo.field('Byte');
  await slider.fill(698);
  await timerIsSet(demo);
  await slider.evaluate(useAsTimerFires, 700);
  expect(await slider.value()).toBe('700');
  expect(await demo.evaluate(() => location.search)).toBe('?byte=700');
});

test('Back, pressed before the slider’s timer fires, is not undone', async ({ demo }) => {
  await demo.open();
  await demo.field('Seed').fill('other');
  await expect.poll(() => demo.evaluate(() => location.search)).toBe('?seed=other');
  await demo.evaluate(holdTimers, 300);
  await demo.field('Byte').fill(698);
  await timerIsSet(demo);
  await demo.evaluate(() => history.back());
  await demo.field('Seed').is('lattice');
  await demo.evaluate(() => fireTimers());
  expect([await demo.evaluate(() => location.search), await demo.field('Byte').value()]).toEqual(['', '330']);
});

test('a node chosen just as the player’s timer fires is kept', async ({ demo }) => {
  await demo.open();
  await demo.evaluate(holdTimers, 250);
  await demo.button('Play').click();
  await timerIsSet(demo);
  await demo.button('sum').evaluate(useAsTimerFires);
  expect(await demo.shown('Node').text()).toBe('low › low › low › sum');
});

test('typing a seed traces nothing until the keys rest', async ({ demo }) => {
  await demo.open();
  await demo.evaluate(holdTimers, 300);
  const secret = demo.find('#eavesdropper').shown('Bob’s secret');
  const before = await secret.text();
  for (const typed of ['a', 'ab']) await demo.field('Seed').fill(typed);
  expect([await demo.field('Seed').value(), await secret.text()]).toEqual(['ab', before]);
  await demo.evaluate(() => fireTimers());
  expect(await secret.text()).not.toBe(before);
});

test('a seed that is too long, typed before the last one is painted, stays with its error', async ({
  demo,
}) => {
  await demo.open();
  await demo.field('Seed').evaluate(async (field) => {
    for (const value of ['short', 's'.repeat(41)]) {
      Object.assign(field, { value }).dispatchEvent(new Event('input'));
      await Promise.resolve();
    }
  });
  expect(await demo.field('Seed').value()).toBe('s'.repeat(41));
  await demo.find('#noise .bad').has('at most 40 characters');
});

test('the page waits for a slow lab.wasm, so that it goes to a link’s anchor only once', async ({ demo }) => {
  const slow = `<script>
    const arrived = new Promise((resolve) => { globalThis.letArrive = resolve; });
    const { compile } = WebAssembly;
    WebAssembly.compile = (bytes) => arrived.then(() => compile(bytes));
  </script>`;
  await demo.open('#batching', { 'index.html': (html) => html.replace('<title>', `${slow}$&`) });
  // Nothing can be read yet, so there is no place to lose.
  expect(await demo.find('figure').count()).toBe(0);
  await demo.evaluate(() => letArrive());
  await demo.find('#batching').isAt(0);
});
