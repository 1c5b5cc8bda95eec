// One pass through the whole demo. It runs in every browser, where most of the demo's tests run in only one.
import { expect } from '@playwright/test';
import { layoutFaults } from './layout-faults.ts';
import { exampleOf, hex } from './page.ts';
import { test } from './tab.ts';
import { chartOf, SLOW } from './times.ts';

test('every section works', async ({ demo }) => {
  await demo.openWithFineClock('?set=LightSaber&node=LS');
  await demo.find('#tree').isAt(0);
  await demo.shown('Exchange time').has(/\d/);
  await demo.field('Alice reads').is('Meet me at the lattice.');
  await demo
    .find('#eavesdropper')
    .shown('Bob’s secret')
    .is(hex(exampleOf('LightSaber', 'lattice').sharedSecret));
  expect(await demo.evaluate(layoutFaults)).toEqual([]);

  await demo.find('[aria-label$="flip bit 5"]').click();
  await demo.find('#eavesdropper .bad').text();

  const [alice, bob] = [demo.find('#as-alice'), demo.find('#as-bob')];
  for (const [from, to] of [
    [alice.field('1. Send'), bob.field('1. Paste')],
    [bob.field('2. Send'), alice.field('2. Paste')],
  ]) {
    await from.has('BEGIN');
    await to.fill(await from.value());
  }
  await alice.shown('Your secret').is(await bob.shown('Your secret').text());

  const tree = demo.find('#tree');
  await tree.field('Levels').fill(8);
  await tree.shown('Blocks').is('6,561');
  await tree.find('.good').text();
  await tree.button('Step').click();
  await tree.shown('Job').is('1');

  await demo.find('#throughput').button('Measure').click();
  await demo.find('#throughput .origin.live').has(/./, SLOW);
  expect(await chartOf(demo.find('#throughput'))).toContain('yours');
});
