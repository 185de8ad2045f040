// The level, or the prefab being edited, as a tree. A node is a line, an instance, a marker, or the key of a group.
import { groupAt, groupKeyOf, groupKeys, groupsAround } from '../groups.js';
import { identityOf, KINDS, list } from '../level.js';
import { anchorsOfLines } from '../line_edits.js';
import { body, choosables, selectedGroups, selectedOf } from '../state.js';

/** @import {Json} from '../level.js' */

/** @param {Json} node @returns {node is string} */
export const isGroup = (node) => typeof node === 'string';

/** Where a node's keys are written. A plain group has no such place. @param {Json} node */
export const holderOf = (node) => (isGroup(node) ? groupAt(body(), node) : node);

/** The children of each group, and under the empty key those of none. A group stands where its first member does. */
export function childrenByGroup() {
  /** @type {Map<string, Json[]>} */
  const children = new Map([['', []]]);
  const add = (/** @type {Json} */ node) => {
    if (isGroup(node) && children.has(node)) return;
    if (isGroup(node)) children.set(node, []);
    const parent = groupKeyOf(holderOf(node));
    add(parent);
    children.get(parent)?.push(node);
  };
  [...KINDS.flatMap((kind) => list(body(), kind)), ...groupKeys(body())].forEach(add);
  return children;
}

/** Returns a test of whether a node is one of some, or lies within one. @param {Json[]} nodes */
export function withinTest(nodes) {
  const all = new Set(nodes);
  return (/** @type {Json} */ node) => all.has(node) || groupsAround(body(), node).some((key) => all.has(key));
}

/** What the selection holds when these nodes are selected. It leaves out what is hidden or locked.
 * @param {Json[]} nodes */
export function thingsOf(nodes) {
  const isWithin = withinTest(nodes);
  const members = [...KINDS.flatMap((kind) => list(body(), kind)), ...groupKeys(body())].filter(isWithin);
  const things = new Set([...members, ...anchorsOfLines(list(body(), 'lines').filter(isWithin)).map(identityOf)]);
  return choosables().filter((thing) => things.has(thing));
}

/** Those that lie in no other selected node. */
export function selectedNodes() {
  const groups = selectedGroups();
  const all = [...groups, ...KINDS.flatMap(selectedOf)];
  if (groups.length === 0) return all;
  return all.filter((node) => !groupsAround(body(), node).some((key) => groups.includes(key)));
}
