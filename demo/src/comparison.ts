// The one place where times become words. Every figure that names a winner asks here.
import { factor, number } from '../../bench/report/markdown.ts';
import { intervalRank, type Ratio, ratio, type Sampled, WIDE } from '../../bench/statistics.ts';

/** `median` is what a bar draws. */
export interface Timed extends Sampled {
  median: number;
}

export type Comparison = [subject: Timed, other: Timed, name: string];

/** The longer time divided by the shorter, and what that says of the subject. */
interface Finding extends Ratio {
  isSure: boolean;
  isAhead: boolean;
  isLevel: boolean;
  hasRange: boolean;
  name: string;
}

export function microseconds(time: number): string {
  return `${number(time)} µs`;
}

export function hasRange(...times: Timed[]): boolean {
  return times.every(({ samples }) => intervalRank(samples.length) > 0);
}

export function rangeOf({ low, high }: Ratio): string {
  return `(the true ratio could be between ${factor(low)} and ${factor(high)})`;
}

/** The bars alone say what is level, so that a tie never has a wider gap than a win beside it. */
function judge([subject, other, name]: Comparison): Finding {
  const isAhead = subject.median < other.median;
  const gap = isAhead ? ratio(other, subject) : ratio(subject, other);
  const isLevel = gap.value < 1 + WIDE;
  const isRanged = hasRange(subject, other);
  const isSure = isRanged && (isLevel ? !gap.noisy : gap.low > 1);
  return { ...gap, isSure, isAhead, isLevel, name, hasRange: isRanged };
}

function predicate(finding: Finding, link: string): string {
  const { value, isAhead, isLevel, name } = finding;
  const level = `about as fast ${link === 'in' ? 'when it runs in' : link} ${name}`;
  const gap = `${factor(value)} times as ${isAhead ? 'fast' : 'long'} ${link} ${name}`;
  if (finding.isSure) return isLevel ? `is ${level}` : `${isAhead ? 'is' : 'takes'} ${gap}`;

  const range = finding.hasRange && !isLevel ? ` ${rangeOf(finding)}` : '';
  const guess = isLevel ? `be ${level}` : `${isAhead ? 'be' : 'take'} ${gap}`;
  return `seems to ${guess}, but the run was too noisy to be sure${range}`;
}

/**
 * Such as "TMVP is 2.00 times as fast as A. It takes 1.50 times as long as B.", from the subject's best
 * result to its worst. With `'in'`, the names are the places where the subject ran.
 */
export function inWords(subject: string, comparisons: Comparison[], link: 'as' | 'in' = 'as'): string {
  return comparisons
    .toSorted(([a, b], [c, d]) => a.median / b.median - c.median / d.median)
    .map((comparison, index) => `${index ? 'It' : subject} ${predicate(judge(comparison), link)}.`)
    .join(' ');
}
