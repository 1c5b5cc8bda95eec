import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** The tests in one folder of test/. */
function folder(name: string, globalSetup: string[] = []): TestProjectInlineConfiguration {
  return { extends: true, test: { name, include: [`test/${name}/**/*.test.ts`], globalSetup } };
}

const INSTALL_TARBALL = ['test/support/pack.ts'];

export default defineConfig({
  test: {
    projects: [
      folder('unit'),
      folder('exhaustive'),
      folder('security'),
      folder('package', INSTALL_TARBALL),
      folder('toolchain', [...INSTALL_TARBALL, 'test/toolchain/install-tools.ts']),
    ],
    setupFiles: ['test/support/equal-bytes.ts'],
    testTimeout: 240_000,
    maxWorkers: 2,
    maxConcurrency: 2,
    execArgv: ['--expose-gc'],
    // The built package is tested as Node loads it, not as Vite would transform it.
    server: { deps: { external: [/\/dist\//] } },
  },
});
