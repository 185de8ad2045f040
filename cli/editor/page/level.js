// Reads and changes a level's JSON in place, in whichever spelling the file uses.
import { digitsOf, isContainer } from './json_source.js';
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

/** The lists of a level or a prefab. */
export const KINDS = ['lines', 'instances', 'markers'];

/** The settings that name a line. */
export const LINE_REFERENCES = ['alongLine', 'followRoute'];

/** @type {Map<string, string>} */
const lowerCases = new Map();

/** Keys count in any case of A to Z. @param {string} one @param {string} other */
function isSameKey(one, other) {
  if (one === other || one.length !== other.length) return one === other;
  for (const key of [one, other]) {
    if (!lowerCases.has(key))
      lowerCases.set(
        key,
        key.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
      );
  }
  return lowerCases.get(one) === lowerCases.get(other);
}

/** The spelling that the baker reads: the last that is not null. @param {Json} object @param {string} key */
function spelling(object, key) {
  let found;
  for (const each of Object.keys(object)) {
    if (isSameKey(each, key) && (found === undefined || object[each] !== null)) found = each;
  }
  return found ?? key;
}

/** @param {Json} object @param {string} key @returns {Json} */
export const get = (object, key) =>
  isContainer(object) && !Array.isArray(object) ? (object[spelling(object, key)] ?? undefined) : undefined;

/** Undefined removes the key, in every spelling. @param {Json} object @param {string} key @param {Json} value */
export function set(object, key, value) {
  if (value !== undefined) object[spelling(object, key)] = value;
  else for (const each of Object.keys(object)) if (isSameKey(each, key)) delete object[each];
}

/** A name may be written as a number. @param {Json} object @param {string} key @returns {string} */
export const nameAt = (object, key) =>
  typeof get(object, key) === 'number' ? digitsOf(object, spelling(object, key)) : get(object, key);

/** @param {Json} instance */
export const prefabNameOf = (instance) => nameAt(instance, 'prefab');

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

/** Keeps the list, and so its layout. @param {Json[]} items @param {Json[]} others */
export function refill(items, others) {
  items.length = 0;
  for (const item of others) items.push(item);
}

/** Drops the noise of arithmetic. @param {number} number */
export const tidy = (number) => Math.round(number * 1e6) / 1e6 + 0;

/** @param {Json} vector @returns {Vec} */
export const readVector = (vector) =>
  Array.isArray(vector) ? [vector[0], vector[1]] : [get(vector, 'x') ?? 0, get(vector, 'y') ?? 0];

/** @param {Json} vector @param {number} axis @param {number} value */
function writeCoordinate(vector, axis, value) {
  if (Array.isArray(vector)) vector[axis] = value;
  else set(vector, 'xy'[axis], value);
}

/** Keeps the vector's form, its z, and the digits of a coordinate that stays.
 * @param {Json} vector @param {Vec} value */
export function writeVector(vector, value) {
  readVector(vector).forEach((old, axis) => {
    if (Math.abs(old - value[axis]) >= 1e-9) writeCoordinate(vector, axis, tidy(value[axis]));
  });
}

/** @param {Vec} value @returns {Json} */
export const newVector = (value) => value.map(tidy);

/** The vector that holds the position of a point. @param {Json} point */
const positionVector = (point) => get(point, 'position') ?? point;

/** @param {Json} point */
export const positionOf = (point) => readVector(positionVector(point));

/** @param {Json} item A marker or an instance. */
export const positionOfItem = (item) => readVector(get(item, 'position'));

/** @param {Json} point @returns {number} */
export const heightOf = (point) => positionVector(point)[2] ?? get(positionVector(point), 'z') ?? 0;

/** @param {Json} vector @param {number} z */
export function setHeight(vector, z) {
  if (!Array.isArray(vector)) set(vector, 'z', z === 0 && get(vector, 'z') === undefined ? undefined : z);
  else if (z !== 0) vector[2] = z;
  else if (vector[2]) vector.length = 2;
}

/** @param {Json} point @returns {number} */
export const tiltOf = (point) => get(point, 'tilt') ?? 0;

/** @param {Json} point @param {Vec} position */
export const setPosition = (point, position) => writeVector(positionVector(point), position);

/** @param {Json} item @param {Vec} position */
export const setPositionOfItem = (item, position) => writeVector(ensure(item, 'position', [0, 0]), position);

/** With all its digits. @param {Json} point @param {number} axis @param {number} value */
export const setCoordinate = (point, axis, value) => writeCoordinate(positionVector(point), axis, value);

/** @param {Json} point @returns {boolean} */
export const isCurved = (point) =>
  !Array.isArray(point) && (get(point, 'curved') ?? SIDES.some((side) => get(point, side) !== undefined));

/** @param {Json} point @param {Side} side */
export const tangentOf = (point, side) => (isCurved(point) ? readVector(get(point, side)) : ZERO);

/** The z of a tangent. @param {Json} point @param {Side} side */
export const riseOf = (point, side) => (isCurved(point) ? heightOf(get(point, side) ?? ZERO) : 0);

/** Of a tangent that is in use. @param {Json} point @param {Side} side @param {number} rise */
export function setRise(point, side, rise) {
  if (isCurved(point) && riseOf(point, side) !== rise) setHeight(ensure(point, side, [0, 0]), rise);
}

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
  if (Array.isArray(point)) point = anchor.path.points[anchor.index] = { position: point };
  if (get(point, 'curved') === false) {
    // The other tangent was ignored until now, and must not come to life.
    if (get(point, opposite(side))) writeVector(get(point, opposite(side)), ZERO);
    set(point, 'curved', true);
  }
  writeVector(ensure(point, side, [0, 0]), tangent);
}

/** For a line that changes direction. Those that a corner keeps for later change sides too. @param {Json} point */
export function swapTangents(point) {
  if (Array.isArray(point)) return;
  const [first, second] = SIDES.map((side) => get(point, side));
  set(point, 'tangent1', second);
  set(point, 'tangent2', first);
}

/** Takes a point into another space, with any tangents that it holds. @param {Json} point @param {Matrix} matrix */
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

/** Keeps a vector's form. @param {Json} instance @param {Vec} factors */
export function setScale(instance, factors) {
  const old = get(instance, 'scale');
  if (isContainer(old)) factors.forEach((factor, axis) => writeCoordinate(old, axis, factor));
  else set(instance, 'scale', factors[0] === factors[1] ? factors[0] : [...factors]);
}

/** The file may hold degrees, Euler angles or a quaternion. @param {Json} instance @returns {number} */
export function degreesOf(instance) {
  const rotation = get(instance, 'rotation') ?? 0;
  const [z, w] = [get(rotation, 'z') ?? rotation, get(rotation, 'w')];
  return w === undefined ? z : (Math.atan2(z, w) * 360) / Math.PI;
}

/** Keeps the form that the file has. @param {Json} instance @param {number} degrees */
export function setDegrees(instance, degrees) {
  const rotation = get(instance, 'rotation');
  if (!isContainer(rotation)) return set(instance, 'rotation', degrees);
  if (get(rotation, 'w') === undefined) return set(rotation, 'z', degrees);
  const half = (degrees * Math.PI) / 360;
  set(rotation, 'z', Number(Math.sin(half).toFixed(9)));
  set(rotation, 'w', Number(Math.cos(half).toFixed(9)));
}

/** @param {Json} instance @returns {Matrix} */
export function placementOf(instance) {
  const angle = (degreesOf(instance) * Math.PI) / 180;
  const [cos, sin, [x, y]] = [Math.cos(angle), Math.sin(angle), scaleOf(instance)];
  return [...scale([cos, sin], x), ...scale([-sin, cos], y), ...positionOfItem(instance)];
}

/** A step in the level's metres, as seen from within a frame. @param {Matrix} frame @param {Vec} step */
export const stepWithin = (frame, step) => turn(invert(frame), step);
