// The page has its own JSON parser, which keeps a file's layout. Here it is held against the baker's.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { apply, IDENTITY } from '../../cli/editor/page/base/vectors.js';
import { parse } from '../../cli/editor/page/model/json_source.js';
import { write } from '../../cli/editor/page/model/json_writer.js';
import * as keys from '../../cli/editor/page/model/keys.js';
import * as placements from '../../cli/editor/page/model/placements.js';
import * as points from '../../cli/editor/page/model/points.js';
import { program, run } from '../consumers/support.mjs';
import { commentsOf, levelFile, randomOf, textOf } from './support.mjs';

const level = { ...keys, ...placements, ...points };

const CASES = Number(process.env.SPLINEBAKE_CASES ?? 100);
const FILLERS = [
  ...['', '', '', ' ', '\t', '\f', '\n', '\r\n', '\r', '\n  '],
  ...['/**/', '/***/', '/*/*/', ' /* a */', ' /* ], */ ', '/* "\n// */', ' /* http://x */\n', '/* \u2028 */'],
  ...['//\n', ' // */ "b",\n', '// /* [\r', '// \u2028 1\r\n'],
];
const LETTERS = [
  'a',
  'é',
  '😀',
  '\t',
  '\r',
  '\x01',
  '\u2028',
  '\\"',
  '\\\\',
  '\\/',
  '\\u00e9',
  '\\n',
  '//',
  '/*',
  '*/',
  ']',
];

/** Writes levels in every way that the baker allows. */
function generate(seed) {
  const { below, pick } = randomOf(seed);
  const some = (least, make) => Array.from({ length: least + below(3) }, make);
  const space = () => pick(FILLERS) + pick(FILLERS);
  const enclose = (open, parts, close) =>
    open +
    parts.map((part) => space() + part + space()).join(',') +
    (parts.length ? pick(['', ',']) : '') +
    space() +
    close;
  const spell = (key) => pick([key, key, key.toUpperCase(), `\\u00${key.charCodeAt(0).toString(16)}${key.slice(1)}`]);
  const member = (key, value) => `"${spell(key)}"${space()}:${space()}${value}`;
  /** A key comes once or twice, with nulls between, or not at all if its name ends in "?". */
  function object(makers) {
    const members = Object.entries(makers).flatMap(([name, make]) => {
      const key = name.replace('?', '');
      const count = key !== name && below(2) ? 0 : pick([1, 1, 1, 2]);
      return [...Array.from({ length: count }, make), ...pick([[], [], ['null']])].map((value) => member(key, value));
    });
    for (let i = members.length; i > 1; i--) members.push(...members.splice(below(i), 1));
    return enclose('{', members, '}');
  }
  const list = (least, make) => () => enclose('[', some(least, make), ']');
  const number = () => pick([`${below(9)}`, `-${below(9)}.50`, `${below(90)}e-1`, `0.${below(9)}E+1`]);
  const string = () => `"n${some(0, () => pick(LETTERS)).join('')}"`;
  const boolean = () => pick(['true', 'false']);
  const vector = () => (below(3) ? enclose('[', [number(), number()], ']') : object({ x: number, y: number }));
  const handles = { 'tangent1?': vector, 'tangent2?': vector, 'curved?': boolean };
  const point = () =>
    pick([
      vector,
      vector,
      () => object({ position: vector, ...handles }),
      () => object({ x: number, y: number, ...handles }),
    ])();
  const path = { points: list(2, point), 'closed?': boolean };
  const line = () =>
    object({
      name: () => pick([string, number])(),
      ...path,
      'subpaths?': list(0, () => object(path)),
      '_note?': string,
    });
  const instance = () =>
    object({
      prefab: () => pick(['"1.50"', '1.50']),
      'position?': vector,
      'x?': number,
      'rotation?': () => (below(2) ? number() : object({ z: number, 'w?': () => '0.5' })),
      'scale?': () => pick(['2', '-1', '[2, -2]']),
    });
  const prefabs = () => '{"1.50": {"lines": [{"name": "bar", "points": [[1, 0], [2, 1]]}]}}';
  const markers = list(0, () => object({ position: vector }));
  return (
    space() + object({ lines: list(1, line), prefabs, 'instances?': list(0, instance), 'markers?': markers }) + space()
  );
}

const rounded = (place) => place.map((value) => Math.round(value * 1e4) / 1e4 + 0);

/** What the page would draw. */
function seenByPage({ root }) {
  const describe = (path) => ({
    name: level.nameAt(path.line, 'name'),
    spans: level.spansOf(path).map((span) => span.map((point) => rounded(apply(path.matrix, point)))),
  });
  const placed = level
    .list(root, 'instances')
    .flatMap((each) => level.pathsOf(level.get(root, 'prefabs')[level.prefabNameOf(each)], level.placementOf(each)));
  return {
    paths: [...level.pathsOf(root, IDENTITY), ...placed].map(describe),
    markers: level.list(root, 'markers').map((marker) => rounded(level.positionOfItem(marker))),
  };
}

/** The same, from the plain JSON that the baker converts it to. */
function seenByBaker(text) {
  run(program, ['convert', levelFile('generated.json', text), '-o', levelFile('plain.json')]);
  const { lines, markers = [] } = JSON.parse(textOf(levelFile('plain.json')));
  const at = (point, side) =>
    rounded((point.position ?? point).map((value, axis) => value + (point[side]?.[axis] ?? 0)));
  const spansOf = ({ points, closed }) =>
    [...points.slice(1), ...(closed ? [points[0]] : [])].map((to, i) => [
      at(points[i]),
      at(points[i], 'tangent2'),
      at(to, 'tangent1'),
      at(to),
    ]);
  return {
    paths: lines.flatMap((line) =>
      [line, ...(line.subpaths ?? [])].map((path) => ({ name: line.name, spans: spansOf(path) })),
    ),
    markers: markers.map((marker) => at(marker)),
  };
}

/** Changes, adds and removes both members and items. */
function edit({ root }) {
  for (const path of level.pathsOf(root, IDENTITY)) {
    level.setPosition(path.points[0], [11, 12]);
    level.setTangent({ path, index: 1 }, 'tangent1', [1, 2]);
    level.swapTangents(path.points[0]);
    level.set(path.holder, 'closed', path.closed ? undefined : true);
    if (path.points.length === 2) path.points.push([13, 14]);
    else if (path.closed) path.points.shift();
    else path.points.pop();
  }
  const lines = level.list(root, 'lines');
  if (lines.length > 2) level.list(lines[1], 'points').push(level.list(lines.shift(), 'points')[0]);
  level.list(root, 'markers').pop();
  level.list(root, 'instances').forEach((instance) => level.setPositionOfItem(instance, [15, 16]));
}

test('the page reads what the baker reads, before and after an edit, and loses no comment', () => {
  for (let seed = 0; seed < CASES; seed++) {
    const text = generate(seed);
    try {
      const source = parse(text);
      assert.equal(write(source), text);
      assert.deepEqual(seenByPage(source), seenByBaker(text));
      edit(source);
      assert.deepEqual(seenByPage(source), seenByBaker(write(source)));
      assert.deepEqual(seenByPage(parse(write(source))), seenByPage(source));
      assert.deepEqual(commentsOf(write(source)), commentsOf(text));
    } catch (cause) {
      throw new Error(`seed ${seed}: ${cause.message}`, { cause });
    }
  }
});
