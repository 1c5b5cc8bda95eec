// The one place where two times become a verdict, and a verdict becomes words. The docs and the demo both ask here.
import { intervalRank, type Ratio, ratio, type Sampled } from '../statistics.ts';
import { type Cell, factor } from './markdown.ts';

/** How much a factor differs from one run to the next: see docs/benchmarks.md. A smaller gap names no winner. */
export const SPREAD = { kem: 0.06, box: 0.25 };

/** The longer time divided by the shorter, and what that says of the subject. */
export interface Finding extends Ratio {
  verdict: 'faster' | 'slower' | 'level';
  /** The samples leave no doubt about the verdict. */
  isSure: boolean;
}

const isInside = (spread: number, value: number): boolean => Math.max(value, 1 / value) <= 1 + spread;

export function compare(subject: Sampled, other: Sampled, spread: number = SPREAD.kem): Finding {
  const lead = ratio(other, subject);
  const isAhead = lead.value > 1;
  const gap = isAhead ? lead : ratio(subject, other);
  const isLevel = isInside(spread, gap.value);
  const hasRange = [subject, other].every(({ samples }) => intervalRank(samples.length) > 0);
  return {
    ...gap,
    verdict: isLevel ? 'level' : isAhead ? 'faster' : 'slower',
    isSure: hasRange && (isLevel ? !gap.noisy : gap.low > 1),
  };
}

/** Such as "is 2.0 times as fast". A sentence goes on with "as" and the rival, or with "in" and an engine. */
export function predicate({ verdict, value }: Finding): string {
  if (verdict === 'level') return 'is about as fast';
  return verdict === 'faster' ? `is ${factor(value)} times as fast` : `takes ${factor(value)} times as long`;
}

/** How a table prints a factor: `interval` for the command, or `brief` for the docs. */
export type Show = (value: Ratio | undefined, spread?: number) => Cell;

export const brief: Show = (found, spread = SPREAD.kem) => {
  if (!found) return undefined;
  const { value, low, high } = found;
  const text = isInside(spread, value) ? 'about the same' : factor(value);
  return Math.max(value - low, high - value) > spread * value ? `${text} (noisy)` : text;
};
