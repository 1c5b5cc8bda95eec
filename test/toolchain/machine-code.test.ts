import { test } from 'vitest';
import { SET_NAMES } from '../support/expected.ts';
import { TIERS } from '../support/tiers.ts';
import { runWithSecrets } from './machine-code.ts';

const RUNS = ['simd', 'scalar'].flatMap((build) => Object.keys(TIERS).map((tier) => ({ build, tier })));

// Each run keeps one core busy for half a minute.
test.concurrent.for(RUNS)(
  '$build module in $tier: no input decides a jump or an address',
  async ({ build, tier }, { expect }) => {
    // The hybrid runs on the SIMD module only.
    const sets = build === 'simd' ? [...SET_NAMES, 'Saber-X25519'] : SET_NAMES;
    const watched = await runWithSecrets({ build, tier, sets });
    expect(watched).toMatchObject({ watched: true, leaky: [] });
    expect(watched.backend ?? 'simd').toBe(build);
    expect(Object.keys(watched.reports)).toHaveLength(12 * 26 + (build === 'simd' ? 5 : 0));
    expect(watched.digest).toBe((await runWithSecrets({ build, tier, sets, watched: false })).digest);
  },
);
