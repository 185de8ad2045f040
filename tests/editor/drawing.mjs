import assert from 'node:assert/strict';
import { test } from 'node:test';

import { bake } from '../consumers/support.mjs';
import { start } from './editor.mjs';
import { assertNear, levelFile, room, textOf } from './support.mjs';

test('an arena is drawn, closed, furnished, saved and baked', async (t) => {
  const path = levelFile('arena.json');
  const editor = await start(t, path);
  await editor.click([0, 0], [10, 0]);
  await editor.drag([10, 6], [9, 7]);
  await editor.click([0, 6], [0, 1]);
  await editor.keys('Enter', 'v');
  await editor.settle();
  await editor.sees('#diagnostics .error', 'leak');
  assert.equal(await editor.area(), 0);

  await editor.press('To the grid');
  await editor.drag([0, 1], [0.06, 0.08]);
  const area = await editor.area();
  assert.ok(area > 55);
  assert.equal(await editor.count('#diagnostics button'), 0);
  const closed = await editor.level();
  assert.equal(closed.lines[0].closed, true);
  assert.equal(closed.lines[0].points.length, 4);

  await editor.click([10, 6]);
  await editor.drag([9, 7], [8, 8]);
  const { tangent1, tangent2 } = (await editor.level()).lines[0].points[2];
  assertNear([...tangent1, ...tangent2], [2, -2, -2, 2]);
  assert.ok((await editor.area()) > area + 1);
  await editor.keys('Control+z');
  assert.deepEqual(await editor.level(), closed);
  assert.equal(await editor.area(), area);

  await editor.keys('p');
  await editor.click([2, 2], [3, 2], [2, 3], [2, 2]);
  await editor.choose('Role', 'island');
  await editor.press('Make prefab');
  await editor.sees('dialog', 'Name the prefab');
  await editor.type('berg\n');
  await editor.press('Place');
  await editor.click([5, 3], [8, 3]);
  const furnished = await editor.area();
  await editor.keys('Escape');
  await editor.doubleClick([5, 3]);
  await editor.sees('#scope', 'berg');
  await editor.drag([4.5, 3.5], [4.5, 4.5]);
  assertNear(furnished - (await editor.area()), 3 * 0.6, 0.2);
  await editor.press('Done');

  await editor.keys('m');
  await editor.click([5, 1]);
  await editor.save();
  const saved = JSON.parse(textOf(path));
  assert.deepEqual(
    saved.instances.map((each) => each.prefab),
    ['berg', 'berg', 'berg'],
  );
  assert.equal(saved.markers[0].type, 'spawn');
  await editor.press('Bake');
  await editor.sees('#notice', 'Baked arena.glb');
  assert.equal(textOf(levelFile('arena.glb')), textOf(bake(path, 'by-command.glb')));
});

test('inserting, splitting and joining keep the shape', async (t) => {
  const arch = [
    { position: [0, 0], tangent2: [0, 4] },
    { position: [8, 0], tangent1: [0, 4] },
  ];
  const editor = await start(
    t,
    levelFile('arch.json', JSON.stringify({ lines: [{ role: 'arena', closed: true, points: arch }] })),
  );
  const area = await editor.area();
  await editor.doubleClick([4, 3]);
  const { points } = (await editor.level()).lines[0];
  assertNear([...points[1].position, ...points[1].tangent2], [4, 3, 2, 0]);
  assertNear(await editor.area(), area);

  await editor.holding('Shift', () => editor.click([8, 0]));
  await editor.keys('Shift+B');
  assert.deepEqual(
    (await editor.level()).lines.map((line) => line.points.length),
    [2, 3],
  );
  await editor.keys('Control+a', 'Control+j', 'Shift+C');
  assert.deepEqual(
    (await editor.level()).lines.map((line) => [line.points.length, line.closed]),
    [[3, true]],
  );
  assertNear(await editor.area(), area);
});

test('a banked road with a rider keeps its tilts when it is edited', async (t) => {
  const road = { name: 'road', role: 'floor', points: [{ position: [0, 2], tilt: 10 }, { position: [8, 2], tilt: 30 }] };
  const kerb = { alongLine: 'road', sideOffset: 1, crossSection: 'round' };
  const editor = await start(t, levelFile('road.json', JSON.stringify({ lines: [road, kerb] })), '--plane', 'xz');
  await editor.doubleClick([4, 2]);
  assertNear((await editor.level()).lines[0].points[1].tilt, 20, 0.2);
  await editor.keys('Control+a', 'ArrowUp');
  const { lines } = await editor.level();
  assert.ok(lines[0].points.every(({ position }) => position[1] > 2));
  assert.deepEqual(lines[1], kerb);
  assert.equal(await editor.count('#diagnostics button'), 0);
});

test('lines are extended, curved, moved, set up and deleted', async (t) => {
  const editor = await start(t, levelFile('line.json'));
  const line = async () => (await editor.level()).lines[0];
  await editor.click([2, 2]);
  await editor.holding('Shift', () => editor.click([6, 2.3]));
  await editor.keys('Enter');
  await editor.click([2, 2], [0, 2]);
  await editor.keys('Enter', 'v');
  assert.deepEqual((await line()).points, [
    [0, 2],
    [2, 2],
    [6, 2],
  ]);

  await editor.drag([4, 2], [4, 3]);
  await editor.doubleClick([2, 3]);
  assert.deepEqual((await line()).points[1], { position: [2, 3], tangent1: [-1, 0], tangent2: [1, 0] });
  await editor.holding('Alt', () => editor.drag([3, 3], [3, 4]));
  await editor.keys('c');
  const corner = (await line()).points[1];
  assertNear([...corner.tangent1, ...corner.tangent2], [-1, 0, 1, 1]);
  assert.equal(corner.curved, false);

  await editor.fill('Tolerance', '0.01');
  await editor.fill('Resolution', '8');
  await editor.fill('Collider width', '0.5');
  await editor.fill('Colour', '#ff0000');
  await editor.drag([-1, 4], [3, 2]);
  await editor.keys('ArrowUp');
  const { points, ...settings } = await line();
  assert.deepEqual(settings, { name: 'line-1', role: 'arena', resolution: 8, colliderWidth: 0.5, color: '#ff0000' });
  assert.deepEqual(
    [points[0], points[2]],
    [
      [0, 3.25],
      [6, 3],
    ],
  );
  await editor.keys('Delete', 'Control+z', 'Control+Shift+Z');
  assert.deepEqual((await editor.level()).lines, []);
});

test('the probe tells inside, outside and stuck, and a diagnostic leads to its place', async (t) => {
  const markers = [
    [4, 3],
    [7.8, 1],
  ].map((position) => ({ type: 'spawn', position, radius: 0.3 }));
  const editor = await start(t, levelFile('probe.json', room({ markers })));
  await editor.keys('o');
  await editor.click([-0.3, 3]);
  await editor.sees('#verdict', 'outside');
  await editor.click([4, 2]);
  await editor.sees('#verdict', 'inside, 0 contacts');
  await editor.keys('g');
  await editor.sees('#verdict', 'inside, 2 contacts, stuck');
  await editor.clickOn('#diagnostics button', 'spawn-blocked');
  assertNear((await editor.view()).centre, [7.8, 1], 0.2);
  await editor.keys('?');
  await editor.sees('dialog', 'Ctrl+Shift+Z');
});

test('names stay text', async (t) => {
  const name = '<img src=x><b>bold</b>';
  const lines = [
    {
      name,
      role: 'island',
      points: [
        [1, 1],
        [2, 1],
        [2, 2],
      ],
    },
  ];
  const editor = await start(
    t,
    levelFile('<b>.json', room({ prefabs: { [name]: { lines } }, instances: [{ prefab: name }] })),
  );
  await editor.sees('#prefabs', name);
  await editor.sees('#diagnostics', name);
  await editor.press('Edit');
  await editor.sees('#scope', name);
  assert.equal(await editor.count('img, b'), 0);
});

const grouped = `{"groups": {"A": {"role": "arena", "renderWidth": 0.5}, "D": {"role": "decor"}}, "lines": [
  {"name": "rim", "group": "A", "points": [[0, 2], [0, 0], [8, 0], [8, 6], [0, 6], [0, 4]]},
  {"name": "weed", "group": "D", "points": [[2, 4], [4, 4]]}]}`;

test('a line keeps its role when others meet it, also a role from its group', async (t) => {
  const editor = await start(t, levelFile('grouped.json', grouped));
  const shapes = async () => (await editor.level()).lines.map((line) => [line.name, line.group, line.points.length]);
  await editor.drag([0, 4], [2, 4]);
  assert.deepEqual(await editor.shows('Role', 'Render width'), ['arena (group A)', '0.5 (group A)']);
  await editor.keys('p');
  await editor.click([4, 4], [0, 2]);
  assert.deepEqual(await shapes(), [
    ['rim', 'A', 6],
    ['weed', 'D', 3],
  ]);
});

test('lines are cut and pasted, and undo works from a field', async (t) => {
  const editor = await start(t, levelFile('pasted.json', grouped));
  await editor.click([3, 4]);
  await editor.keys('Control+x');
  await editor.moveTo([5, 2]);
  await editor.keys('Control+v');
  const pasted = await editor.level();
  assert.deepEqual(pasted.lines.slice(1), [JSON.parse('{"name": "weed", "group": "D", "points": [[4, 2], [6, 2]]}')]);
  await editor.typeIn('Depth', '3\n');
  assert.equal((await editor.level()).lines[1].depth, 3);
  await editor.keys('Control+z');
  assert.deepEqual(await editor.level(), pasted);
});

test('an instance is picked by the lines of the prefabs nested in it', async (t) => {
  const prefabs = JSON.parse(`{"bar": {"lines": [{"points": [[0, 0], [1, 0]]}]},
    "row": {"instances": [{"prefab": "bar", "position": [2, 0]}]}}`);
  const instances = [{ prefab: 'row', position: [2, 1], rotation: { x: 0, y: 0, z: 90 } }];
  const editor = await start(t, levelFile('nested.json', room({ prefabs, instances })));
  await editor.drag([2, 3.5], [3, 3.5]);
  assert.deepEqual((await editor.level()).instances[0].position, [3, 1]);
});
