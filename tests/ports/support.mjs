// What the tests of the ports share. Each port is held to the program that was built for this machine.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';

import { fixture, root, run, scratch } from '../consumers/support.mjs';

export const build = resolve(process.env.SPLINEBAKE_BUILD ?? join(root, 'build'));
export const native = join(build, 'splinebake');
export const version = run(native, ['--version']).trim().split(' ')[1];
export const dist = (suffix) => join(build, 'dist', `splinebake-${version}${suffix}`);

/** A copy of the fixtures, and of any folders that SPLINEBAKE_LEVELS lists. */
export function copyLevels() {
  const folder = join(scratch, 'levels');
  for (const from of [fixture(''), ...(process.env.SPLINEBAKE_LEVELS?.split(delimiter) ?? [])]) {
    cpSync(from, join(folder, basename(from)), { recursive: true, filter: (path) => !path.endsWith('.glb') });
  }
  return folder;
}

/** Seeded requests of every kind, all over a level's walls. */
export function requestsFor({ walls, routes = [], bodies = [] }, count) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const corners = walls.length > 0 ? walls.flat() : [[0, 0]];
  const place = () => corners[Math.floor(random() * corners.length)].map((value) => value + 4 * (random() - 0.5) ** 3 * 4);
  const doors = bodies.filter(({ bodyType, carrier }) => bodyType === 'door' && carrier === undefined);
  return Array.from({ length: count }, () => {
    const [point, radius] = [place(), random() < 0.3 ? 0 : random() / 10];
    const to = point.map((value) => value + 8 * (random() - 0.5));
    return [
      { op: 'inside', point, radius },
      { op: 'crossings', point, direction: [random() - 0.5, random() - 0.5] },
      { op: 'sweep', from: point, to, radius },
      { op: 'move', from: point, to, radius, restitution: random() },
      { op: 'rescue', point, radius },
      { op: 'stuck', point, radius, slop: 0.5, contacts: [to] },
      { op: 'grow', point, radius, max: 1 },
      { op: 'surface', point, radius, slop: 0.5 },
      ...routes.slice(0, 2).flatMap(({ name: route, length }) => [
        { op: 'route', route },
        { op: 'along', route, distance: (3 * random() - 1) * length },
        { op: 'nearest', route, point: random() < 0.5 ? point : [...point, random()] },
      ]),
      ...doors.slice(0, 2).map(({ name }) => ({ op: 'door', name, open: random() < 0.5 })),
      { op: 'zones', point, radius: 100 * radius },
      { op: 'crowd', points: [point, point, point, to], to: place(), radius, speed: 4, seconds: 0.25 },
      { op: 'path', from: point, to, radius, closest: random() < 0.5 },
      { op: 'steer', point, to, radius },
      { op: 'random', seed: Math.round((random() - 0.5) * 1e12), radius },
    ];
  }).flat();
}

export const jsonLines = (items) => items.map((item) => `${JSON.stringify(item)}\n`).join('');

/** Null is as good as missing, and -0 as 0. */
export const parsedLines = (text) =>
  text.trim().split('\n').map((line) => JSON.parse(line, (_, value) => (value === 0 ? 0 : (value ?? undefined))));

export function queriesOfHeader() {
  const header = readFileSync(join(root, 'lib/runtime/include/splinebake/runtime.h'), 'utf8');
  const names = [...header.matchAll(/sb_status sb_(?:world|navigator)_([a-z_]+)\((?:(?:const )?sb_world\* world, (?!sb_navigator)|sb_navigator\*)/g)].map((match) => match[1]);
  assert.ok(names.length >= 14);
  return names;
}
