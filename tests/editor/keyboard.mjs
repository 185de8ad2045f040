// Who has the keys, and what becomes of what is typed.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { start } from './editor.mjs';
import { assertNear, levelFile, roomWith } from './support.mjs';

const wall = { name: 'wall', renderWidth: 0.2, colliderWidth: 0.3, points: JSON.parse('[[2, 2], [6, 2]]') };
const coin = { type: 'coin', position: [4, 4] };
const text = roomWith(JSON.stringify(wall), { markers: [coin] });

test('after Enter, the keys work the canvas', async (t) => {
  const editor = await start(t, levelFile('entered.json', text));
  await editor.click([4, 2]);
  await editor.typeIn('Render width', '0.4\n');
  await editor.spaceDrag([4, 1], [5, 1]);
  await editor.settle();
  assertNear((await editor.view()).centre, [3, 3]);
  await editor.typeIn('Depth', '2\n3');
  await editor.sees('#solid');
  await editor.keys('3');
  await editor.settle();
  await editor.click([4, 4]);
  await editor.keys('m');
  await editor.typeIn('Type', 'gem\nv');
  await editor.sees('[name="Select"][aria-pressed="true"]');
  await editor.click([1, 5]);
  const { lines, markers } = await editor.level();
  assert.deepEqual([lines[1], markers], [{ ...wall, renderWidth: 0.4, depth: 2 }, [{ ...coin, type: 'gem' }]]);
});

test('a gesture on the canvas stores no field, and a click only one that the user chose', async (t) => {
  const editor = await start(t, levelFile('gestured.json', text));
  await editor.click([4, 2]);
  await editor.typeIn('Render width', '0.2\t');
  await editor.spaceDrag([4, 1], [4.5, 1]);
  await editor.settle();
  assertNear((await editor.view()).centre, [3.5, 3]);
  await editor.typeIn('Name', 'wall\tr');
  await editor.sees('[name="Rectangle"][aria-pressed="true"]');
  await editor.keys('v');
  await editor.typeIn('Render width', '0.2\t3');
  await editor.click([4, 4]);
  await editor.sees('#notice', 'Collider width is not changed to "3"');
  await editor.typeIn('Radius', '2');
  await editor.drag([1, 5], [1.5, 4.5]);
  await editor.sees('#notice', 'Radius is not changed to "2"');
  assert.equal(await editor.settle(), text);

  await editor.click([4, 2]);
  await editor.typeIn('Name', 'long wall');
  await editor.click([4, 4]);
  assert.deepEqual(await editor.shows('Type'), ['coin']);
  const { lines, markers } = await editor.level();
  assert.deepEqual([lines[1], markers], [{ ...wall, name: 'long wall' }, [coin]]);
});

test('a refused value is shown from any tab, and its message moves no button', async (t) => {
  const editor = await start(t, levelFile('tabbed-away.json', text));
  await editor.click([4, 2]);
  await editor.typeIn('Render depth', 'deep');
  const buttons = () => Promise.all(['Duplicate', 'Shape'].map((name) => editor.sees('#inspector button', name, true)));
  const before = await buttons();
  await editor.keys('Enter');
  await editor.sees('.field .fault', 'Render depth is "deep"');
  assert.deepEqual(await buttons(), before);
  await editor.press('Shape');
  await editor.sees('.tabs .fault', 'Render depth is "deep"');
  await editor.sees('.tabs .refused', 'Look');
  await editor.press('Save');
  await editor.sees('[name="Render depth"]:focus');
  await editor.type('2\n');
  assert.equal((await editor.level()).lines[1].renderDepth, 2);
  assert.equal(await editor.count('.fault'), 0);
});
