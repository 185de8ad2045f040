// Matter has no chains, so ground is a row of pieces. What rolls over it must not trip on their corners.

/** cos(25 degrees). A corner that a body only grazes pushes nearly as the ground does. */
const NEARLY_ALIKE = 0.9;

/** The body that a pair has on a fixed piece, and the way in which it is pushed. @param {any} pair */
function pushOf({ collision: { parentA, parentB, normal } }) {
  return parentA.isStatic ? { body: parentB, x: -normal.x, y: -normal.y } : { body: parentA, x: normal.x, y: normal.y };
}

/**
 * In each step a body sinks a little, and so meets the corner of the next piece. That first touch is left out if it is
 * no deeper than the ground that the body is on. By the next step it is over the piece.
 * @param {any[]} started The pairs that have just met.
 * @param {any[]} lasting
 */
export function smoothSeams(started, lasting) {
  const isOnGround = (/** @type {any} */ { isSensor, collision }) => !isSensor && (collision.parentA.isStatic || collision.parentB.isStatic);
  for (const pair of started.filter(isOnGround)) {
    const push = pushOf(pair);
    pair.isActive = !lasting.some((held) => {
      if (!isOnGround(held) || held.collision.depth < pair.collision.depth) return false;
      const { body, x, y } = pushOf(held);
      return body === push.body && x * push.x + y * push.y > NEARLY_ALIKE;
    });
  }
}
