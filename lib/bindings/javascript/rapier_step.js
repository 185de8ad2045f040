// What a level needs before each step of Rapier: moving bodies, one-way ledges and the friction of surfaces.

/** @typedef {{name: string, properties: Record<string, any>, firstTriangle: number, triangleCount: number}} Surface */

/** glTF's physics extensions have this default, and so do the other engines' pages. */
const USUAL_FRICTION = 0.6;
/** cos(60 degrees). A one-way ledge holds what touches it where it is no steeper. */
const LEAST_UPWARD = 0.5;
/** Metres. What is further into a ledge than this is on its way through. */
const DEEPEST_REST = 0.05;

/**
 * @template {{setFriction: Function, setRestitution: Function}} Target
 * @param {Target} target A collider, or its description.
 * @param {Record<string, any>} properties
 */
export function setMaterial(target, properties) {
  const sizeOr = (/** @type {any} */ value, /** @type {number} */ usual) => (typeof value === 'number' && value >= 0 ? value : usual);
  target.setFriction(sizeOr(properties.friction, USUAL_FRICTION));
  target.setRestitution(sizeOr(properties.restitution, 0));
  return target;
}

export class Stepper {
  /** Each kinematic body, by the node that it follows. @type {Map<any, any>} */
  bodies = new Map();
  /** The one-way colliders, by handle. @type {Map<number, any>} */
  ledges = new Map();
  /** The surfaces of each collider, by its handle. @type {Map<number, Surface[]>} */
  surfaces = new Map();
  /** The handles of the ledges that the player is above. @type {Set<number>} */
  #holding = new Set();
  #world;
  #RAPIER;
  /** @type {any} */
  #events;

  /**
   * @param {any} world
   * @param {any} RAPIER
   */
  constructor(world, RAPIER) {
    this.#world = world;
    this.#RAPIER = RAPIER;
  }

  /**
   * The collider of the level that another one touches most closely, and the surface there.
   * @param {any} player
   * @returns {{collider: any, surface: Surface} | undefined}
   */
  touched(player) {
    /** @type {any[]} */
    const others = [];
    this.#world.contactPairsWith(player, (/** @type {any} */ other) => others.push(other));
    let least = DEEPEST_REST;
    let nearest;
    for (const collider of others) {
      const surfaces = this.surfaces.get(collider.handle);
      if (!surfaces) continue;
      this.#world.contactPair(collider, player, (/** @type {any} */ manifold, /** @type {boolean} */ isFlipped) => {
        if (manifold.numContacts() === 0 || manifold.contactDist(0) >= least) return;
        least = manifold.contactDist(0);
        const triangle = isFlipped ? manifold.subshape2() : manifold.subshape1();
        nearest = { collider, surface: surfaces.find((each) => triangle < each.firstTriangle + each.triangleCount) ?? surfaces[0] };
      });
    }
    return nearest;
  }

  /**
   * @param {any} player
   * @param {any} events
   */
  step(player, events) {
    for (const [node, body] of this.bodies) {
      body.setNextKinematicTranslation(node.getWorldPosition(node.position.clone()));
      body.setNextKinematicRotation(node.getWorldQuaternion(node.quaternion.clone()));
    }
    const touch = player && this.touched(player);
    if (touch && this.surfaces.get(touch.collider.handle)?.length !== 1) setMaterial(touch.collider, touch.surface.properties);
    if (!player || this.ledges.size === 0) return this.#world.step(events);

    this.#findHoldingLedges(player);
    const filterContactPair = (/** @type {number} */ one, /** @type {number} */ other) => {
      const ledge = one === player.handle ? other : other === player.handle ? one : undefined;
      const passes = ledge !== undefined && this.ledges.has(ledge) && !this.#holding.has(ledge);
      return passes ? null : this.#RAPIER.SolverFlags.COMPUTE_IMPULSE;
    };
    // Rapier calls hooks only in a step that has a queue.
    const queue = events ?? (this.#events ??= new this.#RAPIER.EventQueue(true));
    return this.#world.step(queue, { filterContactPair, filterIntersectionPair: () => true });
  }

  /**
   * No query may be made from within a hook, so this is settled first.
   * @param {any} player
   */
  #findHoldingLedges(player) {
    const { x, y, z } = player.parent()?.linvel() ?? { x: 0, y: 0, z: 0 };
    const reach = 1 + 2 * Math.hypot(x, y, z) * this.#world.timestep;
    for (const [handle, ledge] of this.ledges) {
      const contact = ledge.contactCollider(player, reach);
      const isAbove = contact && contact.normal1.y > LEAST_UPWARD;
      if (!isAbove) this.#holding.delete(handle);
      else if (contact.distance > -DEEPEST_REST) this.#holding.add(handle);
    }
  }
}
