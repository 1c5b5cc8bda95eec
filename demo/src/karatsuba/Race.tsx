import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Measurement } from '../../../bench/harness.ts';
import { type Find, finder } from '../../../bench/report/rows.ts';
import { MULTIPLIERS, type Multiplier, SHIPPED_MULTIPLIER } from '../../../lab/multipliers.ts';
import { MeasureButton, useMeasuring } from '../benchmarks/measuring.tsx';
import { RECORDED, RECORDED_NOISE } from '../benchmarks/recorded.ts';
import { type Comparison, inWords } from '../comparison.ts';
import { type Bar, TimeBars } from '../ui/charts.tsx';
import { Choice } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { Term } from '../ui/Term.tsx';

const COURSES = { 'one pair': 'product', 'twelve pairs': 'arithmetic', encapsulate: 'encapsulate' };
type Course = keyof typeof COURSES;

const LABELS: Record<Multiplier, string> = {
  schoolbook: 'Schoolbook',
  karatsuba: 'Eight-level Karatsuba',
  toom: 'Toom-Cook without TMVP',
  tmvp: 'Toom-Cook with TMVP (this package)',
  ntt: 'NTT',
};

/** The multipliers that the text above has met, as a sentence names them. */
const RIVALS = { karatsuba: 'eight-level Karatsuba', toom: 'Toom-Cook without TMVP', ntt: 'NTT' };

export function readRace(find: Find, where: string): { bars: Bar[]; conclusion: string } {
  const timeOf = (contender: string): Measurement => find({ contender, set: 'Saber' }) as Measurement;
  const comparisons = Object.entries(RIVALS).map(
    ([rival, name]): Comparison => [timeOf(SHIPPED_MULTIPLIER), timeOf(rival), name],
  );
  return {
    bars: MULTIPLIERS.map((name) => ({
      ...timeOf(name),
      label: LABELS[name],
      ours: name === SHIPPED_MULTIPLIER,
    })),
    conclusion: inWords(`In ${where}, the package’s method`, comparisons),
  };
}

export function Race(): JSX.Element {
  const [course, setCourse] = useState<Course>('twelve pairs');
  const measuring = useMeasuring('multipliers');
  const find = finder((measuring.run ?? RECORDED).measurements, COURSES[course]);
  const { bars, conclusion } = readRace(find, measuring.run ? 'this browser' : 'the recorded run');
  return (
    <Figure
      id="race"
      conclusion={measuring.run ? conclusion : conclusion + RECORDED_NOISE}
      room={330}
      caption={`All five methods are written in C with SIMD, and give the same results. Some polynomials appear in several of the twelve pairs. So a method can save time by reusing some of its work. The race always uses the parameter set Saber. Until your browser has been measured, the chart shows times that were recorded on ${RECORDED.machine.cpu}.`}
    >
      <p>
        Here is a race between the methods above. In a real exchange, Bob multiplies not just one pair of
        polynomials, but twelve. So each method has to multiply twelve pairs. The race also includes{' '}
        <Term of="NTT" />, another well-known method.
      </p>
      <Choice
        label="What to time"
        options={Object.keys(COURSES) as Course[]}
        value={course}
        onChange={setCourse}
      />
      <TimeBars bars={bars} />
      <MeasureButton measuring={measuring} onSight />
    </Figure>
  );
}
