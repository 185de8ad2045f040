// What a point has besides its place in the plan: a height, a tilt and a width.
import { anchorsOf, get, heightOf, identityOf, pathsOfLine, pointOf, set, setHeight, tiltOf } from './level.js';
import { inForce } from './reading.js';
import { adoptSlopes } from './slopes.js';
import { IDENTITY } from './vectors.js';

/** @import {Anchor, Json} from './level.js' */
/**
 * @typedef {object} Trait
 * @property {string} label
 * @property {number} usual
 * @property {(point: Json) => number} read
 * @property {(anchor: Anchor, value: number) => void} write
 * @property {string} [list] The setting that overrules it with a number for each point.
 */

/** @param {string} key @param {number} usual @returns {Trait['write']} */
const keyWriter = (key, usual) => (anchor, value) => {
  const point = pointOf(anchor);
  if (!Array.isArray(point)) set(point, key, value === usual ? undefined : value);
  else if (value !== usual) anchor.path.points[anchor.index] = { position: point, [key]: value };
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
  const paths = pathsOfLine(anchor.path.line, IDENTITY);
  // The list may repeat the first point of each closed path.
  const repeats = numbers.length > paths.flatMap(anchorsOf).length;
  const own = paths.findIndex(({ holder }) => holder === anchor.path.holder);
  const before = paths
    .slice(0, own)
    .reduce((sum, path) => sum + path.points.length + Number(repeats && path.closed), 0);
  return numbers[before + anchor.index] ?? trait.usual;
}
