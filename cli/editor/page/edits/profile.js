// What a point has besides its place in the plan: a height, a tilt and a width.
import { get, set } from '../model/keys.js';
import { anchorsOf, heightOf, identityOf, objectOf, pointOf, setHeight, tiltOf } from '../model/points.js';
import { adoptSlopes } from '../model/slopes.js';
import { pathsOfLines } from '../state/document.js';
import { inForce } from '../state/reading.js';

/** @import {Anchor, Point} from '../model/types.js' */
/**
 * @typedef {object} Trait
 * @property {string} label
 * @property {number} usual
 * @property {(point: Point) => number} read
 * @property {(anchor: Anchor, value: number) => void} write
 * @property {string} [list] The setting that overrules it with a number for each point.
 */

/** @param {'tilt' | 'width'} key @param {number} usual @returns {Trait['write']} */
const keyWriter = (key, usual) => (anchor, value) => {
  if (value !== usual) set(objectOf(anchor), key, value);
  else if (!Array.isArray(pointOf(anchor))) set(objectOf(anchor), key, undefined);
};

/** @type {Trait} */
export const HEIGHT = {
  label: 'Z',
  usual: 0,
  read: heightOf,
  write(anchor, z) {
    adoptSlopes(anchor.path);
    setHeight(identityOf(anchor), z);
  },
  list: 'pointHeights',
};
/** @type {Trait} */
export const TILT = { label: 'Tilt', usual: 0, read: tiltOf, write: keyWriter('tilt', 0), list: 'pointTilts' };
/** @type {Trait} */
export const WIDTH = {
  label: 'Width',
  usual: 1,
  read: (point) => get(point, 'width') ?? 1,
  write: keyWriter('width', 1),
};

/** @param {Anchor} anchor @param {Trait} trait */
export const isOverruled = ({ path }, { list }) => Boolean(list && inForce(path.line, list)?.value);

/** As the bake will use it. @param {Anchor} anchor @param {Trait} trait */
export function traitOf(anchor, trait) {
  if (!isOverruled(anchor, trait)) return trait.read(pointOf(anchor));
  const numbers = (inForce(anchor.path.line, trait.list ?? '')?.value ?? '').split(' ').map(Number);
  const paths = pathsOfLines([anchor.path.line]);
  // The list may repeat the first point of each closed path.
  const repeats = numbers.length > paths.flatMap(anchorsOf).length;
  const own = paths.findIndex(({ holder }) => holder === anchor.path.holder);
  const before = paths
    .slice(0, own)
    .reduce((sum, path) => sum + path.points.length + Number(repeats && path.closed), 0);
  return numbers[before + anchor.index] ?? trait.usual;
}
