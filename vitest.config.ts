import { defineConfig } from 'vitest/config';

const timeouts = { testTimeout: 240_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'node',
          include: ['test/*.test.ts', 'test/{security,package}/*.test.ts'],
          globalSetup: 'test/support/pack.ts',
          execArgv: ['--expose-gc'],
          // The built package is tested as Node loads it, not as Vite would transform it.
          server: { deps: { external: [/\/dist\//] } },
          ...timeouts,
        },
      },
      { test: { name: 'toolchain', include: ['test/toolchain/*.test.ts'], ...timeouts } },
    ],
  },
});
