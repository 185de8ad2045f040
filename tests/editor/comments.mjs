import assert from 'node:assert/strict';
import { test } from 'node:test';

import { start } from './editor.mjs';
import { commentsOf, levelFile } from './support.mjs';

const text = `{"lines": [
  // Walls
  {"name": "a", "points": [
    // West
    [0, 0],
    // Middle
    [2, 0], // on the axis
    [4, 0]]},
  // More walls
  {"name": "b", "points": [/* start */ [4, 2], /* bend */ [6, 2], [8, 4]]},

  // Scenery
  {"name": "c", "role": "decor", "points": [[0, 4], [4, 4]]}, // the first
  {"name": "d", "role": "decor", "points": [[0, 6], [4, 6]]}
]}`;

test('comments outlast the line or the point that they stood by', async (t) => {
  const editor = await start(t, levelFile('commented.json', text));
  const heading = '\n\n  // Scenery\n';
  const edits = [
    [() => editor.click([2, 4]), ['Delete'], `${heading}  // the first\n  {"name": "d"`],
    [() => editor.click([2, 4]), ['Control+x', 'Control+v'], `${heading}  // the first\n  {"name": "d"`],
    [() => editor.click([2, 0]), ['Delete'], '[0, 0],\n    // Middle\n    // on the axis\n    [4, 0]'],
    [() => editor.click([6, 2]), ['Shift+B'], '/* bend */ [6, 2]'],
    [() => editor.drag([4, 0], [4, 2]), [], '/* bend */\n    [6, 2]'],
    [() => editor.click([2, 4]), ['k', 'Enter'], `${heading}  {"name": "d"`],
  ];
  for (const [choose, keys, expected] of edits) {
    await choose();
    for (const key of keys) {
      if (key === 'Enter') await editor.sees('dialog', 'Name the prefab');
      await editor.keys(key);
    }
    const edited = await editor.settle();
    assert.ok(edited.includes(expected), edited);
    assert.deepEqual(commentsOf(edited), commentsOf(text));
    await editor.keys('Control+z', 'Control+z', 'Escape');
    assert.equal(await editor.settle(), text);
  }
});
