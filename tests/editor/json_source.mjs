import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

// The page's folder has no package.json to tell Node that it holds modules.
const code = readFileSync(new URL('../../cli/editor/page/json_source.js', import.meta.url), 'utf8');
const { clone, parse, write } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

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
    '[\n  // about the second\n  [1] // second\n]',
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
