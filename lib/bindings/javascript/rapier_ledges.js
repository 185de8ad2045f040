// One-way ledges, which Rapier lacks.
import { DEEPEST_REST, LEAST_UPWARD } from './things.js';

/**
 * How far up the way from a contact to a player points. Versions of Rapier differ on the sign of a mesh's normal.
 * @param {any} contact
 * @param {{x: number, y: number, z: number}} centre
 */
function upwardness({ normal1: normal, point1: point }, centre) {
  return normal.y * Math.sign(normal.x * (centre.x - point.x) + normal.y * (centre.y - point.y) + normal.z * (centre.z - point.z));
}

export class Ledges {
  /** The one-way colliders, by handle. @type {Map<number, any>} */
  colliders = new Map();
  /** For each player's handle, those of the ledges that it is above. @type {Map<number, Set<number>>} */
  #holding = new Map();

  /**
   * The hooks for the next step. No query may be made from within one, so all is settled first.
   * @param {any[]} players
   * @param {number} seconds
   * @param {any} RAPIER
   */
  hooksFor(players, seconds, RAPIER) {
    for (const [handle, ledge] of this.colliders) {
      if (!ledge.isValid()) this.colliders.delete(handle);
    }
    this.#holding = new Map(players.map((player) => [player.handle, this.#ledgesUnder(player, seconds)]));
    const passes = (/** @type {number} */ player, /** @type {number} */ ledge) =>
      this.colliders.has(ledge) && this.#holding.get(player)?.has(ledge) === false;
    return {
      filterContactPair: (/** @type {number} */ one, /** @type {number} */ other) =>
        passes(one, other) || passes(other, one) ? null : RAPIER.SolverFlags.COMPUTE_IMPULSE,
      filterIntersectionPair: () => true,
    };
  }

  /**
   * @param {any} player
   * @param {number} seconds
   */
  #ledgesUnder(player, seconds) {
    const { x, y, z } = player.parent()?.linvel() ?? { x: 0, y: 0, z: 0 };
    const reach = 1 + 2 * Math.hypot(x, y, z) * seconds;
    const holding = new Set();
    for (const [handle, ledge] of this.colliders) {
      const contact = ledge.contactCollider(player, reach);
      if (!contact || upwardness(contact, player.translation()) <= LEAST_UPWARD) continue;
      if (contact.distance > -DEEPEST_REST || this.#holding.get(player.handle)?.has(handle)) holding.add(handle);
    }
    return holding;
  }
}
