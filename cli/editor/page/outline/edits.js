// Changes to the order, groups, names and marks of nodes. The caller commits them.
import { ensureGroup, groupKeyOf, groupKeys, groupsAround, membersOf } from '../groups.js';
import { clone, renameKey } from '../json_source.js';
import { get, KINDS, LINE_REFERENCES, list, nameAt, refill, set } from '../level.js';
import { deleteSelection } from '../line_edits.js';
import { namer } from '../names.js';
import { rivalOf, table } from '../settings_table.js';
import { bodies, namesUnder, usersOf } from '../shelves.js';
import { body, choosables, select, selectedGroups, state } from '../state.js';
import { childrenByGroup, holderOf, isGroup, selectedNodes, thingsOf, withinTest } from './tree.js';

/** @import {Json} from '../level.js' */
/** @typedef {'before' | 'after' | 'into'} Where */

/** @param {Json} node */
const writable = (node) => (isGroup(node) ? ensureGroup(body(), node) : node);

/** @param {Json} node */
const parentOf = (node) => groupKeyOf(holderOf(node));

/** @param {Json} node @param {string} key */
function putIn(node, key) {
  if (parentOf(node) !== key) set(writable(node), 'group', key || undefined);
}

/** Lines, instances and markers each keep an order of their own.
 * @param {Json[]} nodes @param {Where} where @param {Json} target With `into`, the empty key is the top level. */
export function moveNodes(nodes, where, target) {
  const isMoved = withinTest(nodes);
  if (isMoved(target)) return;
  const isTarget = target === '' ? () => true : withinTest([target]);
  for (const things of KINDS.map((kind) => list(body(), kind))) {
    const [moved, kept] = [things.filter(isMoved), things.filter((thing) => !isMoved(thing))];
    const hits = kept.map(isTarget);
    const at = where === 'before' ? hits.indexOf(true) : hits.lastIndexOf(true) + 1;
    if (hits.includes(true)) refill(things, [...kept.slice(0, at), ...moved, ...kept.slice(at)]);
  }
  const key = where === 'into' ? target : parentOf(target);
  for (const node of nodes) putIn(node, key);
}

/** Moves the selection past its neighbour in the outline. @param {'before' | 'after'} where */
export function reorder(where) {
  const [chosen, children] = [new Set(selectedNodes()), childrenByGroup()];
  for (const siblings of children.values()) {
    const places = siblings.flatMap((node, index) => (chosen.has(node) ? [index] : []));
    const neighbour = siblings[where === 'before' ? places[0] - 1 : places[places.length - 1] + 1];
    if (neighbour !== undefined)
      moveNodes(
        places.map((index) => siblings[index]),
        where,
        neighbour,
      );
  }
}

/** The new group lies in the innermost that holds all of the selection. */
export function groupSelection() {
  const [nodes, key] = [selectedNodes(), namer(groupKeys(body())).numbered('group')];
  const holdsAll = (/** @type {string} */ outer) => nodes.every((node) => groupsAround(body(), node).includes(outer));
  const parent = groupsAround(body(), nodes[0]).find(holdsAll) ?? '';
  ensureGroup(body(), key);
  putIn(key, parent);
  for (const node of nodes) putIn(node, key);
  select(thingsOf([key]));
}

/** @param {string} key */
function dropGroup(key) {
  const groups = get(body(), 'groups') ?? {};
  delete groups[key];
  if (Object.keys(groups).length === 0) set(body(), 'groups', undefined);
  state.selection.delete(key);
}

/** The members keep the settings that they had from the group. */
export function ungroup() {
  const markers = new Set(list(body(), 'markers'));
  for (const key of selectedNodes().filter(isGroup)) {
    const settings = table.settings.filter((setting) => get(holderOf(key), setting.key) !== undefined);
    for (const node of childrenByGroup().get(key) ?? []) {
      const lacks = (/** @type {string} */ each) => get(holderOf(node), each) === undefined;
      const missing = markers.has(node) ? [] : settings.filter((each) => lacks(each.key) && lacks(rivalOf(each.key)));
      for (const setting of missing) set(writable(node), setting.key, clone(get(holderOf(key), setting.key)));
      putIn(node, parentOf(key));
    }
    dropGroup(key);
  }
  select(state.selection);
}

/** @param {Json} within The level or a prefab. @returns {string[]} */
const lineNames = (within) => list(within, 'lines').map((line) => nameAt(line, 'name'));

/** What rides on or follows the line of some name. A route can be followed from within a prefab too.
 * @param {string} wanted */
function dependantsOf(wanted) {
  const others = bodies().filter((each) => !state.scope && each !== body() && !lineNames(each).includes(wanted));
  return LINE_REFERENCES.flatMap((key) =>
    usersOf(key, wanted, [body(), ...(key === 'followRoute' ? others : [])]).map((holder) => ({ holder, key, wanted })),
  );
}

/** Makes a change, and returns what then rides on or follows a line whose name is gone. @param {() => void} change */
function strandedBy(change) {
  const before = new Set(lineNames(body()));
  change();
  lineNames(body()).forEach((name) => before.delete(name));
  return [...new Set(namesUnder(LINE_REFERENCES))].filter((name) => before.has(name)).flatMap(dependantsOf);
}

/** Runs a removal of the selection, and then drops the selected groups that it has emptied. @param {() => void} remove */
export function removeWithGroups(remove = deleteSelection) {
  const groups = selectedGroups();
  const rider = strandedBy(remove).find(
    ({ holder, key }) => key === 'alongLine' && list(body(), 'lines').includes(holder),
  );
  if (rider)
    throw new Error(
      `Not done. ${nameAt(rider.holder, 'name') ?? 'Another line'} rides on ${rider.wanted}. Select it too, in the outline.`,
    );
  const used = new Set(KINDS.flatMap((kind) => list(body(), kind)).flatMap((thing) => groupsAround(body(), thing)));
  groups.filter((key) => !used.has(key)).forEach(dropGroup);
}

/** @param {Json} node @param {import('../groups.js').Mark} mark */
export function toggleMark(node, mark) {
  if (holderOf(node)?.[mark] === true) delete holderOf(node)[mark];
  else writable(node)[mark] = true;
  state.isDrawing = false;
  select(choosables().filter((thing) => state.selection.has(thing)));
}

/** The key changes too, unless the group has a name of its own or the key is taken.
 * @param {string} key @param {string} name */
function renameGroup(key, name) {
  if (name === '' || get(holderOf(key), 'name') !== undefined || groupKeys(body()).includes(name))
    return set(writable(key), 'name', name && name !== key ? name : undefined);
  for (const member of membersOf(body())) if (groupKeyOf(member) === key) set(member, 'group', name);
  if (holderOf(key)) renameKey(get(body(), 'groups'), key, name);
  state.selection.delete(key);
  state.selection.add(name);
}

/** What rides on a line, or follows it, goes on doing so. @param {Json[]} nodes @param {string} name */
export function rename(nodes, name) {
  nodes.filter(isGroup).forEach((key) => renameGroup(key, name));
  const stranded = strandedBy(() => nodes.forEach((node) => isGroup(node) || set(node, 'name', name || undefined)));
  if (name) stranded.forEach(({ holder, key }) => set(holder, key, name));
  const sharers = list(body(), 'lines').filter((line) => name && nameAt(line, 'name') === name);
  if (sharers.length > 1 && sharers.some((line) => nodes.includes(line)) && dependantsOf(name).length > 0)
    throw new Error('A line that is ridden on or followed needs a name of its own. Choose another.');
}
