// The Khronos validator must find no error or warning in anything that we write.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import validator from 'gltf-validator';
import { bake, fixtures, scratch } from './support.mjs';

const empty = join(scratch, 'empty.json');
writeFileSync(empty, '{"lines": []}');

const variants = [
  ['out.gltf'],
  ['out.glb', '--render-depth', '0.5', '--resolution', '3'],
  ['out.glb', '--render-depth', '0.5', '--render-bevel', '0.1', '--plane', 'xz'],
  ['out.glb', '--plane', 'xz', '--merge-render', '--unlit', '--render-depth', '0.2'],
  ...['generic', 'godot', 'godot3', 'khr', 'unreal'].flatMap((engine) =>
    ['per-line', 'merged', 'convex', 'none', 'seamless'].map((mode) => ['out.glb', '--engine', engine, '--colliders', mode])),
];

for (const level of [...fixtures, empty]) {
  for (const variant of variants) {
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(bake(level, ...variant))));
    assert.deepEqual(issues.messages.filter((message) => message.severity < 2), [], `${level} ${variant.join(' ')}`);
  }
}
