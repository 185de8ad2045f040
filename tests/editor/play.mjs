import assert from 'node:assert/strict';
import { test } from 'node:test';

import { fixture } from '../consumers/support.mjs';
import { eventually, hasWebGl, start } from './editor.mjs';
import { assertNear, call, levelFile, pngOf, room, roomWith, serve } from './support.mjs';

const divided = roomWith('{"points": [[4, 0], [4, 4]]}');
const swarmOf = (editor) => editor.page.evaluate(async () => ({ ...(await import('./play/swarm.js')).swarm }));

test('a swarm chases the pointer round a wall, and a path leads round it', async (t) => {
  const editor = await start(t, levelFile('swarm.json', divided));
  await editor.press('Swarm');
  await editor.fill('Count', '20');
  const { places } = await eventually(() => swarmOf(editor).then((swarm) => swarm.places.length === 20 && swarm));
  assert.ok(places.some(([x, y]) => x < 4 && y < 4));
  await editor.moveTo([6, 3]);
  await editor.sees('#verdict', '20 of 20 have arrived');
  const isPacked = (crowd) =>
    crowd.every(([x, y], index) => Math.hypot(x - 6, y - 3) < 0.8 && crowd.slice(0, index).every(([u, v]) => Math.hypot(x - u, y - v) > 0.16));
  await eventually(async () => isPacked((await swarmOf(editor)).places), 'a crowd that keeps apart');

  const bare = await editor.colorAt([1.1, 2.6]);
  await editor.press('Path');
  await editor.fill('Radius', '0');
  await editor.click([1, 0.5], [7, 0.5]);
  await editor.sees('#verdict', 'The path is');
  assertNear(Number(/[\d.]+/.exec(await editor.textOf('#verdict'))[0]), 2 * Math.hypot(2.95, 3.5) + 0.1);
  await eventually(async () => `${await editor.colorAt([1.1, 2.6])}` !== `${bare}`, 'the navigation mesh');
  await editor.fill('Radius', '1.5');
  await editor.sees('#verdict', 'no way');
  await eventually(async () => `${await editor.colorAt([1.1, 2.6])}` === `${bare}`, 'a smaller mesh');
});

test('a crowd that is stepped a frame at a time comes to rest', async (t) => {
  const { url } = await serve(t, levelFile('rest.json', room()));
  await (await fetch(`${url}layers`, { method: 'POST', body: room() })).arrayBuffer();
  let [before, points] = [[], Array.from({ length: 60 }, (_, at) => [1 + (at % 10) / 2, 1 + Math.floor(at / 10) / 2])];
  for (let frame = 0; frame < 100 && `${before}` !== `${points}`; frame++) {
    const query = { op: 'crowd', points, to: [6, 4], radius: 0.1, speed: 4, seconds: 0.1 };
    [before, points] = [points, (await call(url, 'queries', JSON.stringify(query)))[0].positions];
  }
  assert.deepEqual(points, before);
  for (const point of points) assertNear(point, [6, 4], 1.2);
});

test('a path through slow water says what it costs', async (t) => {
  const water = '{"role": "trigger", "pathCost": 3, "renderWidth": 2, "points": [[4, -1], [4, 7]]}';
  const editor = await start(t, levelFile('ford.json', roomWith(water)));
  await editor.press('Path');
  await editor.click([1, 3], [7, 3]);
  const [length, cost] = await eventually(async () => /([\d.]+) m long, and costs (\d+\.\d+)/.exec(await editor.textOf('#verdict'))?.slice(1));
  assertNear([length / 6, cost / 10], [1, 1], 0.03);
});

test('neither the swarm nor a path gets to a goal behind a shut door, or in a wall', async (t) => {
  const gate = '{"name": "gate", "bodyType": "door", "points": [[4, 4], [4, 6]]}';
  const rock = '{"closed": true, "fill": true, "points": [[6, 4], [7, 4], [7, 5], [6, 5]]}';
  const editor = await start(t, levelFile('gate.json', roomWith(`{"points": [[4, 0], [4, 4]]}, ${gate}, ${rock}`)));
  await editor.press('Path');
  await editor.click([1, 1], [6, 1]);
  await editor.sees('#verdict', 'no way for a circle of this radius.');
  // A click falls on a whole pixel, which is over a centimetre.
  assertNear(Number(/gets to (\S+) m from the goal/.exec(await editor.textOf('#verdict'))[1]), 2.3, 0.02);
  await editor.click([4, 5]);
  await editor.sees('#verdict', 'The path is');
  await editor.click([1, 1], [6.5, 4.25]);
  await editor.sees('#verdict', 'no way');

  await editor.press('Swarm');
  await editor.fill('Count', '10');
  await editor.moveTo([6.5, 4.25]);
  await editor.sees('#verdict', '0 of 10 have arrived. 10 have no way there.');
  await editor.moveTo([2, 2]);
  await editor.sees('#verdict', '10 of 10 have arrived.');
  await editor.keys('Escape', 'w');
  await editor.moveTo([2, 2.5]);
  await eventually(async () => {
    const { places, arrived, cutOff } = await swarmOf(editor);
    return cutOff > 0 && cutOff === places.filter(([x]) => x > 4).length && arrived === 10 - cutOff;
  });
});

test('the swarm walks on its floor, and a level with a bridge is said to need more than a plan', async (t) => {
  const ramp = '{"role": "floor", "renderWidth": 6, "points": [[0, 3, 0], [8, 3, 0.8]]}';
  const editor = await start(t, levelFile('ramp.json', roomWith(ramp, { defaults: { depth: 2 } })));
  await editor.press('Swarm');
  await editor.fill('Count', '5');
  await editor.moveTo([6, 3]);
  await editor.sees('#verdict', '5 of 5 have arrived.', true);
  await eventually(async () => (await swarmOf(editor)).places.every(([x, , z]) => Math.abs(z - x / 10 - 0.1) < 0.01));

  const eight = await start(t, fixture('tracks/figure-of-eight.json'));
  for (const tool of ['Path', 'Swarm']) {
    await eight.press(tool);
    await eight.sees('#verdict', 'Walls pass over each other near');
  }
});

test('the 3D view shows a swarm whose agents are smaller than a pixel', { skip: !hasWebGl }, async (t) => {
  const editor = await start(t, levelFile('specks.json', room()));
  await editor.keys('3', 'w');
  await editor.fill('Radius', '0');
  await eventually(async () => {
    const { places, radius } = await swarmOf(editor);
    return radius === 0 && places.length === 100 && (await editor.solidColors()).red > 500;
  });
});

test('the 3D view shows textures and colliders, follows edits, and orbits', { skip: !hasWebGl }, async (t) => {
  levelFile('sea.png', pngOf([0, 0, 255]));
  const line = '{"name": "sea", "texture": "sea.png", "renderWidth": 1, "points": [[2, 3], [6, 3]]}';
  const editor = await start(t, levelFile('solid.json', roomWith(line)));
  const loadsThree = () => editor.page.evaluate(() => '__THREE__' in window);
  assert.equal(await loadsThree(), false);
  await editor.press('3D');
  const first = await editor.solidColors();
  assert.ok(first.blue > 1000 && first.red === 0);
  assert.ok(await editor.canSee([0, 0], [8, 6]));

  await editor.clickRow('sea');
  await editor.fill('Render width', '2');
  const wider = await editor.solidColors();
  assertNear(wider.blue / first.blue, 2, 0.1);
  const [x, y] = await editor.sees('#model');
  await editor.page.mouse.move(x, y);
  await editor.page.mouse.down();
  await editor.page.mouse.move(x - 70, y);
  await editor.page.mouse.up();
  assert.ok((await editor.solidColors()).blue < 0.9 * wider.blue);
  await editor.press('Reset view');
  assertNear((await editor.solidColors()).blue / wider.blue, 1, 0.02);

  await editor.clickRow('sea', 'Hide');
  assert.equal((await editor.solidColors()).blue, 0);
  await editor.clickOn('#solid label', '3D colliders');
  assert.ok((await editor.solidColors()).red > 1000);
});
