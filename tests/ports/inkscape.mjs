// Installs the extension in a fresh profile, and has Inkscape itself run each of its parts.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { DOMParser } from 'linkedom';

import { fixture, program, run, scratch } from '../consumers/support.mjs';

const profile = join(scratch, 'профиль');
const env = { ...process.env, INKSCAPE_PROFILE_DIR: profile, LC_ALL: 'C.UTF-8', HOME: scratch, NO_AT_BRIDGE: '1', GSETTINGS_BACKEND: 'memory' };
run(program, ['install-inkscape'], { env });
// Inkscape would show what an extension says in a dialog, and wait there. Only the system's Python has its modules.
const [python, messages] = [join(scratch, 'python'), join(scratch, 'messages')];
writeFileSync(python, `#!/bin/sh\nexec /usr/bin/python3 "$@" 2>>'${messages}'\n`, { mode: 0o755 });
const folder = join(scratch, 'game/уровни');
mkdirSync(folder, { recursive: true });
const leaking = readFileSync(fixture('broken/leaking-arena.svg'), 'utf8');
const sealed = readFileSync(fixture('iceberg-arena.svg'), 'utf8');

/** Opens the drawing, does the actions with the dialogs' values as given, and exports. */
function inkscape(svg, { actions = [], values = {}, output = 'out.svg' } = {}) {
  const remembered = Object.entries(values).map(([key, value]) => `splinebake.${key}="${value}"`).join(' ');
  writeFileSync(join(profile, 'preferences.xml'), `<inkscape version="1.2"><group id="extensions" python-interpreter="${python}" ${remembered}/></inkscape>`);
  writeFileSync(messages, '');
  const [input, path] = [join(folder, 'level.svg'), join(folder, output)];
  writeFileSync(input, svg);
  rmSync(join(folder, 'out.svg'), { force: true });
  const words = [input, `--actions=${[...actions, `export-filename:${path}`, 'export-do'].join(';')}`];
  // The Extensions menu works only in a window.
  const [command, ...start] = actions.length > 0 ? ['xvfb-run', '--auto-servernum', 'timeout', '600', 'inkscape', '--batch-process'] : ['inkscape'];
  assert.ifError(spawnSync(command, [...start, ...words], { env, cwd: scratch }).error);
  const bytes = existsSync(path) ? readFileSync(path) : undefined;
  const document = output.endsWith('.svg') ? new DOMParser().parseFromString(String(bytes), 'image/svg+xml') : undefined;
  return { said: readFileSync(messages, 'utf8'), bytes, document };
}

const baked = (svg, ...flags) => run(program, ['-', '-o', '-', ...flags], { input: Buffer.from(svg), encoding: 'buffer', cwd: folder });
const rings = ({ document }) => [...document.querySelectorAll('[data-splinebake=faults] circle')];
const CHECK = ['splinebake.check.noprefs'];

test('saving as .glb gives the bytes of the command line, with textures and the choices made', () => {
  cpSync(fixture('chevrons.png'), join(folder, 'chevrons.png'));
  const textured = String(inkscape(sealed.replace('id="shore"', 'id="shore" data-texture="chevrons.png"')).bytes);
  assert.ok(inkscape(textured, { output: 'a.glb' }).bytes.equals(baked(textured)));
  const values = { 'save.engine': 'godot', 'save.plane': 'xz' };
  assert.ok(inkscape(textured, { output: 'a.glb', values }).bytes.equals(baked(textured, '--engine', 'godot', '--plane', 'xz')));
});

test('a level that leaks is not saved, and the older file stays', () => {
  writeFileSync(join(folder, 'older.glb'), 'older');
  const { said, bytes } = inkscape(leaking, { output: 'older.glb' });
  assert.match(said, /not saved.\nerror: the arena leaks/);
  assert.equal(String(bytes), 'older');
});

test('a leak is circled where it is, on a layer that no bake reads and that the next check replaces', () => {
  const marked = inkscape(leaking, { actions: [...CHECK, ...CHECK] });
  assert.match(marked.said, /1\. error: the arena leaks/);
  assert.deepEqual(rings(marked).map((ring) => ['cx', 'cy'].map((key) => Math.round(ring.getAttribute(key)))), [[1390, 746]]);
  const flags = ['--no-check', '--rule', '*: role=wall'];
  assert.ok(baked(marked.bytes, ...flags).equals(baked(inkscape(leaking).bytes, ...flags)));

  const mended = inkscape(String(marked.bytes).replace('M 1389 752', 'L 1389 752'), { actions: CHECK });
  assert.match(mended.said, /No faults/);
  assert.equal(mended.document.querySelector('[data-splinebake]'), null);
});

test("marks follow the page's units and the project's splinebake.toml", (t) => {
  writeFileSync(join(scratch, 'game/splinebake.toml'), 'origin = "center"\npixels-per-unit = 20\noutput = "build/"\nwatch = true');
  t.after(() => writeFileSync(join(scratch, 'game/splinebake.toml'), ''));
  const marked = inkscape(`<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm" viewBox="-50 20 105 148.5">
    <path id="arena" fill="none" stroke="#000" d="M 2 50 H 40 V 120 H -40 V 50 H -1"/></svg>`, { actions: CHECK });
  assert.match(marked.said, /: 1\.13\d* m in/);
  const [[x, y]] = rings(marked).map((ring) => ['cx', 'cy'].map((key) => Number(ring.getAttribute(key))));
  assert.ok(Math.abs(x - 0.5) < 0.01 && Math.abs(y - 50) <= 0.51, `${x} ${y}`);
});

test('roles and settings are set and removed, and a bad value changes nothing', () => {
  const set = (name, values, ids = 'tooth,floe') => inkscape(sealed, {
    actions: [...(ids ? [`select-by-id:${ids}`] : []), `splinebake.${name}.noprefs`],
    values: Object.fromEntries(Object.entries(values).map(([key, value]) => [`${name}.${key}`, value])),
  });
  const bearers = ({ document }, selector) => [...document.querySelectorAll(selector)].map((element) => element.id);
  const triggers = set('role', { value: 'trigger' });
  assert.deepEqual(bearers(triggers, '[data-role=trigger]'), ['tooth', 'floe']);
  assert.ok(baked(triggers.bytes).includes('tooth_trigger'));
  assert.deepEqual(bearers(set('setting', { attribute: 'data-depth', value: '2' }), '[data-depth="2"]'), ['tooth', 'floe']);
  assert.ok(baked(set('setting', { attribute: 'property', property: 'friction', value: '0.05' }).bytes).includes('"friction":0.05'));
  const whole = set('setting', { attribute: 'data-depth', value: '3', target: 'drawing' }, '');
  assert.equal(whole.document.documentElement.getAttribute('data-depth'), '3');
  const layer = whole.document.querySelector('[data-collider-width]').id;
  assert.deepEqual(bearers(set('setting', { attribute: 'data-collider-width', value: '' }, layer), '[data-collider-width]'), []);

  const refused = set('setting', { attribute: 'data-depth', value: 'deep' });
  assert.match(refused.said, /data-depth is "deep"/);
  assert.deepEqual(bearers(refused, '[data-depth]'), []);
  assert.match(set('role', { value: 'wall' }, '').said, /Select something first/);
});

test("within a Flatpak, a program under the system's /usr is started through the system's loader", () => {
  const script = `import subprocess, pathlib, splinebake_program as program
program.FLATPAK_HOST = pathlib.Path("${scratch}/host")
assert program.on_flatpak_host(["/usr/bin/echo"]) == []
program.FLATPAK_HOST.symlink_to("/")
words = program.on_flatpak_host(["/usr/bin/echo"])
assert all(word.startswith("${scratch}/host/usr/") for word in words if word != "--library-path")
subprocess.run([*words, "started"], check=True)`;
  const paths = [join(profile, 'extensions/splinebake'), '/usr/share/inkscape/extensions'];
  assert.equal(run('/usr/bin/python3', ['-B', '-c', script], { env: { ...env, PYTHONPATH: paths.join(':') } }), 'started\n');
});
