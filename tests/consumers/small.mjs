// Shared meshes, merging, compression and instances: each must leave a level as it looks and plays.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import validator from 'gltf-validator';
import { Box3, Frustum, Matrix4, OrthographicCamera, Raycaster, Triangle, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import RAPIER from '@dimforge/rapier3d-compat';
import { addLevel } from '../../lib/bindings/javascript/three.js';
import { bake, fixture, program, run, scratch } from './support.mjs';

await RAPIER.init();
const web = fixture('skins/web-level.svg');
const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(() => ({ name: 'no textures', loadTexture: async () => null }));
const bytesOf = (level, ...flags) => readFileSync(bake(level, 'small.glb', ...flags));
const documentOf = (bytes) => JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
const sceneOf = async (bytes) => (await loader.parseAsync(new Uint8Array(bytes).buffer, '')).scene;
const kindOf = (node) => (node.userData.splinebake ?? node.parent?.userData.splinebake)?.kind;

function drawing(shapes) {
  const path = join(scratch, 'drawing.svg');
  writeFileSync(path, `<svg xmlns="http://www.w3.org/2000/svg" width="9000" height="900">${shapes}</svg>`);
  return path;
}

function meshesOf(scene, kind) {
  const meshes = [];
  scene.updateMatrixWorld();
  scene.traverse((node) => node.isMesh && kindOf(node) === kind && meshes.push(node));
  return meshes;
}

function trianglesOf({ geometry: { index, attributes }, matrixWorld }) {
  const corner = (at) => new Vector3().fromBufferAttribute(attributes.position, index.getX(at)).applyMatrix4(matrixWorld);
  return Array.from({ length: index.count / 3 }, (_, at) => new Triangle(corner(3 * at), corner(3 * at + 1), corner(3 * at + 2)));
}

/** For each material, its area and the middle of that. */
function paintOf(scene, kind = 'render') {
  const sums = {};
  for (const mesh of meshesOf(scene, kind)) {
    const sum = (sums[mesh.material.name] ??= { area: 0, middle: new Vector3() });
    for (const triangle of trianglesOf(mesh)) {
      sum.area += triangle.getArea();
      sum.middle.addScaledVector(triangle.getMidpoint(new Vector3()), triangle.getArea());
    }
  }
  for (const sum of Object.values(sums)) sum.middle.divideScalar(sum.area);
  return sums;
}

function assertAlike(found, wanted, share) {
  assert.deepEqual(Object.keys(found).sort(), Object.keys(wanted).sort());
  for (const [name, { area, middle }] of Object.entries(wanted)) {
    assert.ok(Math.abs(found[name].area / area - 1) < share, `${name}: ${found[name].area} for ${area}`);
    assert.ok(found[name].middle.distanceTo(middle) < 30 * share, `${name}: ${found[name].middle.toArray()} for ${middle.toArray()}`);
  }
}

test('clones share their meshes, and lie where copies would', async () => {
  const shape = '<path d="M0 0H60Q90 70 0 40Z" fill="gold" stroke="red" stroke-width="6"/><g><circle cx="99" r="9" data-role="trigger"/></g>';
  const moves = ['translate(100 100)', 'translate(903.7 41.3)', 'translate(500 500) rotate(33)', 'translate(700 300) scale(1.5)'];
  const clones = (more) => drawing(`<defs><g id="a" ${more}>${shape}</g></defs>${moves.map((move) => `<use href="#a" transform="${move}"/>`).join('')}`);
  // A width in metres does not grow with a clone.
  for (const [more, meshes] of [['', 3], ['data-collider-width="0.2"', 6]]) {
    const shared = bytesOf(clones(more));
    assert.equal(documentOf(shared).meshes.length, meshes);
    const copied = await sceneOf(bytesOf(drawing(moves.map((move) => `<g transform="${move}" ${more}>${shape}</g>`).join(''))));
    for (const kind of ['render', 'collider', 'trigger']) assertAlike(paintOf(await sceneOf(shared), kind), paintOf(copied, kind), 0.005);
  }
});

test('clones keep their own colours and properties', async () => {
  const uses = ['fill="red" data-worth="1"', 'fill="red" data-worth="2"', 'fill="blue"'].map((own, index) => `<use href="#a" x="${200 * index}" ${own}/>`);
  const scene = await sceneOf(bytesOf(drawing(`<defs><rect id="a" width="50" height="50"/></defs>${uses.join('')}`)));
  const meshes = meshesOf(scene, 'render');
  assert.deepEqual(meshes.map(({ material, parent }) => [material.color.getHexString(), parent.userData.worth]), [['ff0000', 1], ['ff0000', 2], ['0000ff', undefined]]);
  assert.equal(meshes[0].geometry, meshes[1].geometry);
});

test('no vertex data is written that no material uses', () => {
  const attributesOf = (more, ...flags) => Object.keys(documentOf(bytesOf(drawing(`<path d="M0 0H99" stroke="red" ${more}/>`), ...flags)).meshes[0].primitives[0].attributes);
  assert.deepEqual(attributesOf(''), ['POSITION', 'NORMAL']);
  assert.deepEqual(attributesOf('data-uv-length="1"'), ['POSITION', 'NORMAL', 'TEXCOORD_0']);
  assert.deepEqual(attributesOf('', '--unlit'), ['POSITION']);
});

test('merging keeps the picture, and all that a game must find', async () => {
  const [apart, merged] = [await sceneOf(bytesOf(web)), await sceneOf(bytesOf(web, '--merge-render'))];
  assertAlike(paintOf(merged), paintOf(apart), 1e-4);
  const holding = (scene, key) => {
    const found = [];
    const isOwn = (node) => key in node.userData && !(key in (node.parent?.userData ?? {}));
    scene.traverse((node) => isOwn(node) && found.push([node.userData[key], meshesOf(node, 'render').length > 0]));
    return found.sort();
  };
  for (const key of ['parallax', 'friction', 'dynamic']) assert.deepEqual(holding(merged, key), holding(apart, key));
  const coins = meshesOf(merged, 'trigger').filter(({ userData }) => userData.coin);
  assert.equal(coins.length, 100);
  assert.ok(coins.every(({ parent }) => meshesOf(parent, 'render').length === 2));
});

test('a long line is merged square by square', async () => {
  const wave = Array.from({ length: 45 }, (_, index) => `q100 ${index % 2 ? 50 : -50} 200 0`).join('');
  const scene = await sceneOf(bytesOf(drawing(`<path d="M0 400${wave}" fill="none" stroke="red" stroke-width="9"/>`), '--merge-render', '--chunk-size', '10'));
  const widths = meshesOf(scene, 'render').map((mesh) => new Box3().setFromObject(mesh).getSize(new Vector3()).x);
  assert.ok(widths.length === 9 && widths.every((width) => Math.abs(width - 10) < 0.5), `${widths}`);
});

for (const [level, tolerance] of [[web, 0.001], [fixture('tracks/figure-of-eight.json'), 0.01]]) {
  test(`compression keeps colliders exact, and moves what is seen by under a fifth of ${tolerance}`, async () => {
    const bytes = bytesOf(level, '--compress');
    assert.deepEqual((await validator.validateBytes(new Uint8Array(bytes))).issues.messages.filter(({ severity }) => severity < 2), []);
    const [packed, plain] = [await sceneOf(bytes), await sceneOf(bytesOf(level))];
    const cornersOf = (mesh) => trianglesOf(mesh).map(({ a, b, c }) => [[a, b, c], [b, c, a], [c, a, b]].map((turn) => JSON.stringify(turn)).sort()[0]);
    for (const kind of ['collider', 'trigger']) assert.deepEqual(meshesOf(packed, kind).map(cornersOf), meshesOf(plain, kind).map(cornersOf));
    const originals = meshesOf(plain, 'render');
    meshesOf(packed, 'render').forEach((mesh, index) => {
      assert.equal(mesh.geometry.index.count, originals[index].geometry.index.count);
      const places = trianglesOf(originals[index]).flatMap(({ a, b, c }) => [a, b, c]);
      for (const { a } of trianglesOf(mesh).filter((_, at) => at % 40 === 0))
        assert.ok(places.some((place) => place.distanceTo(a) <= tolerance / 5), `${mesh.name} at ${a.toArray()}`);
    });
  });
}

test('query gives the same answers from a compressed file', () => {
  const input = [[3, -3], [5, -4], [0.2, -0.2]].map((point) => JSON.stringify({ op: 'move', from: point, to: [99, -9], radius: 0.1 })).join('\n');
  const answers = [['plain.glb'], ['packed.glb', '--compress'], ['packed.gltf', '--compress']].map((words) =>
    run(program, ['query', bake(fixture('iceberg-arena.svg'), ...words)], { input }),
  );
  assert.deepEqual(answers.slice(1), [answers[0], answers[0]]);
  assert.match(answers[0], /position/);
});

test('the web level is small', (t) => {
  const sizes = [bytesOf(web).length, gzipSync(bytesOf(web, '--compress')).length];
  t.diagnostic(`${sizes[0]} bytes, or ${sizes[1]} compressed and gzipped`);
  assert.ok(sizes[0] <= 750e3 && sizes[1] <= 110e3, `${sizes}`);
});

/** What three.js would draw in a view 16 m wide. */
function drawnAt(scene, left, top) {
  const camera = new OrthographicCamera(left, left + 16, top, top - 9, -50, 50);
  const frustum = new Frustum().setFromProjectionMatrix(camera.projectionMatrix);
  const drawn = [];
  scene.updateMatrixWorld();
  scene.traverseVisible((node) => node.isMesh && node.layers.test(camera.layers) && frustum.intersectsObject(node) && drawn.push(node));
  return { calls: drawn.length, triangles: drawn.reduce((sum, { count, geometry }) => sum + ((count ?? 1) * geometry.index.count) / 3, 0) };
}

test('the median view of a merged level takes few draw calls', async (t) => {
  const scene = await sceneOf(bytesOf(web, '--merge-render'));
  const all = meshesOf(scene, 'render').reduce((sum, { geometry }) => sum + geometry.index.count / 3, 0);
  addLevel(scene, new RAPIER.World({ x: 0, y: 0, z: 0 }), RAPIER);
  const views = Array.from({ length: 68 }, (_, index) => drawnAt(scene, 2 * index, -6));
  const [calls, triangles] = ['calls', 'triangles'].map((key) => views.map((view) => view[key]).sort((a, b) => a - b));
  t.diagnostic(`the median view has ${calls[34]} calls and ${triangles[34]} of ${all} triangles; the most are ${calls[67]} and ${triangles[67]}`);
  assert.ok(calls[34] <= 30 && triangles[34] <= all / 3);
});

test('a copy that is drawn as an instance can still be moved, hidden, painted, picked and removed', async () => {
  const uses = [1, 2, 3, 4, 5].map((index) => `<use href="#a" x="${100 * index}" y="100"/>`).join('');
  const scene = await sceneOf(bytesOf(drawing(`<defs><circle id="a" r="20" data-role="pickup"/></defs>${uses}`)));
  const coins = meshesOf(scene, 'render');
  const level = addLevel(scene, new RAPIER.World({ x: 0, y: 0, z: 0 }), RAPIER);
  const copies = scene.children.at(-1);
  const places = () => {
    scene.updateMatrixWorld();
    return Array.from({ length: copies.count }, (_, index) => Math.round(copies.getMatrixAt(index, new Matrix4()).elements[12]));
  };
  assert.deepEqual([places(), drawnAt(scene, 0, 0).calls], [[1, 2, 3, 4, 5], 1]);
  const [first, second, third] = level.pickups;
  level.remove(first);
  second.node.visible = false;
  third.node.position.x += 6;
  coins[3].material = coins[3].material.clone();
  assert.deepEqual([places(), drawnAt(scene, 0, 0).calls], [[9, 5], 2]);
  const hits = new Raycaster(new Vector3(9.01, -1.02, 5), new Vector3(0, 0, -1)).intersectObject(scene);
  assert.deepEqual(hits.map(({ object }) => object).filter((object) => kindOf(object) === 'render'), [coins[2]]);
});
