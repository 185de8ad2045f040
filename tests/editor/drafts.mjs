import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { eventually, newTab, openTab, start } from './editor.mjs';
import { draftsOn, levelFile, room, serve, textOf } from './support.mjs';

const withCorner = (place) => room().replace('[8,6]', JSON.stringify(place));
const holdsOnly = (url, ...texts) => eventually(async () => `${await draftsOn(url)}` === `${texts}`);

test("a save in one tab leaves a closed tab's work, which is offered next time", async (t) => {
  const path = levelFile('tabs.json', room());
  const second = await start(t, path);
  const first = await openTab(t, second.server.url);
  await first.drag([8, 6], [7, 5]);
  await first.close();
  await second.page.bringToFront();
  await second.drag([8, 6], [6, 6]);
  await second.save();
  await second.close();

  const third = await newTab(t, second.server.url);
  await third.sees('dialog', 'tabs.json has changed since');
  await third.keys('Escape');
  assert.equal(await (await third.ready()).settle(), withCorner([6, 6]));
  await third.page.reload();
  await third.press('Restore');
  assert.equal(await (await third.ready()).settle(), withCorner([7, 5]));
  await third.press('Save');
  await third.sees('dialog', 'changed on disk');
  assert.equal(textOf(path), withCorner([6, 6]));
});

test('an old tab that is closed last does not pass for the newest', async (t) => {
  const old = await start(t, levelFile('forgotten.json', room()));
  const { url } = old.server;
  await old.drag([8, 6], [7, 5]);
  await holdsOnly(url, withCorner([7, 5]));
  const newer = await openTab(t, url);
  await newer.drag([8, 6], [6, 4]);
  await newer.close();
  await old.page.bringToFront();
  await old.close();

  const next = await newTab(t, url);
  await next.sees('dialog', '1 of 2');
  await next.press('Restore');
  assert.equal(await (await next.ready()).settle(), withCorner([6, 4]));
  await next.save();
  await holdsOnly(url, withCorner([7, 5]));
  await next.page.reload();
  await next.press('Discard');
  await holdsOnly(url);
});

test('unsaved work survives a reload, a new port, and edits made while the server is stopped', async (t) => {
  const path = levelFile('draft.json', room());
  const editor = await start(t, path);
  const { url } = editor.server;
  await editor.drag([8, 6], [7, 5]);
  await holdsOnly(url, withCorner([7, 5]));
  await editor.visit(url);
  assert.equal(await editor.settle(), withCorner([7, 5]));

  const second = await serve(t, path);
  await holdsOnly(url, withCorner([7, 5]));
  await editor.visit(second.url);
  assert.equal(await editor.settle(), withCorner([7, 5]));
  await holdsOnly(url, withCorner([7, 5]));
  await second.stop();
  await editor.drag([7, 5], [6, 5]);
  await editor.sees('#notice', 'has stopped');
  await editor.visit((await serve(t, path, ['--no-open', '--port', new URL(second.url).port])).url);
  assert.equal(await editor.settle(), withCorner([6, 5]));
  // With no further edit, what only the browser had reaches the server.
  await holdsOnly(url, withCorner([6, 5]));
  assert.equal(textOf(path), room());

  await editor.press('Discard it');
  await holdsOnly(url);
  await editor.visit(url);
  assert.equal(await editor.settle(), room());
});

test("the probe answers for its own tab's level", async (t) => {
  const first = await start(t, levelFile('probed.json', room()));
  const second = await openTab(t, first.server.url);
  await second.drag([8, 6], [4, 3]);
  await second.settle();
  await first.page.bringToFront();
  await first.keys('o');
  await first.click([7, 5]);
  await first.sees('#verdict', 'inside');
  await second.page.bringToFront();
  await second.keys('o');
  await second.click([7, 5]);
  await second.sees('#verdict', 'outside');
});

const stroke = (width) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H${width}V-200" fill="none" stroke="red"/></svg>`;

async function restart(t, editor, path) {
  await editor.close();
  await editor.server.stop();
  return newTab(t, (await serve(t, path)).url);
}

test("undoing a drawing's restored draft leads to the saved level, not to the import", async (t) => {
  const [drawing, json] = [levelFile('ice.svg', stroke(300)), levelFile('ice.json')];
  const editor = await start(t, drawing);
  await editor.keys('p');
  await editor.click([0.5, 1], [2, 1]);
  await editor.keys('Enter');
  await editor.save();
  const saved = textOf(json);
  await editor.keys('m');
  await editor.click([1, 1.5]);

  const again = await (await restart(t, editor, drawing)).ready();
  assert.equal((await again.level()).markers.length, 1);
  await again.keys('Control+z');
  await again.save();
  assert.equal(textOf(json), saved);
  assert.equal(JSON.parse(saved).lines.length, 2);
});

test('a drawing that changed while the editor was closed is noticed, also with a draft', async (t) => {
  const drawing = levelFile('meanwhile.svg', stroke(300));
  const editor = await start(t, drawing);
  await editor.drag([3, 2], [2, 2]);
  const mine = await editor.settle();
  writeFileSync(drawing, stroke(700));

  const again = await restart(t, editor, drawing);
  await again.sees('dialog', 'meanwhile.svg changed on disk');
  await again.press('Import again');
  await eventually(async () => (await again.level()).lines[0].points[1][0] === 7);
  await again.keys('Control+z');
  assert.equal(await again.settle(), mine);
});
