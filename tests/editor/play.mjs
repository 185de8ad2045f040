import assert from 'node:assert/strict';
import { test } from 'node:test';

import { eventually, hasWebGl, start } from './editor.mjs';
import { assertNear, levelFile, pngOf, roomWith } from './support.mjs';

const divided = roomWith('{"points": [[4, 0], [4, 4]]}');
const swarmOf = (editor) => editor.page.evaluate(async () => ({ ...(await import('./play/swarm.js')).swarm }));

test('a swarm chases the pointer round a wall, and a path leads round it', async (t) => {
  const editor = await start(t, levelFile('swarm.json', divided));
  await editor.press('Swarm');
  await editor.fill('Count', '20');
  const { positions } = await eventually(() => swarmOf(editor).then((swarm) => swarm.positions.length === 20 && swarm));
  assert.ok(positions.some(([x, y]) => x < 4 && y < 4));
  await editor.moveTo([5, 3]);
  await editor.sees('#verdict', '20 of 20 have arrived');
  for (const position of (await swarmOf(editor)).positions) assertNear(position, [5, 3], 0.5);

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
