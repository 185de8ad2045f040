import assert from 'node:assert/strict';
import { test } from 'node:test';

import { start } from './editor.mjs';
import { assertNear, levelFile, room, roomWith } from './support.mjs';

/** How far some metres to the right and up are on the screen. */
async function pixels(editor, [x, y]) {
  const { pixelsPerMetre } = await editor.view();
  return [x * pixelsPerMetre, -y * pixelsPerMetre].map(Math.round);
}

test('rectangles and ellipses are dragged out, and a click draws none', async (t) => {
  const editor = await start(t, levelFile('shapes.json'));
  await editor.keys('r');
  await editor.click([3, 3]);
  await editor.drag([8, 6], [4, 4], [0, 0]);
  const before = await editor.area();
  await editor.keys('l');
  await editor.holding('Shift', () => editor.drag([2, 2], [4, 3]));
  await editor.choose('Role', 'island');
  const { lines } = await editor.level();
  assert.deepEqual(lines[0], { ...JSON.parse(room()).lines[0], name: 'line-1' });
  assert.deepEqual(lines[1].points[0], { position: [4, 3], tangent1: [0, -0.5523], tangent2: [0, 0.5523] });
  assertNear(before - (await editor.area()), Math.PI * 1.05 ** 2, 0.02);
  await editor.keys('Control+z', 'Control+z');
  assert.deepEqual((await editor.level()).lines, [lines[0]]);
});

test('a selection is turned and scaled, by its grips and by numbers', async (t) => {
  const line = '{"points": [[2, 2], {"position": [4, 3, 1], "tangent1": [-1, 0], "tilt": 10}]}';
  const more = JSON.parse(`{"prefabs": {"bar": {"lines": [{"points": [[-1, -0.5], [1, 0.5]]}]}},
    "instances": [{"prefab": "bar", "position": [6, 4]}]}`);
  const text = roomWith(line, more);
  const editor = await start(t, levelFile('gripped.json', text));
  const points = async () => JSON.stringify((await editor.level()).lines[1].points);
  await editor.clickRow('line');
  await editor.dragGrip('Scale', await pixels(editor, [1, 1]), 2);
  assert.equal(await points(), '[[2,2],{"position":[5,4,1],"tangent1":[-1.5,0],"tilt":10}]');
  await editor.fill('Scale by', '-1 x 1');
  assert.equal(await points(), '[[5,2],{"position":[2,4,1],"tangent1":[1.5,0],"tilt":-10}]');
  await editor.fill('Turn by', '90');
  assert.equal(await points(), '[[4.5,4.5],{"position":[2.5,1.5,1],"tangent1":[0,1.5],"tilt":-10}]');

  await editor.click([6, 4]);
  const [, up] = await pixels(editor, [0, 0.5]);
  await editor.holding('Shift', () => editor.dragGrip('Turn', [up - 42, 42 - up]));
  await editor.dragGrip('Scale', await pixels(editor, [0.25, 0.5]), 2);
  assert.deepEqual((await editor.level()).instances, [{ prefab: 'bar', position: [6, 4], rotation: 90, scale: 1.5 }]);
  await editor.fill('Rotation', '30');
  await editor.keys('Control+a');
  await editor.typeIn('Scale by', '2 x 1\n');
  await editor.sees('.fault', 'cannot be stretched');
  await editor.keys('Escape', ...Array(6).fill('Control+z'));
  assert.equal(await editor.settle(), text);
});

test("a point's height, tilt and width are dragged and typed", async (t) => {
  const road = '{"role": "floor", "renderWidth": 2, "points": [[1, 3], [4, 3], {"x": 7, "y": 3}]}';
  const editor = await start(t, levelFile('profile.json', roomWith(road)), '--plane', 'xz');
  const points = async () => JSON.stringify((await editor.level()).lines[1].points.slice(1));
  await editor.click([4, 3]);
  await editor.dragGrip('Z', await pixels(editor, [0, -1.5]));
  await editor.dragGrip('Width', await pixels(editor, [0, 0.5]));
  await editor.dragGrip('Tilt', [0, -40]);
  assert.deepEqual(await editor.shows('Z', 'Tilt', 'Width'), ['-1.5', '20', '1.5']);
  await editor.holding('Shift', () => editor.click([7, 3]));
  await editor.typeIn('Z', '2\t-5\t');
  await editor.typeIn('Width', '\n');
  assert.equal(await points(), '[{"position":[4,3,2],"tilt":-5},{"x":7,"y":3,"z":2,"tilt":-5}]');
  await editor.typeIn('Width', '-1\n');
  await editor.sees('.fault', 'it must be 0 or more');
});

test('a mirror puts riders and cross-sections on the other side', async (t) => {
  const text = `{"lines": [{"name": "road", "points": [[0, 0], [4, 0], [4, 4]]},
    {"name": "kerb", "alongLine": "road", "sideOffset": 1, "crossSection": [[0, 0], [0.2, 0], [0.2, 0.3]]}]}`;
  const editor = await start(t, levelFile('mirrored.json', text), '--plane', 'xz');
  await editor.clickRow('road');
  await editor.fill('Scale by', '-1 x 1');
  const { sideOffset, crossSection } = (await editor.level()).lines[1];
  assert.equal(`${sideOffset} ${JSON.stringify(crossSection)}`, '-1 [[0,0],[-0.2,0],[-0.2,0.3]]');
  await editor.fill('Scale by', '-1 x 1');
  assert.equal(await editor.settle(), text);
});
