// npm run bench:docs: remakes the tables and the chart from the recorded results.
import results from '../results.json' with { type: 'json' };
import { updateDocs } from './docs.ts';

updateDocs(results);
