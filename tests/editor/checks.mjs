import assert from 'node:assert/strict';
import { test } from 'node:test';

import { start } from './editor.mjs';
import { levelFile, room, roomWith } from './support.mjs';

const openRoom = (points) => `{"lines": [{"role": "arena", "points": ${points}}]}`;

test('a click on a wide leak shows both its ends', async (t) => {
  const level = openRoom('[[0, 80], [0, 100], [100, 100], [100, 0], [0, 0], [0, 20]]');
  const editor = await start(t, levelFile('wide.json', level));
  await editor.keys('=', '=', '=', '=');
  await editor.clickOn('#diagnostics button', 'leak');
  assert.ok(await editor.canSee([0, 20], [0, 80]));
});

test('a new level has no problem, and advice names no flag', async (t) => {
  const editor = await start(t, levelFile('new.json'));
  assert.equal(await editor.textOf('#area'), 'No play area. No problems.');
  await editor.click([1, 1]);
  assert.equal(await editor.textOf('#area'), 'No play area. No problems.');
  await editor.click([1.5, 1]);
  assert.match(await editor.textOf('#diagnostics'), /small-level .* lower its Depth/);
  await editor.click([5, 1], [5, 5], [1, 5], [1, 1.5]);
  await editor.press('Bake');
  await editor.sees('#notice', 'not baked');
  for (const selector of ['#diagnostics', '#notice']) {
    assert.match(await editor.textOf(selector), /leaks .* join the ends/);
    assert.doesNotMatch(await editor.textOf(selector), /--/);
  }
});

test('the probe does not grow where nothing would stop it', async (t) => {
  const editor = await start(t, levelFile('outside.json', room()));
  await editor.keys('o');
  await editor.click([-0.3, 3]);
  await editor.keys('g');
  await editor.sees('#notice', 'Nothing here would stop the probe');
  assert.deepEqual(await editor.shows('Radius'), ['0.5']);
});

test('merged walls are drawn as walls, and triggers as triggers', async (t) => {
  const lines = `{"renderWidth": 0, "colliderWidth": 1, "points": [[1, 2], [7, 2]]},
    {"role": "trigger", "colliderWidth": 1, "points": [[1, 4], [7, 4]]}`;
  const colors = async (...flags) => {
    const editor = await start(t, levelFile('merged.json', roomWith(lines)), ...flags);
    return [await editor.colorAt([4.1, 2.1]), await editor.colorAt([4.1, 4.1])];
  };
  const [wall, trigger] = await colors();
  assert.notDeepEqual(wall, trigger);
  assert.deepEqual(await colors('--colliders', 'merged'), [wall, trigger]);
});
