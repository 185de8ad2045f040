import assert from 'node:assert/strict';
import { test } from 'node:test';

import { start } from './editor.mjs';
import { assertNear, levelFile, pngOf, rim, room, roomWith, textOf } from './support.mjs';

const deepRoom = room({ lines: [{ ...rim, depth: 3 }] });
const prefabs = JSON.parse('{"bar": {"lines": [{"points": [[-1, 0], [1, 0]]}]}}');
const withInstance = (more) => room({ prefabs, instances: [{ prefab: 'bar', position: [4, 3], ...more }] });

test('what is typed after Tab replaces the value there', async (t) => {
  const lines = [{ ...rim, depth: 3 }];
  const instances = [{ prefab: 'bar', position: [4, 3], rotation: 10, scale: 3 }];
  const path = levelFile('tabbed.json', room({ lines, prefabs, instances }));
  const editor = await start(t, path);
  await editor.click([4, 0]);
  await editor.typeIn('Collider width', '0.5\t');
  // Once after the first value is stored, and below before that.
  await editor.settle();
  await editor.type('2\n');
  await editor.click([4, 3]);
  await editor.typeIn('Name', 'log\t45\t2\t5\t1.2345678');
  await editor.save();
  const saved = JSON.parse(textOf(path));
  assert.deepEqual(saved.lines, [{ ...rim, colliderWidth: 0.5, depth: 2 }]);
  assert.deepEqual(saved.instances, [{ prefab: 'bar', name: 'log', rotation: 45, scale: 2, position: [5, 1.2345678] }]);
});

test('numbers are read as the baker reads them, or refused with a reason', async (t) => {
  const editor = await start(t, levelFile('numbers.json', deepRoom));
  await editor.click([8, 6]);
  await editor.typeIn('Depth', '0,5\n');
  await editor.typeIn('X', '7,5\n');
  const stored = await editor.level();
  assert.deepEqual([stored.lines[0].depth, stored.lines[0].points[2]], [0.5, [7.5, 6]]);
  for (const [label, text, reason] of [
    ['Depth', '20cm', 'Depth is "20cm"; it must be a number of metres'],
    ['Depth', 'abc', 'Depth is "abc"'],
    ['Depth', '1,250', 'no comma'],
    ['Resolution', '2.5', 'a whole number'],
    ['Y', '', 'Y is ""; it must be a number'],
  ]) {
    await editor.typeIn(label, `${text}\n`);
    await editor.sees('.fault', reason);
    await editor.keys('Escape');
  }
  assert.deepEqual(await editor.level(), stored);
  assert.deepEqual(await editor.shows('Depth', 'Y'), ['0.5', '6']);
});

test('a refused value stops a save and is reported when it is dropped, and Escape cancels', async (t) => {
  const path = levelFile('refused.json', deepRoom);
  const editor = await start(t, path);
  await editor.drag([8, 6], [7, 5]);
  await editor.typeIn('Depth', '7');
  await editor.keys('Escape');
  assert.deepEqual(await editor.shows('Depth', 'X'), ['3', '7']);

  await editor.typeIn('Depth', '-1');
  await editor.keys('Control+s');
  await editor.sees('#notice', 'Not saved. Depth is "-1"');
  await editor.typeIn('Depth', '-2');
  await editor.press('Bake');
  await editor.sees('#notice', 'Not saved. Depth is "-2"');
  await editor.click([4, 2]);
  await editor.sees('#notice', 'Not changed. Depth is "-2"');
  assert.equal(textOf(path), deepRoom);
  await editor.save();
  assert.equal(JSON.parse(textOf(path)).lines[0].depth, 3);
});

test('the arrows step from the value in force, and never to zero', async (t) => {
  const editor = await start(t, levelFile('arrows.json', withInstance().replace('{', '{"defaults":{"depth":4},')));
  await editor.click([4, 0]);
  await editor.clickOn('[name="Depth"]');
  await editor.keys('ArrowUp');
  await editor.clickOn('[name="Render width"]');
  await editor.keys('ArrowDown', 'ArrowDown');
  assert.deepEqual((await editor.level()).lines, [{ ...rim, depth: 4.1, renderWidth: 0.08 }]);
  await editor.click([4, 3]);
  await editor.clickOn('[name="Scale"]');
  await editor.keys('ArrowDown');
  assert.equal((await editor.level()).instances[0].scale, 0.9);
  await editor.keys(...Array(10).fill('ArrowDown'));
  assert.equal((await editor.level()).instances[0].scale, 0.08);
});

test('the panel shows what the bake will use, and where it comes from', async (t) => {
  const lines = `{"strokeWidth": 0.3, "color": {"r": 1, "g": 0, "b": 0}, "points": [[1, 1], [3, 1]]},
    {"name": "ruled", "group": "ice", "colliderWidth": 9, "points": [[1, 2], [3, 2]]},
    {"role": "spawn", "points": [[1, 3], [3, 3]]}`;
  const more = {
    defaults: { depth: 2, tolerance: 0.01 },
    groups: { ice: { resolution: 4 } },
    markers: [{ role: 'spawn', position: [6, 5] }],
  };
  const flags = ['--depth', '5', '--rule', '#ruled: colliderWidth=0.4'];
  const editor = await start(t, levelFile('in-force.json', roomWith(lines, more)), ...flags);
  assert.deepEqual(await editor.shows('Depth', 'Tolerance'), ['5 (--depth), locked', '0.01']);
  await editor.click([2, 1]);
  assert.deepEqual(await editor.shows('Role', 'Depth', 'Render width', 'Collider width', 'Colour', 'Tolerance'), [
    'wall (built in)',
    '5 (--depth)',
    '0.3 (strokeWidth)',
    '0.3 (render width)',
    '#ff0000',
    '0.01 (file defaults)',
  ]);
  await editor.click([2, 2]);
  assert.deepEqual(await editor.shows('Collider width', 'Resolution', 'Tolerance'), [
    '0.4 (--rule), locked',
    '4 (group ice)',
    'by resolution',
  ]);
  await editor.click([2, 3]);
  assert.deepEqual(await editor.shows('Role'), ['spawn']);
  await editor.click([6, 5]);
  assert.deepEqual(await editor.shows('Type'), ['spawn']);
  await editor.typeIn('Type', 'coin\n');
  assert.deepEqual(await editor.shows('Type'), ['coin']);
});

test("a prefab's lines show what holds in the instance that is edited, or in none", async (t) => {
  const spare = { defaults: { depth: 7 }, lines: prefabs.bar.lines };
  const instances = [2, 4].map((y) => ({ prefab: 'bar', position: [4, y], depth: y }));
  const editor = await start(t, levelFile('scoped.json', room({ prefabs: { spare, ...prefabs }, instances })));
  await editor.doubleClick([4.5, 4]);
  await editor.click([5, 4]);
  assert.deepEqual(await editor.shows('Depth', 'X'), ['4 (instance bar)', '1']);
  await editor.press('Edit');
  await editor.click([1, 0]);
  assert.deepEqual(await editor.shows('Depth'), ['7 (prefab spare)']);
});

test("a quaternion shows as degrees, and a transformed line's point where it is", async (t) => {
  const level = JSON.parse(withInstance({ rotation: { x: 0, y: 0, z: 0.7071068, w: 0.7071068 }, scale: [2, 1] }));
  level.lines.push(JSON.parse('{"transform": [2, 0, 0, 2, 1, 1], "points": [[0, 0], [0, 1]]}'));
  const editor = await start(t, levelFile('spaces.json', JSON.stringify(level)));
  await editor.click([4, 3]);
  assert.deepEqual(await editor.shows('Rotation', 'Scale'), ['90', '2 × 1']);
  await editor.typeIn('Rotation', '60\t1x3\n');
  const { rotation, scale } = (await editor.level()).instances[0];
  assertNear([rotation.z, rotation.w, ...scale], [0.5, Math.sqrt(0.75), 1, 3], 1e-8);

  await editor.click([1, 3]);
  assert.deepEqual(await editor.shows('X', 'Y', 'Render width'), ['1', '3', '0.2 (transform)']);
  await editor.typeIn('X', '2\n');
  assert.deepEqual((await editor.level()).lines[1].points[1], [0.5, 1]);
});

test("a colour can be cleared, and a textured line has its texture's and offers none", async (t) => {
  levelFile('bark.png', pngOf([0, 150, 255]));
  const lines = `{"color": "red", "Color": "teal", "points": [[1, 1], [3, 1]]},
    {"texture": "bark.png", "role": "decor", "renderWidth": 1, "points": [[1, 3], [3, 3]]}`;
  const editor = await start(t, levelFile('colours.json', roomWith(lines)));
  await editor.click([2, 1]);
  assert.deepEqual(await editor.shows('Colour'), ['#008080']);
  await editor.typeIn('Colour', '\n');
  assert.deepEqual(await editor.shows('Colour'), ['#808080 (built in)']);
  assert.deepEqual(Object.keys((await editor.level()).lines[1]), ['points']);

  await editor.click([2, 3]);
  assert.deepEqual(await editor.shows('Colour'), ['none (texture bark.png), locked']);
  await editor.press('Play area');
  assert.deepEqual(await editor.colorAt([2.1, 3.3]), [0, 150, 255, 255]);
});

test('after a role is chosen, the keys work the canvas', async (t) => {
  const editor = await start(t, levelFile('role.json', roomWith('{"points": [[2, 2], [4, 2]]}')));
  await editor.click([3, 2]);
  await editor.choose('Role', 'decor');
  await editor.keys('ArrowDown');
  assert.equal(JSON.stringify((await editor.level()).lines[1]), '{"points":[[2,1.75],[4,1.75]],"role":"decor"}');

  await editor.clickOn('[name="Name"]');
  await editor.keys('Tab', 'ArrowUp', 'ArrowUp');
  assert.equal(JSON.stringify((await editor.level()).lines[1]), '{"points":[[2,1.75],[4,1.75]],"role":"arena"}');
});

test('an edit that the baker could not read is refused, with no word of files', async (t) => {
  const outer = { instances: [{ prefab: 'bar' }] };
  const text = room({ prefabs: { outer, ...prefabs }, instances: [{ prefab: 'bar', position: [4, 3] }] });
  const editor = await start(t, levelFile('unreadable.json', text));
  await editor.click([4, 3]);
  await editor.typeIn('Scale', '0\n');
  await editor.sees('.fault', 'Scale is zero');
  await editor.keys('Escape');
  await editor.typeIn('X', '1e7\n');
  await editor.sees('.fault', 'A coordinate passes the coordinate limit');
  await editor.keys('Escape', 'e');
  await editor.sees('#scope', 'bar');
  await editor.press('Place');
  await editor.click([6, 5]);
  await editor.sees('#notice', 'Not done. That places the prefab');
  assert.equal(await editor.settle(), text);
  assert.equal(await editor.count('#diagnostics button, [name="Undo"]:enabled'), 0);
});
