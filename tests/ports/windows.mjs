// What is particular to Windows. It runs there, and under Wine.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { program, run, scratch } from '../consumers/support.mjs';

const isWine = process.platform !== 'win32';
const wall = (metres) => `{"lines": [{"name": "wall${metres}", "points": [[0, 0], [${metres}, 0]]}]}`;

/** A fresh folder with these files, its path as Windows spells it, and ways to use it. */
function folderWith(files) {
  const cwd = mkdtempSync(join(scratch, 'игра '));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const splinebake = (words, status = 0) => {
    const ran = spawnSync(program, words, { cwd, encoding: 'utf8' });
    assert.equal(ran.status, status, ran.stderr);
    return ran.stderr;
  };
  const full = isWine ? `Z:${cwd.replaceAll('/', '\\')}` : cwd;
  return { cwd, full, splinebake, read: (name) => readFileSync(join(cwd, name), 'utf8'), list: (name = '') => readdirSync(join(cwd, name)).sort() };
}

test('backslashes and drive letters serve in arguments, imports and splinebake.toml', () => {
  const { full, splinebake, read } = folderWith({
    'levels/deep/a.json': '{"imports": ["..\\\\..\\\\parts\\\\p.json"], "instances": [{"prefab": "p"}]}',
    'parts/p.json': `{"prefabs": {"p": ${wall(3)}}}`,
    'config/splinebake.toml': "output = '..\\by config\\'\r\ninclude = ['..\\parts']\r\n",
  });
  splinebake([`${full}\\levels\\`, '-o', `${full}\\out\\`, '-I', `${full.toUpperCase()}\\PARTS`]);
  splinebake(['levels\\deep\\a.json', '-o', 'new\\', '-I', '.\\parts\\']);
  splinebake([`${full.slice(0, 2)}levels\\deep\\a.json`, '--config', '.\\config\\splinebake.toml']);
  splinebake([`\\\\?\\${full}\\parts\\p.json`, '-o', 'verbatim.glb']);
  assert.match(read('out/deep/a.glb'), /wall3/);
  assert.equal(read('new/a.glb'), read('out/deep/a.glb'));
  assert.equal(read('by config/a.glb'), read('out/deep/a.glb'));
});

test('a depfile has forward slashes and a bare drive, as Make and Ninja read them', () => {
  const { full, splinebake, read } = folderWith({ 'levels/a.json': wall(2) });
  splinebake([`${full}\\levels\\a.json`, '-o', 'out\\a.glb', '--depfile', 'out\\a.d']);
  const source = `${full.replaceAll('\\', '/').replaceAll(' ', '\\ ')}/levels/a.json`;
  assert.equal(read('out/a.d'), `out/a.glb: ${source}\n${source}:\n`);
});

test('wildcards are expanded, since the shell does not do it', () => {
  const { splinebake, list } = folderWith({ 'in/a.json': wall(2), 'in/壁.json': wall(3), 'in/.b.json': wall(4), 'in/c.svg': '', 'in/d.svgz': '' });
  splinebake(['in\\*.json', '-o', 'out']);
  assert.deepEqual(list('out'), ['a.glb', '壁.glb']);
  assert.doesNotMatch(splinebake(['in\\*.svg'], 2), /svgz/);
  assert.match(splinebake(['in\\x*.json'], 2), /in\/x\*\.json: error/);
});

test('an older output is replaced, even a read-only one, and nothing is left beside it', () => {
  const { cwd, splinebake, read, list } = folderWith({ 'a.json': wall(2), 'a.glb': 'older' });
  chmodSync(join(cwd, 'a.glb'), 0o444);
  splinebake(['a.json']);
  assert.match(read('a.glb'), /^glTF/);
  assert.match(splinebake(['a.json']), /up to date/);
  assert.deepEqual(list(), ['a.glb', 'a.json']);
});

test('names that differ only in case are one file', () => {
  const { splinebake, read, list } = folderWith({ 'a.json': wall(2), 'one/Cave.json': wall(3), 'two/cave.json': wall(4) });
  splinebake(['convert', 'a.json', '-o', 'A.JSON'], 2);
  assert.equal(read('a.json'), wall(2));
  splinebake(['one\\Cave.json', 'two\\cave.json', '-o', 'out'], 2);
  assert.deepEqual(list(), ['a.json', 'one', 'two']);
});

test('NUL takes an output and stays a device', () => {
  const { splinebake, list } = folderWith({ 'a.json': wall(2) });
  assert.match(splinebake(['a.json', '-o', 'NUL']), /2 x 0\.1 m/);
  assert.deepEqual(list(), ['a.json']);
});

test('a console gets colours and any script, and a pipe no colours', { skip: !isWine && 'needs a terminal' }, () => {
  const { cwd, splinebake } = folderWith({});
  const shown = (env) => run('script', ['-qec', `'${program}' нет.svg`, '/dev/null'], { cwd, status: 2, env: { ...process.env, TERM: 'xterm', NO_COLOR: '', ...env } });
  assert.match(shown({}), /нет\.svg.*\[(1;)?31m.*error/s);
  assert.doesNotMatch(shown({ NO_COLOR: '1' }), /31m/);
  assert.match(splinebake(['нет.svg'], 2), /^нет\.svg: error: [^\r]*\n$/);
});

test('the Inkscape extension is told where the program is', () => {
  const { cwd, full, splinebake, read } = folderWith({});
  splinebake(['install-inkscape', `${full}\\extensions`]);
  assert.ok(existsSync(join(cwd, 'extensions/splinebake/save.inx')));
  assert.match(JSON.parse(read('extensions/splinebake/command.json'))[0], /^[A-Z]:.*splinebake\.exe$/);
});
