// A level or a prefab as a tree, in the order in which it is painted.
import { groupKeys, groupsAround, KINDS, membersOfKind } from './groups.js';

/** @import {Body, Kind, OutlineNode} from './types.js' */
/**
 * @typedef {object} Branch A member, or a run of the members of a group.
 * @property {OutlineNode} node The empty key stands for the top level.
 * @property {Kind | 'groups'} kind
 * @property {Branch[]} children
 */

/** A group comes again wherever something else is painted between two of its members. @param {Body} body */
export function treeOf(body) {
  /** @type {Branch} */
  const top = { node: '', kind: 'groups', children: [] };
  /** The latest run of each group. @type {Map<string, Branch>} */
  const runs = new Map();

  /** @param {string[]} keys The way to a group, the innermost first. @param {boolean} isPainted */
  const runAt = (keys, isPainted) =>
    keys.reduceRight((parent, key) => {
      const latest = runs.get(key);
      if (latest && (!isPainted || latest === parent.children.at(-1))) return latest;
      /** @type {Branch} */
      const run = { node: key, kind: 'groups', children: [] };
      parent.children.push(run);
      runs.set(key, run);
      return run;
    }, top);

  for (const kind of KINDS) {
    for (const node of membersOfKind(body, kind))
      runAt(groupsAround(body, node), kind !== 'markers').children.push({ node, kind, children: [] });
  }
  for (const key of groupKeys(body)) runAt([key, ...groupsAround(body, key)], false);
  return top;
}

/** With itself first. @param {Branch} branch @returns {Branch[]} */
export const branchesIn = (branch) => [branch, ...branch.children.flatMap(branchesIn)];
