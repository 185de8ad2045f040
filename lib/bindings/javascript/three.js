// Gives Rapier the colliders and triggers of a level that three.js has loaded. It imports neither: the game has them.
import { sensorOf, solidOf } from './rapier_shapes.js';
import { Stepper, setMaterial } from './rapier_step.js';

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
 * @property {(Thing<Node> & {length: number, closed: boolean, points: number[][]})[]} routes In the level's own axes.
 * @property {(player?: Collider, events?: unknown) => void} step Call it in place of `world.step`. Moving bodies follow
 *   their nodes. The player passes up through one-way ledges, and sets the friction of a seamless collider.
 * @property {(collider: Collider) => {name: string, properties: Record<string, any>} | undefined} surfaceUnder The line
 *   that a collider touches, even within a united collider.
 */

/**
 * The kinematic body that follows a node.
 * @param {any} node
 * @param {any} world
 * @param {any} RAPIER
 * @param {Stepper} stepper
 */
function bodyOf(node, world, RAPIER, stepper) {
  const [place, turn] = [node.getWorldPosition(node.position.clone()), node.getWorldQuaternion(node.quaternion.clone())];
  if (!stepper.bodies.has(node)) {
    const description = RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(place.x, place.y, place.z);
    stepper.bodies.set(node, world.createRigidBody(description.setRotation(turn)));
  }
  return { body: stepper.bodies.get(node), toBody: node.matrix.clone().compose(place, turn, place.clone().setScalar(1)).invert() };
}

/**
 * Adds a level's colliders and triggers to a Rapier world, with their friction and restitution, and hides their meshes.
 * Static ones stay where the scene is now.
 * @template {{traverse: Function, userData: Record<string, any>}} Node
 * @template Collider
 * @param {Node} scene The `scene` from GLTFLoader.
 * @param {{createCollider: (description: any, body?: any) => Collider}} world
 * @param {{ColliderDesc: unknown, ActiveHooks: any}} RAPIER The module of Rapier 3D.
 * @returns {Level<Node, Collider>}
 */
export function addLevel(scene, world, RAPIER) {
  const stepper = new Stepper(world, RAPIER);
  /** @type {Level<Node, Collider>} */
  const level = {
    colliders: [],
    triggers: [],
    markers: [],
    routes: [],
    step: (player, events) => stepper.step(player, events),
    surfaceUnder: (collider) => stepper.touched(collider)?.surface,
  };
  /** @type {any} */ (scene).updateWorldMatrix(true, true);
  scene.traverse((/** @type {any} */ node) => {
    const { splinebake: facts, ...properties } = node.userData;
    if (!facts) return;
    // GLTFLoader keeps the node's own name there.
    if (typeof properties.name === 'string' && /_(collider|trigger|marker|route)/.test(properties.name)) delete properties.name;
    const thing = { name: facts.name, properties, node };
    if (facts.kind === 'marker') {
      const position = node.getWorldPosition(node.position.clone());
      level.markers.push({ ...thing, type: facts.type, radius: facts.radius, position });
    }
    if (facts.kind === 'route') level.routes.push({ ...thing, length: facts.length, closed: facts.closed, points: facts.points });
    if (facts.kind !== 'collider' && facts.kind !== 'trigger') return;
    node.visible = false;
    const isSolid = facts.kind === 'collider';
    const { body, toBody } = facts.bodyType ? bodyOf(node.parent, world, RAPIER, stepper) : { body: undefined, toBody: undefined };
    // gltfpack moves the mesh to a child.
    for (const mesh of [node, ...node.children.filter((/** @type {any} */ child) => !child.userData.splinebake)]) {
      if (!mesh.geometry) continue;
      const matrix = toBody ? toBody.clone().multiply(mesh.matrixWorld) : mesh.matrixWorld;
      const shape = setMaterial((isSolid ? solidOf : sensorOf)(mesh, matrix, RAPIER), properties);
      const isLedge = isSolid && facts.bodyType === 'one-way';
      if (isLedge) shape.setActiveHooks(RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS);
      /** @type {any} */
      const collider = world.createCollider(shape, body);
      level[isSolid ? 'colliders' : 'triggers'].push({ ...thing, collider });
      if (isLedge) stepper.ledges.set(collider.handle, collider);
      const whole = { name: facts.name, properties, firstTriangle: 0, triangleCount: mesh.geometry.index.count / 3 };
      if (isSolid) stepper.surfaces.set(collider.handle, facts.surfaces ?? [whole]);
    }
  });
  return level;
}
