// Whether two lines can become one with nothing lost, and which of them it then is.
import { nameAt, plainKey, valueAt } from '../model/keys.js';
import { allLines } from '../state/document.js';
import { inForce } from '../state/reading.js';
import { labelOf, table } from '../state/settings_table.js';
import { stemOf } from './names.js';

/** @import {Line} from '../model/types.js' */

/** What a join is free to change. */
const SHAPE_KEYS = ['name', 'points', 'closed', 'subpaths', 'transform'];
/** A join that turns a line round changes these in its riders, after the baker has read them. */
const SIDED_KEYS = ['sideOffset', 'crossSection', 'colliderSection'];

/** The label of something in which two lines differ, besides their names and shapes.
 * @param {Line} one @param {Line} other @param {string[]} ignored Further keys. */
export function difference(one, other, ignored = []) {
  const settings = table.settings.map(({ key }) => key);
  const skipped = new Set([...SHAPE_KEYS, ...settings].map(plainKey));
  const ownKeys = [one, other].flatMap(Object.keys).filter((key) => !skipped.has(plainKey(key)));
  const isRead = [one, other].every((line) => inForce(line, 'role'));
  const isSameKey = (/** @type {string} */ key) =>
    JSON.stringify(valueAt(one, key)) === JSON.stringify(valueAt(other, key));
  const isSameSetting = (/** @type {string} */ key) =>
    isRead && !SIDED_KEYS.includes(key) ? inForce(one, key)?.value === inForce(other, key)?.value : isSameKey(key);
  const key =
    settings.find((each) => !ignored.includes(each) && !isSameSetting(each)) ??
    ownKeys.find((each) => !isSameKey(each));
  return key === undefined ? undefined : labelOf(key);
}

/** Whether a name is none, or only one that the editor made up, perhaps from another line's.
 * @param {Line} line @param {Line} other */
export function hasMadeUpName(line, other) {
  const name = nameAt(line) ?? '';
  return name === '' || (name !== stemOf(name) && ['line', 'rider', nameAt(other)].includes(stemOf(name)));
}

/** The better name lasts, and else the earlier line, whichever of the two was dragged.
 * @param {Line} one @param {Line} other */
export function outlives(one, other) {
  const worth = (/** @type {Line} */ line, /** @type {Line} */ rival) =>
    (nameAt(line) ? 1 : 0) + (hasMadeUpName(line, rival) ? 0 : 1);
  return (worth(one, other) - worth(other, one) || allLines().indexOf(other) - allLines().indexOf(one)) >= 0;
}
