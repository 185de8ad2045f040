// Whose work a draft is, what the page says of it, and drawings that change after their import.
import assert from 'node:assert/strict';
import { mkdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { eventually, newTab, openTab, start } from './editor.mjs';
import { call, draftsOn, levelFile, room, serve, textOf } from './support.mjs';

const moved = room().replace('[8,6]', '[7,5]');
const holds = (url, count) => eventually(async () => (await draftsOn(url)).length === count, `${count} drafts`);
const stroke = (width) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H${width}V-200" fill="none" stroke="red"/></svg>`;

test('a second editor leaves alone the work of a tab that is open, and restores it once that has closed', async (t) => {
  const path = levelFile('twice.json', room());
  const first = await start(t, path);
  await first.drag([8, 6], [7, 5]);
  await holds(first.server.url, 1);
  const second = await start(t, path);
  await second.sees('#notice', 'Another tab is open');
  assert.equal(await second.settle(), room());
  assert.equal(await second.textOf('#title'), 'twice.json');

  // A tab that was taken for closed puts its draft back.
  const [[tab]] = (await call(second.server.url, 'survey')).drafts;
  await call(second.server.url, 'tab-draft', `${tab}\n`);
  await holds(second.server.url, 1);
  await first.page.bringToFront();
  await first.close();
  await second.page.bringToFront();
  assert.equal(await (await second.visit(second.server.url)).settle(), moved);
  await second.press('Discard it');
  await holds(second.server.url, 0);
  assert.equal(await (await second.visit(second.server.url)).settle(), room());
});

test("a draft of one page of a drawing is not another page's", async (t) => {
  const drawing = levelFile(
    'pages.svg',
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
      xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" width="500" height="500" stroke="red" fill="none">
    <sodipodi:namedview><inkscape:page x="0" y="0" width="500" height="500"/><inkscape:page x="600" y="0" width="500" height="500"/></sodipodi:namedview>
    <path id="one" d="M100 100H400V400"/><path id="two" d="M700 100H1000V400"/></svg>`,
  );
  const first = await start(t, drawing, '--page', '1');
  await first.keys('Control+a', 'ArrowUp');
  const mine = await first.settle();
  await first.close();
  const second = await start(t, drawing, '--page', '2');
  assert.deepEqual(await second.outline(), ['two']);
  assert.equal(await (await second.visit(first.server.url)).settle(), mine);
  await second.close();
  const ruled = await newTab(t, (await serve(t, drawing, ['--no-open', '--page', '1', '--depth', '3'])).url);
  await ruled.sees('dialog', 'with other flags');
});

test('a draft is found through a linked folder, and where an earlier release kept it', async (t) => {
  mkdirSync(levelFile('real'));
  symlinkSync(levelFile('real'), levelFile('link'));
  const editor = await start(t, levelFile('real/linked.json', room()));
  await editor.drag([8, 6], [7, 5]);
  await editor.close();
  const { url } = await serve(t, levelFile('link/linked.json'));
  const again = await openTab(t, url);
  assert.equal(await again.settle(), moved);
  await again.press('Discard it');
  await holds(url, 0);

  const { keys, revision } = await call(url, 'survey');
  const old = join(process.env.SPLINEBAKE_CACHE, 'drafts', `${keys[1]}ab.draft`);
  writeFileSync(old, JSON.stringify({ time: 1, revision, drawingRevision: 'none', text: moved }));
  utimesSync(old, 1, 1);
  assert.notEqual(keys[0], keys[1]);
  assert.equal(await (await again.visit(url)).settle(), moved);
  await again.save();
  await holds(url, 0);
});

test('a drawing that changed after its import was saved is noticed, until that is settled', async (t) => {
  const [drawing, json] = [levelFile('later.svg', stroke(300)), levelFile('later.json')];
  const editor = await start(t, drawing);
  await editor.save();
  writeFileSync(drawing, stroke(700));
  // As after a checkout, the times say nothing.
  utimesSync(drawing, 1, 1);
  await editor.page.reload();
  await editor.sees('dialog', 'later.svg changed on disk');
  await editor.keys('Escape');

  const { url } = await serve(t, json);
  await editor.visit(url);
  await editor.press('Import again');
  await eventually(async () => (await editor.level()).lines[0].points[1][0] === 7);
  await editor.press('Save');
  await editor.press('Overwrite');
  await editor.saved();
  await editor.whileAway(() => writeFileSync(drawing, stroke(900)));
  await editor.press('Keep mine');
  await editor.sees('#title', '•');
  await editor.save();
  assert.equal(JSON.parse(textOf(json)).lines[0].points[1][0], 7);
  assert.equal((await call(url, 'open')).sourceHasChanged, false);

  // A level that recorded no more than its source goes by the times.
  writeFileSync(json, room({ source: 'later.svg' }));
  utimesSync(json, 1, 1);
  await editor.visit(url);
  await editor.sees('dialog', 'later.svg changed on disk');
});

test('no unsaved work is claimed for what came to nothing', async (t) => {
  const path = levelFile('nothing.json', room());
  const editor = await start(t, path);
  await editor.keys('m');
  await editor.click([2, 2]);
  await editor.keys('Delete');
  await editor.fill('Depth', '2');
  await editor.fill('Depth', '');
  assert.equal(await editor.settle(), room());
  await editor.keys('p');
  await editor.click([3, 3]);
  await editor.whileAway(() => writeFileSync(path, moved));
  await editor.sees('dialog', 'changed on disk');
  await editor.close();
  assert.deepEqual(await draftsOn(editor.server.url), []);
});

test('the question shows the name and a picture, and "Discard it" goes with the next edit', async (t) => {
  const path = levelFile('pictured.json', room());
  const editor = await start(t, path);
  await editor.click([4, 0]);
  await editor.typeIn('Render width', '1\t\t\tred\n');
  await editor.close();
  writeFileSync(path, moved);
  const next = await newTab(t, editor.server.url);
  await next.sees('dialog h2', 'Unsaved work on pictured.json');
  const redPixels = (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red === 255 && data[at + 1] === 0).length;
  };
  await eventually(async () => (await next.page.$eval('dialog canvas', redPixels)) > 5000, 'the red wall');
  await next.press('Restore');
  await (await next.ready()).sees('#notice button', 'Discard it');
  await next.drag([8, 6], [7, 5]);
  assert.equal(await next.count('#notice'), 0);
});

test('a refused save says so in words, and so does an old tab after a restart', async (t) => {
  mkdirSync(levelFile('going'));
  const path = levelFile('going/refused.json', room());
  const editor = await start(t, path);
  await editor.drag([8, 6], [7, 5]);
  await holds(editor.server.url, 1);
  rmSync(levelFile('going'), { recursive: true });
  levelFile('going', 'a file in place of the folder');
  await editor.press('Save');
  await editor.sees('#notice', 'refused.json was not saved. Cannot');
  assert.doesNotMatch(await editor.textOf('#notice'), /error:|\[io\]/);
  assert.equal(await editor.warnsOfClosing(), false);

  await editor.server.stop();
  await eventually(() => editor.warnsOfClosing());
  await serve(t, levelFile('other.json'), ['--no-open', '--port', new URL(editor.server.url).port]);
  await editor.press('Save');
  await editor.sees('#notice', 'not saved. splinebake has been started again');
  await editor.page.reload();
  await editor.sees('h1', 'This address is out of date');
});
