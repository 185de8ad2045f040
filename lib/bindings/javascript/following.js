// Where a body that follows a route is at some time. It agrees with the animations in a baked glTF.

/** @typedef {{length: number, closed: boolean, points: number[][], distances: number[]}} Route */
/** @typedef {{followSeconds: number, followStart?: number, followPause?: number}} Follower */

/**
 * @param {Route} route
 * @param {number} distance
 */
function placeAt({ points, distances, length }, distance) {
  let [low, high] = [0, points.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (distances[middle] <= distance) low = middle;
    else high = middle;
  }
  const share = (distance - distances[low]) / ((distances[high] ?? length) - distances[low]) || 0;
  return points[low].map((from, axis) => from + share * (points[high % points.length][axis] - from));
}

/**
 * How far a body is from where it was drawn, in the level's x, y and z.
 * @param {Follower} body
 * @param {Route} route
 * @param {number} seconds
 */
export function shiftAt({ followSeconds, followStart = 0, followPause = 0 }, route, seconds) {
  const trip = route.closed ? route.length : 2 * route.length;
  if (trip === 0) return [0, 0, 0];
  const speed = trip / followSeconds;
  const waits = route.closed ? [0] : [route.length - followStart, (trip - followStart) % trip].sort((a, b) => a - b);
  const period = followSeconds + waits.length * followPause;
  let time = seconds - Math.floor(seconds / period) * period;
  for (const wait of waits) time = Math.min(time, Math.max(wait / speed, time - followPause));
  const gone = (followStart + time * speed) % trip;
  const start = placeAt(route, followStart);
  return placeAt(route, gone > route.length ? trip - gone : gone).map((place, axis) => place - start[axis]);
}
