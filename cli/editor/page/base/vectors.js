/**
 * @typedef {[number, number]} Vec
 * @typedef {number[]} Matrix As in SVG: [a, b, c, d, e, f].
 */

/** @type {Vec} */
export const ZERO = [0, 0];
export const IDENTITY = [1, 0, 0, 1, 0, 0];
/** By key. @type {Record<string, Vec>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(a: Vec, b: Vec) => Vec} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Vec, b: Vec) => Vec} */
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Vec, factor: number) => Vec} */
export const scale = (a, factor) => [a[0] * factor, a[1] * factor];
/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
/** @type {(a: Vec) => number} */
export const length = (a) => Math.sqrt(dot(a, a));
/** @type {(a: Vec, b: Vec) => number} */
export const distance = (a, b) => length(subtract(a, b));
/** @type {(a: Vec, b: Vec, t: number) => Vec} */
export const mix = (a, b, t) => add(a, scale(subtract(b, a), t));

/** @type {(m: Matrix, direction: Vec) => Vec} */
export const turn = (m, [x, y]) => [m[0] * x + m[2] * y, m[1] * x + m[3] * y];
/** @type {(m: Matrix, point: Vec) => Vec} */
export const apply = (m, point) => add(turn(m, point), [m[4], m[5]]);
/** @type {(outer: Matrix, inner: Matrix) => Matrix} */
export const compose = (outer, [a, b, c, d, e, f]) => [
  ...turn(outer, [a, b]),
  ...turn(outer, [c, d]),
  ...apply(outer, [e, f]),
];

/** @param {Matrix} matrix */
export function invert([a, b, c, d, e, f]) {
  const determinant = a * d - b * c || 1;
  return [d, -b, -c, a, c * f - d * e, b * e - a * f].map((each) => each / determinant);
}

/** By how much it scales lengths, on the whole. @param {Matrix} matrix */
export const stretchOf = ([a, b, c, d]) => Math.sqrt(Math.abs(a * d - b * c));

/** The lowest and the highest corner. @param {Vec[]} points @returns {[Vec, Vec]} */
export function bounds(points) {
  const corner = (/** @type {typeof Math.min} */ pick) => points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
  return [corner(Math.min), corner(Math.max)];
}

/** @param {Vec} place @param {Vec[]} corners As `bounds` gives them. @param {number} margin */
export const isWithin = (place, [low, high], margin = 0) =>
  place.every((value, axis) => value >= low[axis] - margin && value <= high[axis] + margin);

/** @param {Vec[][]} rings */
const edgesOf = (rings) => rings.flatMap((ring) => ring.map((to, index) => [ring[(index || ring.length) - 1], to]));

/** By the even-odd rule. @param {Vec} place @param {Vec[][]} rings */
export const isInRings = ([x, y], rings) =>
  edgesOf(rings).filter(([a, b]) => a[1] > y !== b[1] > y && x < mix(a, b, (y - a[1]) / (b[1] - a[1]))[0]).length %
    2 ===
  1;

/** Infinite if there are none. @param {Vec} place @param {Vec[][]} rings */
export const distanceToEdges = (place, rings) =>
  edgesOf(rings).reduce((least, [from, to]) => {
    const edge = subtract(to, from);
    const share = Math.max(0, Math.min(1, dot(subtract(place, from), edge) / dot(edge, edge) || 0));
    return Math.min(least, distance(place, mix(from, to, share)));
  }, Infinity);

/** The control points of a cubic's two halves, which share the middle one. @param {Vec[]} cubic @param {number} t */
export function splitCubic([a, b, c, d], t) {
  const [ab, bc, cd] = [mix(a, b, t), mix(b, c, t), mix(c, d, t)];
  const [before, after] = [mix(ab, bc, t), mix(bc, cd, t)];
  return [a, ab, before, mix(before, after, t), after, cd, d];
}

/** The t at which a cubic comes nearest to a place. @param {Vec[]} cubic @param {Vec} place */
export function nearestOnCubic(cubic, place) {
  const away = (/** @type {number} */ t) => distance(splitCubic(cubic, t)[3], place);
  let best = 0.5;
  for (let step = 1 / 32; step > 1e-6; step /= 16) {
    const tries = Array.from({ length: 33 }, (_, i) => Math.min(1, Math.max(0, best + (i - 16) * step)));
    best = tries.reduce((a, b) => (away(a) <= away(b) ? a : b));
  }
  return best;
}

/** By Simpson's rule. @param {Vec[]} cubic @param {number[]} heights The z of its control points. */
export function lengthOfCubic(cubic, heights = [0, 0, 0, 0]) {
  const STEPS = 32;
  const axes = [cubic.map(([x]) => x), cubic.map(([, y]) => y), heights];
  let sum = 0;
  for (let step = 0; step <= STEPS; step++) {
    const [t, rest] = [step / STEPS, 1 - step / STEPS];
    const velocity = axes.map(([a, b, c, d]) => 3 * (rest * rest * (b - a) + 2 * rest * t * (c - b) + t * t * (d - c)));
    sum += Math.hypot(...velocity) * (step % STEPS === 0 ? 1 : step % 2 === 1 ? 4 : 2);
  }
  return sum / (3 * STEPS);
}
