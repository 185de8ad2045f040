import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { bake, program, run } from '../consumers/support.mjs';
import { Editor, launchBrowser, levelFile, room, serve, textOf } from './support.mjs';

const browser = await launchBrowser();
after(() => browser.close());

async function startAndMoveCorner(t, path) {
  const server = await serve(t, path);
  const editor = await Editor.open(t, browser, server.url);
  await editor.drag([8, 6], [7, 5]);
  await editor.sees('#title', '•');
  return { editor, server };
}

const moved = room().replace('[8,6]', '[7,5]');

test('saving changes only what was edited', async (t) => {
  const text = `// Exported
{
\t"Guid": 12345678901234567890123,
\t"Lines": [{"Closed": true, "_note": {"keep": [1.50]}, "Points": [
\t\t{"x": 0.0, "y": 0.0, "z": 0.0}, /* start */
\t\t{"Position": {"x": 8.0, "y": 6.0, "z": 0.50}, "Curved": false}, // corner
\t\t[0, 6],
\t]}]
}
`;
  const path = levelFile('unity.json', text);
  const { editor } = await startAndMoveCorner(t, path);
  await editor.save();
  assert.equal(textOf(path), text.replace('"x": 8.0, "y": 6.0', '"x": 7, "y": 5'));
});

test('a file that changed on disk is neither lost nor overwritten unasked', async (t) => {
  const path = levelFile('changed.json', room());
  const { editor } = await startAndMoveCorner(t, path);
  const theirs = room({ name: 'theirs' });
  writeFileSync(path, theirs);
  await editor.press('Save');
  await editor.sees('dialog', 'changed on disk');
  await editor.press('Cancel');
  assert.equal(textOf(path), theirs);
  await editor.press('Save');
  await editor.press('Overwrite');
  await editor.sees('#notice', 'Saved');
  assert.equal(textOf(path), moved);

  writeFileSync(path, theirs);
  await editor.page.evaluate(() => dispatchEvent(new Event('focus')));
  await Promise.all([editor.page.waitForResponse(/layers$/), editor.press('Load from disk')]);
  assert.equal(await editor.settle(), theirs);
  await editor.keys('Control+z');
  assert.equal(await editor.settle(), moved);
});

test('unsaved work survives a reload, a new port, and edits made while the server is stopped', async (t) => {
  const path = levelFile('draft.json', room());
  const { editor, server } = await startAndMoveCorner(t, path);
  await editor.visit(server.url);
  assert.equal(await editor.settle(), moved);

  const second = await serve(t, path);
  await editor.visit(second.url);
  assert.equal(await editor.settle(), moved);
  await second.stop();
  await editor.drag([7, 5], [6, 5]);
  await editor.sees('#notice', 'has stopped');
  await editor.visit((await serve(t, path, ['--no-open', '--port', new URL(second.url).port])).url);
  assert.equal(await editor.settle(), room().replace('[8,6]', '[6,5]'));
  assert.equal(textOf(path), room());

  await Promise.all([editor.page.waitForResponse(/draft$/), editor.press('Discard it')]);
  await editor.visit(server.url);
  assert.equal(await editor.settle(), room());
});

test('an SVG is imported, and saved beside itself only after asking', async (t) => {
  mkdirSync(levelFile('art'));
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H800V-600H0Z" fill="none" stroke="red" stroke-width="10"/></svg>';
  const [drawing, json] = [levelFile('art/cave.svg', svg), levelFile('art/cave.json', room())];
  const { editor } = await startAndMoveCorner(t, drawing);
  await editor.press('Save');
  await editor.sees('dialog', 'cave.json already exists');
  assert.equal(textOf(json), room());
  await editor.press('Overwrite');
  await editor.sees('#notice', 'Saved');
  assert.equal(textOf(drawing), svg);
  assert.equal(JSON.parse(textOf(json)).source, 'cave.svg');
  run(program, ['bake', levelFile('art')]);
  assert.equal(textOf(levelFile('art/cave.glb')), textOf(bake(json, 'cave.glb')));
  assert.notEqual(textOf(levelFile('art/cave.glb')), textOf(bake(drawing, 'drawn.glb')));
});

test('a drawing that changes on disk is noticed before its import is saved', async (t) => {
  const svg = (width) =>
    `<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H${width}" stroke="red" stroke-width="10"/></svg>`;
  const drawing = levelFile('redrawn.svg', svg(300));
  const editor = await Editor.open(t, browser, (await serve(t, drawing)).url);
  writeFileSync(drawing, svg(700));
  await editor.press('Save');
  await Promise.all([editor.page.waitForResponse(/layers$/), editor.press('Import again')]);
  await editor.save();
  assert.deepEqual(JSON.parse(textOf(levelFile('redrawn.json'))).lines[0].points[1], [7, 0]);
});

test('saving in an untouched tab leaves the unsaved work of another', async (t) => {
  const server = await serve(t, levelFile('tabs.json', room()));
  const [first, second] = [await Editor.open(t, browser, server.url), await Editor.open(t, browser, server.url)];
  await Promise.all([first.page.waitForResponse(/draft$/), first.drag([8, 6], [7, 5])]);
  await second.save();
  assert.equal(await (await Editor.open(t, browser, server.url)).settle(), moved);
});
