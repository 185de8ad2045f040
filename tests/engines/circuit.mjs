// A ball and a raycast car drive the circuit in Rapier.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import { CubicBezierCurve3, CurvePath, Quaternion, Vector3 } from 'three';
import { load } from '../consumers/rapier_support.mjs';
import { bake, fixture, levelFile } from '../consumers/support.mjs';
import { readFileSync } from 'node:fs';

const circuit = bake(fixture('tracks/circuit.json'), 'circuit.glb', '--strict');
const { lines } = JSON.parse(readFileSync(fixture('tracks/circuit.json'), 'utf8'));

/** Places a metre apart on a line as it is drawn, in the world's axes. */
function placesOn(name) {
  const { points, closed } = lines.find((line) => line.name === name);
  const turned = ([x, y, z] = [0, 0, 0]) => new Vector3(x, z, -y);
  const knots = points.map((point) => (point.position ? point : { position: point }));
  const path = new CurvePath();
  for (let index = 0; index < knots.length - (closed ? 0 : 1); ++index) {
    const [from, to] = [knots[index], knots[(index + 1) % knots.length]];
    const handle = (knot, key) => turned(knot.position).add(turned(knot[key]));
    path.add(new CubicBezierCurve3(turned(from.position), handle(from, 'tangent2'), handle(to, 'tangent1'), turned(to.position)));
  }
  return path.getSpacedPoints(Math.round(path.getLength()));
}

const lap = placesOn('road');
const ways = { lap: [...lap.slice(20), ...lap.slice(1, 30)], 'pit lane': placesOn('pit'), 'cross street': placesOn('cross').slice(3, -3) };

/** Steps until a body has come along all places. `steer` gets the way to a place ahead. */
function follow(level, body, places, steer) {
  let reached = 0;
  for (let step = 0; reached < places.length - 5; ++step) {
    const place = new Vector3().copy(body.translation());
    while (places[reached + 1].distanceTo(place) < places[reached].distanceTo(place)) ++reached;
    assert.ok(step < 240 + 15 * reached, `stopped at ${place.toArray()}`);
    assert.ok(place.distanceTo(places[reached]) < 2.5, `off the road at ${place.toArray()}`);
    steer(places[Math.min(reached + 4, places.length - 1)].clone().sub(place).setY(0).normalize(), reached, step);
    level.step();
  }
}

/** Rolls a ball of radius 0.3 at 10 m/s, and returns its highest hop where the way is flat. */
function roll({ world, level }, places) {
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(places[0].x, places[0].y + 0.3, places[0].z).setCcdEnabled(true));
  world.createCollider(RAPIER.ColliderDesc.ball(0.3), body);
  let hop = 0;
  follow(level, body, places, (way, reached, step) => {
    body.setLinvel({ x: 10 * way.x, y: body.linvel().y, z: 10 * way.z }, true);
    body.setAngvel({ x: (10 * way.z) / 0.3, y: 0, z: (-10 * way.x) / 0.3 }, true);
    if (places.slice(Math.max(0, reached - 6), reached + 3).some(({ y }) => Math.abs(y) > 1e-6)) return;
    const down = new RAPIER.Ray(body.translation(), { x: 0, y: -1, z: 0 });
    const below = world.castRay(down, 9, false, RAPIER.QueryFilterFlags.EXCLUDE_SENSORS | RAPIER.QueryFilterFlags.EXCLUDE_DYNAMIC);
    if (step > 0) hop = Math.max(hop, below.timeOfImpact - 0.3);
  });
  return hop;
}

for (const [name, places] of Object.entries(ways)) {
  test(`a ball rolls along the ${name} with no hop`, async (t) => {
    const hop = roll(await load(circuit, -9.8), places);
    t.diagnostic(`hop ${(1000 * hop).toFixed(1)} mm`);
    assert.ok(hop < 0.005, `${hop}`);
  });

  test(`a car drives the ${name}`, async () => {
    const { world, level } = await load(circuit, -9.8);
    const forward = new Vector3(1, 0, 0);
    const heading = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.atan2(places[0].z - places[1].z, places[1].x - places[0].x));
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(places[0].x, places[0].y + 0.7, places[0].z).setRotation(heading));
    world.createCollider(RAPIER.ColliderDesc.cuboid(1.6, 0.2, 0.8).setMass(800), body);
    const car = world.createVehicleController(body);
    [[1.2, 0.8], [1.2, -0.8], [-1.2, 0.8], [-1.2, -0.8]].forEach(([x, z], wheel) => {
      car.addWheel({ x, y: -0.1, z }, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.3, 0.3);
      car.setWheelSuspensionStiffness(wheel, 40);
      car.setWheelSuspensionCompression(wheel, 4);
      car.setWheelSuspensionRelaxation(wheel, 4);
    });
    follow(level, body, places, (way, reached, step) => {
      const facing = forward.clone().applyQuaternion(new Quaternion().copy(body.rotation()));
      for (const wheel of [0, 1]) car.setWheelSteering(wheel, Math.max(-0.6, Math.min(0.6, facing.clone().cross(way).y)));
      for (const wheel of [2, 3]) car.setWheelEngineForce(wheel, 1500 * Math.min(2, 10 - facing.dot(body.linvel())));
      car.updateVehicle(world.timestep, RAPIER.QueryFilterFlags.EXCLUDE_SENSORS);
      assert.ok(step < 30 || [0, 1, 2, 3].some((wheel) => car.wheelIsInContact(wheel)), `thrown off at ${places[reached].toArray()}`);
    });
  });
}

test('a ball hops in no lane of the pit lane', async () => {
  for (const side of [-1.9, -1.1, -0.4, 0.7, 1.3, 2]) {
    const hop = roll(await load(circuit, -9.8), ways['pit lane'].map((place) => place.clone().setZ(place.z + side)));
    assert.ok(hop < 0.005, `${hop} at ${side}`);
  }
});

test('a ball crosses a crossroads with no hop, either way', async () => {
  const street = (points) => ({ role: 'floor', renderWidth: 8, points });
  const path = bake(levelFile({ lines: [street([[0, 0, 0], [60, 0, 0], [80, 0, 2]]), street([[30, -20, 0], [30, 20, 0]])] }), 'crossroads.glb');
  for (const at of [(metres) => new Vector3(12 + metres, 0, 1), (metres) => new Vector3(31, 0, metres - 18)])
    assert.ok(roll(await load(path, -9.8), Array.from({ length: 36 }, (_, metres) => at(metres))) < 0.005);
});
