import results from '../../../bench/results.json' with { type: 'json' };
import type { Results } from '../../../bench/results.ts';

export const RECORDED: Results = results;
