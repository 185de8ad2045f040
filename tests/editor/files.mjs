import assert from 'node:assert/strict';
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { bake, program, run } from '../consumers/support.mjs';
import { eventually, newTab, openTab, start } from './editor.mjs';
import { call, levelFile, pngOf, room, serve, textOf } from './support.mjs';

async function startAndMoveCorner(t, path) {
  const editor = await start(t, path);
  await editor.drag([8, 6], [7, 5]);
  await editor.sees('#title', '•');
  return editor;
}

const moved = room().replace('[8,6]', '[7,5]');
const theirs = room({ name: 'theirs' });
const svg = (content) =>
  `<svg xmlns="http://www.w3.org/2000/svg" fill="none" stroke="red" stroke-width="10">${content}</svg>`;

test('saving changes only what was edited', async (t) => {
  const text = `\ufeff// Exported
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
  const editor = await startAndMoveCorner(t, path);
  await editor.save();
  assert.equal(textOf(path), text.replace('"x": 8.0, "y": 6.0', '"x": 7, "y": 5'));
});

test('the points that are edited are those that are baked, whatever lies between them', async (t) => {
  const text = (
    a,
    b,
  ) => `{"lines": [{"name": "a\tb", "role": "arena", "closed": true, "points": [[1, 1], [2, 2]], "Points": [
  [${a} /* x */, 0 /* y */], /* SW */  [${b}, 0], /* SE */
  [${b}, 6], /* NE */  [${a}, 6]  /* NW */
], "POINTS": null}]}`;
  const path = levelFile('comments.json', text(0, 8));
  const editor = await start(t, path);
  const area = await editor.area();
  await editor.keys('Control+a', 'ArrowRight');
  await editor.save();
  assert.equal(textOf(path), text(0.25, 8.25));
  assert.equal(await editor.area(), area);
});

test('a file that is not UTF-8 is refused at its first other byte, and left as it is', async (t) => {
  const bytes = Buffer.from(room({ name: 'Tür' }), 'latin1');
  const path = levelFile('accents.json', bytes);
  const { url } = await serve(t, path);
  const { diagnostic } = await call(url, 'open');
  assert.deepEqual([diagnostic.code, diagnostic.column], ['encoding', bytes.indexOf(0xfc) + 1]);
  assert.deepEqual(readFileSync(path), bytes);
});

test('a file that changed on disk is neither lost nor overwritten unasked', async (t) => {
  const path = levelFile('changed.json', room());
  const editor = await startAndMoveCorner(t, path);
  writeFileSync(path, theirs);
  for (const decline of [() => editor.press('Cancel'), () => editor.keys('Escape')]) {
    await editor.press('Save');
    await editor.sees('dialog', 'changed on disk');
    await decline();
  }
  await editor.press('Save');
  await editor.sees('dialog', 'changed on disk');
  assert.equal(textOf(path), theirs);
  await editor.press('Overwrite');
  await editor.saved();
  assert.equal(textOf(path), moved);

  await editor.whileAway(() => writeFileSync(path, theirs));
  await editor.press('Load from disk');
  await eventually(async () => (await editor.settle()) === theirs);
  await editor.keys('Control+z');
  assert.equal(await editor.settle(), moved);
});

test('"Keep mine" keeps a level that has no new edit', async (t) => {
  const path = levelFile('mine.json', room());
  const editor = await start(t, path);
  await editor.whileAway(() => writeFileSync(path, theirs));
  await editor.press('Keep mine');
  await editor.sees('#title', '•');
  await editor.close();
  const next = await newTab(t, editor.server.url);
  await next.press('Restore');
  assert.equal(await (await next.ready()).settle(), room());
});

test('a level whose file is deleted is unsaved work', async (t) => {
  const path = levelFile('deleted.json', room());
  const editor = await start(t, path);
  await editor.whileAway(() => rmSync(path));
  await editor.sees('#title', '•');
  await editor.close();
  await (await openTab(t, editor.server.url)).save();
  assert.equal(textOf(path), room());
});

test('a read-only file is replaced only after asking', async (t) => {
  const path = levelFile('read-only.json', room());
  chmodSync(path, 0o444);
  const editor = await startAndMoveCorner(t, path);
  await editor.keys('Control+s');
  await editor.sees('dialog', 'is read-only');
  await editor.keys('Escape');
  await editor.press('Save');
  await editor.sees('dialog', 'is read-only');
  assert.equal(textOf(path), room());
  await editor.press('Overwrite');
  await editor.saved();
  assert.deepEqual([textOf(path), statSync(path).mode & 0o777], [moved, 0o444]);
});

test("a drawing's level is offered, and is replaced by an import only after asking", async (t) => {
  mkdirSync(levelFile('art'));
  const art = svg('<path d="M0 0H800V-600H0Z"/>');
  const [drawing, json] = [levelFile('art/cave.svg', art), levelFile('art/cave.json', room())];
  const editor = await newTab(t, (await serve(t, drawing)).url);
  await editor.press('Open cave.json');
  assert.equal(await (await editor.ready()).settle(), room());

  await editor.page.reload();
  await editor.press('Import cave.svg');
  await editor.ready();
  await editor.drag([8, 6], [7, 5]);
  await editor.press('Save');
  await editor.sees('dialog', 'cave.json already exists');
  assert.equal(textOf(json), room());
  await editor.press('Overwrite');
  await editor.saved();
  assert.equal(textOf(drawing), art);
  assert.equal(JSON.parse(textOf(json)).source, 'cave.svg');
  run(program, ['bake', levelFile('art')]);
  assert.equal(textOf(levelFile('art/cave.glb')), textOf(bake(json, 'cave.glb')));
  assert.notEqual(textOf(levelFile('art/cave.glb')), textOf(bake(drawing, 'drawn.glb')));
});

test('a drawing that changes on disk is noticed before its import is saved, and Escape does not save', async (t) => {
  const [drawing, json] = [levelFile('redrawn.svg', svg('<path d="M0 0H300"/>')), levelFile('redrawn.json')];
  const editor = await start(t, drawing);
  writeFileSync(drawing, svg('<path d="M0 0H700"/>'));
  await editor.press('Save');
  await editor.sees('dialog', 'redrawn.svg changed on disk');
  await editor.keys('Escape');
  await editor.press('Save');
  await editor.press('Import again');
  await eventually(async () => (await editor.level()).lines[0].points[1][0] === 7);
  assert.ok(!existsSync(json));
  await editor.save();
  assert.deepEqual(JSON.parse(textOf(json)).lines[0].points[1], [7, 0]);
});

test("a drawing's rules are applied once", async (t) => {
  const drawing = levelFile('ruled.svg', svg('<path class="solid" d="M0 0H300"/><path d="M0 -200H300"/>'));
  const rules = ['--rule', '*: role=decor', '--rule', '.solid: role=wall'];
  const editor = await start(t, drawing, ...rules);
  await editor.sees('#area', 'No problems');
  await editor.press('Bake');
  await editor.sees('#notice', 'Baked ruled.glb');
  const colliders = () => {
    const bytes = readFileSync(levelFile('ruled.glb'));
    const { nodes } = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
    return nodes.filter((node) => node.extras?.splinebake?.kind === 'collider').length;
  };
  assert.equal(colliders(), 1);
  // The JSON knows that they have acted.
  run(program, ['bake', levelFile('ruled.json'), ...rules]);
  assert.equal(colliders(), 1);
});

test('a texture that was painted anew shows on coming back', async (t) => {
  levelFile('paint.png', pngOf([200, 0, 0]));
  const text = '{"lines": [{"role": "decor", "texture": "paint.png", "renderWidth": 1, "points": [[0, 0], [4, 0]]}]}';
  const editor = await start(t, levelFile('painted.json', text));
  assert.deepEqual(await editor.colorAt([2, 0.2]), [200, 0, 0, 255]);
  await editor.whileAway(() => levelFile('paint.png', pngOf([0, 0, 200])));
  await eventually(async () => `${await editor.colorAt([2, 0.2])}` === '0,0,200,255', 'the new colour');
});
