import assert from 'node:assert/strict';
import { join } from 'node:path';
import { bake, fixtures, root, run } from './support.mjs';

const levels = fixtures.flatMap((level, index) => ['per-line', 'merged'].map((mode) => bake(level, `${index}-${mode}.glb`, '--colliders', mode)));
const script = join(root, 'tests/consumers/blender_check.py');
// Blender finds its Python by the PATH, where another one may come first.
const env = { ...process.env, PATH: `/usr/bin:${process.env.PATH}` };
const output = run('blender', ['-b', '--factory-startup', '--python-exit-code', '1', '-P', script, '--', ...levels], { env });
assert.match(output, /moves: lift_body_group/);
