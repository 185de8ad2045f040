import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const program = process.env.SPLINEBAKE ?? join(root, 'build/splinebake');
export const scratch = mkdtempSync(join(tmpdir(), 'splinebake-test-'));
process.env.SPLINEBAKE_CACHE = join(scratch, 'cache');
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const fixture = (name) => join(root, 'fixtures', name);
export const fixtures = [...readdirSync(fixture('')).filter((name) => /\.(svg|json)$/.test(name)), 'skins/hill.svg'].map(fixture);
assert.ok(fixtures.length >= 2, 'no fixtures found');

/** Runs a program to its end, and returns its standard output. A missing program is a failure. */
export function run(command, args, { status = 0, ...options } = {}) {
  const result = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 1 << 28, ...options });
  assert.ifError(result.error);
  assert.equal(result.status, status, `${command} ${args.join(' ')}\n${result.stdout}${result.stderr}`);
  return result.stdout;
}

/** Writes a JSON level into the scratch folder, and returns its path. */
export function levelFile(level) {
  const path = join(scratch, 'level.json');
  writeFileSync(path, JSON.stringify(level));
  return path;
}

/** Bakes a level into the scratch folder, and returns the path of the result. */
export function bake(level, name, ...flags) {
  const output = join(scratch, name);
  run(program, ['bake', level, '-o', output, ...flags]);
  return output;
}
