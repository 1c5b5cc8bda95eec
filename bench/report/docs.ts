// Fills each `<!-- table: NAME -->` ... `<!-- end -->` in the docs, and draws the chart.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { inRepo } from '../../tools/paths.ts';
import type { Results } from '../results.ts';
import { chartSvg } from './chart.ts';
import { SECTIONS } from './tables.ts';
import { brief } from './verdict.ts';

function withTables(page: string, results: Results): string {
  return page.replace(
    /(<!-- table: ([\w-]+) -->)[\s\S]*?(<!-- end -->)/g,
    (_, start: string, name: string, end: string) => {
      const render = SECTIONS[name]?.render;
      if (!render) throw new Error(`There is no table named ${name}`);
      return `${start}\n${render(results, brief)}\n${end}`;
    },
  );
}

/** What each file should hold, by path. */
export function generatedDocs(results: Results): [string, string][] {
  const names = readdirSync(inRepo('docs')).filter((name) => name.endsWith('.md'));
  const pages = [inRepo('README.md'), ...names.map((name) => inRepo('docs', name))];
  return [
    ...pages.map((path): [string, string] => [path, withTables(readFileSync(path, 'utf8'), results)]),
    [inRepo('docs/images/speed.svg'), chartSvg(results)],
  ];
}

export function updateDocs(results: Results): void {
  for (const [path, text] of generatedDocs(results)) writeFileSync(path, text);
}
