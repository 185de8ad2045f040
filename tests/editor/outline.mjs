import assert from 'node:assert/strict';
import { test } from 'node:test';

import { bake } from '../consumers/support.mjs';
import { start } from './editor.mjs';
import { levelFile, room, roomWith, textOf } from './support.mjs';

const bars = ['a', 'b', 'c'].map((name, y) => `{"name": "${name}", "points": [[2, ${y + 1}], [6, ${y + 1}]]}`).join();

test('the outline selects, reorders, groups and renames', async (t) => {
  const text = roomWith(bars, { markers: [{ name: 'm', position: [7, 5] }] });
  const editor = await start(t, levelFile('outline.json', text));
  const lines = async () => (await editor.level()).lines.map(({ name, group = '' }) => `${group}/${name}`).join(' ');
  await editor.click([4, 2]);
  assert.deepEqual(await editor.outline(), ['rim', 'a', 'b*', 'c', 'm']);
  await editor.keys('PageUp');
  await editor.dragRow('rim', 'c', 8);
  assert.equal(await lines(), '/b /a /c /rim');

  await editor.clickRow('b');
  await editor.holding('Control', () => editor.clickRow('m'));
  await editor.keys('Control+g', 'F2');
  await editor.sees('[name="Name"]:focus');
  await editor.type('ice\t');
  await editor.fill('Depth', '2');
  await editor.dragRow('c', 'ice');
  assert.deepEqual(await editor.outline(), ['ice', ' b', ' c*', ' m', 'a', 'rim']);
  assert.equal(await lines(), 'ice/b ice/c /a /rim');

  await editor.clickRow('ice');
  await editor.keys('Control+d', 'ArrowUp');
  const copied = await editor.level();
  assert.deepEqual(copied.groups, { ice: { depth: 2 }, 'ice-1': { depth: 2 } });
  assert.deepEqual(copied.markers[1], { name: 'm-1', group: 'ice-1', position: [7.25, 5] });
  await editor.keys('Delete');
  await editor.clickRow('ice', 'Fold');
  assert.deepEqual(await editor.outline(), ['ice', 'a', 'rim']);
  await editor.clickRow('ice');
  await editor.press('Ungroup');
  const { groups, lines: ungrouped } = await editor.level();
  assert.deepEqual([groups, ungrouped.map(({ depth }) => depth)], [undefined, [2, 2, undefined, undefined]]);
  await editor.keys(...Array(10).fill('Control+z'));
  assert.equal(await editor.settle(), text);
});

test('what is hidden or locked cannot be selected, and is baked and checked as ever', async (t) => {
  const lines = `{"name": "a", "group": "G", "color": "blue", "renderWidth": 0.6, "points": [[2, 2], [6, 2]]},
    {"name": "b", "points": [[2, 4.1], [6, 4.1]]}`;
  const path = levelFile('hidden.json', roomWith(lines));
  const before = textOf(bake(path, 'before.glb'));
  const editor = await start(t, path);
  const area = await editor.area();
  assert.equal((await editor.colorAt([4.1, 2.1]))[3], 255);
  await editor.clickRow('G', 'Hide');
  await editor.clickRow('rim', 'Hide');
  await editor.clickRow('b', 'Lock');
  assert.equal((await editor.colorAt([4.1, 2.1]))[3], 0);
  assert.equal(await editor.area(), area);
  await editor.drag([4, 2], [4, 4.1]);
  await editor.drag([4, 4.1], [4, 5]);
  await editor.keys('Control+a', 'Delete');
  await editor.press('Bake');
  await editor.sees('#notice', 'Baked');
  assert.equal(textOf(levelFile('hidden.glb')), before);
  assert.doesNotMatch(textOf(path), /splinebake-hidden/);

  await editor.keys('m');
  await editor.click([6.03, 4.13]);
  assert.deepEqual((await editor.level()).markers[0].position, [6, 4.1]);
  await editor.clickRow('G', 'Hide');
  await editor.clickRow('G');
  assert.deepEqual(await editor.outline(), ['rim', 'G*', ' a*', 'b', 'spawn-1']);
});

test('a prefab is renamed and deleted with all that uses it, and a rider follows a new name', async (t) => {
  const text = `{"prefabs": {
    // The first.
    "rock": {"lines": [{"points": [[0, 0], [1, 0]]}]},
    "pile": {"instances": [{"prefab": "rock"}]}},
  "instances": [{"prefab": "rock"}, {"prefab": "pile"}],
  "lines": [{"name": "road", "scatterItem": "rock", "points": [[0, 2], [4, 2]]}, {"name": "kerb", "alongLine": "road"}]}`;
  const editor = await start(t, levelFile('renamed.json', text));
  await editor.clickOn('[aria-label="Rename the prefab"]');
  await editor.sees('dialog', 'Rename');
  await editor.type('stone\n');
  await editor.clickRow('road');
  await editor.fill('Name', 'lane');
  const renamed = text.replaceAll('rock', 'stone').replaceAll('road', 'lane');
  await editor.keys('Delete');
  await editor.sees('#notice', 'kerb rides on lane');
  assert.equal(await editor.settle(), renamed);

  await editor.clickOn('[aria-label="Delete the prefab"]');
  await editor.sees('dialog', 'used in 3 places');
  await editor.clickOn('dialog button', 'Delete');
  assert.doesNotMatch(await editor.settle(), /stone/);
  await editor.clickRow('kerb');
  await editor.keys('Delete');
  assert.deepEqual(await editor.outline(), ['lane', 'pile']);
  await editor.keys('Control+z', 'Control+z');
  assert.equal(await editor.settle(), renamed);
});

test('the outline of a large level shows the row that is selected', async (t) => {
  const markers = Array.from({ length: 400 }, (_, i) => ({ name: `m${i}`, position: [i === 350 ? 4 : 1, 3] }));
  const editor = await start(t, levelFile('long.json', room({ markers })));
  await editor.click([4, 3]);
  const rows = await editor.outline();
  assert.ok(rows.includes('m350*') && rows.length < 50);
});

test('a hidden cut-out keeps its hole, as it does in the bake', async (t) => {
  const text = `{"groups": {"caves": {"role": "cutout"}}, "lines": [
    {"role": "decor", "fill": true, "color": "blue", "closed": true, "points": [[0, 0], [8, 0], [8, 6], [0, 6]]},
    {"group": "caves", "closed": true, "points": [[2, 2], [5, 2], [5, 4], [2, 4]]}]}`;
  const editor = await start(t, levelFile('hidden-cave.json', text));
  await editor.press('Grid');
  await editor.clickRow('caves', 'Hide');
  assert.match(await editor.settle(), /_hidden/);
  assert.deepEqual([(await editor.colorAt([1, 1]))[3], (await editor.colorAt([3, 3]))[3]], [255, 0]);
});

test('a rider keeps its line and its group, and a body in a prefab its route', async (t) => {
  const text = `{"prefabs": {"lift": {"lines": [{"followRoute": "way", "points": [[0, 0], [1, 0]]}]}},
  "instances": [{"prefab": "lift"}],
  "lines": [{"name": "fence", "points": [[0, 5], [8, 5]]}, {"name": "road", "group": "G", "points": [[0, 2], [8, 2]]},
    {"name": "kerb", "alongLine": "road"}, {"name": "way", "role": "route", "points": [[0, 0], [8, 0]]}]}`;
  const editor = await start(t, levelFile('dependants.json', text));
  for (const [row, name] of Object.entries({ road: 'fence', fence: 'road' })) {
    await editor.clickRow(row);
    await editor.typeIn('Name', `${name}\n`);
    await editor.sees('.fault', 'needs a name of its own');
    await editor.keys('Escape');
  }
  await editor.clickRow('way');
  await editor.fill('Name', 'shaft');
  assert.equal(await editor.settle(), text.replaceAll('way', 'shaft'));
  await editor.clickRow('road');
  await editor.press('Add rider');
  assert.deepEqual((await editor.outline()).slice(1, 4), ['G', ' road', ' rider-1*']);
});

test('a new name does not replace an imported prefab or skin that is in use', async (t) => {
  const bar = '{"lines": [{"points": [[0, 0], [1, 0]]}]}';
  const skins = '{"skin-1": {"fill": {"color": "red"}}}';
  levelFile('stock.json', `{"lines": [], "skins": ${skins}, "prefabs": {"tree": ${bar}}}`);
  const text = `{"imports": ["stock.json"], "prefabs": {"rock": ${bar}}, "instances": [{"prefab": "tree"}],
    "lines": [{"name": "hill", "terrainSkin": "skin-1", "closed": true, "points": [[5, 0], [6, 0], [6, 1]]}]}`;
  const editor = await start(t, levelFile('stocked.json', text));
  await editor.clickOn('[aria-label="Rename the prefab"]');
  await editor.sees('dialog', 'Rename');
  await editor.type('tree\n');
  await editor.sees('#notice', 'taken');
  await editor.clickRow('hill');
  await editor.keys('k');
  await editor.sees('dialog', 'Name the prefab');
  await editor.type('tree\n');
  await editor.sees('#notice', 'a name of its own');
  assert.equal(await editor.settle(), text);
  await editor.press('New skin');
  assert.deepEqual(Object.keys((await editor.level()).skins), ['skin-2']);
});
