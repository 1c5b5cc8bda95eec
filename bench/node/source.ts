import type { Case } from '../harness.ts';
import type { Results } from '../results.ts';

/** Cases that need something started or built, with what the results should say about it. */
export interface Source extends Partial<Pick<Results, 'versions' | 'flags' | 'firstExchange'>> {
  cases: Case[];
  close?(): unknown;
}
