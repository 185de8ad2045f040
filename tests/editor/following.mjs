import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { eventually, hasWebGl, newTab, openTab, start } from './editor.mjs';
import { call, levelFile, pngOf, room, serve } from './support.mjs';

const drawing = (path, color) => `<svg xmlns="http://www.w3.org/2000/svg">
<path data-role="arena" d="${path}" fill="none" stroke="${color}" stroke-width="20"/></svg>`;

test('a followed drawing is shown anew on each save, and nothing is written', async (t) => {
  const [folder, cache] = [levelFile('followed'), levelFile('followed-cache')];
  mkdirSync(folder);
  const path = levelFile('followed/cave.svg', drawing('M0 100V600H800V0H0', 'blue'));
  // As Inkscape does.
  const save = (text) => renameSync(levelFile('followed/new', text), path);
  const { url } = await serve(t, path, ['--no-open', '--follow'], { SPLINEBAKE_CACHE: cache });
  const editor = await openTab(t, url);
  await editor.sees('#diagnostics .error', 'leak');
  if (hasWebGl) assert.ok((await editor.solidColors()).blue > 500);
  else await editor.sees('#solid-note', 'no WebGL');

  save('<svg>\n<path d="M0 0"\n</svg>');
  await editor.sees('#fault h2', 'cave.svg, line ');
  save(drawing('M0 0V600H800V0Z', 'red'));
  await editor.sees('#area', '45.24 m². No problems');
  assert.equal(await editor.count('#fault'), 0);
  if (hasWebGl) assert.ok(await editor.solidColors().then(({ red, blue }) => red > 500 && blue === 0));

  await editor.keys('p');
  await editor.click([2, -2], [4, -2]);
  await editor.keys('Control+s', 'Control+b', 't');
  await editor.fill('Radius', '0.5');
  await editor.click([2, -2], [5, -2]);
  await editor.sees('#verdict', 'The path is');
  for (const action of ['save', 'bake', 'tab-draft'])
    assert.equal((await call(url, action, room(), 'none')).status, 404);
  assert.deepEqual([readdirSync(folder), existsSync(cache)], [['cave.svg'], false]);
  assert.equal(await editor.page.evaluate(() => Object.keys(localStorage).length), 0);
});

test('a broken level opens with its fault located, and loads once it is mended', async (t) => {
  const path = levelFile('mended.json', '{"name": "<b>é</b>",\r\n "lines": [\n  {"name": "é", "points": ?}]}');
  const editor = await newTab(t, (await serve(t, path)).url);
  await editor.sees('#fault h2', 'mended.json, line 3, column 27');
  await editor.sees('#fault mark', '?', true);
  await editor.sees('#fault code', '<b>é</b>');

  writeFileSync(path, room({ defaults: { texture: 'late.png' } }));
  await editor.sees('#fault', 'late.png');
  levelFile('late.png', pngOf([0, 0, 0]));
  await editor.ready();
  assert.equal(await editor.count('#fault'), 0);
  await editor.drag([8, 6], [7, 5]);
  await editor.save();
});

test('a followed drawing shows its image as that changes, and comes back after it was deleted', async (t) => {
  const text = '<svg xmlns="http://www.w3.org/2000/svg"><image href="poster.png" width="300" height="300"/></svg>';
  const path = levelFile('poster.svg', text);
  const editor = await start(t, path, '--follow');
  await editor.sees('#diagnostics', 'not found');
  renameSync(levelFile('new.png', pngOf([200, 0, 0])), levelFile('poster.png'));
  await eventually(async () => `${await editor.colorAt([1.5, -1.5])}` === '200,0,0,255', 'the colour of the image');
  assert.ok(await editor.canSee([0, 0], [3, -3]));
  rmSync(path);
  await editor.sees('#fault', 'cannot read the file');
  assert.match(await editor.textOf('#diagnostics'), /^not baked cannot read the file/);
  writeFileSync(path, text);
  await editor.sees('#area', 'No problems');
});

test('in 3D, a see-through layer is not lost in the one just behind it', { skip: !hasWebGl }, async (t) => {
  const discs = [2, 6, 10, 14, 18].map((x) => `<circle cx="${x}" cy="5" r="1.5" fill="red" opacity="0.9"/>`);
  const redPixels = async (z) => {
    const text = `<svg xmlns="http://www.w3.org/2000/svg"><g data-role="decor" transform="scale(2000)">
      <rect width="21" height="11" fill="grey" data-point-heights="${z} ${z} ${z} ${z}"/>${discs.join('')}</g></svg>`;
    const editor = await start(t, levelFile('layered.svg', text), '--follow');
    return (await editor.solidColors()).red;
  };
  const [near, far] = [await redPixels(0), await redPixels(-1)];
  assert.ok(far > 500 && near > 0.97 * far, `only ${near} of ${far} pixels show`);
});
