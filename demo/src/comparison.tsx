// How a figure says who is faster. bench/report/verdict.ts decides that.
import type { JSX } from 'preact';
import { number } from '../../bench/report/markdown.ts';
import { compare, type Finding, predicate } from '../../bench/report/verdict.ts';
import type { Sampled } from '../../bench/statistics.ts';

/** `median` is what a bar draws. */
export interface Timed extends Sampled {
  median: number;
}

export interface Comparison extends Finding {
  name: string;
}

export function microseconds(time: number): string {
  return `${number(time)} µs`;
}

/** Each pair is the subject's time, another time and its name. The subject's best result comes first. */
export function ranked(pairs: [subject: Timed, other: Timed, name: string][]): Comparison[] {
  return pairs
    .toSorted(([a, b], [c, d]) => a.median / b.median - c.median / d.median)
    .map(([subject, other, name]) => ({ ...compare(subject, other), name }));
}

interface Props {
  subject: string;
  of: Comparison[];
  /** `'as'` leads to a rival. The others lead to where or how the subject ran. */
  link?: 'as' | 'in' | 'with';
}

/** Such as "TMVP is 2.0 times as fast as A. It takes 1.5 times as long as B." */
export function Comparisons({ subject, of, link = 'as' }: Props): JSX.Element {
  return (
    <>
      {of.map((each, index) => (
        <data key={each.name} value={`${each.verdict} ${each.value.toFixed(2)}`}>
          {`${index ? 'It' : subject} ${predicate(each)} ${link} ${each.name}. `}
        </data>
      ))}
    </>
  );
}
