// Includes run one way, between the modules of lib/ and between the folders of lib/formats. The core leaves the
// operating system alone, and no stage after `resolve` can see a level's settings.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';

const lib = new URL('../../lib/', import.meta.url);
const modules = [...readFileSync(new URL('CMakeLists.txt', lib), 'utf8').matchAll(/^(?:splinebake_module|add_subdirectory)\((\w+)/gm)]
  .map((match) => match[1]);
const formats = ['text', 'css', 'json_parser', 'settings', 'import', 'svg', 'json', 'export'];
const systemCalls = /#include <(fstream|cstdio|unistd\.h|windows\.h|sys\/.*)>|\b(fopen|getenv)\(|(fs|filesystem)::(?!path\b)\w+\(/;

const stages = modules.slice(modules.indexOf('plan'), modules.indexOf('bake')).filter((module) => module !== 'resolve');

/** A file with all that it includes, at any depth. */
function reached(file, seen = new Set()) {
  if (seen.has(file)) return seen;
  seen.add(file);
  for (const [, used] of readFileSync(new URL(file, lib), 'utf8').matchAll(/#include "(\w+\/[\w./]+)"/g)) {
    if (modules.includes(used.split('/')[0])) reached(used, seen);
  }
  return seen;
}
assert.ok(stages.includes('scene') && reached('bake/bake.cpp').has('level/level.hpp'));

let checked = 0;
for (const file of readdirSync(lib, { recursive: true }).filter((name) => /\.[ch]pp$/.test(name))) {
  const [module, folder] = file.split('/');
  if ( !modules.includes(module)) continue;
  const text = readFileSync(new URL(file, lib), 'utf8');
  if (modules.indexOf(module) < modules.indexOf('platform')) assert.doesNotMatch(text, systemCalls, `${file} is in the core`);
  if (stages.includes(module)) assert.ok(!reached(file).has('level/level.hpp'), `${file} sees Settings`);
  if (module === 'formats') assert.doesNotMatch(text, /#include "(mesh|sweep|terrain)\//, `${file} is a reader`);
  for (const [, used, usedFolder] of text.matchAll(/#include "(\w+)\/([\w.]+)/g)) {
    assert.ok(modules.indexOf(used) <= modules.indexOf(module), `${file} includes ${used}`);
    if (module === 'formats' && used === module && formats.includes(folder)) {
      assert.ok(formats.indexOf(usedFolder) <= formats.indexOf(folder), `${file} includes formats/${usedFolder}`);
    }
    ++checked;
  }
}
assert.ok(checked > 100);
