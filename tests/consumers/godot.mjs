// Godot 3 imports a level by its node names alone.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bake, fixture, program, root, run, scratch } from './support.mjs';

/** Makes a project of a baked fixture. Gives the level's path, and a function for what a script there prints. */
function imported(name, ...flags) {
  const project = join(scratch, name);
  cpSync(join(root, 'tests/consumers/godot'), project, { recursive: true });
  const level = bake(fixture(name === 'proving' ? 'proving.svg' : 'iceberg-arena.svg'), `${name}/level.glb`, '--engine', 'godot3', ...flags);
  const godot = (...args) => run('godot3-server', ['--path', project, ...args], { env: { ...process.env, HOME: scratch }, timeout: 120000 });
  godot('--export-pack', 'p', join(scratch, 'unused.pck'));
  return [level, (script) => JSON.parse(/^RESULT (.*)$/m.exec(godot('-s', script))[1])];
}

// Godot's convex shapes have a margin of 0.04.
for (const [mode, margin] of [['per-line', 0.005], ['convex', 0.05]]) {
  const [level, resultOf] = imported(mode, '--colliders', mode);
  const result = resultOf('probe.gd');

  const bytes = readFileSync(level);
  const { nodes } = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
  const colliders = nodes.filter((node) => node.extras.splinebake.kind === 'collider');
  assert.ok(colliders.length >= 6);
  assert.deepEqual(result.bodies.sort(), colliders.map((node) => node.name.replace(/-\w+$/, '')).sort());
  const wall = JSON.parse(run(program, ['query', level], { input: '{"op":"sweep","from":[7.5,-4.4],"to":[7.5,5]}' }));
  assert.ok(wall.hit && Math.abs(result.y - wall.position[1]) < margin, `the ray hit at ${result.y}, not ${wall.position[1]}`);
}

// Its own path finder gets round the icebergs on our navigation mesh.
const radius = 0.2;
const [level, resultOf] = imported('navmesh', '--navmesh', '--agent-radius', `${radius}`, '--plane', 'xz');
const ask = (requests) =>
  run(program, ['query', level], { input: requests.map((each) => JSON.stringify(each)).join('\n') }).trim().split('\n').map((line) => JSON.parse(line));
const places = ask(Array.from({ length: 41 }, (_, seed) => ({ op: 'random', seed, radius: 1.05 * radius }))).map(({ position }) => position);
const ends = places.slice(1).map((to, index) => [places[index], to]);
writeFileSync(join(scratch, 'navmesh/ends.json'), JSON.stringify(ends.map((pair) => pair.flat())));
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const paths = resultOf('navigate.gd');
assert.ok(paths.filter((points) => points.length > 2).length >= 10);
// Godot rounds the mesh to centimetres.
const rounding = 0.015;
for (const [index, [from, to]] of ends.entries()) {
  const points = paths[index];
  assert.ok(points.length >= 2 && distance(points[0], from) < rounding && distance(points.at(-1), to) < rounding, `no path from ${from} to ${to}`);
}
const legs = paths.flatMap((points) => points.slice(1).map((to, index) => ({ op: 'sweep', from: points[index], to, radius: radius - rounding })));
assert.deepEqual(ask(legs).filter(({ hit }) => hit), []);

const [, ofProving] = imported('proving');
assert.deepEqual(ofProving('probe.gd').rigid.sort(), ['back_body_group', 'cart_group', 'front_body_group', 'seesaw_body_group']);
