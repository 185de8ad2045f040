import assert from 'node:assert/strict';
import { test } from 'node:test';

import { start } from './editor.mjs';
import { call, levelFile, pngOf, rim, room, roomWith } from './support.mjs';

const bar = '{"name": "bar", "points": [[2, 2], [6, 2]]}';

/** For each setting, what is typed and what is then stored. A new row of the table needs an entry. */
const VALUES = {
  role: ['decor'],
  renderWidth: ['0,4', 0.4],
  colliderWidth: ['0.5', 0.5],
  depth: ['2', 2],
  renderDepth: ['0.3', 0.3],
  tolerance: ['0.02', 0.02],
  resolution: ['6', 6],
  colliderTolerance: ['0.05', 0.05],
  uvLength: ['2', 2],
  texture: ['none'],
  join: ['bevel'],
  cap: ['square'],
  miterLimit: ['3', 3],
  color: ['teal', '#008080'],
  fillSolid: ['false', false],
  markerType: ['coin'],
  allow: ['pinch, leak', ['leak', 'pinch']],
  pointHeights: ['0 1', [0, 1]],
  pointTilts: ['[5, -5]', [5, -5]],
  crossSection: ['round'],
  colliderSection: ['-1,0 1,0 0,1', JSON.parse('[[-1, 0], [1, 0], [0, 1]]')],
  colliderShape: ['sweep'],
  alongLine: ['rim'],
  sideOffset: ['-1', -1],
  alongRange: ['1 3', [1, 3]],
  scatterItem: ['gem'],
  scatterSpacing: ['2', 2],
  scatterUpright: ['true', true],
  sideFrom: ['left', 'left'],
  pathCost: ['3', 3],
  bodyType: ['moving'],
  pivotPoint: ['4 2', [4, 2]],
  followRoute: ['way'],
  followSeconds: ['4', 4],
  followPause: ['1', 1],
  hingeTo: ['level'],
  layerZ: ['-3', -3],
  layerParallax: ['0,5', 0.5],
  terrainSkin: ['none'],
  fillTexture: ['none'],
  renderBevel: ['0.05', 0.05],
  planScale: ['2', 2],
};

const labelOf = (key) =>
  ({ color: 'Colour', uvLength: 'UV length' })[key] ??
  key[0].toUpperCase() + key.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

test('every setting of the table can be set', async (t) => {
  const way = '{"name": "way", "role": "route", "points": [[2, 4], [6, 4]]}';
  const editor = await start(t, levelFile('all.json', roomWith(`${bar}, ${way}`)));
  const { settings } = await call(editor.server.url, 'survey');
  await editor.click([4, 2]);
  assert.equal(await editor.count('[name="Role"], [name="Depth"]'), 2);
  assert.equal(await editor.count('[name="Miter limit"]'), 0);
  for (const { key, type, choices } of settings) {
    assert.ok(key in VALUES, `add a value for ${key} to this test`);
    const [typed, stored = typed] = VALUES[key];
    if (choices || type === 'boolean') await editor.choose(labelOf(key), typed);
    else await editor.typeIn(labelOf(key), `${typed}\n`);
    assert.deepEqual((await editor.level()).lines[1][key], stored, key);
  }
  assert.deepEqual(await editor.shows('Cap', 'Along range', 'Tilt'), ['square', '1 3', 'mixed, locked']);
  await editor.choose('Cap', '(inherit)');
  assert.deepEqual(await editor.shows('Cap'), ['butt (built in)']);
});

test('fills, dashes, textures and properties have controls', async (t) => {
  levelFile('moss.png', pngOf([0, 160, 0]));
  const square = { name: 'pond', closed: true, points: JSON.parse('[[2, 2], [5, 2], [5, 5], [2, 5]]') };
  const editor = await start(t, levelFile('painted.json', room({ lines: [rim, square] })));
  await editor.click([3, 2]);
  await editor.tick('Fill');
  await editor.fill('Fill colour', '#0000ff');
  assert.ok((await editor.colorAt([3.1, 3.1]))[2] > 200);
  await editor.fill('Dashes', '0,5 0.25');
  await editor.choose('Fill rule', 'evenodd');
  await editor.tick('Visible');
  await editor.pick('Texture', 'moss.png');
  for (const property of ['friction = 0,1', 'name: ice=cold', 'code = 007', 'tags = ["a"]', 'spare = true'])
    await editor.typeIn('New property', `${property}\n`);
  await editor.typeIn('spare', '\n');
  await editor.typeIn('New property', 'oops\n');
  await editor.sees('.fault', 'is not a name and a value');
  await editor.keys('Escape');
  assert.deepEqual((await editor.level()).lines[1], {
    ...square,
    ...{ fill: true, fillColor: '#0000ff', dashes: [0.5, 0.25], fillRule: 'evenodd', visible: false },
    texture: 'moss.png',
    properties: { friction: 0.1, name: 'ice=cold', code: '007', tags: ['a'] },
  });
  assert.deepEqual(await editor.shows('friction', 'tags', 'Dashes'), ['0.1', '["a"]', '0.5 0.25']);
});

test('a group and an instance show what they hand down, and take settings', async (t) => {
  const lines = '{"name": "bar", "group": "inner", "depth": 9, "points": [[2, 2], [6, 2]]}';
  const more = {
    defaults: { renderWidth: 0.2 },
    groups: { outer: { depth: 3 }, inner: { group: 'outer' } },
    prefabs: { post: { lines: [JSON.parse(bar)] } },
    instances: [{ prefab: 'post', group: 'plain', position: [0, 2] }],
  };
  const editor = await start(t, levelFile('handed.json', roomWith(lines, more)));
  await editor.clickRow('inner');
  assert.deepEqual(await editor.shows('Depth', 'Render width'), ['3 (group outer)', '0.2 (file defaults)']);
  await editor.clickRow('plain');
  await editor.fill('Depth', '4');
  await editor.clickRow('post');
  assert.deepEqual(await editor.shows('Depth'), ['4 (group plain)']);
  await editor.fill('Colour', 'red');
  await editor.fill('Z', '2');
  const { groups, instances } = await editor.level();
  assert.deepEqual(groups, { ...more.groups, plain: { depth: 4 } });
  assert.deepEqual(instances, [{ ...more.instances[0], color: '#ff0000', position: [0, 2, 2] }]);
});

test("the level's plane is chosen from a menu, unless a flag overrules it", async (t) => {
  const editor = await start(t, levelFile('plane.json', room()));
  assert.deepEqual(await editor.shows('Plane'), ['xy']);
  await editor.choose('Plane', 'xz');
  assert.equal((await editor.level()).plane, 'xz');
  const flagged = await start(t, levelFile('plane-flag.json', room({ plane: 'xy' })), '--plane', 'xz');
  assert.deepEqual(await flagged.shows('Plane'), ['xz (--plane), locked']);
});
