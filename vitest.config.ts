import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/pack.ts',
    testTimeout: 240_000,
    maxWorkers: 2,
    execArgv: ['--expose-gc'],
    // The built package is tested as Node loads it, not as Vite would transform it.
    server: { deps: { external: [/\/dist\//] } },
  },
});
