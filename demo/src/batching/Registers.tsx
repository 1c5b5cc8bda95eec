// Four lanes in AVX2 and in WebAssembly, apart and joined, and which of the two this browser does.
import type { JSX } from 'preact';
import type { Measurement } from '../../../bench/harness.ts';
import { BATCH, NATIVE_CORE, revectorized } from '../../../bench/names.ts';
import { factor } from '../../../bench/report/markdown.ts';
import { finder, keyOf, natively } from '../../../bench/report/rows.ts';
import { ratio } from '../../../bench/statistics.ts';
import { MeasureButton, useMeasuring } from '../benchmarks/measuring.tsx';
import { RECORDED, RECORDED_NOISE } from '../benchmarks/recorded.ts';
import { hasRange, inWords, microseconds, rangeOf } from '../comparison.ts';
import { type Bar, TimeBars } from '../ui/charts.tsx';
import { Figure, Origin } from '../ui/Figure.tsx';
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
              <span key={lane} />
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

/** In Chromium, which the reader can try. A run that has no batch there is shown in Node. */
export function readRegisters(measurements: Measurement[]): { bars: Bar[]; conclusion: string } {
  const find = finder(measurements, 'encapsulate');
  const batchIn = (engine: string): Measurement | undefined => find(keyOf({ batch: BATCH, engine }));
  const engine = batchIn('Chromium') ? 'Chromium' : 'Node';
  const [apart, joined] = [batchIn(engine) as Measurement, batchIn(revectorized(engine))];
  const avx2 = find(natively(NATIVE_CORE, { batch: BATCH })) as Measurement;
  const sentences = [
    inWords(`With separate registers, ${engine}`, [[apart, avx2, 'native code']]),
    joined && inWords(`With joined registers, ${engine}`, [[joined, avx2, 'native code']]),
  ];
  return {
    bars: [
      { ...avx2, label: 'Native code with AVX2', ours: false },
      { ...apart, label: `${engine}, separate registers`, ours: true },
      { ...joined, label: `${engine}, joined registers`, ours: true, absent: 'not recorded' },
    ],
    conclusion: sentences.filter(Boolean).join(' '),
  };
}

/** Four lanes cost as much as two when they are joined, and otherwise double. The line is drawn half way. */
const JOINED_BELOW = 1.5;

export function concludeJoining(measurements: Measurement[]): string {
  const [two, four] = [stepIn(measurements, 2), stepIn(measurements, 4)];
  const cost = ratio(four, two);
  const times = `Two runs of Keccak side by side take ${microseconds(two.median)}. Four runs side by side take ${microseconds(four.median)}, which is ${factor(cost.value)} times as long`;
  const isRanged = hasRange(two, four);
  if (isRanged && cost.high < JOINED_BELOW)
    return `This browser joins the registers. ${times}. With separate registers, four runs would take twice as long as two.`;
  if (isRanged && cost.low > JOINED_BELOW)
    return `This browser does not join the registers. ${times}. With joined registers, four runs would be about as quick as two.`;
  const why = cost.noisy ? 'too noisy' : 'too near the borderline';
  return `The result is ${why} to tell whether this browser joins the registers. ${times}${isRanged ? ` ${rangeOf(cost)}` : ''}.`;
}

export function Registers(): JSX.Element {
  const measuring = useMeasuring('permutations', 61);
  const { bars, conclusion } = readRegisters(RECORDED.measurements);
  return (
    <Figure
      id="registers"
      conclusion={conclusion + RECORDED_NOISE}
      below={
        <>
          <p>
            <b>Does your browser join the registers?</b>
          </p>
          <MeasureButton measuring={measuring} onSight room={360}>
            {measuring.run && concludeJoining(measuring.run.measurements)}
          </MeasureButton>
        </>
      }
      caption={`We timed ${BATCH} whole encapsulations, four at a time, with the parameter set Saber. The same C code ran in all three cases. In the two WebAssembly cases, we also counted the time spent in JavaScript. To test your own browser, the page times Keccak with four lanes and with two. If four lanes take less than ${JOINED_BELOW} times as long as two, the page concludes that your browser joins the registers. The flag needs a processor with AVX2. Close every window of Chromium before you start it with the flag.`}
    >
      <div class="register-rows">
        <Row title="One AVX2 register" registers={1} />
        <Row title="Two WebAssembly registers" registers={2} />
      </div>
      <p>We ran the same batches in three ways, and measured the time per encapsulation.</p>
      <Origin of="recorded" />
      <TimeBars bars={bars} />
    </Figure>
  );
}
