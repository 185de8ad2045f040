// The groups of a level or a prefab. A group goes by its key, since one with no settings need not be written at all.
import { newObject } from './json_source.js';
import { ensure, get, KINDS, list, nameAt } from './level.js';

/** @import {Json} from './level.js' */
/** @typedef {'_hidden' | '_locked'} Mark The baker ignores a key that starts with an underscore. */

/** @param {Json} member @returns {string} */
export const groupKeyOf = (member) => nameAt(member, 'group') ?? '';

/** @param {Json} body @param {string} key @returns {Json} */
export const groupAt = (body, key) => get(body, 'groups')?.[key] ?? undefined;

/** @param {Json} body @param {string} key @returns {Json} */
export const ensureGroup = (body, key) => (ensure(body, 'groups', newObject())[key] ??= newObject());

/** @param {Json} body @returns {Json[]} */
const writtenGroups = (body) => Object.values(get(body, 'groups') ?? {}).filter(Boolean);

/** All that can name a group as its own. @param {Json} body */
export const membersOf = (body) => [...KINDS.flatMap((kind) => list(body, kind)), ...writtenGroups(body)];

/** @param {Json} body */
export const groupKeys = (body) =>
  [...new Set([...Object.keys(get(body, 'groups') ?? {}), ...membersOf(body).map(groupKeyOf)])].filter(Boolean);

/** The groups round a member or a group, the innermost first. @param {Json} body @param {Json} thing */
export function groupsAround(body, thing) {
  /** @type {string[]} */
  const keys = [];
  let key = groupKeyOf(typeof thing === 'string' ? groupAt(body, thing) : thing);
  for (; key && !keys.includes(key); key = groupKeyOf(groupAt(body, key))) keys.push(key);
  return keys;
}

/** Returns a test of whether a member, or a group round it, has any of some marks.
 * @param {Json} body @param {Mark[]} marks @returns {(member: Json) => boolean} */
export function markTest(body, ...marks) {
  const hasOwn = (/** @type {Json} */ thing) => marks.some((mark) => thing?.[mark] === true);
  if (!writtenGroups(body).some(hasOwn)) return hasOwn;
  return (member) => hasOwn(member) || groupsAround(body, member).some((key) => hasOwn(groupAt(body, key)));
}
