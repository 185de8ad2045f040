// Turns the meshes of colliders and triggers into Rapier's shapes.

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
 * @param {any} mesh
 * @param {any} matrix
 * @param {any} RAPIER
 */
export function solidOf(mesh, matrix, RAPIER) {
  const corners = Uint32Array.from(mesh.geometry.index.array);
  // A mirror turns a mesh inside out, and with this flag Rapier's triangles have one side.
  for (let first = 0; matrix.determinant() < 0 && first < corners.length; first += 3) corners.subarray(first, first + 3).reverse();
  return RAPIER.ColliderDesc.trimesh(pointsOf(mesh, matrix), corners, RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES);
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
 */
export function sensorOf(mesh, matrix, RAPIER) {
  const points = pointsOf(mesh, matrix);
  const { pieces, isConvex } = piecesOf(mesh.geometry);
  if (isConvex) return RAPIER.ColliderDesc.convexHull(points).setSensor(true);
  if (pieces.length === 0) return solidOf(mesh, matrix, RAPIER).setSensor(true);
  const hullOf = (/** @type {number[]} */ corners) =>
    new RAPIER.ConvexPolyhedron(Float32Array.from(corners.flatMap((at) => [...points.subarray(3 * at, 3 * at + 3)])));
  const [places, turns] = [{ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 0, w: 1 }].map((none) => pieces.map(() => none));
  return RAPIER.ColliderDesc.compound(pieces.map(hullOf), places, turns).setSensor(true);
}
