import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { deflateSync, gzipSync } from 'node:zlib';

import { program, scratch } from '../consumers/support.mjs';

export const rim = JSON.parse(
  '{"name": "rim", "role": "arena", "closed": true, "points": [[0,0], [8,0], [8,6], [0,6]]}',
);

export const room = (more = {}) => JSON.stringify({ lines: [rim], ...more });

/** The room with further lines, given as JSON. */
export const roomWith = (lines, more = {}) => room({ lines: [rim, ...JSON.parse(`[${lines}]`)], ...more });

/** The texts of the drafts that a server has. */
export const draftsOn = async (url) => (await call(url, 'survey')).drafts.map(([, draft]) => JSON.parse(draft).text);

export const assertNear = (actual, expected, slack = 0.05) =>
  assert.ok(
    [expected].flat().every((value, i) => Math.abs(value - [actual].flat()[i]) <= slack),
    `${actual} is not near ${expected}`,
  );

/** A path in the scratch folder, with a file there if text is given. */
export function levelFile(name, text) {
  const path = join(scratch, name);
  if (text !== undefined) writeFileSync(path, text);
  return path;
}

/** An image of one pixel, given as red, green and blue. */
export function pngOf(pixel) {
  const word = (number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    // A gzip stream ends with the same checksum, and then the size.
    return Buffer.concat([word(data.length), body, gzipSync(body).subarray(-8, -4).reverse()]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.from('00000001000000010802000000', 'hex')),
    chunk('IDAT', deflateSync(Buffer.from([0, ...pixel]))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|\/\/[^\r\n]*|\/\*[^]*?\*\//g;

/** Those of some JSON, sorted, and however they are indented. */
export const commentsOf = (text) =>
  (text.match(STRING_OR_COMMENT) ?? [])
    .filter((token) => token[0] === '/')
    .map((comment) => comment.replace(/\s+/g, ' '))
    .sort();

export const parseWithComments = (text) =>
  JSON.parse(text.replace(STRING_OR_COMMENT, (token) => (token[0] === '/' ? '' : token)));

export function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (count) =>
    Math.floor((((state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 0) / 2 ** 32) * count);
  return { below, pick: (choices) => choices[below(choices.length)] };
}

export const textOf = (path) => readFileSync(path, 'utf8');

/** Starts the editor's server, until the test ends. */
export async function serve(t, path, flags = ['--no-open'], environment = {}) {
  const env = { ...process.env, SPLINEBAKE_CACHE: join(scratch, 'cache'), ...environment };
  const server = spawn(program, ['edit', path, ...flags], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let errors = '';
  server.stderr.on('data', (text) => (errors += text));
  const closed = once(server, 'close');
  const stop = async () => {
    server.kill();
    await closed;
  };
  t.after(stop);
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), closed]);
  assert.match(String(url), /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/, errors);
  return { url, stop };
}

/** Asks the server as a script would, and resolves to the status and the JSON of the answer. */
export async function call(url, action, body = '', revision = '') {
  const response = await fetch(url + action, { method: 'POST', body, headers: { 'X-Revision': revision } });
  return { status: response.status, ...(await response.json()) };
}
