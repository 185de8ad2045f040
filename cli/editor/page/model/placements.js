// Where instances and markers are, in whichever form the file says it.
import { scale } from '../base/vectors.js';
import { ensure, get, nameAt, set } from './keys.js';
import { readVector, writeCoordinate, writeVector } from './points.js';

/** @import {Matrix, Vec} from '../base/vectors.js' */
/** @import {Instance, Item} from './types.js' */

/** @param {Instance} instance */
export const prefabNameOf = (instance) => nameAt(instance, 'prefab') ?? '';

/** @param {Item} item */
export const positionOfItem = (item) => readVector(get(item, 'position'));

/** @param {Item} item @param {Vec} position */
export const setPositionOfItem = (item, position) => writeVector(ensure(item, 'position', [0, 0]), position);

/** @param {Instance} instance @returns {Vec} */
export function scaleOf(instance) {
  const size = get(instance, 'scale') ?? 1;
  return typeof size === 'number' ? [size, size] : readVector(size);
}

/** Keeps a vector's form. @param {Instance} instance @param {Vec} factors */
export function setScale(instance, factors) {
  const old = get(instance, 'scale');
  if (typeof old === 'object') factors.forEach((factor, axis) => writeCoordinate(old, axis, factor));
  else set(instance, 'scale', factors[0] === factors[1] ? factors[0] : [...factors]);
}

/** The file may hold degrees, Euler angles or a quaternion. @param {Item} item @returns {number} */
export function degreesOf(item) {
  const rotation = get(item, 'rotation') ?? 0;
  if (typeof rotation === 'number') return rotation;
  const [z, w] = [get(rotation, 'z') ?? 0, get(rotation, 'w')];
  return w === undefined ? z : (Math.atan2(z, w) * 360) / Math.PI;
}

/** Keeps the form that the file has. @param {Item} item @param {number} degrees */
export function setDegrees(item, degrees) {
  const rotation = get(item, 'rotation');
  if (typeof rotation !== 'object') return set(item, 'rotation', degrees);
  if (get(rotation, 'w') === undefined) return set(rotation, 'z', degrees);
  const half = (degrees * Math.PI) / 360;
  set(rotation, 'z', Number(Math.sin(half).toFixed(9)));
  set(rotation, 'w', Number(Math.cos(half).toFixed(9)));
}

/** @param {Instance} instance @returns {Matrix} */
export function placementOf(instance) {
  const angle = (degreesOf(instance) * Math.PI) / 180;
  const [cos, sin, [x, y]] = [Math.cos(angle), Math.sin(angle), scaleOf(instance)];
  return [...scale([cos, sin], x), ...scale([-sin, cos], y), ...positionOfItem(instance)];
}
