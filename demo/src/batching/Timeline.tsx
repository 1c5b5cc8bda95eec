// What each Keccak lane is doing, step by step, from the core's trace.
import { sum } from 'd3-array';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Measurement } from '../../../bench/harness.ts';
import { type Hash, type HashName, traceKem } from '../../../lab/kem-trace.ts';
import type { Lanes } from '../../../lab/lab.ts';
import { RECORDED } from '../benchmarks/recorded.ts';
import { type Comparison, Comparisons, microseconds, ranked, type Timed } from '../comparison.tsx';
import type { Example } from '../example.ts';
import { Slider } from '../ui/controls.tsx';
import { Figure, Origin } from '../ui/Figure.tsx';
import { Term } from '../ui/Term.tsx';
import { range } from '../ui/values.tsx';
import { inTurn, stepIn } from './steps.ts';

const LARGEST_BATCH = 5;

const OTHER = { style: 'other', meaning: 'other short hashes' };
const IDLE = { style: 'idle', meaning: 'idle' };
const KINDS: Partial<Record<HashName, typeof OTHER>> = {
  matrix: { style: 'table', meaning: 'generate the public numbers' },
  'H(pk)': { style: 'key', meaning: 'hash the public key' },
  noise: { style: 'secret', meaning: 'generate Bob’s private numbers' },
  'H(ct)': { style: 'ciphertext', meaning: 'hash the ciphertext' },
};

/** What each lane permutes in one step. */
type Step = (Hash | undefined)[];

/** The 90s sets have no Keccak. Their twins take the same keys. */
const keccakTwin = (set: string): string => set.replace('-90s', '');

function stepsOf({ lab, set, publicKey }: Example, lanes: Lanes, count: number): Step[] {
  const { events } = traceKem(lab, keccakTwin(set), lanes, (kem) =>
    kem.encapsulateBatch(new Array(count).fill(publicKey)),
  );
  return events.flatMap((event) => (event.kind === 'keccak' ? [event.lanes] : []));
}

/** The recorded time of the permutation that keccak.c picks for a step: of one lane, the first two, or all four. */
function costOf(measurements: Measurement[], step: Step): Timed {
  const busy = step.filter(Boolean).length;
  return stepIn(measurements, busy < 2 ? 1 : step[2] || step[3] ? 4 : 2, 'Chromium');
}

/** Its median is the width that is drawn, in microseconds. */
export function timeOf(measurements: Measurement[], steps: Step[]): Timed {
  return inTurn(steps.map((step) => costOf(measurements, step)));
}

const widthOf = (steps: Step[]): number => sum(steps, (step) => costOf(RECORDED.measurements, step).median);

/** A lane's steps, with neighbours that belong to one hash joined. */
function stretchesOf(steps: Step[], lane: number): { hash?: Hash; start: number; length: number }[] {
  const idOf = (step: number): string => `${steps[step]?.[lane]?.name} ${steps[step]?.[lane]?.item}`;
  const starts = range(steps.length).filter((step) => step === 0 || idOf(step) !== idOf(step - 1));
  return starts.map((start, index) => ({
    hash: steps[start]?.[lane],
    start,
    length: (starts[index + 1] ?? steps.length) - start,
  }));
}

/** `width` is the time that would fill the figure. */
function Strip({ title, steps, width }: { title: string; steps: Step[]; width: number }): JSX.Element {
  const lanes = steps[0]?.length ?? 0;
  const busy = sum(steps, (step) => step.filter(Boolean).length);
  const time = microseconds(widthOf(steps));
  return (
    <div class="stack">
      <p>
        <b>{title}:</b> <span data-value="Hashing time">{time}</span>
      </p>
      <div class="timeline" role="img" aria-label={`${busy} permutations in ${steps.length} steps`}>
        {range(lanes).map((lane) => (
          <div key={lane}>
            {stretchesOf(steps, lane).map(({ hash, start, length }) => {
              const { style, meaning } = hash ? (KINDS[hash.name] ?? OTHER) : IDLE;
              return (
                <span
                  key={start}
                  class={`job ${style}`}
                  title={meaning}
                  style={{ width: `${(100 * widthOf(steps.slice(start, start + length))) / width}%` }}
                />
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}

function WhyNotFour(): JSX.Element {
  const [one, two, four] = ([1, 2, 4] as const).map((lanes) =>
    microseconds(stepIn(RECORDED.measurements, lanes, 'Chromium').median),
  );
  return (
    <span data-value="Step times">
      Four lanes are not four times as fast, because they take two registers, and every instruction runs once
      for each. One <Term of="permutation">run of Keccak</Term> takes {one}. Two side by side take {two}, and
      four take {four}.
    </span>
  );
}

/** The same encapsulations: one after another in one lane and in two, and then as a batch. */
type Ways = [oneLane: Step[], twoLanes: Step[], batch: Step[]];

/** From one encapsulation up to the largest batch. */
function waysByCount(example: Example): Ways[] {
  const [oneLane, twoLanes] = [stepsOf(example, 1, 1), stepsOf(example, 2, 1)];
  return range(LARGEST_BATCH).map((index) => {
    const count = index + 1;
    const repeated = (steps: Step[]): Step[] => new Array(count).fill(steps).flat();
    return [repeated(oneLane), repeated(twoLanes), stepsOf(example, 4, count)];
  });
}

export function readTimeline(measurements: Measurement[], [oneLane, twoLanes, batch]: Ways): Comparison[] {
  const time = timeOf(measurements, batch);
  return ranked([
    [time, timeOf(measurements, oneLane), 'the first way'],
    [time, timeOf(measurements, twoLanes), 'the second way'],
  ]);
}

export function Timeline({ example }: { example: Example }): JSX.Element {
  const [count, setCount] = useState(4);
  // The seed changes no hash's length, so only a new set is traced again.
  const ways = useMemo(() => waysByCount(example), [example.set]);
  const width = useMemo(() => Math.max(...ways.flat().map(widthOf)), [ways]);
  const shown = ways[count - 1] as Ways;
  const [oneLane, twoLanes, batch] = shown;
  const twin = keccakTwin(example.set);
  return (
    <Figure
      id="timeline"
      conclusion={
        <>
          <Comparisons subject="The batch" of={readTimeline(RECORDED.measurements, shown)} />
          <WhyNotFour />
        </>
      }
      room={310}
      caption={
        <>
          <p>
            The figure draws only the hashing, and leaves out the pauses for multiplying. The package uses
            four lanes only for a full group of four encapsulations. The remaining encapsulations use two
            lanes.
          </p>
          <p>
            Keccak has 200 bytes of internal state. To compute a hash, it scrambles that state several times.
            Each scramble is called a <Term of="permutation" />.
          </p>
          <p>
            The order of the blocks comes from running the package’s code in this page. Their lengths come
            from times that were recorded earlier, in Chromium on {RECORDED.machine.cpu}.
          </p>
        </>
      }
    >
      <Origin of="estimated" />
      <p data-value="Set">
        The figure uses the parameter set named {twin}
        {twin !== example.set && `, because ${example.set} does not use Keccak`}.
      </p>
      <p>
        Here are three ways to do the hashing for {count} {count === 1 ? 'encapsulation' : 'encapsulations'}.
        Each row is one lane, and time runs to the right. Each coloured block is one hash.
      </p>
      <ul class="legend">
        {[...Object.values(KINDS), OTHER, IDLE].map(({ style, meaning }) => (
          <li key={style}>
            <span class={`job ${style}`} /> {meaning}
          </li>
        ))}
      </ul>
      <Strip title="1. One encapsulation per call, hashing in one lane" steps={oneLane} width={width} />
      <Strip title="2. One encapsulation per call, hashing in two lanes" steps={twoLanes} width={width} />
      <Strip title="3. All of them in one batch" steps={batch} width={width} />
      <Slider
        label="Number of encapsulations"
        value={count}
        min={1}
        max={LARGEST_BATCH}
        onChange={setCount}
      />
    </Figure>
  );
}
