// three.js loads what we bake, and Rapier rolls balls on it, by the npm package's call.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import RAPIER from '@dimforge/rapier3d-compat';
import { addBall, load, pack } from './rapier_support.mjs';
import { bake, fixture, program, run, scratch } from './support.mjs';

const platformer = bake(fixture('platformer.json'), 'platformer.glb');
for (const path of [platformer, pack(platformer)]) {
  const { world, spawn, triggers } = await load(path, -9.81);
  const ball = addBall(world, spawn, 0.25);
  let frames = 0;
  while (!world.intersectionPair(triggers.exit, ball.collider(0)) && ++frames < 3600) world.step();
  assert.ok(frames < 3600, `the ball ended at ${JSON.stringify(ball.translation())}, short of the exit`);
  assert.ok(frames > 180, 'the ball fell to the exit rather than rolled');
}

{
  // gltfpack reorders triangles and their corners, and nothing else may change.
  async function trianglesOf(path) {
    const { colliders } = await load(path, 0);
    return Object.entries(colliders).flatMap(([name, collider]) => {
      const points = collider.vertices();
      const corners = [...collider.indices()].map((index) => points.slice(3 * index, 3 * index + 3).join());
      const turned = (first, by) => [0, 1, 2].map((k) => corners[first + ((k + by) % 3)]).join(' ');
      return Array.from({ length: corners.length / 3 }, (_, i) => `${name} ${[0, 1, 2].map((by) => turned(3 * i, by)).sort()[0]}`);
    }).sort();
  }
  const merged = bake(fixture('platformer.json'), 'merged.glb', '--colliders', 'merged');
  const exact = await trianglesOf(merged);
  assert.ok(exact.length > 1000);
  assert.deepEqual(await trianglesOf(pack(merged, '-noq')), exact);
  assert.notDeepEqual(await trianglesOf(pack(merged)), exact);
}

{
  const level = join(scratch, 'ice.json');
  const ice = { name: 'ice', properties: { friction: 0.125, restitution: 0.5 }, points: [[0, 0], [4, 0]] };
  writeFileSync(level, JSON.stringify({ lines: [ice, { name: 'rock', points: [[0, 1], [5, 1]] }] }));
  const baked = bake(level, 'ice.glb');
  for (const path of [baked, pack(baked)]) {
    const { ice_collider: slippery, rock_collider: usual } = (await load(path, 0)).colliders;
    assert.deepEqual([slippery.friction(), slippery.restitution(), usual.friction()], [0.125, 0.5, Math.fround(0.6)]);
  }
}

for (const plane of ['xy', 'xz']) {
  // A trigger senses all within its shape and nothing in its notch, wherever its prefab is put.
  const level = join(scratch, 'triggers.json');
  const trigger = { role: 'trigger', closed: true, renderWidth: 0 };
  const lines = [
    { ...trigger, name: 'ell', points: [[0, 0], [6, 0], [6, 2], [2, 2], [2, 6], [0, 6]] },
    { ...trigger, name: 'box', points: [[7, 0], [9, 0], [9, 2], [7, 2]] },
  ];
  const markers = [{ name: 'gold', type: 'coin', position: [1, 2], radius: 0.5, properties: { worth: 3 } }];
  writeFileSync(level, JSON.stringify({ prefabs: { zone: { lines } }, instances: [{ prefab: 'zone', position: [10, 0], rotation: 90 }], markers }));
  const baked = bake(level, 'triggers.glb', '--plane', plane);
  const placed = (x, y) => (plane === 'xy' ? { x, y, z: 0 } : { x, y: 0.5, z: -y });
  for (const path of [baked, pack(baked)]) {
    const { triggers: { ell, box }, markers: [coin] } = await load(path, 0);
    const senses = (collider, [x, y]) => collider.intersectsShape(new RAPIER.Cuboid(0.1, 0.1, 0.1), placed(10 - y, x), { x: 0, y: 0, z: 0, w: 1 });
    assert.deepEqual([[1, 1], [5, 1], [1, 5], [3, 3], [8, 1]].map((place) => senses(ell, place)), [true, true, true, false, false]);
    assert.ok(senses(box, [8, 1]) && box.isSensor() && ell.isSensor() && box.shapeType() === RAPIER.ShapeType.ConvexPolyhedron);
    assert.deepEqual([coin.name, coin.type, coin.radius, coin.properties, coin.position.x], ['gold', 'coin', 0.5, { worth: 3 }, 1]);
  }
}

{
  const floor = join(scratch, 'floor.json');
  const piece = (_, x) => ({ renderWidth: 0.4, points: [[x, -0.2], [x + 1, -0.2]] });
  writeFileSync(floor, JSON.stringify({ lines: Array.from({ length: 30 }, piece) }));
  async function rollsSmoothly(colliders) {
    const { world } = await load(bake(floor, 'floor.glb', '--colliders', colliders), -9.81);
    const ball = addBall(world, { x: 0.5, y: 0.25 }, 0.25, [9, 0]);
    for (let frame = 0; frame < 180; ++frame) {
      world.step();
      if (ball.translation().y > 0.2501 || ball.linvel().y > 0.01) return false;
    }
    return ball.translation().x > 15 && ball.translation().y > 0.2;
  }
  assert.ok(await rollsSmoothly('merged'), 'the ball hops on a merged floor');
  assert.ok(!(await rollsSmoothly('per-line')), 'seams make no hop, so this test shows nothing');
}

{
  const arena = bake(fixture('iceberg-arena.svg'), 'arena.glb');
  const { world, spawn } = await load(arena, 0);
  // They share the spawn, so they collide with the level alone.
  const lively = (shape) => shape.setRestitution(1).setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Max).setFriction(0).setCollisionGroups(0x00020001);
  const balls = Array.from({ length: 100 }, (_, i) => addBall(world, spawn, 0.15, [40 * Math.cos(i), 40 * Math.sin(i)], lively));
  const requests = [];
  for (let frame = 1; frame <= 300; ++frame) {
    world.step();
    if (frame % 30 === 0) requests.push(...balls.map((ball) => JSON.stringify({ op: 'inside', point: [ball.translation().x, ball.translation().y] })));
  }
  const answers = run(program, ['query', arena], { input: requests.join('\n') }).trim().split('\n');
  assert.equal(answers.filter((answer) => JSON.parse(answer).inside).length, 1000);
  assert.ok(balls.filter((ball) => Math.hypot(ball.linvel().x, ball.linvel().y) > 5).length > 50, 'the balls stopped');
}
