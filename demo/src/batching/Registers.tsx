// Four lanes in AVX2 and in WebAssembly, apart and joined, and which of the two this browser does.
import type { JSX } from 'preact';
import type { Measurement } from '../../../bench/harness.ts';
import { BATCH, NATIVE_CORE, revectorized } from '../../../bench/names.ts';
import { factor } from '../../../bench/report/markdown.ts';
import { finder, keyOf, natively } from '../../../bench/report/rows.ts';
import { intervalRank, ratio } from '../../../bench/statistics.ts';
import { MeasureButton, useMeasuring } from '../benchmarks/measuring.tsx';
import { RECORDED } from '../benchmarks/recorded.ts';
import { type Comparison, Comparisons, ranked } from '../comparison.tsx';
import { TimeBars } from '../ui/charts.tsx';
import { Figure, Steady } from '../ui/Figure.tsx';
import { range } from '../ui/values.tsx';
import { stepIn } from './steps.ts';

function Row({ title, registers }: { title: string; registers: number }): JSX.Element {
  return (
    <div class="stack">
      <p>{title}</p>
      <div class="registers" aria-hidden="true">
        {range(registers).map((register) => (
          <div key={register} class="register">
            {range(4 / registers).map((lane) => (
              <span key={lane}>lane</span>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

/** In Chromium, which the reader can try. */
export function readRegisters(measurements: Measurement[]): {
  times: Measurement[];
  comparisons: Comparison[];
} {
  const times = [
    natively(NATIVE_CORE),
    keyOf({ engine: 'Chromium' }),
    keyOf({ engine: revectorized('Chromium') }),
  ].map((key) => finder(measurements, 'encapsulate')({ ...key, batch: BATCH }) as Measurement);
  const [avx2, apart, joined] = times as [Measurement, Measurement, Measurement];
  return {
    times,
    comparisons: ranked([
      [apart, avx2, 'separate registers'],
      [joined, avx2, 'joined registers'],
    ]),
  };
}

/** Four lanes cost as much as two when they are joined, and otherwise double. The line is drawn half way. */
const JOINED_BELOW = 1.5;

/** What four lanes cost over two, and the answer that follows, unless the samples leave it open. */
export function readJoining(measurements: Measurement[]): { cost: number; joins: boolean | undefined } {
  const [two, four] = [stepIn(measurements, 2), stepIn(measurements, 4)];
  const { value, low, high } = ratio(four, two);
  const isClear = intervalRank(two.samples.length) > 0 && (high < JOINED_BELOW || low > JOINED_BELOW);
  return { cost: value, joins: isClear ? value < JOINED_BELOW : undefined };
}

function answer({ cost, joins }: ReturnType<typeof readJoining>): string {
  const verdict = joins === undefined ? 'It is hard to tell.' : joins ? 'Yes.' : 'No.';
  return `${verdict} Four lanes take ${factor(cost)} times as long as two here.`;
}

export function Registers(): JSX.Element {
  const measuring = useMeasuring('registers', 61);
  const {
    times: [avx2, apart, joined],
    comparisons,
  } = readRegisters(RECORDED.measurements);
  const joining = measuring.own && readJoining(measuring.own);
  const own = measuring.own?.find(({ batch }) => batch === BATCH);
  const rows = [
    { label: 'Native code with AVX2', ours: false, recorded: avx2 },
    {
      label: 'WebAssembly, separate registers',
      ours: true,
      recorded: apart,
      own: joining?.joins ? undefined : own,
    },
    {
      label: 'WebAssembly, joined registers',
      ours: true,
      recorded: joined,
      own: joining?.joins ? own : undefined,
    },
  ];
  return (
    <Figure
      id="registers"
      conclusion={
        <Comparisons
          subject="Compared with native code, WebAssembly in Chromium"
          of={comparisons}
          link="with"
        />
      }
      caption={`We timed ${BATCH} whole encapsulations, four at a time, with the parameter set Saber. The same C code ran in all three cases. In the two WebAssembly cases, we also counted the time spent in JavaScript. To test your own browser, the page times Keccak with four lanes and with two. If four lanes take less than ${JOINED_BELOW} times as long as two, the page concludes that your browser joins the registers. The flag needs a processor with AVX2. Close every window of Chromium before you start it with the flag.`}
    >
      <div class="register-rows">
        <Row title="One AVX2 register" registers={1} />
        <Row title="Two WebAssembly registers" registers={2} />
      </div>
      <p>We ran the same batches in three ways, and measured the time per encapsulation.</p>
      <TimeBars rows={rows} />
      <Steady room={105}>
        <p data-value="Joining">
          <b>Does your browser join the registers?</b>{' '}
          {joining ? answer(joining) : 'Measure to find out, and to add its time to the chart.'}
        </p>
      </Steady>
      <MeasureButton measuring={measuring} findings={comparisons} />
    </Figure>
  );
}
