// Levels are played with real keys, a tenth of a second at a time, so that a slow machine plays the same game.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { fixture } from '../consumers/support.mjs';
import { eventually, hasWebGl, start } from './editor.mjs';
import { assertNear, levelFile, room, roomWith } from './support.mjs';

const spawnAt = (position, radius) => ({ markers: [{ type: 'spawn', position, radius }] });
const levelOf = (name, lines, more) => levelFile(name, JSON.stringify({ lines: JSON.parse(`[${lines}]`), ...more }));
const right = () => ['ArrowRight'];

/** By a body's name, where play has put it: x, y and its turn about z. */
const poseOf = (editor, name) =>
  editor.page.evaluate(async (wanted) => {
    const { body } = (await import('./play/world.js')).world.simulation.level.bodies.find((each) => each.name === wanted);
    return [body.translation().x, body.translation().y, 2 * Math.atan2(body.rotation().z, body.rotation().w)];
  }, name);

/** The keys that bring the ball to rest at some x. */
const towards = (goal) => ({ place: [x] }, [speed]) => {
  const wanted = Math.max(-4, Math.min(4, 1.5 * (goal - x)));
  return Math.abs(wanted - speed) < 0.5 ? [] : [wanted > speed ? 'ArrowRight' : 'ArrowLeft'];
};

test('a ball starts at the spawn with its size, rolls into a corner, and grows until it is stuck', async (t) => {
  const text = room(spawnAt([6, 2], 0.4));
  const editor = await start(t, levelFile('ball.json', text));
  await editor.keys('Control+a');
  await editor.press('Ball');
  await editor.sees('#verdict', 'Free at radius 0.40 m, with 0 contacts');
  assertNear((await editor.ball()).place, [6, 2, 0], 0);
  await editor.holding('ArrowRight', () => editor.holding('ArrowDown', () => editor.sees('#verdict', '2 contacts')));
  await editor.fill('Radius', '0.3');
  assertNear((await editor.playFor(1, 'ArrowRight', 'ArrowDown')).place, [7.65, 0.35], 0.02);
  await editor.playUntil(({ isStuck }) => isStuck, () => ['g']);
  await editor.sees('#verdict', 'Stuck at radius 2.95 m');
  assert.equal(await editor.settle(), text);
});

test('with no arena the ball falls, jumps up through a ledge, and can fall off the level', async (t) => {
  const lines = '{"points": [[0, 2], [0, 0], [3, 0]]}, {"bodyType": "one-way", "points": [[1, 1], [2.5, 1]]}';
  const editor = await start(t, levelOf('ledge.json', lines));
  await editor.keys('y');
  await editor.click([2, 0.5]);
  await editor.sees('#verdict', '1 contact');
  assertNear((await editor.playFor(0.5)).place, [2, 0.3]);
  await editor.playFor(0.1, 'ArrowUp');
  assertNear((await editor.playFor(2)).place, [2, 1.3]);
  await editor.playUntil(({ hasFallen }) => hasFallen, right);
  await editor.sees('#verdict', 'fell off');
});

test('ground that was drawn as an arena is explained, and a door is listed as one', async (t) => {
  const lines = `{"name": "valley", "role": "arena", "points": [[0, 4], [0, 0], [8, 0], [8, 4]]},
    {"name": "gate", "bodyType": "door", "points": [[6, 0], [6, 3]]}`;
  const editor = await start(t, levelOf('valley.json', lines, spawnAt([2, 2])));
  await editor.sees('#outline [title="gate"] small', 'door', true);
  await editor.keys('y');
  await editor.sees('#verdict', 'It floats');
  await editor.clickRow('valley');
  await editor.choose('Role', 'wall');
  await editor.startPaused();
  assertNear((await editor.playFor(2)).place, [2, 0.3]);
  assert.doesNotMatch(await editor.textOf('#verdict'), /floats/);
});

test('a ball that rides a lift far below the level has not fallen off it', async (t) => {
  const lines = `{"name": "lift", "followRoute": "shaft", "followSeconds": 12, "points": [[0, 0], [2, 0]]},
    {"name": "shaft", "role": "route", "points": [[1, 0], [1, -12]]}`;
  const editor = await start(t, levelOf('shaft.json', lines, spawnAt([1, 0.3])));
  await editor.startPaused();
  await editor.playUntil(({ place, surface }) => place?.[1] < -10 && surface === 'lift');
});

test('the platformer is played from its spawn to its exit, by the lift and through its door', async (t) => {
  const editor = await start(t, fixture('meadow.svg'), '--follow');
  await editor.keys('3');
  await editor.startPaused();
  await editor.playFor(0.5);
  await editor.playUntil(({ surface }) => surface === 'ice', right);
  const onIce = await editor.playFor(0.1);
  const braked = await editor.playFor(0.5, 'ArrowLeft');
  assert.ok(braked.place[0] - onIce.place[0] > 3, 'ice gives no grip');
  await editor.playUntil(({ place: [x] }) => x > 66, right);
  await editor.sees('#verdict', 'collected 19 of 19 pickups');

  const liftIsDown = async () => (await poseOf(editor, 'lift'))[1] < -12.6;
  await editor.playUntil(async ({ place: [x] }) => x > 70.5 && !(await liftIsDown()), towards(71));
  await editor.playUntil(liftIsDown, towards(71));
  await editor.playUntil(({ surface, place: [, y] }) => surface === 'lift' && y > -9, towards(74));
  await editor.playUntil(({ surface }) => surface === 'seesaw', right);
  await editor.playUntil(async () => (await poseOf(editor, 'seesaw'))[2] < -0.05, towards(91));
  await editor.playUntil(({ place: [x] }) => x > 94, () => ['ArrowRight', 'ArrowUp']);

  await editor.playUntil(({ place: [x] }) => x > 129, right);
  const atDoor = await editor.playFor(1, 'ArrowRight');
  assertNear(atDoor.place, [129.75, -9.75]);
  await editor.sees('#verdict', 'It has been in trigger-switch.');
  await editor.click([130.2, -8]);
  await editor.playUntil(({ triggers }) => triggers.length > 0, right);
  await editor.sees('#verdict', 'It is in trigger-exit.');
});

/** Drives once round the route "lap". Resolves to the places that the ball was in. */
async function driveLap(editor) {
  await editor.startPaused();
  const route = await editor.page.evaluate(async () => {
    const { routes } = (await import('./play/world.js')).world.simulation.level;
    const { points, length } = routes.find(({ name }) => name === 'lap');
    return { points, length };
  });
  const away = (from, to) => Math.hypot(...from.map((value, axis) => value - to[axis]));
  const metres = route.points.flatMap((from, index, all) => {
    const to = all[(index + 1) % all.length];
    const count = Math.ceil(away(from, to));
    return Array.from({ length: count }, (_, at) => from.map((value, axis) => value + ((to[axis] - value) * at) / count));
  });
  const { place: spawn } = await editor.ball();
  const first = metres.indexOf(metres.reduce((a, b) => (away(a, spawn) <= away(b, spawn) ? a : b)));
  const [places, SPEED] = [[], 9];
  let next = first;
  function steer({ place }, velocity) {
    places.push(place);
    while (away(metres[next % metres.length], place) < 6) next++;
    const goal = metres[next % metres.length];
    return [['ArrowLeft', 'ArrowRight'], ['ArrowDown', 'ArrowUp']].flatMap((keys, axis) => {
      const lack = (SPEED * (goal[axis] - place[axis])) / away(goal, place) - velocity[axis];
      return Math.abs(lack) < 0.7 ? [] : keys[Number(lack > 0)];
    });
  }
  await editor.playUntil(() => next > first + metres.length + 6, steer, route.length / 5);
  return places;
}

test('a lap of the figure of eight leads under its bridge, and over it', async (t) => {
  const places = await driveLap(await start(t, fixture('tracks/figure-of-eight.json')));
  const heights = places.filter(([x, y]) => Math.hypot(x, y) < 2).map(([, , z]) => z);
  assertNear([Math.min(...heights), Math.max(...heights)], [0.5, 5.5], 0.1);
});

test('a lap of the circuit leads through its junctions, under its bridge and over it', async (t) => {
  const places = await driveLap(await start(t, fixture('tracks/circuit.json')));
  const heights = places.filter(([x, y]) => Math.hypot(x - 20, y) < 2).map(([, , z]) => z);
  assertNear([Math.min(...heights), Math.max(...heights)], [0.5, 6.5], 0.1);
});

test('the marble runs through its loop to the finish', async (t) => {
  const editor = await start(t, fixture('tracks/marble-run.json'));
  await editor.startPaused();
  await editor.playUntil(({ place: [x, , z], contacts }) => x > 15 && z > 2 && contacts[0]?.[2] > z);
  await editor.playUntil(({ lastTrigger }) => lastTrigger === 'finish');
  await editor.sees('#verdict', 'in finish.');
});

test('a ball that is stuck in a sloping pipe stays there', async (t) => {
  const ring = (radius) =>
    Array.from({ length: 16 }, (_, at) => ((at + 0.5) * Math.PI) / 8).map((angle) => [radius * Math.sin(angle), -radius * Math.cos(angle)]);
  const pipe = { role: 'floor', crossSection: [...ring(0.6), ...ring(0.7).reverse()], points: [[0, 0, 12], [40, 0, 0]] };
  const editor = await start(t, levelFile('pipe.json', JSON.stringify({ lines: [pipe], ...spawnAt([1, 0, 11.7], 0.3) })));
  await editor.startPaused();
  assert.ok((await editor.playFor(1)).place[0] > 1.5, 'it rolls while it is free');
  const stuck = await editor.playUntil(({ isStuck }) => isStuck, () => ['g']);
  assertNear(stuck.radius, 0.6 * Math.cos(Math.PI / 16), 0.005);
  const later = await editor.playFor(3, 'ArrowRight', 'g');
  assert.deepEqual([later.place, later.radius, later.isStuck], [stuck.place, stuck.radius, true]);
});

test('a flat arena has a ground, and a door that holds the ball lets it go', async (t) => {
  const lines = '{"points": [[2, 2], [6, 2]]}, {"name": "gate", "bodyType": "door", "points": [[2, 3], [6, 3]]}';
  const editor = await start(t, levelFile('flat.json', roomWith(lines, { plane: 'xz', ...spawnAt([4, 2.5]) })));
  await editor.startPaused();
  assertNear((await editor.playFor(0.5)).place, [4, 2.5, 0.25], 0.01);
  assertNear((await editor.playUntil(({ isStuck }) => isStuck, () => ['g'])).radius, 0.45, 0.005);
  await editor.click([5.5, 3]);
  assertNear((await editor.playFor(3, 'ArrowUp')).place, [4, 5.5, 0.45]);
});

test('hiding a thing changes nothing in play', async (t) => {
  const lines = `{"name": "west", "points": [[0, 0], [4, 0]]}, {"name": "east", "points": [[4, 0], [30, 0]]},
    {"name": "crate", "bodyType": "dynamic", "closed": true, "fill": true, "points": [[6, 0.2], [7, 0.2], [7, 1], [6, 1]]},
    {"name": "lift", "followRoute": "shaft", "points": [[0, 3], [2, 3]]}, {"name": "shaft", "role": "route", "points": [[1, 3], [1, 8]]}`;
  const editor = await start(t, levelOf('unseen.json', lines, { markers: [{ name: 'start', type: 'spawn', position: [1, 0.5] }] }));
  async function play() {
    await editor.startPaused();
    const ball = await editor.playFor(2, 'ArrowRight');
    const isLiftDrawnAt = async (y) => (await editor.colorAt([0.4, y]))[3] > 0;
    assert.deepEqual([await isLiftDrawnAt(3), await isLiftDrawnAt(5)], [false, true]);
    await editor.keys('Escape');
    return ball;
  }
  await editor.press('Grid');
  const gameFile = async () => (await fetch(`${editor.server.url}game`, { method: 'POST', body: '' })).text();
  const before = [await play(), await gameFile()];
  for (const name of ['east', 'crate', 'shaft', 'start']) await editor.clickRow(name, 'Hide');
  await editor.settle();
  assert.deepEqual([await play(), await gameFile()], before);
});

test('the 3D view moves bodies, opens doors, and follows the ball', { skip: !hasWebGl }, async (t) => {
  const block = '"closed": true, "fill": true, "strokeWidth": 0, "renderDepth": 1';
  const lines = `{"points": [[-4, 0], [4, 0]]}, {"name": "gate", "bodyType": "door", "color": "blue", ${block}, "points": [[-1, 0], [1, 0], [1, 4], [-1, 4]]},
    {"name": "lift", "followRoute": "shaft", "points": [[2, 1], [3, 1]]}, {"name": "shaft", "role": "route", "points": [[2.5, 1], [2.5, 3]]},
    {"name": "roof", "color": "lime", "_hidden": true, "renderWidth": 0.5, "points": [[-4, 2], [-2, 2]]}`;
  const editor = await start(t, levelOf('moving.json', lines, spawnAt([-3, 0.5])));
  const inView = (look) => editor.page.evaluate(`import('./solid/pane.js').then(({ solid }) => (${look})(solid.viewer))`);
  await editor.keys('3');
  assert.ok((await editor.solidColors()).blue > 1000);
  await eventually(() => inView(({ model }) => model.getObjectByName('lift_body_group').position.y > 1.2));
  assert.ok(await inView(({ model }) => model.getObjectByName('shaft_route').children[0].isLine));
  await editor.clickOn('#solid label', 'Move bodies');
  await eventually(() => inView(({ model }) => model.getObjectByName('lift_body_group').position.y === 1));
  await editor.clickOn('#model');
  assert.equal((await editor.solidColors()).blue, 0);

  await editor.startPaused();
  const { place } = await editor.playUntil(({ place: [x] }) => x > 1.2, right);
  assertNear(await inView(({ camera }) => camera.controls.target.toArray()), place, 1e-4);
  assert.equal((await editor.solidColors()).green, 0);
  await editor.click([0, 3]);
  assert.ok((await editor.solidColors()).blue > 1000);
});

test('the 3D view shows the ball through what hides it', { skip: !hasWebGl }, async (t) => {
  const lines = `{"points": [[-4, 0], [4, 0]]},
    {"role": "decor", "layerZ": 1, "closed": true, "fill": true, "points": [[-4, -2], [4, -2], [4, 4], [-4, 4]]}`;
  const editor = await start(t, levelOf('screened.json', lines, spawnAt([0, 0.5])));
  await editor.keys('3');
  assert.equal((await editor.solidColors()).red, 0);
  await editor.startPaused();
  await eventually(async () => (await editor.solidColors()).red > 100, 'the ball');
});

test('the 3D view and the ball say so if the program has no three.js', async (t) => {
  const editor = await start(t, levelFile('no-three.json', room()));
  await editor.page.setRequestInterception(true);
  editor.page.on('request', (request) =>
    request.url().includes('/packages/') ? request.respond({ status: 404, body: '{}' }) : request.continue(),
  );
  await editor.keys('3', 'y');
  await editor.sees('#solid-note', 'Install npm');
  await editor.sees('#verdict', 'Install npm');
});
