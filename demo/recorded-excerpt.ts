// The recorded run with all its samples would weigh more than the package. This plugin keeps what is drawn.
import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';
import type { CaseKey } from '../bench/harness.ts';
import {
  BATCH,
  DEPTHS,
  depthName,
  ENGINES,
  LEVELS,
  LIBSODIUM,
  ML_KEM_FOR,
  NATIVE,
  NATIVE_CORE,
  OPERATIONS,
  OURS,
  revectorized,
} from '../bench/names.ts';
import type { Results } from '../bench/results.ts';
import { MULTIPLIERS } from '../lab/multipliers.ts';

const among = (names: readonly string[], name = ''): boolean => names.includes(name);

function isDrawn({ contender, set, operation, batch, prepared, engine }: CaseKey): boolean {
  if (prepared) return false;
  if (batch === 4) return among([OURS, NATIVE_CORE], contender) && among(['Node', 'native'], engine);
  if (batch)
    return (
      among([OURS, NATIVE_CORE], contender) &&
      !engine?.startsWith('Node') &&
      batch === BATCH &&
      operation === 'encapsulate'
    );
  if (engine === 'Chromium' && among(['Saber', ML_KEM_FOR.Saber, 'X25519'], set))
    return contender !== LIBSODIUM;
  if (set === 'Keccak') return among(['Chromium', revectorized('Chromium')], engine);
  if (among([...MULTIPLIERS, ...DEPTHS.map(depthName)], contender))
    return !among(['keygen', 'decapsulate'], operation);
  if (!among(OPERATIONS, operation) || !among([...ENGINES, 'native'], engine)) return false;
  return among([OURS, NATIVE, NATIVE_CORE], contender) && among(LEVELS, set);
}

export const recordedExcerpt: Plugin = {
  name: 'recorded-excerpt',
  setup(build): void {
    build.onLoad({ filter: /bench.results\.json$/ }, ({ path }) => {
      const results: Results = JSON.parse(readFileSync(path, 'utf8'));
      // The page takes only medians and their intervals, which need no order of rounds. Sorted samples gzip better.
      const measurements = results.measurements.filter(isDrawn).map(({ q1, q3, retaken, ...each }) => ({
        ...each,
        samples: each.samples.toSorted((a, b) => a - b),
      }));
      const excerpt = { ...results, measurements };
      return { contents: JSON.stringify(excerpt), loader: 'json' };
    });
  },
};
