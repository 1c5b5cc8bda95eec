import results from '../../../bench/results.json' with { type: 'json' };
import type { Results } from '../../../bench/results.ts';

/** Only the cases that demo/recorded-excerpt.ts keeps, each with its samples sorted. */
export const RECORDED: Results = results;
