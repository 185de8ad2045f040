// Each JSON file that we read or write must match its schema, and the schemas must refuse what is wrong.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { fixture, program, root, run } from './support.mjs';

function schema(name) {
  const text = readFileSync(join(root, 'schemas', `${name}.schema.json`), 'utf8');
  const matches = new Ajv({ strict: false }).compile(JSON.parse(text));
  return {
    accepts: (json) => assert.ok(matches(JSON.parse(json)), `${name}: ${JSON.stringify(matches.errors)}`),
    refuses: (value) => assert.ok(!matches(value), `${name} accepts ${JSON.stringify(value)}`),
  };
}

const level = schema('level');
level.accepts(readFileSync(fixture('platformer.json'), 'utf8'));
level.accepts(run(program, ['convert', fixture('iceberg-arena.svg'), '-o', '-']));
level.refuses({ lines: [{ depth: 0, points: [[0, 0], [1, 0]] }] });
level.refuses({ lines: [{ points: [[0, 'a'], [1, 0]] }] });
