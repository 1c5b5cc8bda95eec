// Takes code from the docs' own text, and from the package's examples.
import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRepo } from '../../tools/paths.ts';

export const codeBlocks = (page) =>
  [...readFileSync(inRepo(page), 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, code]) => ({
    language,
    code,
  }));

/** The example of the bare KEM. */
export const KEM_EXAMPLE = codeBlocks('docs/api.md')[0].code;

/** The programs in docs/ and the changelog, by the file name on their first line. */
export const RECIPES = Object.fromEntries(
  ['CHANGELOG.md', ...readdirSync(inRepo('docs')).map((name) => `docs/${name}`)]
    .filter((name) => name.endsWith('.md'))
    .flatMap(codeBlocks)
    .map(({ code }) => [/^\/\/ (\S+\.mjs)\n/.exec(code)?.[1], code])
    .filter(([name]) => name),
);

/** A new folder with these files, inside a project that has the package installed. */
export function folderWith(files, app = process.env.SABER_APP) {
  const folder = mkdtempSync(join(app, 'case-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** A new folder with the recipes and these files, and the examples as a user copies them out of the package. */
export function folderWithExamples(files = {}) {
  const folder = folderWith({ ...RECIPES, ...files });
  cpSync(join(process.env.SABER_APP, 'node_modules/saber-wasm/examples'), folder, { recursive: true });
  return folder;
}
