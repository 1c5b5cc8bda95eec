// The tables and sentences that are made from a run's results.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { OPERATIONS } from '../../bench/names.ts';
import { againstReport, atCommit } from '../../bench/report/against.ts';
import { interval } from '../../bench/report/markdown.ts';
import { report, SECTIONS } from '../../bench/report/tables.ts';
import { brief } from '../../bench/report/verdict.ts';
import recorded from '../../bench/results.json' with { type: 'json' };
import { summarize } from '../../bench/statistics.ts';

const flat = (time, rounds = 21) => ({ samples: new Array(rounds).fill(time) });

describe('the report', () => {
  const measured = (key, { samples }) => ({
    ...{ contender: 'saber-wasm', set: 'Saber', operation: 'encapsulate', engine: 'Node', ...key },
    ...summarize(samples),
    disturbed: 0,
    samples,
  });
  const native = { engine: 'native' };
  const row = (text, label) => text.split('\n').find((line) => line.includes(label));

  const cells = (text, label) =>
    row(text, label)
      .split('|')
      .slice(2, -1)
      .map((cell) => cell.trim());
  const render = (name, measurements, more, show = interval) =>
    SECTIONS[name].render({ versions: { Node: '26.1.0' }, leftOut: [], measurements, ...more }, show);
  const exchange = (key, ...times) =>
    OPERATIONS.map((operation, index) => measured({ ...key, operation }, flat(times[index] ?? times[0])));
  const boxed = (contender, seal, open) =>
    Object.entries({ seal, open }).map(([operation, time]) =>
      measured({ contender, set: '1 KiB box', operation, prepared: true }, flat(time)),
    );

  test('sets like against like', () => {
    const mlKem = { contender: 'built in', set: 'ML-KEM-768', engine: 'Chromium' };
    const measurements = [
      exchange({}, 24),
      exchange({ batch: 64 }, 15),
      exchange({ batch: 64, engine: 'Node, revectorized' }, 12),
      exchange({ contender: 'pqcrypto-saber', ...native }, 18),
      exchange({ contender: 'our core, native', batch: 64, ...native }, 9),
      exchange({ engine: 'Chromium' }, 20),
      exchange({ engine: 'Chromium', prepared: true }, 10),
      exchange(mlKem, 60),
      exchange({ ...mlKem, prepared: true }, 18),
    ].flat();
    for (const [name, label, figures] of [
      ['native', 'Node', [72, 54, 0.75]],
      ['native-batches', 'Node  ', [45, 27, 0.6]],
      ['native-batches', 'Node, revectorized', [36, 27, 0.75]],
      ['revectorizer', 'Node', [36, 45, 1.25]],
      ['kems', 'own  ', [60, 180, 3]],
      ['kems', 'prepared keys', [20, 36, 1.8]],
    ]) {
      expect(cells(render(name, measurements), label).map(Number.parseFloat)).toEqual(figures);
    }
  });

  test('sets the headline against native code, and against the rival whose whole exchange is fastest', () => {
    const mlKem = (contender, ...times) => exchange({ contender, set: 'ML-KEM-768' }, ...times);
    const others = [
      ...exchange({}, 20, 21, 19),
      ...exchange({ contender: 'pqcrypto-saber', ...native }, 16),
      ...mlKem('@oqs/liboqs-js', 50),
      ...mlKem('@noble/post-quantum', 1, 1, 400),
    ];
    const best = (...more) => render('headline', [...others, ...more]);
    expect(cells(best(), 'single calls')).toEqual(['20.0', '21.0', '19.0']);
    expect(best()).toMatch(/1.3 times as long as the native code.* 2.5 times as fast as liboqs-js/);
    expect(best(...mlKem('libsodium-wrappers', 10))).toContain('2.0 times as long as libsodium.js');
    expect(best(...mlKem('built in', 70))).toEqual(best());
  });

  test("gives the box's standing where it does worst", () => {
    const inWebKit = [...boxed('saber-wasm', 9, 9), ...boxed('libsodium-wrappers', 3, 3)].map((each) => ({
      ...each,
      engine: 'WebKit',
    }));
    const inNode = [
      ...boxed('saber-wasm', 2, 1),
      ...boxed('hpke', 8, 4),
      ...boxed('libsodium-wrappers', 2, 1.5),
    ];
    expect(render('box-standing', inNode)).toMatch(
      /4.0 times as fast as .*hpke.* about as fast as libsodium/,
    );
    expect(render('box-standing', [...inNode, ...inWebKit])).toMatch(
      /3.0 times as long as libsodium.* WebKit/,
    );
  });

  test('gives the docs two digits and no range, and no winner inside the spread', () => {
    const shown = (value, reach, spread) => brief({ value, low: value - reach, high: value + reach }, spread);
    expect([
      shown(2.82, 0.05),
      shown(0.811, 0),
      shown(0.95, 0),
      shown(0.85, 0.1, 0.25),
      shown(2, 0.2),
    ]).toEqual(['2.8', '0.81', 'about the same', 'about the same', '2.0 (noisy)']);
  });

  test('says under the headline that a run was noisy, and what it left out', () => {
    const measurements = exchange({}, 20);
    expect(render('headline', measurements)).not.toMatch(/noisy|Left out/);
    const text = render('headline', [...measurements, measured({ batch: 2 }, flat(24, 3))], {
      leftOut: ['a rival: why'],
    });
    expect(text).toContain('This run was noisy');
    expect(text).toContain('Left out a rival: why.');
  });

  test("sums the box's two calls against each rival, and gives long messages and streams in MB/s", () => {
    const long = (contender, set, time) =>
      measured({ contender, set, operation: 'seal', prepared: true }, flat(time));
    const measurements = [
      ...boxed('saber-wasm', 200, 100),
      ...boxed('libsodium-wrappers', 300, 150),
      ...boxed('sodium-native', 50, 25),
      long('saber-wasm', '4 MiB box', 2 ** 22 / 500),
      long('saber-wasm', '64 KiB writes', 2 ** 22 / 900),
      long('libsodium-wrappers', '64 KiB writes', 2 ** 22 / 300),
    ];
    const box = render('box', measurements);
    expect(cells(box, 'libsodium.js').map(Number.parseFloat)).toEqual([300, 450, 1.5]);
    expect(cells(box, 'sodium-native').map(Number.parseFloat)).toEqual([300, 75, 0.25]);
    expect(cells(render('large-boxes', measurements), '| seal')).toEqual(['-', '500', '-', '-', '-']);
    expect(cells(render('streams', measurements), 'Node: seal')).toEqual([
      '900',
      '300',
      '-',
      '-',
      '3.00 (3.00–3.00)',
    ]);
  });

  test('gives the ratios that the papers state, and only beside ours', () => {
    const measurements = [
      ...exchange({}, 30),
      ...exchange({ batch: 4 }, 15),
      ...exchange({ contender: 'saber-wasm without SIMD' }, 90),
    ];
    const [saberX4, neon] = [render('saberx4', measurements), render('neon', measurements)];
    expect(cells(saberX4, 'The paper')).toEqual(['1.4', '1.4', '1.4']);
    expect(cells(saberX4, 'Node')[0]).toBe('2.00 (2.00–2.00)');
    expect(cells(neon, 'The paper')).toEqual(['3.7', '4.1', '4.6']);
    expect(cells(neon, 'with GCC')).toEqual(['3.4', '3.8', '4.2']);
    expect(cells(neon, 'Node')[0]).toBe('3.00 (3.00–3.00)');
    expect(render('codesign', measurements)).toBe('');
  });

  test("applies Amdahl's law to the counted permutations", () => {
    const measurements = [
      ['1 lane', 0.5, 40],
      ['4 lanes', 1, 32],
    ].flatMap(([contender, step, item]) => [
      measured({ contender, set: 'Keccak', operation: 'permutation' }, flat(step)),
      measured({ contender, operation: 'decapsulate', batch: 64 }, flat(item)),
    ]);
    const text = render('codesign', measurements, { counts: { decapsulationPermutations: 40 } });
    expect(cells(text, 'Node')).toEqual(['50%', '2.0', '2.0', '1.3', '1.25 (1.25–1.25)']);
    expect(cells(text, 'The paper').slice(-2)).toEqual(['8.8', '8.8']);
  });

  test('names what is slower than in another commit', () => {
    const measurements = [
      ['keygen', 12],
      ['encapsulate', 8],
    ].flatMap(([operation, time]) => [
      measured({ operation }, flat(time)),
      atCommit(measured({ operation }, flat(10)), 'abc1234'),
    ]);
    const text = againstReport({ measurements, leftOut: [] }, 'abc1234');
    expect(row(text, '| Saber')).toMatch(/1\.20 .* 0\.80 /);
    expect(text).toContain('Slower, by its whole interval: Saber keygen in Node.');
  });
});

describe('on any results, however noisy', () => {
  const value = (text) => Number.parseFloat(text.replaceAll(',', ''));

  /** The least and the most that a printed number can stand for. */
  function boundsOf(text) {
    const half = 0.5 * 10 ** -(/^[\d,]+\.(\d+)/.exec(text)?.[1].length ?? 0);
    // A median is kept to four digits before it is printed.
    return [(value(text) - half) * 0.9995, (value(text) + half) * 1.0005];
  }

  function expectQuotient(factor, top, bottom) {
    const [[least, most], [topLeast, topMost], [bottomLeast, bottomMost]] = [factor, top, bottom].map(
      boundsOf,
    );
    const agrees = least <= topMost / bottomLeast && most >= topLeast / bottomMost;
    expect(agrees, `${factor} is not ${top} / ${bottom}`).toBe(true);
  }

  /** Each case of the recorded run gets a time of its own, and its own share of slowed rounds. */
  function forAnyResults(check) {
    const rounds = fc.array(fc.constantFrom(1, 1.03, 1.5, 3), { minLength: 9, maxLength: 9 });
    const { length } = recorded.measurements;
    const timings = fc.array(fc.tuple(fc.integer({ min: 5, max: 4000 }), rounds), {
      minLength: length,
      maxLength: length,
    });
    const resultsOf = (drawn) => ({
      ...recorded,
      measurements: recorded.measurements.map((each, index) => {
        const samples = drawn[index][1].map((slowness) => slowness * drawn[index][0]);
        return { ...each, ...summarize(samples), samples };
      }),
    });
    const settings = { seed: 28, numRuns: 15, endOnFailure: true };
    fc.assert(
      fc.property(timings, (drawn) => check(resultsOf(drawn))),
      settings,
    );
  }

  test("a table's factor is the quotient of the two times beside it", () =>
    forAnyResults((results) => {
      let checked = 0;
      for (const table of report(results, []).split('\n\n')) {
        const [header, , ...rows] = table.split('\n').map((line) =>
          line
            .split('|')
            .slice(1, -1)
            .map((cell) => cell.trim()),
        );
        if (!header.at(-1)?.startsWith('Speed-up')) continue;
        const isSpeed = header[1].endsWith('MB/s');
        for (const [, ours, theirs, ...rest] of rows)
          expectQuotient(rest.at(-1), ...(isSpeed ? [ours, theirs] : [theirs, ours]));
        checked += rows.length;
      }
      expect(checked).toBeGreaterThan(80);
    }));
});

test('the command gives each section a title, and ends with the headline', () => {
  const titles = report(recorded, []).match(/^## .*/gm);
  expect(titles).toContain('## SaberX4: four operations against one');
  expect(titles.at(-1)).toMatch(/^## The headline/);
});
