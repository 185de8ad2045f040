// Ice, lifts and one-way ledges in Rapier, and the lift's animation in three.js.
import assert from 'node:assert/strict';
import RAPIER from '@dimforge/rapier3d-compat';
import { AnimationMixer } from 'three';
import { addBall, load } from './rapier_support.mjs';
import { bake, fixture, levelFile } from './support.mjs';

const grips = (shape) => shape.setFriction(1).setFrictionCombineRule(RAPIER.CoefficientCombineRule.Multiply);

{
  const ground = levelFile({
    defaults: { renderWidth: 0.3, depth: 2 },
    lines: [
      { name: 'near', points: [[0, 0], [10, 0]] },
      { name: 'ice', properties: { friction: 0.02 }, points: [[10, 0], [14, 0]] },
      { name: 'far', points: [[14, 0], [40, 0]] },
    ],
  });
  async function highestHop(path, speed) {
    const { world, level } = await load(path, -9.81);
    const ball = addBall(world, { x: 7, y: 0.4 }, 0.25, [speed, 0], grips);
    ball.setAngvel({ x: 0, y: 0, z: -speed / 0.25 }, true);
    let hop = 0;
    const touched = new Set();
    for (let frame = 0; frame < 600 && ball.translation().x < 17; ++frame) {
      level.step(ball.collider(0));
      hop = Math.max(hop, ball.translation().y - 0.4);
      touched.add(level.surfaceUnder(ball.collider(0))?.name);
    }
    assert.ok(ball.translation().x >= 17, 'the ball stopped');
    return { hop, touched: [...touched].filter(Boolean) };
  }
  const [seamless, merged] = ['seamless', 'merged'].map((mode) => bake(ground, `${mode}.glb`, '--colliders', mode));
  let [worst, worstMerged] = [0, 0];
  for (let speed = 2; speed <= 12; speed += 0.5) {
    const { hop, touched } = await highestHop(seamless, speed);
    assert.ok(hop <= 0.005, `at ${speed} m/s the ball hops by ${hop} m`);
    assert.deepEqual(touched, ['near', 'ice', 'far']);
    worst = Math.max(worst, hop);
    worstMerged = Math.max(worstMerged, (await highestHop(merged, speed)).hop);
  }
  assert.ok(worstMerged > 0.005, 'seams make no hop, so this test shows nothing');
  console.log(`highest hop: ${worst} m seamless, ${worstMerged} m merged`);

  // Thrown with no spin, a ball soon rolls on the ground, and still slides on the ice.
  for (const [x, slides] of [[2, false], [10.3, true]]) {
    const { world, level } = await load(seamless, -9.81);
    const ball = addBall(world, { x, y: 0.4 }, 0.25, [4, 0], grips);
    for (let frame = 0; frame < 40; ++frame) level.step(ball.collider(0));
    const slip = ball.linvel().x + 0.25 * ball.angvel().z;
    assert.ok(slides ? slip > 3 : Math.abs(slip) < 0.05, `from x = ${x}, the ball slips at ${slip} m/s`);
  }
}

for (const [file, ...flags] of [['platformer.json'], ['platformer.json', '--merge-render', '--engine', 'khr'], ['platformer-drawing.svg']]) {
  const path = bake(fixture(file), 'platformer.glb', '--colliders', 'seamless', ...flags);
  const { world, level, scene, animations, markers } = await load(path, -9.81);
  assert.equal(markers.filter(({ type }) => type === 'coin').length, 5);
  const middleOf = (name) => {
    const { node } = level.colliders.find((each) => each.name === name);
    return node.getWorldPosition(node.position.clone());
  };

  const { x, y } = middleOf('ledge-one-way');
  const jumper = addBall(world, { x, y: y - 0.8 }, 0.25, [0, 6]);
  let peak = 0;
  for (let frame = 0; frame < 180; ++frame) {
    level.step(jumper.collider(0));
    peak = Math.max(peak, jumper.translation().y);
  }
  assert.ok(peak > y + 0.9, `the ledge stopped the ball at ${peak}`);
  assert.ok(Math.abs(jumper.translation().y - (y + 0.4)) < 0.01, 'the ball did not land on the ledge');

  const mixer = new AnimationMixer(scene);
  for (const clip of animations) mixer.clipAction(clip).play();
  const [route] = level.routes.filter(({ name }) => name === 'shaft');
  const start = middleOf('lift');
  const rider = addBall(world, { x: start.x, y: start.y + 0.4 }, 0.25);
  const frames = Math.round(animations[0].duration / world.timestep);
  for (let frame = 1; frame <= frames; ++frame) {
    mixer.update(world.timestep);
    level.step(rider.collider(0));
    if (frame % 60 !== 0) continue;
    const risen = route.length * (1 - Math.abs((2 * frame) / frames - 1));
    assert.ok(Math.abs(middleOf('lift').y - (route.points[0][1] + risen)) < 1e-3, 'the lift is not where its route says');
    assert.ok(Math.abs(rider.translation().y - middleOf('lift').y - 0.4) < 0.02, `the lift lost the ball at frame ${frame}`);
  }
}
