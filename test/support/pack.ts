// Installs the packed tarball outside the checkout, as a user would.
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { inRepo } from '../../tools/paths.ts';
import { run } from '../../tools/programs.ts';

export const npm = (args, cwd) => run('npm', args, { cwd, shell: process.platform === 'win32' });

export function emptyProject() {
  const folder = mkdtempSync(join(tmpdir(), 'saber-wasm-app-'));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module", "private": true }');
  return folder;
}

function packInto(folder) {
  const [{ filename }] = JSON.parse(
    npm(['pack', '--json', '--ignore-scripts', '--pack-destination', folder], inRepo()),
  );
  return join(folder, filename);
}

/** A global set-up. Tests find the project in SABER_APP, and the tarball in SABER_TARBALL, which may be given. */
export default function installTarball() {
  const app = emptyProject();
  const tarball = process.env.SABER_TARBALL ?? packInto(app);
  npm(['install', '--offline', '--no-audit', '--loglevel=error', tarball], app);
  // What the recipes ask their reader to install.
  for (const name of [
    'hpke',
    'age-encryption',
    'idb-keyval',
    '@noble/post-quantum',
    '@noble/curves',
    '@noble/hashes',
  ]) {
    const link = join(app, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(inRepo('node_modules', name), link, 'junction');
  }
  Object.assign(process.env, { SABER_APP: app, SABER_TARBALL: tarball });
  return () => rmSync(app, { recursive: true });
}
