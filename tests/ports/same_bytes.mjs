// The program that SPLINEBAKE names writes and says just what this machine's own build does.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { program, run, scratch } from '../consumers/support.mjs';
import { copyLevels, jsonLines, native, requestsFor } from './support.mjs';

assert.notEqual(program, native, 'set SPLINEBAKE to the program of a port');
const levels = copyLevels();
const out = join(scratch, 'out');

function outcomeOf(command, words, input) {
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out);
  const { status, stdout, stderr } = spawnSync(command, words, { cwd: scratch, input, maxBuffer: 1 << 30 });
  const files = readdirSync(out, { recursive: true }).sort().filter((name) => statSync(join(out, name)).isFile());
  const said = stderr.toString().replace(/[\d.]+ m?s$/gm, 'some time');
  return { status, said, files: new Map([['-', stdout], ...files.map((name) => [name, readFileSync(join(out, name))])]) };
}

function assertSame(words, input) {
  const [ours, theirs] = [outcomeOf(native, words, input), outcomeOf(program, words, input)];
  assert.equal(theirs.said, ours.said);
  assert.equal(theirs.status, ours.status);
  assert.deepEqual([...theirs.files.keys()], [...ours.files.keys()]);
  assert.deepEqual([...ours.files.keys()].filter((name) => !theirs.files.get(name).equals(ours.files.get(name))), [], words.join(' '));
  return ours;
}

for (const flags of [
  '--allow leak --preview out',
  '--no-check --colliders merged --engine godot --plane xz --render-depth 0.2',
  '--colliders convex --resolution 7 --merge-render --agent-radius 0.25 --preview out --format sarif',
]) {
  test(`every level bakes alike with ${flags}`, (t) => {
    const { files } = assertSame(`levels -o out --world out --outline out ${flags}`.split(' '));
    const baked = [...files.keys()].filter((name) => name.endsWith('.glb')).length;
    assert.ok(baked >= 4);
    t.diagnostic(`${baked} levels`);
  });
}

test('every level answers alike', (t) => {
  spawnSync(native, ['levels', '-o', 'asked', '--no-check', '--world', 'asked', '--outline', 'asked'], { cwd: scratch });
  const worlds = readdirSync(join(scratch, 'asked'), { recursive: true }).filter((name) => name.endsWith('.world'));
  assert.ok(worlds.length >= 4);
  t.diagnostic(`${worlds.length} levels`);
  for (const world of worlds) {
    const outline = JSON.parse(readFileSync(join(scratch, 'asked', world.replace(/world$/, 'outline.json'))));
    const requests = requestsFor(outline, 50);
    const { files } = assertSame(['query', `asked/${world}`], jsonLines(requests));
    assert.equal(files.get('-').toString().split('\n').length, requests.length + 1);
  }
});

test('the standard streams carry every byte', () => {
  const svg = readFileSync(join(levels, 'fixtures/iceberg-arena.svg'));
  const { files } = assertSame(['-', '-o', '-'], gzipSync(svg, { level: 0 }).fill('\r\n\x1a\0', 4, 8));
  assert.equal(files.get('-').toString('latin1', 0, 4), 'glTF');
  assertSame(['convert', '-', '-o', '-'], svg);
});

test('old encodings are read alike', () => {
  const names = { 'UTF-16': 'стена🧱', 'UTF-16BE': '壁', 'UTF-32': '🧱', 'ISO-8859-1': 'Tür', 'windows-1252': '€œ', 'ISO-8859-2': 'ściana',
    'windows-1251': 'стена', 'KOI8-R': 'стена', Shift_JIS: 'かべ壁', 'EUC-JP': '壁', GBK: '北墙壁', GB18030: '北墙壁', Big5: '牆', 'EUC-KR': '벽' };
  mkdirSync(join(scratch, 'encoded'));
  for (const [encoding, name] of Object.entries(names)) {
    const input = `<?xml version="1.0" encoding="${encoding}"?><svg><path id="${name}" stroke="red" d="M0 0H400"/></svg>`;
    writeFileSync(join(scratch, `encoded/${encoding}.svg`), run('iconv', ['-f', 'UTF-8', '-t', encoding], { input: Buffer.from(input), encoding: 'buffer' }));
  }
  const { files } = assertSame(['encoded', '-o', 'out']);
  for (const [encoding, name] of Object.entries(names)) assert.ok(files.get(`${encoding}.glb`).includes(`"${name}"`), encoding);
});

test('names in any script are kept', () => {
  mkdirSync(join(scratch, 'уровни 地図'));
  writeFileSync(join(scratch, 'уровни 地図/части.json'), '{"prefabs": {"壁": {"lines": [{"name": "壁", "points": [[0, 0], [4, 0]]}]}}}');
  writeFileSync(join(scratch, 'уровни 地図/🧱.json'), '{"imports": ["части.json"], "instances": [{"prefab": "壁"}]}');
  const { files } = assertSame(['уровни 地図', '-o', 'out/έξοδος', '--rule', '[label=壁]: материал=лёд', '--depfile', 'out/ü.d']);
  assert.ok(files.get('έξοδος/🧱.glb').includes('"материал":"лёд"'));
});

test('what nests or grows too far is refused alike, and the deepest that is allowed bakes', () => {
  const numbered = (count, item) => Array.from({ length: count }, (_, index) => item(index + 1, index)).join('');
  const square = '<rect id="u0" width="200" height="200"/>';
  const clones = (depth) => `<svg><defs>${square}${numbered(depth, (a, b) => `<use id="u${a}" href="#u${b}"/>`)}</defs><use href="#u${depth}"/></svg>`;
  const prefabs = (depth, uses) => `{"instances": [{"prefab": "p${depth}"}], "prefabs": {${numbered(depth, (a, b) =>
    `"p${a}": {"instances": [${Array(uses).fill(`{"prefab": "p${b}"}`)}]},`)}"p0": {"lines": [{"points": [[0, 0], [2, 0]]}]}}}`;
  const texts = {
    'deep.svg': clones(195), 'deeper.svg': clones(5000), 'nested.json': prefabs(195, 1), 'doubling.json': prefabs(80, 2),
    'brackets.json': '['.repeat(100000),
    'entities.svg': `<!DOCTYPE svg [<!ENTITY e0 'a'>${numbered(40, (a, b) => `<!ENTITY e${a} '&e${b};&e${b};'>`)}]><svg id='&e40;'/>`,
  };
  mkdirSync(join(scratch, 'limits'));
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(scratch, 'limits', name), text);
  assert.deepEqual([...assertSame(['limits', '-o', 'out', '-j', '4']).files.keys()], ['-', 'deep.glb', 'nested.glb']);
});
