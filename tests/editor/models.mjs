import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { fixture } from '../consumers/support.mjs';
import { hasWebGl, start } from './editor.mjs';
import { assertNear, levelFile, room } from './support.mjs';

const lamp = readFileSync(fixture('tracks/lamp.glb'));
/** Metres. */
const LAMP_HEIGHT = 5.075;

/** For each lamp in the 3D view, the level's x and y of its foot, and how far it leans, in degrees. */
async function lampsIn(editor) {
  await editor.solidColors();
  return editor.page.evaluate(async (height) => {
    const { model, three } = (await import('./solid/pane.js')).solid.viewer;
    const found = [];
    model.traverseVisible((mesh) => {
      if (!mesh.isMesh) return;
      mesh.geometry.computeBoundingBox();
      if (Math.abs(mesh.geometry.boundingBox.max.y - height) > 0.001) return;
      const foot = mesh.getWorldPosition(new three.Vector3());
      const up = mesh.up.clone().transformDirection(mesh.matrixWorld);
      found.push([foot.x, -foot.z, (up.angleTo(mesh.up) * 180) / Math.PI]);
    });
    return found;
  }, LAMP_HEIGHT);
}

test('a model beside the level is placed, swapped and made solid', async (t) => {
  ['post.glb', 'spare.glb', 'yard.glb'].forEach((name) => levelFile(name, lamp));
  const spawn = { type: 'spawn', position: [1, 3] };
  const editor = await start(t, levelFile('yard.json', room({ plane: 'xz', markers: [spawn] })));
  assert.equal(await editor.count('#prefabs [title="yard.glb"]'), 0, "the level's own bake is no model");
  await editor.clickOn('#prefabs [title="post.glb"] + button');
  await editor.click([4, 3]);
  const { prefabs, instances } = await editor.level();
  assert.deepEqual([prefabs, instances], [{ post: { model: 'post.glb' } }, [{ prefab: 'post', position: [4, 3] }]]);
  assert.equal(await editor.count('#prefabs [title="post.glb"]'), 0);
  const free = await editor.area();

  await editor.keys('e');
  assert.deepEqual(await editor.shows('Model', 'Role'), ['post.glb', 'decor (built in)']);
  await editor.typeIn('Model', 'absent.glb\n');
  await editor.sees('.fault', 'absent.glb');
  await editor.keys('Escape');
  await editor.pick('Model', 'spare.glb');
  await editor.choose('Role', 'wall');
  assert.deepEqual((await editor.level()).prefabs.post, { model: 'spare.glb', defaults: { role: 'wall' } });
  assert.ok((await editor.area()) < free);
  await editor.press('Done');
  assert.equal(await editor.count('[name="Model"]'), 0);
  await editor.startPaused();
  assertNear((await editor.playFor(2, 'ArrowRight')).place[0], 3.65, 0.1);
});

test('the 3D view shows scattered models as their settings place them', { skip: !hasWebGl }, async (t) => {
  levelFile('lamp.glb', lamp);
  const road = { name: 'road', role: 'floor', renderWidth: 4, points: [[0, 0, 0], [20, 0, 4]] };
  const lamps = { name: 'lamps', role: 'route', alongLine: 'road', scatterSpacing: 8 };
  const editor = await start(t, levelFile('street.json', JSON.stringify({ lines: [road, lamps] })));
  await editor.keys('3');
  await editor.clickRow('lamps');
  await editor.pick('Scatter item', 'lamp.glb');
  async function assertLamps(side, lean) {
    const found = await lampsIn(editor);
    assert.equal(found.length, 3);
    for (const [, y, degrees] of found) assertNear([y, degrees], [side, lean], 0.01);
  }
  const slope = (Math.atan(4 / 20) * 180) / Math.PI;
  await assertLamps(0, slope);
  await editor.choose('Side from', 'left');
  await assertLamps(2, slope);
  await editor.choose('Scatter upright', 'true');
  await assertLamps(2, 0);
});
