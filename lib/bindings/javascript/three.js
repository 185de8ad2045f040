// Gives Rapier the colliders and triggers of a level that three.js has loaded. It imports neither: the game has them.

/** @typedef {{x: number, y: number, z: number}} Vector */
/**
 * @template Node
 * @typedef {{name: string, properties: Record<string, any>, node: Node}} Thing
 */
/**
 * @template Node, Collider
 * @typedef {object} Level
 * @property {(Thing<Node> & {collider: Collider})[]} colliders
 * @property {(Thing<Node> & {collider: Collider})[]} triggers
 * @property {(Thing<Node> & {type: string, radius: number, position: Vector})[]} markers Spawns have the type "spawn".
 */

/** glTF's physics extensions have this default, and so do the other engines' pages. */
const USUAL_FRICTION = 0.6;

/**
 * A mesh's vertices in the world. gltfpack packs positions, so they are read one by one.
 * @param {any} mesh
 */
function pointsOf(mesh) {
  const { position } = mesh.geometry.attributes;
  const points = new Float32Array(3 * position.count);
  const point = mesh.position.clone();
  for (let index = 0; index < position.count; ++index) {
    point.fromBufferAttribute(position, index).applyMatrix4(mesh.matrixWorld).toArray(points, 3 * index);
  }
  return points;
}

/**
 * @param {any} mesh
 * @param {any} RAPIER
 */
function solidOf(mesh, RAPIER) {
  const corners = Uint32Array.from(mesh.geometry.index.array);
  // A mirror turns a mesh inside out, and with this flag Rapier's triangles have one side.
  if (mesh.matrixWorld.determinant() < 0) corners.reverse();
  return RAPIER.ColliderDesc.trimesh(pointsOf(mesh), corners, RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES);
}

/**
 * A trigger is a prism. This gives each triangle of its front face as its three corners and the three behind them.
 * @param {any} geometry
 * @returns {{pieces: number[][], isConvex: boolean}}
 */
function piecesOf({ attributes: { position }, index }) {
  /** @type {number[][]} */
  const points = Array.from({ length: position.count }, (_, at) => [position.getX(at), position.getY(at), position.getZ(at)]);
  const axis = [2, 1].find((each) => new Set(points.map((point) => point[each])).size === 2) ?? 2;
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const front = points.reduce((most, point) => Math.max(most, point[axis]), -Infinity);
  const placeOf = (/** @type {number} */ at) => `${points[at][u]} ${points[at][v]}`;
  const behind = new Map(points.flatMap((point, at) => (point[axis] === front ? [] : [[placeOf(at), at]])));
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
 * A triangle mesh is hollow, so a trigger is a hull, or several if it is not convex.
 * @param {any} mesh
 * @param {any} RAPIER
 */
function sensorOf(mesh, RAPIER) {
  const points = pointsOf(mesh);
  const { pieces, isConvex } = piecesOf(mesh.geometry);
  if (isConvex) return RAPIER.ColliderDesc.convexHull(points).setSensor(true);
  const hullOf = (/** @type {number[]} */ corners) =>
    new RAPIER.ConvexPolyhedron(Float32Array.from(corners.flatMap((at) => [...points.subarray(3 * at, 3 * at + 3)])));
  const [places, turns] = [{ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 0, w: 1 }].map((none) => pieces.map(() => none));
  return RAPIER.ColliderDesc.compound(pieces.map(hullOf), places, turns).setSensor(true);
}

/**
 * Adds a level's colliders and triggers to a Rapier world, with their friction and restitution, and hides their meshes.
 * They stay where the scene is now.
 * @template {{traverse: Function, userData: Record<string, any>}} Node
 * @template Collider
 * @param {Node} scene The `scene` from GLTFLoader.
 * @param {{createCollider: (description: any) => Collider}} world
 * @param {{ColliderDesc: unknown}} RAPIER The module of Rapier 3D.
 * @returns {Level<Node, Collider>}
 */
export function addLevel(scene, world, RAPIER) {
  /** @type {Level<Node, Collider>} */
  const level = { colliders: [], triggers: [], markers: [] };
  /** @type {any} */ (scene).updateWorldMatrix(true, true);
  scene.traverse((/** @type {any} */ node) => {
    const { splinebake: facts, ...properties } = node.userData;
    if (!facts) return;
    // GLTFLoader keeps the node's own name there.
    if (typeof properties.name === 'string' && /_(collider|trigger|marker)/.test(properties.name)) delete properties.name;
    const thing = { name: facts.name, properties, node };
    if (facts.kind === 'marker') {
      const position = node.getWorldPosition(node.position.clone());
      level.markers.push({ ...thing, type: facts.type, radius: facts.radius, position });
    }
    if (facts.kind !== 'collider' && facts.kind !== 'trigger') return;
    node.visible = false;
    const sizeOr = (/** @type {any} */ value, /** @type {number} */ usual) => (typeof value === 'number' && value >= 0 ? value : usual);
    // gltfpack moves the mesh to a child.
    for (const mesh of [node, ...node.children.filter((/** @type {any} */ child) => !child.userData.splinebake)]) {
      if (!mesh.geometry) continue;
      const shape = facts.kind === 'trigger' ? sensorOf(mesh, RAPIER) : solidOf(mesh, RAPIER);
      shape.setFriction(sizeOr(properties.friction, USUAL_FRICTION)).setRestitution(sizeOr(properties.restitution, 0));
      level[facts.kind === 'trigger' ? 'triggers' : 'colliders'].push({ ...thing, collider: world.createCollider(shape) });
    }
  });
  return level;
}
