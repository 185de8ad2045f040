// Manifold judges the colliders of random sweeps. SPLINEBAKE_CASES sets how many there are.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import createManifold from 'manifold-3d';
import { bake, levelFile } from './support.mjs';

const wasm = await createManifold();
wasm.setup();

function randomLine(seed, far) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const real = (low, high) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return low + ((high - low) * ((bits ^ (bits >>> 14)) >>> 0)) / 2 ** 32;
  };
  const chance = (share) => real(0, 1) < share;
  const pick = (...items) => items[Math.floor(real(0, items.length))];
  const isWhole = chance(0.3);
  const vector = (reach) => [0, 1, 2].map(() => (isWhole ? Math.round(real(-reach, reach)) : real(-reach, reach)));
  const [isCurved, isTwisted, isTapered] = [chance(0.7), chance(0.4), chance(0.3)];
  const points = [];
  for (let count = pick(2, 2, 3, 3, 4, 6); count > 0; --count) {
    const before = points.at(-1)?.position;
    const point = { position: vector(3).map((value, axis) => value + far[axis]) };
    if (before && chance(0.15)) point.position = [before[0], before[1], point.position[2]]; // A vertical stretch.
    if (before && chance(0.05)) point.position = [...(points.at(-2)?.position ?? before)]; // Back the way it came.
    if (isCurved && chance(0.8)) {
      point.tangent2 = vector(pick(0.01, 1, 4));
      point.tangent1 = pick(point.tangent2.map((value) => -value), point.tangent2.map((value) => -value), point.tangent2, vector(2));
    }
    if (isTwisted) point.tilt = pick(0, 90, 180, 360, real(-45, 45));
    if (isTapered) point.width = pick(0, 1, 1e-6, real(0, 2));
    points.push(point);
  }
  points[0].position[2] += 0.5;
  const star = (count) => Array.from({ length: count }, (_, i) => {
    const [reach, angle] = [real(0.05, 0.6), ((i + real(0, 0.4)) * 2 * Math.PI) / count];
    return [reach * Math.cos(angle), reach * Math.sin(angle)];
  });
  const channel = [[-0.4, 0.3], [-0.3, 0.3], [-0.3, 0], [0.3, 0], [0.3, 0.3], [0.4, 0.3], [0.4, -0.1], [-0.4, -0.1]];
  return {
    name: `seed${seed}`,
    role: pick('floor', 'wall'),
    visible: false,
    closed: chance(0.3),
    colliderWidth: pick(1e-6, 0.1, 0.5, 2),
    depth: pick(1e-6, 0.2, 1),
    join: pick('miter', 'round', 'bevel'),
    cap: pick('butt', 'butt', 'round', 'square'),
    crossSection: pick(undefined, undefined, 'round', channel, star(5), [[1, 0], [1.2, 0], [1.1, 1e-5]]),
    ...pick({ tolerance: 0.05 }, { tolerance: 0.05 }, { tolerance: 0.02 }, { resolution: pick(1, 3, 8), crossSection: pick(undefined, channel) }),
    points,
  };
}

function* collidersOf(bytes) {
  const jsonSize = bytes.readUInt32LE(12);
  const { nodes, meshes, accessors, bufferViews } = JSON.parse(bytes.toString('utf8', 20, 20 + jsonSize));
  const read = (index, width) => {
    const { bufferView, byteOffset = 0, count, componentType } = accessors[index];
    const Type = { 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array }[componentType];
    return new Type(bytes.buffer, bytes.byteOffset + 28 + jsonSize + (bufferViews[bufferView].byteOffset ?? 0) + byteOffset, count * width);
  };
  for (const { name, mesh } of nodes) {
    const { attributes, indices } = meshes[mesh].primitives[0];
    yield { name, points: read(attributes.POSITION, 3), corners: Uint32Array.from(read(indices, 1)) };
  }
}

function judge({ name, points, corners }) {
  const places = new Set();
  for (let at = 0; at < points.length; at += 3) places.add(`${points[at]} ${points[at + 1]} ${points[at + 2]}`);
  assert.equal(places.size, points.length / 3, `${name}: welding by position would change the mesh`);
  const edges = new Set();
  for (let first = 0; first < corners.length; first += 3) {
    const [a, b, c] = [corners[first], corners[first + 1], corners[first + 2]];
    const side = (to, axis) => points[3 * to + axis] - points[3 * a + axis];
    const hasArea = [0, 1, 2].some((u) => side(b, u) * side(c, (u + 1) % 3) !== side(c, u) * side(b, (u + 1) % 3));
    assert.ok(hasArea, `${name}: a triangle has no area`);
    edges.add(a * 2 ** 24 + b).add(b * 2 ** 24 + c).add(c * 2 ** 24 + a);
  }
  assert.equal(edges.size, corners.length, `${name}: an edge has more than two faces`);
  // Near the origin, so that Manifold's tolerance stays under the thinnest of them.
  const moved = points.map((value, at) => value - points[at % 3]);
  const solid = new wasm.Manifold(new wasm.Mesh({ numProp: 3, vertProperties: moved, triVerts: corners }));
  assert.equal(solid.status(), 'NoError', name);
  assert.ok(solid.volume() > 0, `${name} is inside out`);
  solid.delete();
}

const bakedColliders = (lines) => [...collidersOf(readFileSync(bake(levelFile({ lines }), 'sweeps.glb', '--plane', 'xz', '--no-check', '--force', '-q', '-j', '1')))];

const count = Number(process.env.SPLINEBAKE_CASES ?? 600);
const batch = 100;
let triangles = 0;
for (let first = Number(process.env.SPLINEBAKE_FIRST_CASE ?? 0); first < count; first += batch) {
  const far = [[0, 0, 0], [0, 0, 0], [900, -700, 40], [60000, 90000, -30000]][(first / batch) % 4];
  const lines = Array.from({ length: batch }, (_, index) => randomLine(first + index, [far[0] + 30 * (index % 10), far[1] + 3 * (index - (index % 10)), far[2]]));
  const colliders = bakedColliders(lines);
  // A line with no width anywhere may have nothing to hit.
  const hasWidth = ({ points }) => points.some(({ width = 1 }) => width > 1e-6);
  const names = new Set(colliders.map(({ name }) => name));
  assert.deepEqual(lines.filter((line) => hasWidth(line) && !names.has(`${line.name}_collider`)), []);
  colliders.forEach(judge);
  // In a heap, they meet and are joined.
  for (let heap = first; heap < first + 24; heap += 6)
    bakedColliders(Array.from({ length: 6 }, (_, index) => ({ ...randomLine(heap + index, far), role: 'floor' }))).forEach(judge);
  triangles += colliders.reduce((sum, { corners }) => sum + corners.length / 3, 0);
}
console.log(`${count} sweeps with ${triangles} triangles are valid`);
