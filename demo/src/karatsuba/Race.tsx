import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Measurement } from '../../../bench/harness.ts';
import { type Find, finder } from '../../../bench/report/rows.ts';
import { MULTIPLIERS, type Multiplier, SHIPPED_MULTIPLIER } from '../../../lab/multipliers.ts';
import { MeasureButton, useMeasuring } from '../benchmarks/measuring.tsx';
import { RECORDED } from '../benchmarks/recorded.ts';
import { type Comparison, Comparisons, ranked } from '../comparison.tsx';
import { TimeBars } from '../ui/charts.tsx';
import { Choice } from '../ui/controls.tsx';
import { Figure, Steady } from '../ui/Figure.tsx';
import { Term } from '../ui/Term.tsx';

const COURSES = {
  'one pair': {
    operation: 'product',
    task: 'multiplies one pair of polynomials, and can reuse none of its work',
  },
  'twelve pairs': {
    operation: 'arithmetic',
    task: 'multiplies twelve pairs of polynomials, as Bob does, and can share work among them',
  },
  encapsulate: {
    operation: 'encapsulate',
    task: 'does all of Bob’s work: his twelve pairs, and his hashing too',
  },
};
type Course = keyof typeof COURSES;

const LABELS: Record<Multiplier, string> = {
  schoolbook: 'Schoolbook',
  karatsuba: 'Eight levels of Karatsuba, as on the chip',
  toom: 'Toom-Cook, then four levels of Karatsuba',
  tmvp: 'The same with TMVP (this package)',
  ntt: 'NTT',
};

/** The multipliers that the text above has met, as a sentence names them. */
const RIVALS = { karatsuba: 'the chip’s eight levels', toom: 'the same steps without TMVP', ntt: 'NTT' };

export function readRace(find: Find): Comparison[] {
  const timeOf = (contender: string): Measurement => find({ contender, set: 'Saber' }) as Measurement;
  return ranked(
    Object.entries(RIVALS).map(([rival, name]) => [timeOf(SHIPPED_MULTIPLIER), timeOf(rival), name]),
  );
}

export function Race(): JSX.Element {
  const [course, setCourse] = useState<Course>('twelve pairs');
  const measuring = useMeasuring('multipliers');
  const { operation, task } = COURSES[course];
  const [recorded, own] = [
    finder(RECORDED.measurements, operation),
    measuring.own && finder(measuring.own, operation),
  ];
  const comparisons = readRace(own ?? recorded);
  const rows = MULTIPLIERS.map((contender) => ({
    label: LABELS[contender],
    ours: contender === SHIPPED_MULTIPLIER,
    recorded: recorded({ contender, set: 'Saber' }),
    own: own?.({ contender, set: 'Saber' }),
  }));
  return (
    <Figure
      id="race"
      conclusion={
        <Comparisons
          subject={`In ${own ? 'this browser' : 'the recorded run'}, the package’s method`}
          of={comparisons}
        />
      }
      room={200}
      caption="All five methods are written in C with SIMD, and give the same results. Some polynomials appear in several of the twelve pairs. So a method can save time by reusing some of its work. The race always uses the parameter set Saber."
    >
      <p>
        Here is a race between the methods above. The race also includes <Term of="NTT" />, another well-known
        method. The race’s schoolbook is not the one that took longest in the chart of levels above. It is a
        separate program, which is tuned for speed.
      </p>
      <Choice
        label="What to time"
        options={Object.keys(COURSES) as Course[]}
        value={course}
        onChange={setCourse}
      />
      <Steady room={85}>
        <p data-value="Task">Each method {task}.</p>
      </Steady>
      <TimeBars rows={rows} />
      <MeasureButton measuring={measuring} findings={comparisons} />
    </Figure>
  );
}
