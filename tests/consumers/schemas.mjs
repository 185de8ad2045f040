// Each JSON file that we read or write must match its schema, and the schemas must refuse what is wrong.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { fixture, program, root, run, scratch } from './support.mjs';

function schema(name) {
  const read = (each) => JSON.parse(readFileSync(join(root, 'schemas', `${each}.schema.json`), 'utf8'));
  const matches = new Ajv({ strict: false, schemas: { 'outline.schema.json': read('outline') } }).compile(read(name));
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
level.accepts(readFileSync(fixture('race-track.json'), 'utf8'));

const arena = fixture('iceberg-arena.svg');
const outline = schema('outline');
outline.accepts(run(program, ['bake', arena, '-o', join(scratch, 'a.glb'), '--outline', '-', '--colliders', 'convex', '--navmesh']));
outline.refuses({ format: 'splinebake-outline', version: 1, walls: [[[0, 0]]], playArea: [], lines: [], markers: [] });

const level2d = schema('level2d');
for (const name of ['proving.svg', 'skins/hill.svg', 'platformer.json']) level2d.accepts(run(program, [fixture(name), '-o', '-', '--as', 'level2d']));
const withoutArt = run(program, [fixture('proving.svg'), '-o', join(scratch, 'a.glb'), '--outline', '-']);
outline.accepts(withoutArt);
level2d.refuses(JSON.parse(withoutArt));
outline.refuses({ ...JSON.parse(withoutArt), bodies: [{ name: 'lift' }] });

const report = schema('report');
report.accepts(run(program, ['check', fixture(''), 'missing.svg', '--format', 'json', '--agent-radius', '0.25'], { status: 2 }));
report.accepts(run(program, ['bake', arena, '-o', join(scratch, 'a.glb'), '--report', '-']));
report.refuses({ files: [{ path: 'a.svg', diagnostics: [{ code: 'leak' }] }] });

const [request, answer] = [schema('query-request'), schema('query-answer')];
const point = [7.5, -4.4];
const requests = [
  { op: 'inside', point, radius: 0.2, id: 7 }, { op: 'crossings', point, direction: [1, 0] },
  { op: 'sweep', from: point, to: [0, 0] }, { op: 'sweep', from: point, to: point },
  { op: 'move', from: point, to: [0, 0], restitution: 0 }, { op: 'rescue', point: [0, 0] },
  { op: 'stuck', point, radius: 1, slop: 0.01, contacts: [[7, -4]] }, { op: 'grow', point, max: 9 },
  { op: 'path', from: point, to: [4.5, -4], radius: 0.2 }, { op: 'path', from: point, to: [-9, 9] },
  { op: 'steer', point, to: [12, -5] }, { op: 'random', seed: 3, radius: 0.2 },
  { op: 'path', from: point, to: [-9, 9], closest: true }, { op: 'crowd', points: [point], to: [12, -5], radius: 0.1, speed: 2, seconds: 1 },
].map((each) => JSON.stringify(each));
requests.forEach(request.accepts);
request.refuses({ op: 'sweep', point });
run(program, ['query', arena], { input: [...requests, '{}'].join('\n'), status: 2 }).trim().split('\n').forEach(answer.accepts);
const things = [{ op: 'door', name: 'weak', open: true }, { op: 'zones', point: [10, -17] }].map((each) => JSON.stringify(each));
things.forEach(request.accepts);
run(program, ['query', fixture('swarm.svg')], { input: things.join('\n') }).trim().split('\n').forEach(answer.accepts);
const lap = join(scratch, 'lap.json');
writeFileSync(lap, JSON.stringify({ version: 1, lines: [{ name: 'lap', role: 'route', points: [[0, 0], [1, 2]] }, { points: [[0, 0], [4, 0]] }] }));
const objects = [
  { op: 'along', route: 'lap', distance: -1 }, { op: 'nearest', route: 'lap', point: [1, 1, 1] }, { op: 'route', route: 'lap' },
  { op: 'surface', point: [1, 0] }, { op: 'surface', point, radius: 0.1, slop: 0 },
].map((each) => JSON.stringify(each));
objects.forEach(request.accepts);
run(program, ['query', lap], { input: objects.join('\n') }).trim().split('\n').forEach(answer.accepts);
outline.accepts(run(program, ['bake', lap, '-o', join(scratch, 'lap.glb'), '--outline', '-']));
answer.refuses({ hit: true });
