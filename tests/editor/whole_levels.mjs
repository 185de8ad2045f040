// Levels that are made from nothing, in a small laptop's window.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { bake, root } from '../consumers/support.mjs';
import { eventually, hasWebGl, start } from './editor.mjs';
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
    if (role === 'route') await editor.fill('Render depth', '').then(() => editor.choose('Role', role));
    else await editor.typeIn('Depth', '0.4\tred\n');
  }
  await editor.press('3D');
  if (hasWebGl) assert.ok(await editor.solidColors().then(({ red, blue }) => red > 200 && blue > 2000));
  assert.equal(await editor.count('#diagnostics button'), 0);

  const gltf = await baked(editor, path, '--plane', 'xz');
  // The outer edge of the bend is raised by the sine of 30°.
  assertNear(heightsOf(gltf, 'road_collider'), [-0.1, 2.5]);
  assertNear(heightsOf(gltf, 'rider-2_collider')[1], 2.9);
  assertNear(heightsOf(gltf, 'rider-1_collider')[1], 1.9);
  assert.equal(gltf.nodes.find(({ name }) => name === 'rider-3_route').extras.splinebake.closed, true);
});

test('a skinned platformer with a cave is made, played and baked', async (t) => {
  cpSync(join(root, 'fixtures/skins'), levelFile('meadow'), { recursive: true });
  const path = levelFile('meadow/platformer.json');
  const editor = await startSmall(t, path);
  await editor.click([0, 0], [10, 0], [10, 4]);
  await editor.drag([6, 4], [5, 4]);
  await editor.click([2, 2], [0, 2], [0, 0]);
  await editor.fill('Name', 'ground');
  await editor.choose('Role', 'wall');
  await editor.tick('Fill');
  await editor.fill('Terrain skin', 'skins.json#meadow');
  await editor.fill('Render depth', '1');
  await editor.fill('Render bevel', '0.1');
  assert.deepEqual(await editor.shows('Fill colour'), ['none (skin skins.json#meadow), locked']);
  await editor.press('Ellipse');
  await editor.drag([6, 1], [9, 2.5]);
  await editor.choose('Role', 'cutout');

  await editor.press('Rectangle');
  await editor.drag([0, 4], [2, 4.5]);
  await editor.fill('Name', 'ledge');
  await editor.tick('Fill');
  await editor.press('New skin');
  await editor.pick('Texture', 'cliff.png');
  await editor.fill('Colour', '');
  await editor.press('Edge 1');
  await editor.typeIn('Facing', '-30,30\t0,4\t0.1\t\tblue\n');
  await editor.press('Add edge');
  await editor.press('Move earlier');
  await editor.press('Edge 1');
  await editor.press('Remove edge');
  await editor.press('Corners');
  await editor.fill('Outer', 'knob.png');
  await editor.clickOn('[aria-label="Rename the skin"]');
  await editor.sees('dialog', 'Rename');
  await editor.type('ice\n');
  await editor.press('Done');
  const edges = [{ facing: [-30, 30], color: '#0000ff', width: 0.4, offset: 0.1 }];
  assert.deepEqual((await editor.level()).skins, {
    ice: { fill: { texture: 'cliff.png' }, edges, corners: { outer: 'knob.png' } },
  });
  await editor.pick('Terrain skin', 'skins.json#meadow');
  await editor.pick('Terrain skin', 'ice');

  await editor.press('Marker');
  await editor.click([8, 5]);
  await editor.settle();
  await editor.press('Ball');
  await editor.sees('#verdict', '1 contact');
  await editor.press('3D');
  if (hasWebGl) assert.ok(await editor.solidColors().then(({ green, blue }) => green > 500 && blue > 200));
  assert.equal(await editor.count('#diagnostics button'), 0);

  const gltf = await baked(editor, path);
  const materialsOf = (name) =>
    gltf.meshes.find((mesh) => mesh.name === name).primitives.map(({ material }) => gltf.materials[material]);
  assert.ok(materialsOf('ground').some(({ normalTexture }) => normalTexture));
  assert.ok(materialsOf('ground').some(({ alphaMode }) => alphaMode === 'MASK'));
  assert.equal(materialsOf('ledge').length, 3);
  assertNear(heightsOf(gltf, 'ground_collider'), [-0.05, 4.05], 0.01);
  // The cave is hollow, and its floor has the stroke of the ground.
  await editor.click([7.5, 1.75]);
  await eventually(async () => Math.abs((await editor.ball()).place[1] - (1 + 0.05 + 0.25)) < 0.01);
});
