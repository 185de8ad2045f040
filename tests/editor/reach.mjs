// What a gesture takes hold of.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { start } from './editor.mjs';
import { assertNear, levelFile, room, roomWith } from './support.mjs';

test('a small ellipse is dragged by its outline, and its handles once one point is selected', async (t) => {
  const editor = await start(t, levelFile('small.json', room()));
  await editor.keys('l');
  await editor.drag([2, 2], [2.5, 2.5]);
  await editor.keys('v');
  const points = async () => (await editor.level()).lines[1].points;
  const before = await points();
  // This is where the outline is nearest to a handle.
  await editor.drag([2.469, 2.371], [4.469, 2.371]);
  const moved = before.map(({ position: [x, y], ...handles }) => ({ position: [x + 2, y], ...handles }));
  assert.deepEqual(await points(), moved);
  await editor.click([4.5, 2.25]);
  await editor.drag([4.5, 2.388], [4.5, 3]);
  assertNear((await points())[0].tangent2, [0, 0.75]);
});

test('a wide wall and a large marker are picked wherever they are seen, the smaller first', async (t) => {
  const lines = `{"name": "wide", "renderWidth": 2, "points": [[1, 2], {"position": [7, 2], "width": 0.25}]}`;
  const more = {
    prefabs: { beam: { lines: [{ renderWidth: 0.5, points: [0, 1].map((x) => [x, 0]) }] } },
    instances: [{ name: 'scaled', prefab: 'beam', position: [1, 5], scale: 2 }],
    markers: [
      { name: 'large', position: [6, 4.5], radius: 1 },
      { name: 'within', position: [2, 2.6], radius: 0.3 },
    ],
  };
  const editor = await start(t, levelFile('wide.json', roomWith(lines, more)));
  for (const [x, y, name] of [
    [1.5, 1.2, 'wide'],
    [6.8, 4.5, 'large'],
    [2.25, 2.6, 'within'],
    [2, 5.4, 'scaled'],
    [6.5, 1.2],
  ]) {
    await editor.click([x, y]);
    assert.deepEqual(
      (await editor.outline()).filter((row) => row.endsWith('*')),
      name ? [`${name}*`] : [],
    );
  }
});

test('Cut takes what Delete takes, and a paste from over a panel lands beside what is there', async (t) => {
  const editor = await start(
    t,
    levelFile('cut.json', roomWith('{"name": "bend", "points": [[1, 1], [3, 3], [5, 1]]}')),
  );
  const drawn = async () => (await editor.level()).lines.slice(1).map(({ points }) => points.join(' '));
  await editor.click([3, 3]);
  await editor.keys('Control+x');
  assert.deepEqual(await drawn(), ['1,1 5,1']);
  await editor.clickRow('bend');
  await editor.keys('Control+c', 'Control+v', 'Control+v');
  assert.deepEqual(await drawn(), ['1,1 5,1', '1.25,0.75 5.25,0.75', '1.5,0.5 5.5,0.5']);
  await editor.keys('Control+x', 'Control+v');
  assert.equal((await drawn())[2], '1.5,0.5 5.5,0.5');
});
