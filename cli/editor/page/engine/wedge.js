// Whether the walls that a ball touches leave it a way out.

/** @typedef {{normal: any, gap: number}} Touch The normal is a Vector3 that points at the ball. */

/** The sine of half the angle at which two walls hold a ball. */
const NARROWEST_WAY = 0.1;
const TRIES = 64;

/** Finds the mean of the normals that is shortest, by Gilbert's algorithm. The ball is wedged if they cancel out, and
 * otherwise that mean leads away from them all.
 * @param {Touch[]} touches At least one.
 * @returns {{isWedged: boolean, way: any, slack: number}} Moving by `way` frees a metre of radius. `slack` is the
 *   radius that a wedged ball has to spare. */
export function wayOut(touches) {
  const mean = touches[0].normal.clone();
  let slack = touches[0].gap;
  for (let tries = 0; tries < TRIES; tries++) {
    const worst = touches.reduce((a, b) => (a.normal.dot(mean) <= b.normal.dot(mean) ? a : b));
    const towards = worst.normal.clone().sub(mean);
    const share = Math.min(1, -mean.dot(towards) / towards.lengthSq());
    if (!(share > 1e-6)) break;
    mean.addScaledVector(towards, share);
    slack += share * (worst.gap - slack);
  }
  const isWedged = mean.length() < NARROWEST_WAY;
  return { isWedged, slack, way: mean.divideScalar(isWedged ? Infinity : mean.lengthSq()) };
}
