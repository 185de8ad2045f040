// Reads and changes the points of lines in place, in whichever form the file uses.
import { add, apply, compose, IDENTITY, invert, length, lengthOfCubic, turn, ZERO } from '../base/vectors.js';
import { inheritComments } from './json_source.js';
import { ensure, get, list, set } from './keys.js';

/** @import {Matrix, Vec} from '../base/vectors.js' */
/** @import {Anchor, Body, Line, Path, Point, PointObject, Side, Vector} from './types.js' */

/** @type {Side[]} */
export const SIDES = ['tangent1', 'tangent2'];

/** Drops the noise of arithmetic. @param {number} number */
export const tidy = (number) => Math.round(number * 1e6) / 1e6 + 0;

/** @param {Vector | undefined} vector @returns {Vec} */
export const readVector = (vector) =>
  Array.isArray(vector) ? [vector[0], vector[1]] : [get(vector, 'x') ?? 0, get(vector, 'y') ?? 0];

/** @param {Vector} vector @param {number} axis @param {number} value */
export function writeCoordinate(vector, axis, value) {
  if (Array.isArray(vector)) vector[axis] = value;
  else set(vector, axis === 0 ? 'x' : 'y', value);
}

/** Keeps the vector's form, its z, and the digits of a coordinate that stays.
 * @param {Vector} vector @param {Vec} value */
export function writeVector(vector, value) {
  readVector(vector).forEach((old, axis) => {
    if (Math.abs(old - value[axis]) >= 1e-9) writeCoordinate(vector, axis, tidy(value[axis]));
  });
}

/** @param {Vec} value @returns {number[]} */
export const newVector = (value) => value.map(tidy);

/** The vector that holds the position of a point. @param {Point} point */
const positionVector = (point) => get(point, 'position') ?? point;

/** @param {Point} point */
export const positionOf = (point) => readVector(positionVector(point));

/** Of a point or a vector. @param {Point | undefined} point @returns {number} */
export function heightOf(point) {
  const vector = get(point, 'position') ?? point;
  return (Array.isArray(vector) ? vector[2] : get(vector, 'z')) ?? 0;
}

/** @param {Vector} vector @param {number} z */
export function setHeight(vector, z) {
  if (!Array.isArray(vector)) set(vector, 'z', z === 0 && get(vector, 'z') === undefined ? undefined : z);
  else if (z !== 0) vector[2] = z;
  else if (vector[2]) vector.length = 2;
}

/** @param {Point} point @returns {number} */
export const tiltOf = (point) => get(point, 'tilt') ?? 0;

/** @param {Point} point @param {Vec} position */
export const setPosition = (point, position) => writeVector(positionVector(point), position);

/** @param {Point} point @returns {boolean} */
export const isCurved = (point) =>
  !Array.isArray(point) && (get(point, 'curved') ?? SIDES.some((side) => get(point, side) !== undefined));

/** @param {Point} point @param {Side} side */
export const tangentOf = (point, side) => (isCurved(point) ? readVector(get(point, side)) : ZERO);

/** The z of a tangent. @param {Point} point @param {Side} side */
export const riseOf = (point, side) => (isCurved(point) ? heightOf(get(point, side)) : 0);

/** Of a tangent that is in use. @param {Point} point @param {Side} side @param {number} rise */
export function setRise(point, side, rise) {
  if (!Array.isArray(point) && isCurved(point) && riseOf(point, side) !== rise)
    setHeight(ensure(point, side, [0, 0]), rise);
}

/** @param {Side} side @returns {Side} */
export const opposite = (side) => (side === 'tangent1' ? 'tangent2' : 'tangent1');

/** @param {Anchor} anchor */
export const pointOf = ({ path, index }) => path.points[index];

/** Names a point for good: its position stays the same value when a bare vector becomes an object.
 * @param {Anchor} anchor */
export const identityOf = (anchor) => positionVector(pointOf(anchor));

/** A bare vector becomes an object, so that it can take keys. @param {Anchor} anchor @returns {PointObject} */
export function objectOf(anchor) {
  const point = pointOf(anchor);
  if (!Array.isArray(point)) return point;
  const object = { position: point };
  inheritComments(object, point);
  return (anchor.path.points[anchor.index] = object);
}

/** In the path's own space. @param {Anchor} anchor @param {Side} side @param {Vec} tangent */
export function setTangent(anchor, side, tangent) {
  if (length(tangent) === 0 && length(tangentOf(pointOf(anchor), side)) === 0) return;
  const point = objectOf(anchor);
  if (get(point, 'curved') === false) {
    // The other tangent was ignored until now, and must not come to life.
    const other = get(point, opposite(side));
    if (other) writeVector(other, ZERO);
    set(point, 'curved', true);
  }
  writeVector(ensure(point, side, [0, 0]), tangent);
}

/** For a line that changes direction. Those that a corner keeps for later change sides too. @param {Point} point */
export function swapTangents(point) {
  if (Array.isArray(point)) return;
  const [first, second] = SIDES.map((side) => get(point, side));
  set(point, 'tangent1', second);
  set(point, 'tangent2', first);
}

/** Takes a point into another space, with any tangents that it holds. @param {Point} point @param {Matrix} matrix */
export function transformPoint(point, matrix) {
  setPosition(point, apply(matrix, positionOf(point)));
  for (const tangent of SIDES.map((side) => get(point, side))) {
    if (tangent) writeVector(tangent, turn(matrix, readVector(tangent)));
  }
}

/** In the level's metres. @param {Anchor} anchor */
export const placeOf = (anchor) => apply(anchor.path.matrix, positionOf(pointOf(anchor)));

/** In the level's metres. @param {Anchor} anchor @param {Side} side */
export const handleOf = (anchor, side) =>
  add(placeOf(anchor), turn(anchor.path.matrix, tangentOf(pointOf(anchor), side)));

/** @param {Anchor} anchor */
export const isEnd = ({ path, index }) => !path.closed && (index === 0 || index === path.points.length - 1);

/** @param {Line} line @param {Matrix} frame @returns {Path[]} */
export function pathsOfLine(line, frame) {
  const matrix = compose(frame, get(line, 'transform') ?? IDENTITY);
  return [line, ...list(line, 'subpaths')].map((holder) => ({
    line,
    holder,
    points: list(holder, 'points'),
    closed: get(holder, 'closed') === true,
    matrix,
  }));
}

/** @param {Body | undefined} body @param {Matrix} frame */
export const pathsOf = (body, frame) => list(body, 'lines').flatMap((line) => pathsOfLine(line, frame));

/** @param {Path} path @returns {Anchor[]} */
export const anchorsOf = (path) => path.points.map((_, index) => ({ path, index }));

/** A rider has none. @param {Line} line */
export const hasPoints = (line) => list(line, 'points').length + list(line, 'subpaths').length > 0;

/** The cubic of each span, in the path's own space. @param {Path} path @returns {Vec[][]} */
export function spansOf({ points, closed }) {
  return points.slice(0, closed ? undefined : -1).map((from, index) => {
    const to = points[(index + 1) % points.length];
    const [start, end] = [positionOf(from), positionOf(to)];
    return [start, add(start, tangentOf(from, 'tangent2')), add(end, tangentOf(to, 'tangent1')), end];
  });
}

/** A step in the level's metres, as seen from within a frame. @param {Matrix} frame @param {Vec} step */
export const stepWithin = (frame, step) => turn(invert(frame), step);

/** The z of the control points of a span. @param {Point} from @param {Point} to */
export function heightsBetween(from, to) {
  const [start, end] = [heightOf(from), heightOf(to)];
  return [start, start + riseOf(from, 'tangent2'), end + riseOf(to, 'tangent1'), end];
}

/** Metres along a path to each of its points, and last to its start again if it is closed. @param {Path} path */
export function distancesAlong(path) {
  const [{ points, line }, distances] = [path, [0]];
  spansOf(path).forEach((span, index) => {
    const cubic = span.map((point) => apply(get(line, 'transform') ?? IDENTITY, point));
    const heights = heightsBetween(points[index], points[(index + 1) % points.length]);
    distances.push(distances[index] + lengthOfCubic(cubic, heights));
  });
  return distances;
}
