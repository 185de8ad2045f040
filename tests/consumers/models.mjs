// A prefab's model must come out of a level as three.js shows it by itself.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import validator from 'gltf-validator';
import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { bake, fixture, levelFile, program, scratch } from './support.mjs';

const PIXEL = Buffer.from('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC', 'base64');
const paint = {
  name: 'paint "1"',
  doubleSided: true,
  pbrMetallicRoughness: { baseColorFactor: [0.1, 0.2, 0.3, 1], baseColorTexture: { index: 0, extensions: { KHR_texture_transform: { scale: [2, 2] } } } },
  extensions: { KHR_materials_ior: { ior: 1.3 } },
};

/** A tetrahedron as a strip, with colours and no normals, under nodes that turn, stretch and mirror it. */
function writeModel(name, change = () => {}) {
  const parts = [
    new Float32Array([0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3]),
    new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255]),
    new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]),
    new Uint16Array([1, 0, 2, 3, 1, 0]),
    Uint8Array.from([...PIXEL, 0, 0, 0]).subarray(0, 72),
  ].map((part) => Buffer.from(part.buffer, 0, part.byteLength));
  const data = Buffer.concat(parts);
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ children: [1], translation: [1, 2, 3], rotation: [0.5, 0.5, 0.5, 0.5] }, { mesh: 0, scale: [-1, 2, 1] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, COLOR_0: 1, TEXCOORD_0: 2 }, indices: 3, mode: 5, material: 0 }] }],
    materials: [paint],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33648, wrapT: 33648 }],
    images: [{ bufferView: 4, mimeType: 'image/png' }],
    accessors: [['VEC3', 5126, 4], ['VEC4', 5121, 4], ['VEC2', 5126, 4], ['SCALAR', 5123, 6]].map(([type, componentType, count], bufferView) => ({
      type, componentType, count, bufferView, normalized: bufferView === 1,
    })),
    bufferViews: parts.map((part, index) => ({ buffer: 0, byteOffset: Buffer.concat(parts.slice(0, index)).length, byteLength: index === 4 ? PIXEL.length : part.length })),
    buffers: [{ byteLength: data.length }],
  };
  Object.assign(json.accessors[0], { min: [0, 0, 0], max: [1, 2, 3] });
  change(json);
  const text = Buffer.from(JSON.stringify(json).padEnd(4 * Math.ceil(JSON.stringify(json).length / 4)));
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const bytes = Buffer.concat([words(0x46546c67, 2, 28 + text.length + data.length, text.length, 0x4e4f534a), text, words(data.length, 0x4e4942), data]);
  writeFileSync(join(scratch, name), bytes);
  return bytes;
}

const documentOf = (bytes) => JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
// Node cannot decode images.
const loader = new GLTFLoader().register(() => ({ name: 'no textures', loadTexture: async () => null }));
const sceneOf = async (bytes) => (await loader.parseAsync(new Uint8Array(bytes).buffer, '')).scene;

function meshesOf(scene, kind) {
  const meshes = [];
  scene.updateMatrixWorld();
  scene.traverse((node) => node.isMesh && (node.userData.splinebake ?? node.parent.userData.splinebake)?.kind === kind && meshes.push(node));
  return meshes;
}

function cornersOf(mesh) {
  const { index, attributes } = mesh.geometry;
  return Array.from(index.array, (at) => new Vector3().fromBufferAttribute(attributes.position, at).applyMatrix4(mesh.matrixWorld));
}

function volumeOf(mesh) {
  const corners = cornersOf(mesh);
  const sixfold = corners.reduce((sum, corner, at) => (at % 3 > 0 ? sum : sum + corner.dot(corners[at + 1].clone().cross(corners[at + 2]))), 0);
  return (sixfold / 6) * Math.sign(mesh.matrixWorld.determinant());
}

for (const plane of ['xy', 'xz']) {
  for (const flags of [[], ['--engine', 'godot'], ['--engine', 'unreal'], ['--merge-render']]) {
    test(`a model and its hull stand upright in the plane ${plane} ${flags.join(' ')}`, async () => {
      const [source] = meshesOf(await sceneOf(writeModel('rock.glb')), undefined);
      const level = { plane, prefabs: { rock: { model: 'rock.glb', role: 'wall' } }, instances: [{ prefab: 'rock', position: [20, 10, 1], rotation: 30, scale: 2 }] };
      const bytes = readFileSync(bake(levelFile(level), 'rocks.glb', '--strict', ...flags));
      assert.deepEqual((await validator.validateBytes(new Uint8Array(bytes))).issues.messages.filter(({ severity }) => severity < 2), []);
      const up = plane === 'xy' ? new Vector3(0, 0, 1) : new Vector3(0, 1, 0);
      const place = plane === 'xy' ? new Vector3(20, 10, 1) : new Vector3(20, 1, -10);
      const placement = new Matrix4().compose(place, new Quaternion().setFromAxisAngle(up, Math.PI / 6), new Vector3(2, 2, 2));
      const wanted = cornersOf(source).map((corner) => corner.applyMatrix4(placement));
      const scene = await sceneOf(bytes);
      for (const kind of ['render', 'collider']) {
        const [mesh] = meshesOf(scene, kind);
        for (const corner of cornersOf(mesh)) assert.ok(wanted.some((other) => other.distanceTo(corner) < 1e-3), `${kind} ${corner.toArray()}`);
        assert.ok(Math.abs(volumeOf(mesh) - 16) < 0.01, `${kind} ${volumeOf(mesh)}`);
      }
    });
  }
}

test('a model is embedded once, with its material and its colours', async () => {
  writeModel('rock.glb');
  const instances = [1, 2, 3].map((scale) => ({ prefab: 'rock', position: [9 * scale, 0], scale }));
  const bytes = readFileSync(bake(levelFile({ prefabs: { rock: { model: 'rock.glb' } }, instances }), 'rocks.glb', '--engine', 'godot'));
  const { meshes, materials, samplers, images } = documentOf(bytes);
  assert.deepEqual([meshes.length, images.length, materials, samplers[0].wrapS], [1, 1, [paint], 33648]);
  const { position, color } = meshesOf(await sceneOf(bytes), 'render')[0].geometry.attributes;
  const red = Array.from({ length: position.count }, (_, at) => at).filter((at) => color.getX(at) === 1);
  assert.deepEqual(red.map((at) => new Vector3().fromBufferAttribute(position, at).toArray()), Array(3).fill([1, 2, 3]));
});

test('a drawing scatters a model, depends on it, and keeps it when it is converted', async () => {
  cpSync(fixture('tracks/lamp.glb'), join(scratch, 'lamp.glb'));
  const drawing = join(scratch, 'street.svg');
  writeFileSync(drawing, `<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H2000" stroke="grey" stroke-width="400" data-role="floor"
    data-scatter-item="lamp.glb" data-scatter-spacing="10"/></svg>`);
  const height = new Box3().setFromObject(await sceneOf(readFileSync(fixture('tracks/lamp.glb')))).max.y;
  assert.equal(spawnSync(program, ['convert', drawing, '-o', join(scratch, 'street.json'), '--strict']).status, 0);
  for (const level of [drawing, join(scratch, 'street.json')]) {
    const scene = await sceneOf(readFileSync(bake(level, 'street.glb', '--strict', '--depfile', join(scratch, 'street.d'))));
    assert.match(readFileSync(join(scratch, 'street.d'), 'utf8'), /lamp\.glb/);
    assert.equal(scene.children.filter((node) => Math.abs(new Box3().setFromObject(node).max.y - height) < 1e-3).length, 3);
  }
});

test('a bad model gets an error with its line and its cause', () => {
  const bad = (change) => () => writeModel('bad.glb', change);
  mkdirSync(join(scratch, 'inner'));
  for (const [cause, write, name = 'bad.glb'] of [
    [/is not found/, () => {}, 'none.glb'],
    [/outside the level's folder/, () => {}, '../rock.glb'],
    [/no binary glTF/, () => writeFileSync(join(scratch, 'bad.glb'), 'solid cube')],
    [/cut short/, () => writeFileSync(join(scratch, 'bad.glb'), writeModel('bad.glb').subarray(0, -9))],
    [/limit of 64 MiB/, () => writeFileSync(join(scratch, 'bad.glb'), Buffer.alloc(65 << 20))],
    [/limit of 2000000 vertices/, bad((json) => (json.accessors[0].count = 3e6))],
    [/outside its data/, bad((json) => (json.accessors[3].count = 9))],
    [/outside its data/, bad((json) => (json.bufferViews[4].byteOffset = 4e9))],
    [/corner that its mesh lacks/, bad((json) => json.accessors.slice(0, 3).forEach((accessor) => (accessor.count = 3)))],
    [/no tree/, bad((json) => (json.nodes[1].children = [0]))],
    [/nested too deeply/, bad((json) => (json.extras = JSON.parse('['.repeat(999) + ']'.repeat(999))))],
    [/texture in another file/, bad((json) => (json.images = [{ uri: 'paint.png' }]))],
    [/KHR_draco_mesh_compression.*without/, bad((json) => (json.extensionsRequired = ['KHR_draco_mesh_compression']))],
    [/no triangles/, bad((json) => (json.scenes[0].nodes = []))],
  ]) {
    write();
    const level = join(scratch, name.startsWith('..') ? 'inner' : '', 'bad.json');
    writeFileSync(level, `{"instances": [{"prefab": "p", "position": [0, 0]}],\n"prefabs": {"p": {"model": "${name}"}}}`);
    const { status, stderr } = spawnSync(program, [level, '-o', join(scratch, 'out.glb')], { encoding: 'utf8' });
    assert.equal(status, 2, `${cause}`);
    assert.match(stderr, /bad\.json:2:/);
    assert.match(stderr, cause);
  }
});
