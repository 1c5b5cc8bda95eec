import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { generatedDocs } from '../../bench/report/docs.ts';
import results from '../../bench/results.json' with { type: 'json' };
import { run } from '../../tools/programs.ts';
import { codeBlocks, folderWith } from '../support/docs.ts';
import { typeCheck } from '../support/first-example.ts';

test('the tables and the chart are those of the recorded results', () => {
  for (const [path, text] of generatedDocs(results)) expect(readFileSync(path, 'utf8'), path).toBe(text);
});

test.each([
  ["'saber-wasm'", 'true\n64\n'],
  ["'saber-wasm/box'", 'Hello\n'],
])("the README's example of %s prints what it says, and type-checks", (entry, output) => {
  const { code } = codeBlocks('README.md').find((block) => block.code.includes(entry));
  const options = { cwd: folderWith({ 'main.mjs': code }), env: { NO_COLOR: '1' } };
  expect(run(process.execPath, ['main.mjs'], options)).toBe(output);
  typeCheck({ 'main.mts': code }, 'nodenext');
});

const prose = (page) => readFileSync(page, 'utf8').replace(/^```.*?^```/gms, '');

/** What GitHub and npm make of each heading. */
const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

/** Inline links and images, reference definitions, and HTML attributes. */
const LINK = /(?:\]\(|^\[[^\]]+\]: |(?:src|href)=")(?![a-z]+:)([^\s)"]+)/gm;

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test('in the installed package, every relative link leads to a file and its heading', () => {
  const installed = join(process.env.SABER_APP, 'node_modules/saber-wasm');
  const pages = readdirSync(installed, { recursive: true }).filter((name) => name.endsWith('.md'));
  const links = pages.flatMap((page) =>
    [...prose(join(installed, page)).matchAll(LINK)].map(([, link]) => [page, link]),
  );
  expect(links).toContainEqual(['README.md', 'docs/api.md']);
  expect(links.filter(([page, link]) => !leadsSomewhere(join(installed, page), link))).toEqual([]);
});
