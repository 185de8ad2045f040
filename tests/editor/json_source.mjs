import assert from 'node:assert/strict';
import { test } from 'node:test';

import { parse, pinCommentsAbove } from '../../cli/editor/page/model/json_source.js';
import { clone, write } from '../../cli/editor/page/model/json_writer.js';

function edited(text, change) {
  const source = parse(text);
  change(source.root);
  return write(source);
}

test('what is not edited is written as it was read', () => {
  for (const text of [
    '\ufeff// level\r\n{ "a" : [ 1.50 ,1e3,],\r\n\t"id": 12345678901234567890, /* x */ "s": "\\u00e9//" } // end',
    '{"//": "one", "2": 0, "1": { }, "//": "two", "__proto__": [/* none */], "n": null}',
    '{\n  "a": [\n    1, // one\n    1 /* two */\n    // more\n  ]\n}\n',
  ]) {
    assert.equal(
      edited(text, () => {}),
      text,
    );
    assert.equal(edited(text, (root) => (root.added = 1)).replace(/,\s*"added": 1/, ''), text);
  }
});

test('a changed number is the whole difference', () => {
  assert.equal(
    edited('{"p": [1.0, 2.50], "id": 1e400}', (root) => (root.p[0] = 3)),
    '{"p": [3, 2.50], "id": 1e400}',
  );
});

test('comments stay with their items', () => {
  const text = '[\n  [0], // first\n  // about the second\n  [1] // second\n]';
  assert.equal(
    edited(text, (root) => root.shift()),
    '[\n  // first\n  // about the second\n  [1] // second\n]',
  );
  assert.equal(
    edited(text, (root) => root.push([2])),
    '[\n  [0], // first\n  // about the second\n  [1], // second\n  [2]\n]',
  );
  assert.equal(
    edited('[[0], // first\n [1]]', (root) => root.pop()),
    '[[0] // first\n]',
  );
});

test('new values follow the layout around them', () => {
  assert.equal(
    edited('[[0], [1]]', (root) => root.unshift([2])),
    '[[2], [0], [1]]',
  );
  assert.equal(
    edited('{\n  "lines": []\n}', (root) => root.lines.push({ points: [[0, 1]] })),
    '{\n  "lines": [\n    {\n      "points": [\n        [0, 1]\n      ]\n    }\n  ]\n}',
  );
});

test('a copy keeps its digits and takes the indent of its new place', () => {
  assert.equal(
    edited('{\n  "a": {\n    "n": 1.0\n  }\n}', (root) => (root.b = [clone(root.a)])),
    '{\n  "a": {\n    "n": 1.0\n  },\n  "b": [\n    {\n      "n": 1.0\n    }\n  ]\n}',
  );
});

test('the comments of what is removed stay where it was', () => {
  const text = '[\n  [0],\n\n  // Heading\n  {"a": /* in */ "//", "b": [1 /* deep */]}, // note\n  [2]\n]';
  const left = '\n\n  // Heading\n  /* in */\n  /* deep */\n  // note\n';
  assert.equal(
    edited(text, (root) => root.splice(1, 1)),
    `[\n  [0],${left}  [2]\n]`,
  );
  assert.equal(
    edited(text, (root) => root.splice(0)),
    `[${left}]`,
  );
  assert.equal(
    edited('{"a": [1, // one\n 2], "b": 3}', (root) => delete root.a),
    '{ // one\n"b": 3}',
  );
  assert.equal(
    edited('{"a": [1 /* one */]}', (root) => (root.a = 2)),
    '{ /* one */"a": 2}',
  );
});

test('an item takes its comments to another list, but for a heading that is pinned, and a copy takes none', () => {
  const text = '[[\n  // above\n  [0 /* in */] // note\n], [\n  [1]\n]]';
  const move = ([from, to]) => to.push(from.pop());
  assert.equal(edited(text, move), '[[], [\n  [1],\n  // above\n  [0 /* in */] // note\n]]');
  assert.equal(
    edited(text, (root) => (pinCommentsAbove(root[0][0]), move(root))),
    '[[\n  // above\n], [\n  [1],\n  [0 /* in */] // note\n]]',
  );
  assert.equal(
    edited('[[0, // zero\n "/* text */"]]', (root) => root.push(clone(root[0]))),
    '[[0, // zero\n "/* text */"], [0,\n "/* text */"]]',
  );
});
