import { test as base } from '@playwright/test';
import { openTab } from '../../tools/browsers.ts';
import { serve } from '../../tools/serve.ts';

// Playwright sets this for its workers. A program that a test starts would print colours, or warn of NO_COLOR.
delete process.env.FORCE_COLOR;

/** `tab` works in all three browsers. `host` serves a folder until the test ends, and gives its URL. */
export const test = base.extend({
  tab: [
    async ({ browserName }, use) => {
      const tab = await openTab(browserName);
      await use(tab);
      await tab.close();
    },
    { scope: 'worker' },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const sites = [];
    await use(async (folder, options) => {
      sites.push(await serve(folder, options));
      return sites.at(-1).url;
    });
    for (const site of sites) site.close();
  },
});

export const pageWith = (script) => `<!doctype html><title>Test</title>${script}`;
