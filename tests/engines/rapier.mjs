// addLevel in three.js with Rapier.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import OLDER from 'rapier-0.19';
import { AnimationMixer, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { addLevel } from '../../lib/bindings/javascript/three.js';
import { bake, fixture, levelFile, scratch } from '../consumers/support.mjs';
import { checks, exampleOn, judge, shaft } from './checks.mjs';

await RAPIER.init();
await OLDER.init();

async function load(path, engine = RAPIER, arrange = () => {}) {
  const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
  arrange(scene);
  const world = new engine.World({ x: 0, y: -9.8, z: 0 });
  return { scene, animations, world, level: addLevel(scene, world, engine) };
}

function addPlayer(world, { shape = 'ball', place, velocity = [0, 0], spin = 0 }, engine = RAPIER) {
  const description = engine.RigidBodyDesc.dynamic().setTranslation(...place, 0).setLinvel(...velocity, 0).setAngvel({ x: 0, y: 0, z: spin });
  const body = world.createRigidBody(description.enabledTranslations(true, true, false));
  const solid = shape === 'ball' ? engine.ColliderDesc.ball(0.25) : engine.ColliderDesc.cuboid(0.25, 0.25, 0.25);
  return world.createCollider(solid.setMass(0.5).setFriction(0.6), body);
}

const poseOf = ({ x, y }, { z, w }) => [x, y, 2 * Math.atan2(z, w)];
const named = (list, wanted) => list.find(({ name }) => name === wanted);
const run = (level, steps, player) => Array.from({ length: steps }, () => level.step(player));

async function play(path, trial, engine) {
  const { world, level } = await load(path, engine);
  world.timestep = 1 / trial.fps;
  const player = addPlayer(world, trial.player, engine);
  player.parent().addForce({ x: trial.pushes, y: 0, z: 0 }, true);
  return Array.from({ length: Math.round(trial.seconds * trial.fps) }, (_, step) => {
    if (step === trial.opens * trial.fps) level.setDoor('gate', true);
    level.step(player);
    const touching = level.touching(player);
    for (const pickup of level.pickups) if (touching.includes(pickup)) level.remove(pickup);
    // What is seen is judged, and not only what Rapier has.
    const seen = ({ node }) => poseOf(node.getWorldPosition(new Vector3()), node.getWorldQuaternion(node.quaternion.clone()));
    return {
      seconds: (step + 1) / trial.fps,
      player: poseOf(player.translation(), player.rotation()),
      bodies: Object.fromEntries(trial.watches.map((name) => [name, seen(named(level.bodies, name))])),
      touching: touching.map(({ name }) => name),
      pickups: level.pickups.length,
    };
  });
}

const proving = bake(fixture('proving.svg'), 'proving.glb', '--strict');
for (const engine of [RAPIER, OLDER]) {
  for (const check of checks)
    test(`Rapier ${engine.version()}: ${check.name}`, async (t) => t.diagnostic(judge(check, await play(proving, check.trial, engine))));
}

const ground = { name: 'ground', closed: true, fill: true, strokeWidth: 0, points: JSON.parse('[[-9, -1], [9, -1], [9, 0], [-9, 0]]') };
const block = (name, [x, y], more) => ({ ...ground, name, points: [[x - 0.5, y - 0.5], [x + 0.5, y - 0.5], [x + 0.5, y + 0.5], [x - 0.5, y + 0.5]], ...more });
const baked = (level, ...flags) => bake(levelFile(level), 'level.glb', ...flags);

test('a body goes along its route just as its animation does', async () => {
  const points = JSON.parse('[[0, 0, 0], [4, 0, 1], [4, 3, 2], [-1, 5, 0]]');
  const lines = [false, true].flatMap((closed) => [
    { name: `way${closed}`, role: 'route', closed, points },
    ...[[0, 0], [4, 1], [-1, 5]].map((place, index) =>
      block(`lift${closed}${index}`, place, { followRoute: `way${closed}`, followSeconds: 3, followPause: index === 0 && closed ? 0 : 0.4 }),
    ),
  ]);
  for (const plane of ['xy', 'xz']) {
    const path = baked({ plane, prefabs: { all: { lines } }, instances: [{ prefab: 'all', position: [3, 1], rotation: 40 }] });
    const [driven, animated] = [await load(path), await load(path)];
    const mixer = new AnimationMixer(animated.scene);
    animated.animations.forEach((clip) => mixer.clipAction(clip).play());
    assert.equal(driven.level.bodies.length, 6);
    for (let step = 0; step < 500; ++step) {
      mixer.update(1 / 60);
      driven.level.step();
      driven.level.bodies.forEach(({ name, node }, index) =>
        assert.ok(node.position.distanceTo(animated.level.bodies[index].node.position) < 1e-3, `${name} at step ${step}`),
      );
    }
  }
});

test('a lift can be stopped, and follows its node once the game moves that', async () => {
  const { level } = await load(proving);
  const lift = named(level.bodies, 'lift');
  lift.speed = 0;
  run(level, 90);
  assert.ok(Math.abs(lift.body.translation().y + 6.1) < 1e-4);
  lift.speed = 1;
  lift.node.position.y = 7;
  lift.node.rotateZ(-2);
  run(level, 90);
  poseOf(lift.body.translation(), lift.body.rotation()).forEach((value, at) => assert.ok(Math.abs(value - [29, 7, -2][at]) < 1e-4, `${value}`));
});

test('a body that the game removes from the world is left alone', async () => {
  const { world, level } = await load(proving);
  const player = addPlayer(world, { place: [1, -6] });
  for (const { body } of level.bodies) world.removeRigidBody(body);
  run(level, 60, player);
  level.setDoor('gate', true);
  for (const item of level.bodies) level.remove(item);
  assert.ok(Math.abs(player.translation().y + 6.75) < 0.01);
});

test('a trapdoor drops what sleeps on it, shuts again, and can be blown up', async () => {
  const { scene, level, world } = await load(baked({ lines: [ground, block('trap', [0, 3], { bodyType: 'door' }), block('crate', [0, 4], { bodyType: 'dynamic' })] }));
  const crate = named(level.bodies, 'crate');
  run(level, 300);
  assert.ok(crate.body.isSleeping());
  level.setDoor('trap', true);
  run(level, 120);
  assert.ok(Math.abs(crate.node.position.y - 0.5) < 0.01 && !scene.getObjectByName('trap').parent.visible);
  level.setDoor('trap', false);
  const ball = addPlayer(world, { place: [0, 5] });
  run(level, 300);
  assert.ok(Math.abs(ball.translation().y - 3.75) < 0.01);
  level.remove(named(level.colliders, 'trap'));
  run(level, 60);
  assert.ok(ball.translation().y < 1.5 && !scene.getObjectByName('trap') && !named(level.bodies, 'trap'));
  assert.throws(() => level.setDoor('trip', true), /no door named "trip"/);
});

test('a loop can remove every pickup, and a wall goes with its look', async () => {
  const lines = [ground, ...[0, 2, 4].map((x) => block('coin', [x, 2], { role: 'pickup', properties: { worth: x } }))];
  const { scene, level, world } = await load(baked({ lines }));
  assert.deepEqual(level.pickups.map(({ properties }) => properties), [{ worth: 0 }, { worth: 2 }, { worth: 4 }]);
  for (const pickup of level.pickups) level.remove(pickup);
  level.remove(level.colliders[0]);
  assert.deepEqual([level.pickups.length, scene.children.length, world.colliders.len()], [0, 0, 0]);
});

test('a pendulum swings in a level that is moved and turned, and weighs as its density says', async () => {
  const path = baked({ lines: [block('bob', [2, 0], { hingeTo: 'level', pivotPoint: [0, 0], properties: { density: 7 } })] });
  const { level } = await load(path, RAPIER, (scene) => scene.rotateY(1).position.set(5, 6, 7));
  const [bob] = level.bodies;
  assert.ok(Math.abs(bob.body.mass() - 7) < 1e-3);
  let lowest = new Vector3(0, 99, 0);
  for (let step = 0; step < 70; ++step) {
    level.step();
    const place = bob.node.localToWorld(new Vector3(2, 0, 0));
    if (place.y < lowest.y) lowest = place;
  }
  assert.ok(lowest.distanceTo(new Vector3(5, 4, 7)) < 0.06, JSON.stringify(lowest));
});

test('ice is slippery for a crate too, while the player stands on rock', async () => {
  const ice = { ...ground, name: 'ice', points: JSON.parse('[[9, -1], [29, -1], [29, 0], [9, 0]]'), properties: { friction: 0.02 } };
  const { world, level } = await load(baked({ lines: [ground, ice, block('crate', [10, 0.5], { bodyType: 'dynamic' })] }));
  const player = addPlayer(world, { shape: 'box', place: [0, 0.25], velocity: [3, 0] });
  level.bodies[0].body.setLinvel({ x: 3, y: 0, z: 0 }, true);
  run(level, 60, player);
  const ways = [level.bodies[0].node.position.x - 10, player.translation().x];
  assert.ok(ways[0] > 2.8 && ways[1] < 0.9, `${ways}`);
  assert.equal(level.surfaceUnder(player).name, 'ground');
});

test('a fast ball with continuous collision detection loses no time on a twisted road', async () => {
  const points = [[0, 0], [10, 0], [30, 5], [60, -5], [80, 0], [120, 0]].map(([x, tilt]) => ({ position: [x, 0, 2], tilt }));
  const { world, level } = await load(baked({ lines: [{ role: 'floor', renderWidth: 8, points }] }));
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(2, 2.25, 0).setCcdEnabled(true));
  const ball = world.createCollider(RAPIER.ColliderDesc.ball(0.25), body);
  for (let step = 0; step < 8.3 * 60; ++step) {
    body.setLinvel({ x: 10, y: body.linvel().y, z: 0 }, true);
    level.step(ball);
  }
  assert.ok(body.translation().x > 84, `${body.translation().x}`);
});

test("the manual's example plays", async () => {
  writeFileSync(join(scratch, 'shaft.svg'), shaft);
  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(bake(join(scratch, 'shaft.svg'), 'shaft.glb'))).buffer, '');
  const world = new RAPIER.World({ x: 0, y: -9.8, z: 0 });
  const given = { addLevel, gltf, world, RAPIER, ball: addPlayer(world, { place: [0, 0] }) };
  const code = `${exampleOn('three', 'js').replace(/^import .*/, '')} for (let step = 0; step < 150; ++step) tick(); return level;`;
  const level = new Function(...Object.keys(given), code)(...Object.values(given));
  assert.ok(level.pickups.length === 0 && Math.abs(given.ball.translation().y + 3.75) < 0.01);
});
