// Levels that are made from nothing, in a small laptop's window.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { bake } from '../consumers/support.mjs';
import { start } from './editor.mjs';
import { assertNear, levelFile, textOf } from './support.mjs';

async function startSmall(t, path, ...flags) {
  const editor = await start(t, path, ...flags);
  await editor.page.setViewport({ width: 1366, height: 625 });
  await editor.settle();
  return editor;
}

/** Presses Bake, and resolves to the JSON of a file that is the same as the command line's. */
async function baked(editor, path, ...flags) {
  await editor.press('Bake');
  await editor.sees('#notice', 'Baked');
  const file = path.replace(/json$/, 'glb');
  assert.equal(textOf(file), textOf(bake(path, 'by-command.glb', ...flags)));
  const bytes = readFileSync(file);
  return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
}

function heightsOf(gltf, name) {
  const { mesh } = gltf.nodes.find((node) => node.name === name);
  const { min, max } = gltf.accessors[gltf.meshes[mesh].primitives[0].attributes.POSITION];
  return [min[1], max[1]];
}

test('a banked track with barriers and a racing line is made and baked', async (t) => {
  const path = levelFile('track.json');
  const editor = await startSmall(t, path, '--plane', 'xz');
  await editor.fill('Tolerance', '0.02');
  await editor.press('Ellipse');
  await editor.drag([0, 0], [10, 6]);
  await editor.fill('Name', 'road');
  await editor.choose('Role', 'floor');
  await editor.typeIn('Render width', '2\t\t0.1\tblue\n');
  await editor.press('Select');
  await editor.click([10, 3]);
  await editor.dragGrip('Z', [0, -100]);
  await editor.dragGrip('Tilt', [0, 60]);
  for (const [role, side] of [
    ['wall', '1'],
    ['wall', '-1'],
    ['route', '0'],
  ]) {
    await editor.clickRow('road');
    await editor.press('Add rider');
    await editor.fill('Side offset', side);
    if (role === 'route') await editor.choose('Role', role);
    else await editor.typeIn('Depth', '0.4\tred\n');
  }
  await editor.press('3D');
  const { red, blue } = await editor.solidColors();
  assert.ok(red > 200 && blue > 2000);
  assert.equal(await editor.count('#diagnostics button'), 0);

  const gltf = await baked(editor, path, '--plane', 'xz');
  // The outer edge of the bend is raised by the sine of 30°.
  assertNear(heightsOf(gltf, 'road_collider'), [-0.1, 2.5]);
  assertNear(heightsOf(gltf, 'rider-2_collider')[1], 2.9);
  assertNear(heightsOf(gltf, 'rider-1_collider')[1], 1.9);
  assert.equal(gltf.nodes.find(({ name }) => name === 'rider-3_route').extras.splinebake.closed, true);
});
