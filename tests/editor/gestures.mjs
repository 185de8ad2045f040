import assert from 'node:assert/strict';
import { test } from 'node:test';

import { start } from './editor.mjs';
import { assertNear, levelFile, rim, room, roomWith } from './support.mjs';

const prefabs = JSON.parse('{"bar": {"lines": [{"points": [[-1, 0], [1, 0]]}]}}');
const withBar = room({ prefabs, instances: [{ prefab: 'bar', position: [4, 3] }] });
const twoLines = roomWith('{"name": "a", "points": [[1, 1], [3, 1]]}, {"name": "b", "points": [[5, 2], [7, 2]]}');

/** The points of each line but the room's, as compact JSON. */
const drawn = async (editor) => (await editor.level()).lines.slice(1).map(({ points }) => JSON.stringify(points));
const names = async (editor) => (await editor.level()).lines.map(({ name }) => name);

test('a click and then a drag is no double-click', async (t) => {
  const editor = await start(t, levelFile('click-drag.json', twoLines));
  const { mouse } = editor.page;
  for (const place of [
    [3, 1],
    [6, 2],
  ]) {
    const [from, to] = [await editor.pixelOf(place), await editor.pixelOf([place[0], place[1] + 1])];
    await mouse.click(...from);
    await mouse.down({ clickCount: 2 });
    await mouse.move(...to);
    await mouse.up({ clickCount: 2 });
  }
  assert.deepEqual(await drawn(editor), ['[[1,1],[3,2]]', '[[5,3],[7,3]]']);
});

test('a double-click puts down one marker or instance, and ends or closes a line', async (t) => {
  const editor = await start(t, levelFile('stacked.json', withBar));
  await editor.keys('m');
  await editor.doubleClick([2, 5]);
  await editor.press('Place');
  await editor.doubleClick([4, 5]);
  await editor.keys('p');
  await editor.click([1, 1], [2, 1], [2, 2]);
  await editor.doubleClick([1, 1]);
  await editor.click([5, 1]);
  await editor.doubleClick([6, 1]);
  await editor.click([7, 2]);
  const { markers, instances } = await editor.level();
  assert.deepEqual([markers.length, instances.length], [1, 2]);
  assert.deepEqual(await drawn(editor), ['[[1,1],[2,1],[2,2]]', '[[5,1],[6,1]]', '[[7,2]]']);
});

test('after undo or Escape, what is selected is what was being moved', async (t) => {
  const editor = await start(t, levelFile('undone.json', twoLines));
  await editor.drag([2, 1], [2, 2]);
  await editor.drag([6, 2], [6, 3]);
  await editor.keys('Control+z', 'Delete');
  assert.deepEqual(await names(editor), ['rim', 'a']);

  await editor.keys('Control+z');
  await editor.drag([2, 2], [2, 3]);
  await editor.moveTo([6, 2]);
  await editor.page.mouse.down();
  await editor.moveTo([6, 4]);
  await editor.keys('Escape');
  await editor.page.mouse.up();
  await editor.keys('Delete');
  assert.deepEqual(await drawn(editor), ['[[1,3],[3,3]]']);
});

test('undo does not go back into a prefab', async (t) => {
  const editor = await start(t, levelFile('left.json', withBar));
  await editor.doubleClick([4.5, 3]);
  await editor.drag([5, 3], [5, 4]);
  await editor.press('Done');
  await editor.keys('m');
  await editor.click([1, 5]);
  // First the marker is undone, and then the edit within the prefab too.
  for (const steps of [1, 2]) {
    await editor.keys(...Array(steps).fill('Control+z'));
    await editor.click([2, 5]);
    assert.deepEqual((await editor.level()).markers[0].position, [2, 5]);
  }
  assert.deepEqual((await editor.level()).prefabs, prefabs);
});

test('undo steps the pen back within a line, and never onto a finished one', async (t) => {
  const editor = await start(t, levelFile('pen-undo.json', room()));
  await editor.keys('p');
  await editor.click([1, 1], [2, 1], [3, 1]);
  await editor.keys('Control+z');
  await editor.click([3, 2]);
  await editor.keys('Enter');
  await editor.click([5, 1]);
  await editor.keys('Control+z');
  await editor.click([5, 4], [6, 4]);
  assert.deepEqual(await drawn(editor), ['[[1,1],[2,1],[3,2]]', '[[5,4],[6,4]]']);
});

test('a paste lands under the pointer after the wheel has panned', async (t) => {
  const editor = await start(t, levelFile('panned.json', twoLines));
  await editor.click([2, 1]);
  await editor.keys('Control+c');
  await editor.moveTo([4, 5]);
  const before = await editor.view();
  await editor.page.mouse.wheel({ deltaY: 200 });
  await editor.settle();
  const panned = (await editor.view()).centre[1] - before.centre[1];
  assert.ok(panned < -1);
  await editor.keys('Control+v');
  assertNear((await editor.level()).lines[3].points[0], [3, 5 + panned], 0.13);
});

test('the view fits whole instances, also of imported prefabs', async (t) => {
  levelFile('kit.json', '{"prefabs": {"pole": {"lines": [{"points": [[0, -30], [0, 30]]}]}}}');
  const instances = [{ prefab: 'bar', scale: 40 }, { prefab: 'pole' }];
  const editor = await start(t, levelFile('fitted.json', room({ imports: ['kit.json'], prefabs, instances })));
  const seesAll = () => editor.canSee([-40, 0], [40, 0], [0, -30], [0, 30]);
  assert.ok(await seesAll());
  await editor.keys('=', '=');
  assert.ok(!(await seesAll()));
  await editor.keys('f');
  assert.ok(await seesAll());
});

test("a join turns the handles that a corner keeps, and keeps a point's other keys", async (t) => {
  const corner = '{"x": 5, "y": 3, "width": 2, "curved": false, "tangent1": [0.5, 0, 1], "tangent2": [-1, 0]}';
  const lines = `{"points": [[1, 2], [3, 2]]}, {"points": [[7, 2], ${corner}, [4, 2]]}`;
  const editor = await start(t, levelFile('turned.json', roomWith(lines)));
  await editor.drag([4, 2], [3, 2]);
  await editor.click([5, 3]);
  await editor.keys('c');
  const turned = { ...JSON.parse(corner), curved: true, tangent1: [-1, 0], tangent2: [0.5, 0, 1] };
  assert.deepEqual((await editor.level()).lines[1].points[2], turned);
  await editor.holding('Alt', () => editor.drag([4, 3], [4, 4]));
  const { tangent1, ...rest } = (await editor.level()).lines[1].points[2];
  assertNear(tangent1, [-1, 1]);
  assert.deepEqual({ ...rest, tangent1: turned.tangent1 }, turned);
});

test('an end that is dropped on an end joins it with snapping off', async (t) => {
  const editor = await start(t, levelFile('unsnapped.json', twoLines));
  await editor.keys('%');
  await editor.drag([3, 1], [5.03, 2.03]);
  assert.deepEqual(await drawn(editor), ['[[1,1],[5,2],[7,2]]']);
});

test('the pen closes a line when it snaps onto its start', async (t) => {
  const editor = await start(t, levelFile('snapped.json', room()));
  await editor.fill('Grid step', '1');
  await editor.keys('p');
  await editor.click([1, 1], [3, 1], [3, 3], [1.3, 1.3]);
  assert.deepEqual(await drawn(editor), ['[[1,1],[3,1],[3,3]]']);
  assert.equal((await editor.level()).lines[1].closed, true);
});

test('Backspace takes a point back, and the line goes on', async (t) => {
  const editor = await start(t, levelFile('backspace.json', room()));
  await editor.keys('p');
  await editor.click([1, 1], [2, 1], [3, 1]);
  await editor.keys('Backspace', 'Backspace');
  await editor.click([1, 3], [2, 3]);
  assert.deepEqual(await drawn(editor), ['[[1,1],[1,3],[2,3]]']);
  await editor.keys('Backspace', 'Backspace', 'Backspace', 'Backspace');
  assert.equal(await editor.settle(), room());
});

test('a drawn line keeps its role where it ends on another, and joins one of its own role', async (t) => {
  const editor = await start(t, levelFile('roles.json', twoLines));
  await editor.keys('p');
  await editor.click([4, 4]);
  await editor.choose('Role', 'decor');
  await editor.click([5, 2], [2, 4], [1, 1]);
  assert.deepEqual(await drawn(editor), ['[[2,4],[1,1],[3,1]]', '[[5,2],[7,2]]', '[[4,4],[5,2]]']);
  assert.deepEqual(await names(editor), ['rim', 'a', 'b', 'line-1']);
  assert.equal((await editor.level()).lines[3].role, 'decor');
});

test('the click that closes a line can be dragged into a curve', async (t) => {
  const editor = await start(t, levelFile('closing.json', room()));
  await editor.keys('p');
  await editor.click([2, 2], [5, 2], [4, 4]);
  await editor.drag([2, 2], [2, 1]);
  const { closed, points } = (await editor.level()).lines[1];
  assert.deepEqual([closed, points.length], [true, 3]);
  assertNear([...points[0].tangent1, ...points[0].tangent2], [0, 1, 0, -1]);
});

test('a selected point wins a near tie', async (t) => {
  const lines = '{"points": [[1, 1], [3, 3], [1, 5]]}, {"points": [[5, 1], [3.03, 3], [5, 5]]}';
  const editor = await start(t, levelFile('tie.json', roomWith(lines)));
  await editor.click([2.95, 3]);
  await editor.drag([3.03, 3], [2.03, 3]);
  assert.deepEqual(await drawn(editor), ['[[1,1],[2,3],[1,5]]', '[[5,1],[3.03,3],[5,5]]']);
});

test('a click within an island selects it, but not one in a hole or an arena', async (t) => {
  const square = (x, y, size) => JSON.stringify(rim.points.map(([u, v]) => [x + (size * u) / 8, y + (size * v) / 6]));
  const island = `{"name": "berg", "group": "ice", "closed": true, "points": ${square(1, 1, 1)}}`;
  const ring = `{"name": "ring", "fill": true, "fillRule": "evenodd", "closed": true, "points": ${square(4, 1, 3)},
    "subpaths": [{"closed": true, "points": ${square(5, 2, 1)}}]}`;
  const groups = { ice: { role: 'island' } };
  const more = {
    groups,
    prefabs: { floe: { groups, lines: [JSON.parse(island)] } },
    instances: [{ name: 'far', prefab: 'floe', position: [0, 3] }],
  };
  const editor = await start(t, levelFile('within.json', roomWith(`${island}, ${ring}`, more)));
  for (const [place, name] of [
    [[1.5, 1.5], 'berg'],
    [[5.5, 2.5], ''],
    [[4.5, 2.5], 'ring'],
    [[3, 5], ''],
    [[1.5, 4.5], 'far'],
  ]) {
    await editor.click(place);
    if (name) assert.deepEqual(await editor.shows('Name'), [name]);
    else assert.equal(await editor.textOf('#inspector h2'), 'Defaults for all lines');
  }
});

test('copies get names of their own', async (t) => {
  const markers = [{ name: 'coin-1', position: [2, 4] }];
  const editor = await start(t, levelFile('copies.json', room({ markers })));
  await editor.keys('Control+a', 'Control+c', 'Control+d', 'Control+v');
  assert.deepEqual(await names(editor), ['rim', 'rim-1', 'rim-2']);
  assert.deepEqual(
    (await editor.level()).markers.map(({ name }) => name),
    ['coin-1', 'coin-2', 'coin-3'],
  );
});

test('a thousand lines are split with about the work of moving them', async (t) => {
  const lines = Array.from({ length: 1000 }, (_, y) => ({ name: 'bar', points: [0, 1, 2, 3].map((x) => [x, y]) }));
  const editor = await start(t, levelFile('split.json', JSON.stringify({ lines })));
  // Each look at an object of the level lists its keys, so their count measures work without a clock.
  await editor.page.evaluate(() => {
    const { keys } = Object;
    Object.keys = (object) => (window.looks++, keys(object));
  });
  const workOf = async (key) => {
    await editor.settle();
    await editor.page.evaluate(() => (window.looks = 0));
    await editor.keys(key);
    await editor.settle();
    return editor.page.evaluate(() => window.looks);
  };
  await editor.keys('Control+a');
  const [moving, splitting] = [await workOf('ArrowUp'), await workOf('Shift+B')];
  assert.ok(splitting < 5 * moving, `${splitting} looks, against ${moving}`);
  const pieces = (await editor.level()).lines;
  assert.equal(pieces.length, 3000);
  assert.equal(JSON.stringify(pieces[2]), '{"name":"bar-2","points":[[2,0.25],[3,0.25]]}');
});
