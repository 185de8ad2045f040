// Reads and changes a level's JSON in place, in whichever spelling the file uses.
import { isContainer } from './json_source.js';
import { add, apply, compose, IDENTITY, invert, length, scale, turn, ZERO } from './vectors.js';

/** @import {Matrix, Vec} from './vectors.js' */
/**
 * @typedef {any} Json
 * @typedef {'tangent1' | 'tangent2'} Side
 * @typedef {{line: Json, holder: Json, points: Json[], closed: boolean, matrix: Matrix}} Path A line or a subpath.
 * @typedef {{path: Path, index: number}} Anchor A point of a path.
 */

/** @type {Side[]} */
export const SIDES = ['tangent1', 'tangent2'];

/** @param {Json} object @param {string} key */
function spelling(object, key) {
  if (Object.hasOwn(object, key)) return key;
  return (
    Object.keys(object).find((each) => each.length === key.length && each.toLowerCase() === key.toLowerCase()) ?? key
  );
}

/** @param {Json} object @param {string} key @returns {Json} */
export const get = (object, key) => (isContainer(object) ? (object[spelling(object, key)] ?? undefined) : undefined);

/** Undefined removes the key. @param {Json} object @param {string} key @param {Json} value */
export function set(object, key, value) {
  if (value === undefined) delete object[spelling(object, key)];
  else object[spelling(object, key)] = value;
}

/** @param {Json} object @param {string} key @returns {Json[]} */
export const list = (object, key) => get(object, key) ?? [];

/** @param {Json} object @param {string} key @param {Json} empty Put there if nothing is. @returns {Json} */
export function ensure(object, key, empty) {
  if (get(object, key) === undefined) set(object, key, empty);
  return get(object, key);
}

/** @param {Json[]} items @param {Json} item */
export function remove(items, item) {
  if (items.includes(item)) items.splice(items.indexOf(item), 1);
}

/** Drops the noise of arithmetic. @param {number} number */
export const tidy = (number) => Math.round(number * 1e6) / 1e6 + 0;

/** @param {Json} vector @returns {Vec} */
export const readVector = (vector) =>
  Array.isArray(vector) ? [vector[0], vector[1]] : [get(vector, 'x') ?? 0, get(vector, 'y') ?? 0];

/** Keeps the vector's form, its z, and the digits of a coordinate that stays.
 * @param {Json} vector @param {Vec} value */
function writeVector(vector, value) {
  readVector(vector).forEach((old, axis) => {
    if (Math.abs(old - value[axis]) < 1e-9) return;
    if (Array.isArray(vector)) vector[axis] = tidy(value[axis]);
    else set(vector, 'xy'[axis], tidy(value[axis]));
  });
  return vector;
}

/** @param {Vec} value @returns {Json} */
export const newVector = (value) => value.map(tidy);

/** The vector that holds the position of a point, a marker or an instance. @param {Json} thing */
const positionVector = (thing) => (Array.isArray(thing) ? thing : (get(thing, 'position') ?? thing));

/** @param {Json} thing */
export const positionOf = (thing) => readVector(positionVector(thing));

/** @param {Json} point @returns {number} */
export const heightOf = (point) => positionVector(point)[2] ?? get(positionVector(point), 'z') ?? 0;

/** @param {Json} thing @param {Vec} position */
export function setPosition(thing, position) {
  if (get(thing, 'prefab') !== undefined) ensure(thing, 'position', [0, 0]);
  writeVector(positionVector(thing), position);
}

/** @param {Json} point @returns {boolean} */
export const isCurved = (point) =>
  !Array.isArray(point) && (get(point, 'curved') ?? SIDES.some((side) => get(point, side) !== undefined));

/** @param {Json} point @param {Side} side */
export const tangentOf = (point, side) => (isCurved(point) ? readVector(get(point, side)) : ZERO);

/** @param {Side} side @returns {Side} */
export const opposite = (side) => (side === 'tangent1' ? 'tangent2' : 'tangent1');

/** @param {Anchor} anchor */
export const pointOf = ({ path, index }) => path.points[index];

/** Names a point for good: its position stays the same value when a bare vector becomes an object.
 * @param {Anchor} anchor */
export const identityOf = (anchor) => positionVector(pointOf(anchor));

/** In the path's own space. @param {Anchor} anchor @param {Side} side @param {Vec} tangent */
export function setTangent(anchor, side, tangent) {
  let point = pointOf(anchor);
  if (length(tangent) === 0 && length(tangentOf(point, side)) === 0) return;
  if (positionVector(point) === point) point = anchor.path.points[anchor.index] = { position: point };
  if (get(point, 'curved') === false) {
    // The other tangent was ignored until now, and must not come to life.
    if (get(point, opposite(side))) writeVector(get(point, opposite(side)), ZERO);
    set(point, 'curved', true);
  }
  writeVector(ensure(point, side, [0, 0]), tangent);
}

/** In the level's metres. @param {Anchor} anchor */
export const placeOf = (anchor) => apply(anchor.path.matrix, positionOf(pointOf(anchor)));

/** In the level's metres. @param {Anchor} anchor @param {Side} side */
export const handleOf = (anchor, side) =>
  add(placeOf(anchor), turn(anchor.path.matrix, tangentOf(pointOf(anchor), side)));

/** @param {Anchor} anchor */
export const isEnd = ({ path, index }) => !path.closed && (index === 0 || index === path.points.length - 1);

/** @param {Json} line @param {Matrix} frame @returns {Path[]} */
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

/** @param {Json} body The level or a prefab. @param {Matrix} frame */
export const pathsOf = (body, frame) => list(body, 'lines').flatMap((line) => pathsOfLine(line, frame));

/** @param {Path} path @returns {Anchor[]} */
export const anchorsOf = (path) => path.points.map((_, index) => ({ path, index }));

/** The cubic of each span, in the path's own space. @param {Path} path @returns {Vec[][]} */
export function spansOf({ points, closed }) {
  return points.slice(0, closed ? undefined : -1).map((from, index) => {
    const to = points[(index + 1) % points.length];
    const [start, end] = [positionOf(from), positionOf(to)];
    return [start, add(start, tangentOf(from, 'tangent2')), add(end, tangentOf(to, 'tangent1')), end];
  });
}

/** @param {Json} instance @returns {Vec} */
export function scaleOf(instance) {
  const size = get(instance, 'scale') ?? 1;
  return typeof size === 'number' ? [size, size] : readVector(size);
}

/** @param {Json} rotation Degrees, Euler angles or a quaternion. */
function radiansOf(rotation) {
  const [z, w] = [get(rotation, 'z') ?? rotation, get(rotation, 'w')];
  return w === undefined ? (z * Math.PI) / 180 : 2 * Math.atan2(z, w);
}

/** @param {Json} instance @returns {Matrix} */
export function placementOf(instance) {
  const angle = radiansOf(get(instance, 'rotation') ?? 0);
  const [cos, sin, [x, y]] = [Math.cos(angle), Math.sin(angle), scaleOf(instance)];
  return [...scale([cos, sin], x), ...scale([-sin, cos], y), ...positionOf(instance)];
}

/** A step in the level's metres, as seen from within a frame. @param {Matrix} frame @param {Vec} step */
export const stepWithin = (frame, step) => turn(invert(frame), step);
