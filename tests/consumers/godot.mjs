// Godot 3 imports a level by its node names alone.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bake, fixture, program, root, run, scratch } from './support.mjs';

// Godot's convex shapes have a margin of 0.04.
for (const [mode, margin] of [['per-line', 0.005], ['convex', 0.05]]) {
  const project = join(scratch, mode);
  cpSync(join(root, 'tests/consumers/godot'), project, { recursive: true });
  const level = bake(fixture('iceberg-arena.svg'), `${mode}/level.glb`, '--engine', 'godot3', '--colliders', mode);
  const godot = (...args) => run('godot3-server', ['--path', project, ...args], { env: { ...process.env, HOME: scratch }, timeout: 120000 });
  godot('--export-pack', 'p', join(scratch, 'unused.pck'));
  const result = JSON.parse(/^RESULT (.*)$/m.exec(godot('-s', 'probe.gd'))[1]);

  const bytes = readFileSync(level);
  const { nodes } = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
  const colliders = nodes.filter((node) => node.extras.splinebake.kind === 'collider');
  assert.ok(colliders.length >= 6);
  assert.deepEqual(result.bodies.sort(), colliders.map((node) => node.name.replace(/-\w+$/, '')).sort());
  const wall = JSON.parse(run(program, ['query', level], { input: '{"op":"sweep","from":[7.5,-4.4],"to":[7.5,5]}' }));
  assert.ok(wall.hit && Math.abs(result.y - wall.position[1]) < margin, `the ray hit at ${result.y}, not ${wall.position[1]}`);
}
