import { defineConfig } from '@playwright/test';
import { BROWSERS, isInstalled, launchOptions } from './tools/browsers.ts';

export default defineConfig({
  testDir: 'test/browser',
  outputDir: '.cache/playwright',
  globalSetup: './test/support/pack.ts',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  reporter: 'list',
  projects: BROWSERS.filter(isInstalled).map((name, index) => {
    const { channel, ...options } = launchOptions(name);
    return {
      name,
      // The package is tested in every browser. The demo is tested whole in the first, and in part in the others.
      testIgnore: index === 0 ? [] : /demo[\\/](?!layout|tour)/,
      use: { browserName: name, launchOptions: options, ...(channel && { channel }) },
    };
  }),
});
