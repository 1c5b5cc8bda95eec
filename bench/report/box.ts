// The box: short messages and streams against their rivals, and the cost of long messages.
import {
  AGE,
  BOX,
  BOX_OPERATIONS,
  ENGINES,
  HPKE,
  LARGE_BOXES,
  LIBSODIUM,
  largeBox,
  MIB,
  OURS,
  SODIUM_NATIVE,
  STREAM_BYTES,
  streamName,
} from '../names.ts';
import type { Results } from '../results.ts';
import type { Timing } from '../statistics.ts';
import { type Cell, number, table } from './markdown.ts';
import { finder, keyOf, type Match, ratioOf, timesTable } from './rows.ts';
import { type Show, SPREAD } from './verdict.ts';

const RIVALS = { [HPKE]: '`hpke`', [LIBSODIUM]: 'libsodium.js', [SODIUM_NATIVE]: '`sodium-native`' };

export function boxTable(
  { measurements }: Results,
  show: Show,
  operations: readonly string[] = BOX_OPERATIONS,
): string {
  const matches = ENGINES.flatMap((engine) =>
    Object.entries(RIVALS).map(([contender, name]): Match => {
      const ours = keyOf({ set: BOX, engine, prepared: true });
      return { label: `${name}, in ${engine}`, ours, other: { ...ours, contender } };
    }),
  );
  return timesTable(
    measurements,
    ['Rival', 'The box', 'The rival'],
    matches,
    (found) => show(found, SPREAD.box),
    operations,
  );
}

/** Bytes a microsecond are megabytes a second. */
function megabytesASecond(bytes: number, time: Timing | undefined): Cell {
  return time && number(bytes / time.median);
}

export function streamsTable({ measurements }: Results, show: Show, writes: number[]): string {
  const rows = ENGINES.flatMap((engine) =>
    writes.map(streamName).flatMap((set) =>
      BOX_OPERATIONS.map((operation) => {
        const times = [OURS, LIBSODIUM, SODIUM_NATIVE, AGE].map((contender) =>
          finder(measurements, operation)({ contender, set, engine, prepared: true }),
        );
        const speeds = times.map((time) => megabytesASecond(STREAM_BYTES, time));
        return [`${engine}: ${operation}, ${set}`, ...speeds, show(ratioOf(times[1], times[0]), SPREAD.box)];
      }),
    ),
  );
  const speeds = ['The box', 'libsodium.js', '`sodium-native`', 'age'].map((name) => `${name}, MB/s`);
  return table(['Job (higher is better)', ...speeds, 'Speed-up over libsodium.js'], rows);
}

export function largeBoxTable({ measurements, boxPeakMemory }: Results): string {
  const largest = Math.max(...LARGE_BOXES);
  const rows = BOX_OPERATIONS.map((operation) => [
    operation,
    ...LARGE_BOXES.map((size) =>
      megabytesASecond(
        size * MIB,
        finder(measurements, operation)(keyOf({ set: largeBox(size), prepared: true })),
      ),
    ),
    boxPeakMemory && number(boxPeakMemory[operation] * largest),
  ]);
  return table(
    ['Call', ...LARGE_BOXES.map((size) => `${size} MiB, MB/s`), `Peak memory for ${largest} MiB, MiB`],
    rows,
  );
}
