// A level's rigid bodies, and the nodes that show them.
import { shiftAt } from './following.js';

/**
 * @typedef {object} Entry
 * @property {{node: any, body: any, speed: number, seconds: number}} item What the game sees.
 * @property {any} facts
 * @property {any} toBody From the world to the body, as it was at first.
 * @property {any[]} pose The place and the turn that Rapier was last given.
 * @property {boolean} [isUnderWay] It has a velocity.
 * @property {{route: import('./following.js').Route, rest: any, toParent: any, last: any}} [drive]
 */

const ORIGIN = { x: 0, y: 0, z: 0 };

/** @param {any} node */
const poseOf = (node) => [node.getWorldPosition(node.position.clone()), node.getWorldQuaternion(node.quaternion.clone())];

/**
 * Sets the velocities that take a body to a pose in one step. Given the pose itself, Rapier would jerk a lift there
 * whenever anything fast makes it split the step.
 * @param {any} body
 * @param {any} place
 * @param {any} turn
 * @param {number} seconds
 * @returns {boolean} False once it is there.
 */
function steer(body, place, turn, seconds) {
  const { x, y, z, w } = body.rotation();
  const rest = turn.multiply(turn.clone().set(-x, -y, -z, w));
  const spin = place.clone().set(rest.x, rest.y, rest.z);
  spin.setLength(2 * Math.atan(spin.length() / rest.w));
  // Rapier has 32 bits for a place, so it never gets there exactly.
  const way = place.fromArray(place.toArray().map(Math.fround)).sub(body.translation());
  const isUnderWay = way.length() + spin.length() > 1e-6;
  body.setLinvel(way.multiplyScalar(Number(isUnderWay) / seconds), true);
  body.setAngvel(spin.multiplyScalar(Number(isUnderWay) / seconds), true);
  return isUnderWay;
}

export class Bodies {
  /** By node, with each parent before its children. @type {Map<any, Entry>} */
  entries = new Map();
  #root;
  #world;
  #RAPIER;
  #isFlat;

  /**
   * @param {any} root The node whose axes are the level's.
   * @param {any} world
   * @param {any} RAPIER
   */
  constructor(root, world, RAPIER) {
    this.#root = root;
    this.#world = world;
    this.#RAPIER = RAPIER;
    this.#isFlat = root.userData.splinebake?.plane === 'xz';
  }

  /** A vector of the level, in the axes of the glTF. @param {number[]} vector */
  #oriented([x, y, z]) {
    return this.#isFlat ? this.#root.position.clone().set(x, z, -y) : this.#root.position.clone().set(x, y, z);
  }

  /**
   * @template {{node: any}} Thing
   * @param {Thing} thing
   * @param {any} facts
   */
  add(thing, facts) {
    const [place, turn] = poseOf(thing.node);
    const { RigidBodyDesc } = this.#RAPIER;
    // Rapier 0.19 cannot switch off the collider of a kinematic body, so a door is fixed until it moves.
    const description = RigidBodyDesc[{ dynamic: 'dynamic', door: 'fixed' }[String(facts.bodyType)] ?? 'kinematicVelocityBased']();
    const body = this.#world.createRigidBody(description.setTranslation(place.x, place.y, place.z).setRotation(turn));
    const item = { ...thing, bodyType: facts.bodyType, body, speed: 1, seconds: 0 };
    const toBody = thing.node.matrix.clone().compose(place, turn, place.clone().setScalar(1)).invert();
    this.entries.set(thing.node, { item, facts, toBody, pose: [place, turn] });
    return item;
  }

  /**
   * Ties the bodies to their hinges and routes, once all are there.
   * @param {(import('./following.js').Route & {name: string})[]} routes
   */
  connect(routes) {
    const routesByName = new Map(routes.map((route) => [route.name, route]));
    const byNumber = new Map([...this.entries.values()].map((entry) => [entry.facts.body, entry]));
    for (const [node, entry] of this.entries) {
      const { facts, item } = entry;
      const route = routesByName.get(facts.followRoute);
      if (route) {
        const toParent = node.parent.matrixWorld.clone().invert().multiply(this.#root.matrixWorld).setPosition(0, 0, 0);
        entry.drive = { route, rest: node.position.clone(), toParent, last: node.position.clone() };
      }
      if (facts.hingeTo) this.#hinge(entry, byNumber.get(facts.hingeBody ?? -1));
      else if (facts.bodyType === 'dynamic' && !this.#isFlat) this.#keepInPlane(entry);
      // A cart may be nothing but its wheels.
      if (facts.bodyType === 'dynamic' && item.body.mass() === 0)
        item.body.setAdditionalMassProperties(1, ORIGIN, { x: 1, y: 1, z: 1 }, { ...ORIGIN, w: 1 }, true);
    }
  }

  /**
   * @param {Entry} entry
   * @param {Entry | undefined} other None for the level.
   */
  #hinge(entry, other) {
    const pivot = other ? entry.pose[0].clone().applyMatrix4(other.toBody) : ORIGIN;
    this.#join(entry, other, this.#RAPIER.JointData.revolute(pivot, ORIGIN, this.#oriented([0, 0, 1])));
  }

  /**
   * An upright level is too thin for things to stray. With its axes locked, a body has no friction in Rapier 0.21.
   * @param {Entry} entry
   */
  #keepInPlane(entry) {
    const { LinX, AngY, AngZ } = this.#RAPIER.JointAxesMask;
    this.#join(entry, undefined, this.#RAPIER.JointData.generic(ORIGIN, ORIGIN, this.#oriented([0, 0, 1]), LinX | AngY | AngZ));
  }

  /**
   * @param {Entry} entry
   * @param {Entry | undefined} other
   * @param {any} joint
   */
  #join({ item, pose: [{ x, y, z }, turn] }, other, joint) {
    const holder = other?.item.body ?? this.#world.createRigidBody(this.#RAPIER.RigidBodyDesc.fixed().setTranslation(x, y, z).setRotation(turn));
    this.#world.createImpulseJoint(joint, holder, item.body, true).setContactsEnabled(false);
  }

  /** Moves nodes along their routes, and tells Rapier where they are. @param {number} seconds */
  beforeStep(seconds) {
    for (const [node, entry] of this.entries) {
      const { item, facts, drive } = entry;
      // To call a body that the game has removed would destroy Rapier's world.
      if (!item.body.isValid()) this.entries.delete(node);
      if (!item.body.isValid() || item.body.isDynamic()) continue;
      // Once the game moves a node, perhaps by its animation, it is in charge.
      if (drive && !node.position.equals(drive.last)) delete entry.drive;
      else if (drive) {
        item.seconds += seconds * item.speed;
        drive.last.copy(this.#oriented(shiftAt(facts, drive.route, item.seconds))).applyMatrix4(drive.toParent).add(drive.rest);
        node.position.copy(drive.last);
      }
      const [place, turn] = poseOf(node);
      const moves = !place.equals(entry.pose[0]) || !turn.equals(entry.pose[1]);
      if (moves && facts.bodyType === 'door') item.body.setBodyType(this.#RAPIER.RigidBodyType.KinematicVelocityBased, true);
      entry.pose = [place, turn];
      if (moves || entry.isUnderWay) entry.isUnderWay = steer(item.body, place.clone(), turn.clone(), seconds);
    }
  }

  /** Moves the nodes of dynamic bodies. */
  afterStep() {
    for (const [node, { item }] of this.entries) {
      if (!node.parent || !item.body.isDynamic() || item.body.isSleeping()) continue;
      const { x, y, z, w } = item.body.rotation();
      node.quaternion.set(x, y, z, w).premultiply(poseOf(node.parent)[1].invert());
      node.parent.worldToLocal(node.position.copy(item.body.translation()));
    }
  }
}
