// The members and groups of a level or a prefab.
import { newObject } from './json_source.js';
import { ensure, get, list, nameAt } from './keys.js';

/** @import {Body, Group, Kind, Listed, Mark, Member, OutlineNode, Selectable} from './types.js' */

/** In the order in which they are baked. @type {Kind[]} */
export const KINDS = ['lines', 'instances', 'markers'];

/** @param {Body | undefined} body @param {Kind} kind @returns {Member[]} */
export const membersOfKind = (body, kind) => list(body, kind);

/** @param {Body} body */
export const membersOf = (body) => KINDS.flatMap((kind) => membersOfKind(body, kind));

/** @param {Body} body @param {Kind} kind @param {Member} member */
export const addMemberTo = (body, kind, member) => void (/** @type {Member[]} */ (ensure(body, kind, [])).push(member));

/** @param {Selectable} thing @returns {thing is string} */
export const isGroup = (thing) => typeof thing === 'string';

/** Empty at the top level. @param {Listed | undefined} listed */
export const groupKeyOf = (listed) => nameAt(listed, 'group') ?? '';

/** @param {Body} body @param {string} key @returns {Group | undefined} */
export const groupAt = (body, key) => get(body, 'groups')?.[key] ?? undefined;

/** Where a node's keys are written. A plain group has no such place.
 * @param {Body} body @param {OutlineNode} node @returns {Listed | undefined} */
export const keysOf = (body, node) => (isGroup(node) ? groupAt(body, node) : node);

/** @param {Body} body @param {OutlineNode} node @returns {Listed} */
export const ensureKeysOf = (body, node) =>
  isGroup(node) ? (ensure(body, 'groups', newObject())[node] ??= newObject()) : node;

/** @param {Body} body */
const writtenGroups = (body) => Object.values(get(body, 'groups') ?? {}).filter(Boolean);

/** All that can name a group as its own. @param {Body} body @returns {Listed[]} */
export const listedIn = (body) => [...membersOf(body), ...writtenGroups(body)];

/** @param {Body} body */
export const groupKeys = (body) =>
  [...new Set([...Object.keys(get(body, 'groups') ?? {}), ...listedIn(body).map(groupKeyOf)])].filter(Boolean);

/** The groups round a node, the innermost first. @param {Body} body @param {OutlineNode} node */
export function groupsAround(body, node) {
  /** @type {string[]} */
  const keys = [];
  for (let key = groupKeyOf(keysOf(body, node)); key && !keys.includes(key); key = groupKeyOf(groupAt(body, key)))
    keys.push(key);
  return keys;
}

/** Returns a test of whether a node is one of some, or lies within one.
 * @param {Body} body @param {OutlineNode[]} nodes @returns {(node: OutlineNode) => boolean} */
export function withinTest(body, nodes) {
  const [all, hasGroups] = [new Set(nodes), nodes.some(isGroup)];
  return (node) => all.has(node) || (hasGroups && groupsAround(body, node).some((key) => all.has(key)));
}

/** Returns a test of whether a node, or a group round it, has any of some marks.
 * @param {Body} body @param {Mark[]} marks @returns {(node: OutlineNode) => boolean} */
export function markTest(body, ...marks) {
  const hasOwn = (/** @type {OutlineNode} */ node) => marks.some((mark) => keysOf(body, node)?.[mark] === true);
  const isInMarked = withinTest(body, Object.keys(get(body, 'groups') ?? {}).filter(hasOwn));
  return (node) => hasOwn(node) || isInMarked(node);
}
