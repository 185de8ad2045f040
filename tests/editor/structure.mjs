// The page's folders depend on each other in one direction, and its types say what they mean.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

/** Each may use only those before it. */
const FOLDERS = 'base model server state edits widgets files engine play tools views solid commands panels'.split(' ');

const page = new URL('../../cli/editor/page/', import.meta.url);
const sources = readdirSync(page, { recursive: true })
  .filter((name) => /\/.*\.[jt]s$/.test(name))
  .map((name) => ({ name, folder: name.split('/')[0], text: readFileSync(new URL(name, page), 'utf8') }));

test('a folder uses only those before it', () => {
  assert.deepEqual(new Set(sources.map(({ folder }) => folder)), new Set(FOLDERS));
  for (const { name, folder, text } of sources) {
    for (const [, used] of text.matchAll(/'\.\.\/(\w+)/g))
      assert.ok(FOLDERS.slice(0, FOLDERS.indexOf(folder)).includes(used), `${name} uses ${used}`);
  }
});

test('only three.js and Rapier, whose types the page lacks, are typed as any', () => {
  const loose = sources.filter(({ text }) => /[{<,:|] ?any(\[\])?[}>;,]/.test(text));
  assert.deepEqual(new Set(loose.map(({ folder }) => folder)), new Set(['engine', 'solid']));
});
