// The one place where times become words. Every figure that names a winner asks here.
import { factor, number } from '../../bench/report/markdown.ts';
import { intervalRank, type Ratio, ratio, type Sampled, WIDE } from '../../bench/statistics.ts';

/** `median` is what a bar draws. */
export interface Timed extends Sampled {
  median: number;
}

export type Comparison = [subject: Timed, other: Timed, name: string];

type Outcome = 'faster' | 'level' | 'slower' | 'unsure';

/** The longer time divided by the shorter, and what that says of the subject. */
interface Finding extends Ratio {
  outcome: Outcome;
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

export function rangeOf({ low, high }: Ratio, direction: 'fast' | 'long'): string {
  return `(it could be anywhere from ${factor(low)} to ${factor(high)} times as ${direction})`;
}

/** The bars alone say what is level, so that a tie never has a wider gap than a win beside it. */
function judge([subject, other, name]: Comparison): Finding {
  const isAhead = subject.median < other.median;
  const gap = isAhead ? ratio(other, subject) : ratio(subject, other);
  const isLevel = gap.value < 1 + WIDE;
  const found = { ...gap, isAhead, isLevel, name, hasRange: hasRange(subject, other) };
  if (!found.hasRange || (isLevel ? gap.noisy : gap.low <= 1)) return { ...found, outcome: 'unsure' };
  return { ...found, outcome: isLevel ? 'level' : isAhead ? 'faster' : 'slower' };
}

const LIST = new Intl.ListFormat('en-GB');

/** The findings share one outcome. An unsure finding comes alone, as its sentence is long already. */
function predicate(findings: Finding[], link: string): string {
  const first = findings[0] as Finding;
  const list = (phrase: (finding: Finding) => string): string => LIST.format(findings.map(phrase));
  const gap = ({ value, isAhead, name }: Finding): string =>
    `${factor(value)} times as ${isAhead ? 'fast' : 'long'} ${link} ${name}`;
  const level = `about as fast ${link === 'in' ? 'when it runs in' : link} ${list(({ name }) => name)}`;
  if (first.outcome === 'level') return `is ${level}`;
  if (first.outcome !== 'unsure') return `${first.isAhead ? 'is' : 'takes'} ${list(gap)}`;

  const range = first.hasRange && !first.isLevel ? ` ${rangeOf(first, first.isAhead ? 'fast' : 'long')}` : '';
  const guess = first.isLevel ? `be ${level}` : `${first.isAhead ? 'be' : 'take'} ${gap(first)}`;
  return `seems to ${guess}, but the run was too noisy to be sure${range}`;
}

/**
 * Such as "TMVP is 2.00 times as fast as A. It takes 1.50 times as long as B.", from the subject's best
 * result to its worst. With `'in'`, the names are the places where the subject ran.
 */
export function inWords(subject: string, comparisons: Comparison[], link: 'as' | 'in' = 'as'): string {
  const ranked = comparisons.toSorted(([a, b], [c, d]) => a.median / b.median - c.median / d.median);
  const sentences: Finding[][] = [];
  for (const finding of ranked.map(judge)) {
    const last = sentences.at(-1);
    if (finding.outcome !== 'unsure' && last?.[0]?.outcome === finding.outcome) last.push(finding);
    else sentences.push([finding]);
  }
  return sentences.map((alike, index) => `${index ? 'It' : subject} ${predicate(alike, link)}.`).join(' ');
}

/** The same rounds, had each taken that many times as long. */
export function scaled({ median, samples }: Timed, by: number): Timed {
  return { median: median * by, samples: samples.map((time) => time * by) };
}
