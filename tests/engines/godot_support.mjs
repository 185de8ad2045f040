// Runs the Godot 4 that GODOT names on projects in the scratch folder.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, scratch } from '../consumers/support.mjs';

assert.ok(process.env.GODOT, 'name a Godot 4, as in: make test-godot4 GODOT=godot');

/** What Godot says with no level loaded: of a project that its editor has not opened, and at times as it starts or exits. */
const OWN_NOISE = /global script cache|slot >= slot_max|WorkerThreadPool/;

/** Makes a project that starts with one of the scripts in godot/, and returns its folder. */
export function project(name, script, settings = '') {
  const folder = join(scratch, name);
  mkdirSync(folder, { recursive: true });
  cpSync(join(root, 'tests/engines/godot'), folder, { recursive: true });
  writeFileSync(join(folder, 'project.godot'), `config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n${settings}\n`);
  writeFileSync(
    join(folder, 'main.tscn'),
    `[gd_scene format=3]\n[ext_resource type="Script" path="res://${script}" id="1"]\n[node name="Main" type="Node"]\nscript = ExtResource("1")\n`,
  );
  return folder;
}

/** Runs a project, and returns the lines that it prints. Any error or warning of Godot's is a failure. */
export function printedBy(folder, ...flags) {
  const lines = run('sh', ['-c', `${process.env.GODOT} "$@" 2>&1`, 'godot', '--path', folder, ...flags]).split('\n');
  const faults = lines.flatMap((line, at) => (/^(SCRIPT )?(ERROR|WARNING)/.test(line) && !OWN_NOISE.test(line) ? lines.slice(at, at + 2) : []));
  assert.deepEqual(faults.slice(0, 6), []);
  return lines;
}

/** Plays trials, and returns the frames of each. */
export function play(folder, trials, fps = 60, display = ['--headless']) {
  writeFileSync(join(folder, 'trials.json'), JSON.stringify(trials));
  const lines = printedBy(folder, ...display, '--fixed-fps', `${fps}`);
  const played = new Map(lines.filter((line) => line.startsWith('frames ')).map((line) => JSON.parse(line.slice(7))));
  return trials.map((_, index) => played.get(index));
}
