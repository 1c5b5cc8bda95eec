import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { lookUp } from '../../../bench/harness.ts';
import { MULTIPLIERS, SHIPPED_MULTIPLIER } from '../../../lab/multipliers.ts';
import { MeasureButton, useMeasuring } from '../benchmarks/measuring.tsx';
import { RECORDED } from '../benchmarks/recorded.ts';
import { TimeBars } from '../ui/charts.tsx';
import { Choice } from '../ui/controls.tsx';
import { Figure, Origin } from '../ui/Figure.tsx';

const COURSES = { 'one product': 'product', 'all twelve': 'arithmetic', encapsulate: 'encapsulate' };
type Course = keyof typeof COURSES;

export function Race(): JSX.Element {
  const [course, setCourse] = useState<Course>('all twelve');
  const measuring = useMeasuring('multipliers');
  const { measurements } = measuring.run ?? RECORDED;
  const bars = MULTIPLIERS.flatMap((contender) => {
    const found = lookUp(measurements, { contender, set: 'Saber', operation: COURSES[course] });
    const ours = contender === SHIPPED_MULTIPLIER;
    return found ? [{ ...found, label: ours ? `${contender} (shipped)` : contender, ours }] : [];
  });
  return (
    <Figure
      id="race"
      caption="Saber needs twelve products to encrypt. All five multipliers are vectorized C, and give the same bytes."
    >
      <Choice
        label="What to time"
        options={Object.keys(COURSES) as Course[]}
        value={course}
        onChange={setCourse}
      />
      <TimeBars bars={bars} />
      {!measuring.run && <Origin of="recorded" />}
      <MeasureButton measuring={measuring} onSight />
    </Figure>
  );
}
