import { markdownTable } from 'markdown-table';
import type { Ratio, Timing } from '../statistics.ts';

export type Cell = string | undefined;

/** Padded, so that it reads in a terminal too. Rows with nothing measured are left out. */
export function table(header: string[], rows: Cell[][], textColumns = [0]): string {
  const filled = rows.filter((row) => row.slice(1).some(Boolean));
  if (filled.length === 0) return '';
  const lines = [header, ...filled].map((row) => row.map((cell) => cell ?? '-'));
  return markdownTable(lines, {
    align: header.map((_, column) => (textColumns.includes(column) ? '' : 'r')),
  });
}

export function paragraphs(...texts: (Cell | false)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

export function number(value: number): string {
  return value.toLocaleString(
    'en',
    value >= 1000
      ? { maximumFractionDigits: 0 }
      : { minimumSignificantDigits: 3, maximumSignificantDigits: 3 },
  );
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function timing(value: Timing | undefined): Cell {
  return value && number(value.median);
}

/** Two digits, since the next run would not keep a third. */
export function factor(value: number): string {
  return value.toLocaleString('en', { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
}

/** The factor and its interval, for the command's output. */
export function interval(value: Ratio | undefined): Cell {
  if (!value) return undefined;
  const [middle, low, high] = [value.value, value.low, value.high].map((each) =>
    each.toFixed(each < 10 ? 2 : 1),
  );
  return `${middle} (${low}–${high}${value.noisy ? ', noisy' : ''})`;
}
