// Groups act as a whole, and the outline and the panel tell the truth about them.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { test } from 'node:test';

import { fixture } from '../consumers/support.mjs';
import { start } from './editor.mjs';
import { levelFile } from './support.mjs';

test('a group takes its hidden and locked members with it', async (t) => {
  const text = `{"lines": [
    {"name": "hill", "group": "G", "fill": true, "closed": true, "points": [[0, 0], [8, 0], [4, 6]]},
    {"name": "cave", "group": "G", "role": "cutout", "_hidden": true, "closed": true, "points": [[3, 1], [5, 1], [4, 3]]}],
    "markers": [{"name": "gold", "group": "G", "_locked": true, "position": [4, 2]}]}`;
  const editor = await start(t, levelFile('hill.json', text));
  const places = ({ lines, markers }) =>
    [...lines.map(({ points }) => points[0]), ...markers.map(({ position }) => position)].join(' ');
  await editor.clickRow('G');
  await editor.drag([2, 0], [3, 0]);
  assert.equal(places(await editor.level()), '1,0 4,1 5,2');
  await editor.keys('Control+d');
  assert.equal(places(await editor.level()), '1,0 4,1 1.25,-0.25 4.25,0.75 5,2 5.25,1.75');
  await editor.keys('Delete');
  assert.deepEqual(await editor.outline(), ['G', ' hill', ' cave', ' gold']);

  await editor.click([3, 0]);
  await editor.keys('ArrowUp');
  assert.equal(places(await editor.level()), '1,0.25 4,1 5,2');
  await editor.clickRow('G');
  await editor.keys('k');
  await editor.sees('dialog', 'Name the prefab');
  await editor.type('mound\n');
  assert.deepEqual(await editor.outline(), ['mound*']);
  assert.equal(places((await editor.level()).prefabs.mound), '-4,-3 -1,-2.25 0,-1.25');
});

test('the outline shows the order in which lines are painted, and says why a marker stays below them', async (t) => {
  const bar = (color, group) => ({
    name: color,
    group,
    color,
    role: 'decor',
    renderWidth: 1,
    points: [0, 4].map((x) => [x, 0]),
  });
  const lines = [bar('red'), bar('lime'), bar('blue'), bar('navy', 'dark'), bar('white'), bar('black', 'dark')];
  const text = JSON.stringify({ lines, markers: [{ name: 'flag', position: [2, 2] }] });
  const editor = await start(t, levelFile('order.json', text));
  const rest = ['dark', ' navy', 'white', 'dark', ' black', 'flag'];
  assert.deepEqual(await editor.outline(), ['red', 'lime', 'blue', ...rest]);
  await editor.clickRow('red');
  await editor.holding('Control', () => editor.clickRow('blue'));
  await editor.keys('Control+g');
  assert.deepEqual(await editor.outline(), ['lime', 'group-1*', ' red*', ' blue*', ...rest]);
  assert.equal((await editor.level()).lines.map(({ name }) => name).join(' '), 'lime red blue navy white black');

  await editor.dragRow('flag', 'lime', -8);
  await editor.sees('#notice', 'All lines stay above all markers');
  await editor.dragRow('white', 'black', 8);
  assert.deepEqual((await editor.outline()).slice(4), ['dark', ' navy', ' black', ' white*', 'flag']);
  assert.deepEqual(await editor.colorAt([2.1, 0.3]), [255, 255, 255, 255]);
});

test('a lift shows that it moves, and the plan draws grass green', async (t) => {
  cpSync(fixture('skins'), levelFile('lawn'), { recursive: true });
  const text = `{"groups": {"cart": {"bodyType": "moving"}}, "lines": [
    {"name": "hill", "terrainSkin": "skins.json#meadow", "fill": true, "closed": true, "points": [[0, 0], [4, 0], [4, 3], [0, 3]]},
    {"name": "shaft", "role": "route", "points": [[6, 0], [6, 3]]},
    {"name": "lift", "followRoute": "shaft", "points": [[5, 0], [7, 0]]},
    {"name": "load", "group": "cart", "bodyType": "static", "points": [[5, 4], [7, 4]]}]}`;
  const editor = await start(t, levelFile('lawn/lift.json', text));
  for (const [name, shown] of Object.entries({
    lift: 'moving (its route)',
    load: 'moving (group cart)',
    hill: 'static',
  })) {
    await editor.clickRow(name);
    assert.deepEqual(await editor.shows('Body type'), [shown]);
  }
  const [[red, green], [earthRed, earthGreen]] = [await editor.colorAt([2.1, 3.15]), await editor.colorAt([2.1, 1.6])];
  assert.ok(green > red + 40 && earthRed > earthGreen);
});

test('what is hinged to a group takes up its new name', async (t) => {
  const block = (x) => ({ closed: true, fill: true, points: [[x, 0], [x + 1, 0], [x, 1]] });
  const lines = [{ name: 'deck', group: 'cart', ...block(0) }, { name: 'wheel', hingeTo: 'cart', ...block(2) }];
  const editor = await start(t, levelFile('cart.json', JSON.stringify({ groups: { cart: { bodyType: 'dynamic' } }, lines })));
  await editor.clickRow('cart');
  await editor.fill('Name', 'wagon');
  const level = await editor.level();
  assert.deepEqual([Object.keys(level.groups), level.lines[1].hingeTo], [['wagon'], 'wagon']);
});
