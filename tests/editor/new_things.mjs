// What lines, riders, prefabs and skins are like when they are new.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { hasWebGl, start } from './editor.mjs';
import { levelFile, pngOf, roomWith } from './support.mjs';

test('a drawn line takes the role of the defaults, and undo leaves no lone point', async (t) => {
  const editor = await start(t, levelFile('undrawn.json'));
  const empty = await editor.settle();
  await editor.click([1, 1], [3, 1]);
  await editor.keys('Enter', 'Control+z');
  assert.equal(await editor.settle(), empty);
  await editor.keys('Control+Shift+Z');
  assert.equal((await editor.level()).lines[0].points.length, 2);
  await editor.keys('Control+z');
  await editor.click([5, 5]);
  await editor.clickRow('line-1', 'Lock');
  assert.equal(await editor.settle(), empty);
  await editor.click([1, 2], [3, 2]);
  assert.deepEqual(await editor.shows('Role'), ['arena']);

  await editor.keys('Enter', 'Control+z');
  await editor.choose('Role', 'decor');
  for (const y of [1, 3]) {
    await editor.keys('r');
    await editor.drag([1, y], [3, y + 1]);
    assert.deepEqual(await editor.shows('Role'), ['decor (file defaults)']);
  }
});

test('a new rider can be seen, whatever its road has from the defaults', async (t) => {
  const text = `{"defaults": {"renderWidth": 4, "colliderWidth": 4, "color": "blue"},
    "lines": [{"name": "road", "role": "floor", "points": [[0, 0], [10, 0]]}]}`;
  const editor = await start(t, levelFile('rider.json', text), '--plane', 'xz');
  await editor.clickRow('road');
  await editor.press('Add rider');
  assert.deepEqual(await editor.shows('Render width', 'Collider width', 'Render depth'), ['0.2', '0.2', '1']);
  await editor.keys('f');
  const [[red, , blue], [roadRed, , roadBlue]] = [await editor.colorAt([5, 2.1]), await editor.colorAt([5, 1.8])];
  assert.ok(red > 2 * blue && roadBlue > 2 * roadRed);
  await editor.press('3D');
  if (hasWebGl) assert.ok((await editor.solidColors()).red > 2000);
});

test('a prefab may take the name that a line scatters, unless that is an imported one', async (t) => {
  levelFile('plants.json', '{"prefabs": {"tree": {"lines": [{"points": [[0, 0], [0, 0.2]]}]}}}');
  const lines = `{"name": "disc", "points": [[1, 1], [1.5, 1]]},
    {"role": "route", "scatterItem": "coin", "points": [[2, 3], [6, 3]]},
    {"role": "route", "scatterItem": "tree", "points": [[2, 5], [6, 5]]}`;
  const editor = await start(t, levelFile('coins.json', roomWith(lines, { imports: ['plants.json'] })));
  for (const name of ['tree', 'coin']) {
    await editor.clickRow('disc');
    await editor.keys('k');
    await editor.sees('dialog', 'Name the prefab');
    await editor.type(`${name}\n`);
    await editor.settle();
  }
  assert.deepEqual(Object.keys((await editor.level()).prefabs), ['coin']);
});

test("a new skin shows a texture untinted, keeps a colour of the user's, and cannot be called none", async (t) => {
  levelFile('snow.png', pngOf([200, 220, 240]));
  const text =
    '{"lines": [{"name": "hill", "fill": true, "closed": true, "points": [[0, 0], [4, 0], [4, 3], [0, 3]]}]}';
  const editor = await start(t, levelFile('snowy.json', text));
  await editor.press('Colliders');
  await editor.clickRow('hill');
  await editor.press('New skin');
  await editor.pick('Texture', 'snow.png');
  assert.deepEqual(await editor.colorAt([2.1, 1.6]), [200, 220, 240, 255]);
  await editor.press('Edge 1');
  await editor.fill('Colour', 'blue');
  await editor.pick('Texture', 'snow.png');
  assert.deepEqual(await editor.colorAt([2.1, 3.1]), [0, 0, 240, 255]);
  await editor.clickOn('[aria-label="Rename the skin"]');
  await editor.sees('dialog', 'Rename');
  await editor.type('none\n');
  await editor.sees('#notice', 'stands for no skin');
  assert.equal((await editor.level()).lines[0].terrainSkin, 'skin-1');
});
