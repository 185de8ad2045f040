import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { fixture, root, run, scratch } from '../../consumers/support.mjs';
import { copyLevels, jsonLines, native, parsedLines, queriesOfHeader, requestsFor, version } from '../support.mjs';
import { load, project } from './support.mjs';

const { bake, BakeError, World } = await load('splinebake');
const arena = readFileSync(fixture('iceberg-arena.svg'), 'utf8');
const readIfThere = (path) => (existsSync(path) ? readFileSync(path) : undefined);

const ASK = {
  inside: (world, { point, radius }) => ({ inside: world.inside(point, radius) }),
  crossings: (world, { point, direction }) => ({ count: world.crossings(point, direction) }),
  sweep: (world, { from, to, radius }) => world.sweep(from, to, radius),
  move: (world, { from, to, radius, restitution }) => world.move(from, to, radius, restitution),
  rescue: (world, { point, radius }) => world.rescue(point, radius),
  stuck: (world, { point, radius, slop, contacts }) => world.stuck(point, radius, { slop, contacts }),
  grow: (world, { point, radius, max }) => world.grow(point, radius, max),
  surface: (world, { point, radius, slop }) => world.surface(point, radius, slop),
  route: (world, { route }) => world.route(route),
  along: (world, { route, distance }) => world.along(route, distance),
  nearest: (world, { route, point }) => world.nearest(route, point),
  path: (world, { from, to, radius, closest }) => world.path(from, to, radius, { closest }),
  zones: (world, { point, radius }) => ({ zones: world.zones(point, radius) }),
  door(world, { name, open }) {
    world.setDoor(name, open);
    return { open: world.isOpen(name) };
  },
  crowd(world, { points, to, radius, speed, seconds }) {
    const [crowd, positions] = [world.crowd(), Float64Array.from(points.flat())];
    for (let frame = 0; frame < 60 * seconds; ++frame) crowd.step(positions, to, radius, speed, 1 / 60);
    crowd.free();
    return { positions: points.map((_, at) => [...positions.subarray(2 * at, 2 * at + 2)]) };
  },
  steer: (world, { point, to, radius }) => world.steer(point, to, radius),
  random: (world, { seed, radius }) => world.random(seed, radius),
};

function answerOf(world, request) {
  try {
    return ASK[request.op](world, request);
  } catch (error) {
    return { error: error.message };
  }
}

test('every level gives the native bytes and answers', async (t) => {
  const levels = copyLevels();
  const names = readdirSync(levels, { recursive: true }).filter((name) => /\.(svgz?|json)$/.test(name)).map((name) => join(levels, name));
  const [glb, world, outline] = ['a.glb', 'a.world', 'a.outline.json'].map((name) => join(scratch, name));
  for (const name of names) {
    const flags = ['--collider-width', '0.4', '--colliders', 'merged', '--format', 'json', '--force'];
    const { status, stdout } = spawnSync(native, [name, '-o', glb, '--world', world, '--outline', outline, ...flags]);
    const options = { name, readFile: readIfThere, colliderWidth: 0.4, colliders: 'merged', outline: true };
    const baked = await bake(readFileSync(name), options).catch((error) => error);
    assert.deepEqual(baked.diagnostics, JSON.parse(stdout).files[0].diagnostics, name);
    assert.deepEqual([baked instanceof BakeError, 'glb' in baked], [status === 2, status === 0], name);
    if (status !== 0) continue;
    assert.ok(readFileSync(glb).equals(baked.glb) && readFileSync(world).equals(baked.world), name);
    assert.equal(baked.outline, readFileSync(outline, 'utf8'));

    const requests = requestsFor(JSON.parse(baked.outline), 30);
    const answers = spawnSync(native, ['query', world], { input: jsonLines(requests), encoding: 'utf8' }).stdout;
    const level = await World.load(baked.world);
    assert.deepEqual(parsedLines(jsonLines(requests.map((request) => answerOf(level, request)))), parsedLines(answers), name);
    level.free();
  }
  assert.ok(names.length >= 5);
  t.diagnostic(`${names.length} levels`);
});

test('every query of the C header has a method', () => {
  const methods = queriesOfHeader().map((name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()));
  // These two are parts of `path`.
  assert.deepEqual(methods.filter((name) => !(name in World.prototype)), ['cost', 'closestPath']);
});

test('the agents of a crowd differ, and wait as near as they can get', async () => {
  const level = await World.load((await bake(readFileSync(fixture('swarm.svg')))).world);
  const [crowd, positions, velocities] = [level.crowd(), Float64Array.of(18, -13, 25, -13), new Float64Array(4)];
  const step = (seconds) => crowd.step(positions, [30, -13, 25, -10], [0.1, 0.3], [1, 2], seconds, velocities);
  step(0.25);
  assert.deepEqual([[...positions.subarray(2)], [...velocities.subarray(2)]], [[25, -12.5], [0, 2]]);
  for (let frame = 0; frame < 200; ++frame) step(1 / 60);
  const { position } = level.closest([18, -13], [30, -13], 0.1);
  assert.ok(Math.hypot(positions[0] - position[0], positions[1] - position[1]) < 0.02 && Math.abs(position[0] - 19.7) < 1e-3);
  assert.deepEqual([...level.inZoneAll('trigger-water', [10, -17, 30, -17])], [1, 0]);
  assert.equal(level.inZone('trigger-water', [10, -17]), true);
  assert.throws(() => level.setDoor('hatch', true), /no such route, door/);
  assert.throws(() => crowd.step([1, 1], [2, 2], 0.1, 1, 0.1), /Float64Array/);
  assert.throws(() => step(-1), RangeError);
  crowd.free();
  assert.throws(() => step(1), /freed/);
});

test('a batch answers as its items do', async () => {
  const { world, outline } = await bake(arena, { outline: true });
  const level = await World.load(world);
  const moves = requestsFor(JSON.parse(outline), 3000).filter(({ op }) => op === 'move');
  const [from, to, radii] = ['from', 'to', 'radius'].map((key) => Float64Array.from(moves.flatMap((move) => move[key])));
  const seedOf = (move) => Math.round(1e12 * move.to[1]);
  const cases = [
    [{ inside: level.insideAll(from, radii) }, (m) => ({ inside: level.inside(m.from, m.radius) })],
    [{ count: level.crossingsAll(from, [1, 0.5]) }, (m) => ({ count: level.crossings(m.from, [1, 0.5]) })],
    [level.sweepAll(from, to, 0.1), (m) => ({ normal: [0, 0], ...level.sweep(m.from, m.to, 0.1) })],
    [level.moveAll(from, to, radii, 0.5), (m) => ({ cutShort: false, ...level.move(m.from, m.to, m.radius, 0.5) })],
    [level.rescueAll(from, radii), (m) => level.rescue(m.from, m.radius)],
    [level.growAll(from, radii, 0.5), (m) => level.grow(m.from, m.radius, 0.5)],
    [level.steerAll(from, [7.5, -4.4], 0.1), (m) =>
      ({ movedFrom: false, movedTo: false, direction: [0, 0], distance: 0, ...level.steer(m.from, [7.5, -4.4], 0.1) })],
    [level.randomAll(moves.map(seedOf), radii), (m) => level.random(seedOf(m), m.radius)],
    [level.stuckAll(from, radii, 0.4), (m) => {
      const { stuck, contacts } = level.stuck(m.from, m.radius, { slop: 0.4 });
      return { stuck, contactCount: contacts.length };
    }],
  ];
  for (const [batch, one] of cases) {
    const answers = moves.map(one);
    assert.deepEqual(Object.keys(batch).sort(), Object.keys(answers[0]).sort());
    for (const key in batch) assert.deepEqual([...batch[key]], answers.flatMap((answer) => answer[key]).map(Number), key);
  }
  const expected = level.moveAll(from, to, 0.1);
  const into = { position: from, velocity: to };
  assert.equal(level.moveAll(from, to, 0.1, 1, into), into);
  assert.deepEqual([from, to], [expected.position, expected.velocity]);
  assert.equal(level.insideAll([]).length, 0);
});

test('a batch on a route answers as its items do', async () => {
  const lines = [{ name: 'Brücke', role: 'route', points: [[0, 0, 0], [4, 0, 0], [4, 3, 4]] }];
  const level = await World.load((await bake(JSON.stringify({ version: 1, lines }))).world);
  assert.deepEqual([...level.alongAll('Brücke', [1, 6.5]).position], [1, 0, 0, 4, 1.5, 2]);
  assert.deepEqual([...level.nearestAll('Brücke', [1, -2, 5, 3]).distance], [1, 9]);
  assert.deepEqual([...level.nearestAll('Brücke', [1, 0, -2], 3).away], [level.nearest('Brücke', { x: 1, y: 0, z: -2 }).away]);
  assert.throws(() => level.along('lap', 0), /no such route/);
});

test('a bad argument throws, and the world goes on', async () => {
  const { world } = await bake(arena);
  const level = await World.load(world.buffer);
  for (const point of [[NaN, 0], [1], undefined, 3]) assert.throws(() => level.inside(point), RangeError);
  assert.throws(() => level.inside([7, -4], -1), RangeError);
  assert.throws(() => level.random(0.5), /whole number/);
  assert.throws(() => level.rescue([7, -4], 50), /fits nowhere/);
  assert.throws(() => level.insideAll([7, -4, NaN, 0]), /item 1/);
  assert.throws(() => level.insideAll([7, -4, 1]), /points must be a flat array/);
  assert.throws(() => level.insideAll([[7, -4], [1, 1]]), /points must be a flat array/);
  assert.throws(() => level.moveAll([7, -4, 7, -4], [1, 2, 3]), /to must hold 4 numbers/);
  assert.throws(() => level.moveAll([7, -4], [8, -4], 0, 1, { position: new Float32Array(2) }), /Float64Array/);
  assert.equal(level.inside({ x: 7.5, y: -4.4 }, 0.25), true);
  level.free();
  level.free();
  assert.throws(() => level.inside([7, -4]), /freed/);
  await assert.rejects(World.load(world.subarray(0, 100)), /cut short/);
  await assert.rejects(World.load(undefined), TypeError);
});

test('a failed check gives diagnostics, and what cannot be read throws', async () => {
  const leaking = readFileSync(fixture('broken/leaking-arena.svg'));
  const failed = await bake(leaking, { preview: true });
  assert.deepEqual([failed.glb, failed.world, failed.diagnostics[0].code], [undefined, undefined, 'leak']);
  assert.match(failed.preview, /^<(svg|\?xml)/);
  assert.ok((await bake(leaking, { allow: ['leak', 'pinch'], strict: false, depth: undefined, jobs: 4 })).glb);
  assert.equal((await bake(arena, { spawn: [4.5, -4] })).diagnostics[0].code, 'spawn-blocked');
  assert.equal((await bake(arena, { world: false })).world, undefined);
  await assert.rejects(bake('<svg>\n<path', { name: 'a.svg' }), { name: 'BakeError', code: 'syntax', message: /^a\.svg:2/ });
  await assert.rejects(bake(arena, { coliderWidth: 1 }), /collider-width/);
  await assert.rejects(bake(42), TypeError);
});

test('files may be promised, missing or unreadable, and bakes may overlap', async () => {
  const name = fixture('race-track.json');
  const text = readFileSync(name, 'utf8');
  const expected = run(native, [name, '-o', '-'], { encoding: 'buffer' });
  const bakes = await Promise.all([readFile, readFileSync, readFile].map((read) => bake(text, { name, readFile: read })));
  for (const { glb } of bakes) assert.ok(expected.equals(glb));
  await assert.rejects(bake(text), /chevrons\.png" is not found/);
  await assert.rejects(bake(text, { readFile }), { code: 'ENOENT' });
  await assert.rejects(bake(text, { readFile: readFileSync }), { code: 'ENOENT' });
  assert.ok((await bake(arena)).glb);
});

test('the package runs through npx, has no install script, and its runtime is small', (t) => {
  assert.equal(run('npx', ['--offline', 'splinebake', '--version'], { cwd: project }), `splinebake ${version}\n`);
  const folder = join(project, 'node_modules/splinebake');
  const { scripts, dependencies } = JSON.parse(readFileSync(join(folder, 'package.json')));
  assert.deepEqual([scripts, dependencies], [undefined, undefined]);
  const files = new Set(['world.js']);
  for (const file of files) {
    for (const [, used] of readFileSync(join(folder, file), 'utf8').matchAll(/^import .* from '\.\/(.*)'/gm)) files.add(used);
  }
  const size = [...files].reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0);
  assert.ok(files.has('runtime_wasm.js') && size < 120_000, `${size} bytes`);
  t.diagnostic(`the runtime is ${size} bytes gzipped`);
});

test('TypeScript knows the interface', () => {
  writeFileSync(join(project, 'typed.ts'), `
    import { bake, World, type Diagnostic } from 'splinebake';
    import { addLevel } from 'splinebake/three';
    import splinebake from 'splinebake/vite';
    import RAPIER from '@dimforge/rapier3d-compat';
    import imported from './level.svg?bake';
    const { world, diagnostics } = await bake('', { colliderWidth: 0.4, colliders: 'merged', rules: ['*: depth=2'] });
    const level = await World.load(world ?? imported.world);
    const answers: [boolean, number, Float64Array, Diagnostic[]] =
      [level.inside([3, 2]), level.sweep([3, 2], { x: 1, y: 2 }).t, level.moveAll([], []).position, diagnostics];
    const scene = { traverse() {}, userData: {} };
    const collider: RAPIER.Collider = addLevel(scene, new RAPIER.World({ x: 0, y: 0, z: 0 }), RAPIER).triggers[0].collider;
    const buffer: ArrayBuffer = imported.glb.buffer;
    splinebake({ plane: 'xz' });
    // @ts-expect-error
    bake('', { colliders: 'none of these' });
    // @ts-expect-error
    level.rescue([0, 0]).hit;`);
  const flags = '--noEmit --strict --skipLibCheck --target es2022 --types splinebake/client typed.ts'.split(' ');
  for (const modules of [['nodenext'], ['es2022', '--moduleResolution', 'bundler']]) {
    run(join(root, 'tests/node_modules/.bin/tsc'), [...flags, '--module', ...modules], { cwd: project });
  }
});
