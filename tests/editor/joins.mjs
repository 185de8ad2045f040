// Joins and splits, and the riders of the lines that they change.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { start } from './editor.mjs';
import { levelFile, roomWith } from './support.mjs';

const linesOf = async (editor) => (await editor.level()).lines;
const ridersOf = async (editor) =>
  (await linesOf(editor))
    .filter(({ alongLine }) => alongLine)
    .map(({ name, alongLine, sideOffset, alongRange = 'all' }) => `${name} ${alongLine} ${sideOffset} ${alongRange}`);

test('lines that differ meet and stay separate, and a join keeps the better name', async (t) => {
  const lines = `{"name": "line-1", "points": [[1, 1], [3, 1]]}, {"name": "gate", "points": [[5, 1], [7, 1]]},
    {"name": "red", "color": "red", "renderWidth": 0.2, "points": [[1, 3], [3, 3]]},
    {"name": "icy", "properties": {"friction": 0}, "points": [[5, 3], [7, 3]]},
    {"name": "fence", "points": [[5, 5], [7, 5]]}`;
  const editor = await start(t, levelFile('unlike.json', roomWith(lines)));
  const before = await linesOf(editor);
  await editor.keys('%');
  await editor.drag([1, 3], [1.03, 1.03]);
  await editor.sees('#notice', 'stay separate, since they differ in Render width');
  await editor.clickRow('icy');
  await editor.holding('Control', () => editor.clickRow('fence'));
  await editor.keys('Control+j');
  await editor.sees('#notice', 'Not joined, since they differ in Properties');
  before[3].points[0] = [1, 1];
  assert.deepEqual(await linesOf(editor), before);

  await editor.keys('Escape');
  await editor.drag([5, 1], [3, 1]);
  await editor.drag([7, 5], [7, 1]);
  await editor.sees('#notice', 'fence is now a part of gate');
  assert.deepEqual(await editor.outline(), ['rim', 'gate*', 'red', 'icy']);
  assert.equal(JSON.stringify((await linesOf(editor))[1].points), '[[1,1],[3,1],[7,1],[5,5]]');
});

test('a split road keeps its riders, and is mended from either side', async (t) => {
  const text = `{"lines": [{"name": "road", "role": "floor", "points": [[0, 0], [4, 0], [8, 0, 3]]},
    {"name": "rail", "alongLine": "road", "sideOffset": 1},
    {"name": "kerb", "alongLine": "road", "sideOffset": -1, "alongRange": [1, 6]},
    {"name": "sign", "alongLine": "road", "sideOffset": -2, "alongRange": [7, 8]}]}`;
  const editor = await start(t, levelFile('barriers.json', text), '--plane', 'xz');
  for (const dragged of ['road', 'road-1']) {
    await editor.click([4, 0]);
    await editor.keys('Shift+B');
    assert.deepEqual(await ridersOf(editor), [
      'rail road 1 all',
      'rail-1 road-1 1 all',
      'kerb road -1 1,4',
      'kerb-1 road-1 -1 0,2',
      'sign road-1 -2 3,4',
    ]);
    // With the other piece locked, it is this one's end that is taken.
    const other = dragged === 'road' ? 'road-1' : 'road';
    await editor.clickRow(other, 'Lock');
    await editor.click([4, 0]);
    await editor.clickRow(other, 'Lock');
    await editor.drag([4, 0], [4, 1], [4, 0]);
    assert.equal(await editor.settle(), text);
  }
});

test('riders stay where they were when a loop is opened, or a line is turned round by a join', async (t) => {
  const text = `{"lines": [{"name": "loop", "closed": true, "points": [[0, 0], [4, 0], [4, 2], [0, 2]]},
    {"name": "kerb", "alongLine": "loop", "sideOffset": 0.5, "alongRange": [11, 5]},
    {"name": "lane", "points": [[0, 4], [3, 4]]}, {"name": "spur", "points": [[8, 4], [3, 4]]},
    {"name": "rail", "alongLine": "spur", "sideOffset": 0.5, "alongRange": [0, 2]}]}`;
  const editor = await start(t, levelFile('turned-riders.json', text));
  await editor.click([4, 0]);
  await editor.keys('Shift+B');
  await editor.clickRow('lane');
  await editor.holding('Control', () => editor.clickRow('spur'));
  await editor.keys('Control+j');
  assert.deepEqual(await ridersOf(editor), ['kerb loop 0.5 0,1', 'kerb-1 loop 0.5 7,12', 'rail lane -0.5 6,8']);
});

test('a line is not turned round for a join if that would flip its section', async (t) => {
  const text = `{"defaults": {"crossSection": [[0, 0], [0.5, 0], [0, 1]]},
    "lines": [{"points": [[0, 0], [3, 0]]}, {"points": [[8, 0], [4, 0]]}, {"points": [[0, 3], [0, 1]]}]}`;
  const editor = await start(t, levelFile('lopsided.json', text), '--plane', 'xz');
  await editor.drag([4, 0], [3, 0]);
  await editor.sees('#notice', 'run opposite ways');
  await editor.drag([0, 1], [0, 0]);
  assert.deepEqual(
    (await linesOf(editor)).map(({ points }) => points.join(' ')),
    ['0,3 0,0 3,0', '8,0 3,0'],
  );
});
