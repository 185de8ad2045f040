// three.js loads what we bake, and Rapier rolls balls on it, as docs/engines/three.md shows.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import RAPIER from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { bake, fixture, program, run, scratch } from './support.mjs';

await RAPIER.init();

async function load(path, gravity) {
  const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
  const level = { world: new RAPIER.World({ x: 0, y: gravity, z: 0 }), triggers: {} };
  scene.updateMatrixWorld();
  scene.traverse((node) => {
    const facts = node.userData.splinebake;
    if (facts?.type === 'spawn') level.spawn = node.getWorldPosition(new Vector3());
    if (facts?.kind !== 'collider' && facts?.kind !== 'trigger') return;
    const geometry = node.geometry.clone().applyMatrix4(node.matrixWorld);
    const points = Float32Array.from(geometry.attributes.position.array);
    if (facts.kind === 'trigger') {
      level.triggers[facts.name] = level.world.createCollider(RAPIER.ColliderDesc.convexHull(points).setSensor(true));
    } else {
      const flags = RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES;
      level.world.createCollider(RAPIER.ColliderDesc.trimesh(points, Uint32Array.from(geometry.index.array), flags));
    }
  });
  return level;
}

function addBall(world, { x, y }, radius, [vx, vy] = [0, 0], shape = (description) => description) {
  const description = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, 0).setLinvel(vx, vy, 0);
  const body = world.createRigidBody(description.setCcdEnabled(true).enabledTranslations(true, true, false));
  world.createCollider(shape(RAPIER.ColliderDesc.ball(radius)), body);
  return body;
}

{
  const { world, spawn, triggers } = await load(bake(fixture('platformer.json'), 'platformer.glb'), -9.81);
  const ball = addBall(world, spawn, 0.25);
  let frames = 0;
  while (!world.intersectionPair(triggers.exit, ball.collider(0)) && ++frames < 3600) world.step();
  assert.ok(frames < 3600, `the ball ended at ${JSON.stringify(ball.translation())}, short of the exit`);
  assert.ok(frames > 180, 'the ball fell to the exit rather than rolled');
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
