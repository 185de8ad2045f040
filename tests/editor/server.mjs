import assert from 'node:assert/strict';
import { chmodSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { program, run, scratch } from '../consumers/support.mjs';
import { call, levelFile, room, serve, textOf } from './support.mjs';

function send(url, { body, method = 'POST', ...options } = {}) {
  return new Promise((resolve, reject) => {
    request(url, { method, agent: false, ...options }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    })
      .on('error', reject)
      .end(body);
  });
}

const save = (url, body, revision, headers) =>
  send(`${url}save`, { body, headers: { 'X-Revision': revision, ...headers } });

test('only a request with the token, our Host and our Origin gets in', async (t) => {
  const path = levelFile('guarded.json');
  const { url } = await serve(t, path);
  const { origin, port } = new URL(url);
  for (const wrong of [`${origin}/`, `${origin}/${'0'.repeat(32)}/`, `${url.slice(0, -2)}/`]) {
    assert.equal((await send(wrong, { method: 'GET' })).status, 403);
    assert.equal((await save(wrong, '', 'none')).status, 403);
  }
  for (const headers of [
    { Host: `other.invalid:${port}` },
    { Host: '127.0.0.1' },
    { Origin: 'http://other.invalid' },
    { Origin: 'null' },
  ]) {
    assert.equal((await send(url, { method: 'GET', headers })).status, 403);
    assert.equal((await save(url, '', 'none', headers)).status, 403);
  }
  assert.ok(!existsSync(path));
  assert.equal((await save(url, room(), 'none', { Origin: origin })).status, 200);
  assert.equal(textOf(path), room());
  assert.match((await send(url, { method: 'GET' })).headers['content-security-policy'], /default-src 'none'/);
  assert.notEqual(new URL((await serve(t, path)).url).pathname, new URL(url).pathname);
});

test('no reply is compressed', async (t) => {
  const { url } = await serve(t, levelFile('plain.json'));
  const { headers, text } = await send(url, { method: 'GET', headers: { 'Accept-Encoding': 'gzip, br' } });
  assert.ok(!headers['content-encoding'] && text.includes('<html'));
});

test('no request names a file', async (t) => {
  const other = levelFile('other.json', room());
  const { url } = await serve(t, levelFile('own.json'));
  for (const name of ['other.json', '../other.json', '%2e%2e/other.json', other]) {
    assert.equal((await send(url, { method: 'GET', path: new URL(url).pathname + name })).status, 404);
  }
  await send(`${url}save?path=${other}`, { body: '{"lines": []}', headers: { 'X-Revision': 'none' } });
  assert.equal(textOf(other), room());
  assert.equal(textOf(levelFile('own.json')), '{"lines": []}');
});

test('a request that is too large, or of unknown size, is refused unread', async (t) => {
  const { url } = await serve(t, levelFile('capped.json'));
  assert.equal((await save(url, '', 'none', { 'Content-Length': (32 << 20) + 1 })).status, 413);
  assert.equal((await save(url, '', 'none', { 'Transfer-Encoding': 'chunked' })).status, 411);
  assert.equal((await save(url, '', 'none', { 'Content-Encoding': 'gzip' })).status, 411);
});

test('a level that could not be opened again is not saved', async (t) => {
  const path = levelFile('invalid.json');
  const { status, text } = await save((await serve(t, path)).url, '{"lines": 3}', 'none');
  assert.equal(status, 422);
  assert.match(text, /lines/);
  assert.ok(!existsSync(path));
});

test('a drawing is not overwritten through a link', async (t) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H99" stroke="red"/></svg>';
  const path = levelFile('linked.svg', svg);
  symlinkSync(path, levelFile('linked.json'));
  const { url } = await serve(t, path);
  const { revision } = JSON.parse((await save(url, room(), 'none')).text);
  assert.equal((await save(url, room(), revision)).status, 422);
  assert.equal(textOf(path), svg);
});

test('a script that names no tab keeps a draft, probes, and saves an import', async (t) => {
  const drawing = levelFile(
    'scripted.svg',
    '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H99" stroke="red"/></svg>',
  );
  const json = levelFile('scripted.json', '{"lines": []}');
  const { url } = await serve(t, drawing);
  const opened = await call(url, 'open');
  assert.deepEqual([opened.drawing, opened.revision], ['scripted.svg', 'none']);
  await send(`${url}layers`, { body: room() });
  assert.equal((await call(url, 'queries', '{"op": "inside", "point": [9, 1]}', opened.revision))[0].inside, false);

  chmodSync(json, 0o444);
  const refused = await call(url, 'save', room(), opened.revision);
  assert.equal(refused.status, 409);
  assert.equal((await call(url, 'save', room(), refused.revision)).status, 200);
  const reopened = await call(url, 'open');
  assert.deepEqual([reopened.drawing, reopened.text], ['', room()]);
});

test("a level's source counts only if it is a drawing under the level's folder", async (t) => {
  mkdirSync(levelFile('sourced'));
  for (const name of ['above.svg', 'sourced/beside.svg', 'sourced/notes.txt']) levelFile(name, '<svg/>');
  for (const [source, taken] of [
    ['beside.svg', 'beside.svg'],
    ['../above.svg', ''],
    ['notes.txt', ''],
    ['gone.svg', ''],
  ]) {
    const { url } = await serve(t, levelFile('sourced/level.json', room({ source })));
    assert.equal((await call(url, 'survey')).source, taken);
  }
});

test("a tab's name is no path", async (t) => {
  const { url } = await serve(t, levelFile('tabbed.json'));
  assert.equal((await call(url, 'tab-draft', '/../other\n{}')).status, 422);
  assert.equal((await call(url, 'tab-draft', 'a1\n{}')).status, 200);
  assert.deepEqual((await call(url, 'survey')).drafts, [['a1', '{}']]);
});

test('a taken port, a file that cannot be opened and a wrong kind of file exit with 2', async (t) => {
  const { url } = await serve(t, levelFile('first.json'));
  mkdirSync(levelFile('folder.json'));
  for (const words of [
    [levelFile('second.json'), '--port', new URL(url).port],
    [levelFile('folder.json')],
    [levelFile('missing.svg'), '--follow'],
    [levelFile('a.glb')],
  ]) {
    assert.equal(run(program, ['edit', ...words, '--no-open'], { status: 2, timeout: 60_000 }), '');
  }
});

test("the URL goes to the desktop's opener", { timeout: 60_000 }, async (t) => {
  const record = levelFile('opened', '');
  for (const name of ['xdg-open', 'open']) {
    writeFileSync(levelFile(name), `#!/bin/sh\necho "$@" > '${record}'\n`);
    chmodSync(levelFile(name), 0o755);
  }
  const { url } = await serve(t, levelFile('opens.json'), [], { PATH: scratch });
  while (textOf(record) === '') await setTimeout(20, undefined, { signal: t.signal });
  assert.equal(textOf(record), `${url}\n`);
});
