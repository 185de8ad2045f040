// One-way ledges, which Matter lacks.
import { DEEPEST_REST, LEAST_UPWARD } from './things.js';

/**
 * How far upwards a contact pushes one of its two bodies.
 * @param {any} pair
 * @param {any} body
 */
export const upwardness = ({ collision }, body) => (collision.parentA === body ? -collision.normal.y : collision.normal.y);

export class Ledges {
  /** @type {Set<any>} */
  bodies = new Set();
  #engine;
  #deepest;

  /**
   * @param {any} engine
   * @param {number} pixelsPerUnit
   */
  constructor(engine, pixelsPerUnit) {
    this.#engine = engine;
    this.#deepest = DEEPEST_REST * pixelsPerUnit;
  }

  /**
   * Whether a ledge holds a body or lets it through is settled when they meet, and lasts for as long as they touch. So
   * nothing falls through, or catches on, the seam between two pieces.
   * @param {any[]} started The pairs that have just met.
   */
  settle(started) {
    for (const pair of started) {
      const { parentA, parentB } = pair.collision;
      const [ledge, body] = this.bodies.has(parentA) ? [parentA, parentB] : [parentB, parentA];
      if (!this.bodies.has(ledge) || pair.bodyA.isSensor || pair.bodyB.isSensor) continue;
      const isOfBoth = (/** @type {any} */ { isActive, collision, bodyA, bodyB }) =>
        isActive && !bodyA.isSensor && !bodyB.isSensor && [ledge, body].every((each) => each === collision.parentA || each === collision.parentB);
      const earlier = this.#engine.pairs.collisionActive.find(isOfBoth);
      pair.isSensor = earlier ? earlier.isSensor : !started.some((each) => isOfBoth(each) && this.#lands(each, body, ledge));
    }
  }

  /**
   * @param {any} pair
   * @param {any} body
   * @param {any} ledge
   */
  #lands(pair, body, ledge) {
    const fall = body.position.y - body.positionPrev.y - (ledge.position.y - ledge.positionPrev.y);
    const run = Math.abs(body.position.x - body.positionPrev.x);
    return upwardness(pair, body) > LEAST_UPWARD && pair.collision.depth < this.#deepest + Math.max(0, fall) + run;
  }
}
