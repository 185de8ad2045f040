// Balls roll on the tracks in Rapier, and the Khronos validator reads them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import RAPIER from '@dimforge/rapier3d-compat';
import validator from 'gltf-validator';
import { load } from './rapier_support.mjs';
import { bake, fixture } from './support.mjs';

function addMarble(world, { x, y, z }, radius, velocity = [0, 0, 0]) {
  const description = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z).setLinvel(...velocity);
  const body = world.createRigidBody(description.setCcdEnabled(true));
  world.createCollider(RAPIER.ColliderDesc.ball(radius), body);
  return body;
}

{
  const { world, spawn } = await load(bake(fixture('tracks/figure-of-eight.json'), 'eight.glb', '--plane', 'xz'), -9.81);
  const ball = addMarble(world, spawn, 0.5, [7, 0, -7]);
  let wasCovered = false;
  for (let frame = 0; frame < 180; ++frame) {
    world.step();
    const { x, y, z } = ball.translation();
    assert.ok(y > 0.45 && y < 1.2, `the ball left the lower road, at a height of ${y}`);
    const roof = world.castRay(new RAPIER.Ray({ x, y: y + 0.6, z }, { x: 0, y: 1, z: 0 }), 10, true);
    wasCovered ||= roof !== null && Math.abs(y + 0.6 + roof.timeOfImpact - 4.5) < 0.05;
  }
  assert.ok(wasCovered && ball.translation().x > 6, 'the ball did not pass under the overpass');
}

{
  const { world, spawn, triggers } = await load(bake(fixture('tracks/marble-run.json'), 'run.glb', '--plane', 'xz'), -9.81);
  world.timestep = 1 / 240;
  const marble = addMarble(world, spawn, 0.2);
  let [frames, wasUpsideDown] = [0, false];
  while (!world.intersectionPair(triggers.finish, marble.collider(0)) && ++frames < 4800) {
    world.step();
    wasUpsideDown ||= marble.translation().x > 15 && marble.translation().y > 2.3 && marble.linvel().x < -3;
  }
  assert.ok(frames < 4800, `the marble ended at ${JSON.stringify(marble.translation())}, short of the finish`);
  assert.ok(wasUpsideDown, 'the marble missed the loop');
}

for (const track of ['figure-of-eight', 'marble-run']) {
  for (const flags of [[], ['--colliders', 'seamless', '--merge-render'], ['--engine', 'godot', '--colliders', 'convex', '--resolution', '3'], ['--engine', 'unreal', '--resolution', '3']]) {
    const path = bake(fixture(`tracks/${track}.json`), 'track.glb', '--plane', 'xz', ...flags);
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)));
    assert.deepEqual(issues.messages.filter((message) => message.severity < 2), [], `${track} ${flags.join(' ')}`);
  }
}
