// Turns the meshes of colliders and triggers into Rapier's shapes.
import { USUAL_FRICTION, materialOf } from './things.js';

/** @typedef {{name: string, properties: Record<string, any>, firstTriangle: number, triangleCount: number}} Surface */

/**
 * A mesh's vertices, moved by a matrix. gltfpack packs positions, so they are read one by one.
 * @param {any} mesh
 * @param {any} matrix
 */
function pointsOf(mesh, matrix) {
  const { position } = mesh.geometry.attributes;
  const points = new Float32Array(3 * position.count);
  const point = mesh.position.clone();
  for (let index = 0; index < position.count; ++index) {
    point.fromBufferAttribute(position, index).applyMatrix4(matrix).toArray(points, 3 * index);
  }
  return points;
}

/**
 * Rapier would average two frictions, and ice would then be half rock. So what the level states prevails.
 * @param {any} shape
 * @param {Record<string, any>} properties
 * @param {any} RAPIER
 */
function withMaterial(shape, properties, { CoefficientCombineRule: { Min, Max } }) {
  const { friction, restitution, density } = materialOf(properties);
  if (friction !== USUAL_FRICTION) shape.setFrictionCombineRule(friction < USUAL_FRICTION ? Min : Max);
  if (restitution > 0) shape.setRestitutionCombineRule(Max);
  return shape.setFriction(friction).setRestitution(restitution).setDensity(density);
}

/**
 * @param {Float32Array} points
 * @param {Uint32Array} corners It may be changed.
 * @param {any} matrix
 * @param {any} RAPIER
 */
function trimeshOf(points, corners, matrix, RAPIER) {
  // A mirror turns a mesh inside out, and with this flag Rapier's triangles have one side.
  const isMirrored = matrix.determinant() < 0;
  for (let first = 0; isMirrored && first < corners.length; first += 3) corners.subarray(first, first + 3).reverse();
  return RAPIER.ColliderDesc.trimesh(points, corners, RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES);
}

/**
 * A convex piece of a dynamic body.
 * @param {any} mesh
 * @param {any} matrix
 * @param {Surface} surface
 * @param {any} RAPIER
 */
export const hullOf = (mesh, matrix, surface, RAPIER) => ({
  shape: withMaterial(RAPIER.ColliderDesc.convexHull(pointsOf(mesh, matrix)), surface.properties, RAPIER),
  surfaces: [surface],
});

/**
 * A shape for each friction and restitution among a collider's surfaces. No faces lie between them, so nothing bumps
 * where they meet.
 * @param {any} mesh
 * @param {any} matrix
 * @param {Surface[]} table
 * @param {any} RAPIER
 */
export function solidsOf(mesh, matrix, table, RAPIER) {
  /** @type {Map<string, Surface[]>} */
  const byMaterial = new Map();
  for (const surface of table.filter(({ triangleCount }) => triangleCount > 0)) {
    const key = JSON.stringify(materialOf(surface.properties));
    if (!byMaterial.has(key)) byMaterial.set(key, []);
    byMaterial.get(key)?.push(surface);
  }
  const points = pointsOf(mesh, matrix);
  return [...byMaterial.values()].map((alike) => {
    const corners = new Uint32Array(3 * alike.reduce((sum, { triangleCount }) => sum + triangleCount, 0));
    let count = 0;
    const surfaces = alike.map((surface) => {
      const { firstTriangle, triangleCount } = surface;
      corners.set(mesh.geometry.index.array.subarray(3 * firstTriangle, 3 * (firstTriangle + triangleCount)), 3 * count);
      count += triangleCount;
      return { ...surface, firstTriangle: count - triangleCount };
    });
    return { shape: withMaterial(trimeshOf(points, corners, matrix, RAPIER), surfaces[0].properties, RAPIER), surfaces };
  });
}

/**
 * Each triangle of a prism's front face, as its three corners and the three behind them. A sweep has none.
 * @param {any} geometry
 * @returns {{pieces: number[][], isConvex: boolean}}
 */
function piecesOf({ attributes: { position }, index }) {
  /** @type {number[][]} */
  const points = Array.from({ length: position.count }, (_, at) => [position.getX(at), position.getY(at), position.getZ(at)]);
  const axis = [2, 1].find((each) => new Set(points.map((point) => point[each])).size === 2);
  if (axis === undefined) return { pieces: [], isConvex: false };
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const front = points.reduce((most, point) => Math.max(most, point[axis]), -Infinity);
  const placeOf = (/** @type {number} */ at) => `${points[at][u]} ${points[at][v]}`;
  const behind = new Map(points.flatMap((point, at) => (point[axis] === front ? [] : [[placeOf(at), at]])));
  if (points.some((_, at) => !behind.has(placeOf(at)))) return { pieces: [], isConvex: false };
  const pieces = [];
  /** The edges of the front face that no second triangle shares. @type {Map<string, number[]>} */
  const rim = new Map();
  for (let first = 0; first < index.count; first += 3) {
    const corners = [0, 1, 2].map((corner) => index.getX(first + corner));
    if (corners.some((at) => points[at][axis] !== front)) continue;
    pieces.push([...corners, ...corners.map((at) => behind.get(placeOf(at)) ?? at)]);
    corners.forEach((from, corner) => {
      const to = corners[(corner + 1) % 3];
      if (!rim.delete(`${to} ${from}`)) rim.set(`${from} ${to}`, [from, to]);
    });
  }
  const next = new Map([...rim.values()].map(([from, to]) => [from, to]));
  const turnsLeft = (/** @type {number[]} */ [a, b]) => {
    const [p, q, r] = [points[a], points[b], points[next.get(b) ?? a]];
    return (q[u] - p[u]) * (r[v] - q[v]) >= (q[v] - p[v]) * (r[u] - q[u]);
  };
  // One loop of n corners, and no more, has n - 2 triangles.
  return { pieces, isConvex: pieces.length === rim.size - 2 && [...rim.values()].every(turnsLeft) };
}

/**
 * A triangle mesh is hollow, so a trigger is a hull, or several if it is not convex. A swept one stays a mesh.
 * @param {any} mesh
 * @param {any} matrix
 * @param {any} RAPIER
 * @returns {any[]}
 */
function volumesOf(mesh, matrix, RAPIER) {
  const points = pointsOf(mesh, matrix);
  const { pieces, isConvex } = piecesOf(mesh.geometry);
  if (isConvex) return [RAPIER.ColliderDesc.convexHull(points)];
  if (pieces.length === 0) return [trimeshOf(points, Uint32Array.from(mesh.geometry.index.array), matrix, RAPIER)];
  const hulls = pieces.map(
    (corners) => new RAPIER.ConvexPolyhedron(Float32Array.from(corners.flatMap((at) => [...points.subarray(3 * at, 3 * at + 3)]))),
  );
  // Before 0.20, a collider cannot have several shapes.
  if (!RAPIER.ColliderDesc.compound) return hulls.map((hull) => new RAPIER.ColliderDesc(hull));
  const [places, turns] = [{ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 0, w: 1 }].map((none) => pieces.map(() => none));
  return [RAPIER.ColliderDesc.compound(hulls, places, turns)];
}

/**
 * They notice a character controller too, and weigh nothing.
 * @param {any} mesh
 * @param {any} matrix
 * @param {any} RAPIER
 */
export function sensorsOf(mesh, matrix, RAPIER) {
  const { DEFAULT, KINEMATIC_FIXED, KINEMATIC_KINEMATIC } = RAPIER.ActiveCollisionTypes;
  return volumesOf(mesh, matrix, RAPIER).map((shape) => ({
    shape: shape
      .setSensor(true)
      .setDensity(0)
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS)
      .setActiveCollisionTypes(DEFAULT | KINEMATIC_FIXED | KINEMATIC_KINEMATIC),
    surfaces: /** @type {Surface[]} */ ([]),
  }));
}
