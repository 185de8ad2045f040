// Installs the package as a user does, in a project outside the checkout.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { root, run, scratch } from '../../consumers/support.mjs';
import { dist } from '../support.mjs';

export const project = join(scratch, 'my game');
mkdirSync(project);
writeFileSync(join(project, 'package.json'), '{"type": "module"}');
run('npm', ['install', '--offline', '--ignore-scripts', '--no-audit', '--no-fund', dist('.tgz')], { cwd: project });
for (const name of ['three', 'phaser', 'vite', '@dimforge', '@types']) {
  symlinkSync(join(root, 'tests/node_modules', name), join(project, 'node_modules', name));
}

/** Imports by name from within the project, so that the package's "exports" count. */
export function load(name) {
  const path = join(project, `${name.replaceAll('/', '-')}.mjs`);
  writeFileSync(path, `export * from '${name}';`);
  return import(path);
}
