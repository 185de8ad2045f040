// Changes to the order, groups, names and marks of nodes. The caller commits them.
import { notify } from '../base/messages.js';
import {
  ensureKeysOf,
  groupAt,
  groupKeyOf,
  groupKeys,
  groupsAround,
  isGroup,
  keysOf,
  KINDS,
  listedIn,
  membersOf,
  membersOfKind,
  withinTest,
} from '../model/groups.js';
import { renameKey } from '../model/json_source.js';
import { clone } from '../model/json_writer.js';
import { dropIfEmptyAgain, ensure, get, list, nameAt, refill, set, setValue, valueAt } from '../model/keys.js';
import { branchesIn, treeOf } from '../model/tree.js';
import { allLines, body } from '../state/document.js';
import { editing, select, selectedGroups, selectedNodes, setDrawing } from '../state/selection.js';
import { rivalOf, table } from '../state/settings_table.js';
import { deleteSelection } from './lines.js';
import { namer } from './names.js';
import { dependantsOf, strandedBy, unhingedBy } from './references.js';

/** @import {Branch} from '../model/tree.js' */
/** @import {Mark, Member, OutlineNode} from '../model/types.js' */
/** @typedef {'before' | 'after' | 'into'} Where */

/** @param {OutlineNode} node */
const parentOf = (node) => groupKeyOf(keysOf(body(), node));

/** @param {OutlineNode} node @param {string} key */
function putIn(node, key) {
  if (parentOf(node) !== key) set(ensureKeysOf(body(), node), 'group', key || undefined);
}

/** Puts members beside others, in each list that has both.
 * @param {(member: Member) => boolean} isMoved @param {Where} where @param {(member: Member) => boolean} isTarget */
function moveMembers(isMoved, where, isTarget) {
  for (const members of KINDS.map((kind) => membersOfKind(body(), kind))) {
    const hits = members.map(isTarget);
    if (!hits.includes(true)) continue;
    const at = where === 'before' ? hits.indexOf(true) : hits.lastIndexOf(true) + 1;
    const [earlier, later] = [members.slice(0, at), members.slice(at)].map((some) =>
      some.filter((each) => !isMoved(each)),
    );
    refill(members, [...earlier, ...members.filter(isMoved), ...later]);
  }
}

/** Of the first kind that has a member to pass a test. @param {(member: Member) => boolean} test */
const rankOf = (test) => KINDS.findIndex((kind) => membersOfKind(body(), kind).some(test));

/** @param {OutlineNode[]} nodes @param {Where} where @param {Branch} target */
export function moveNodes(nodes, where, target) {
  const isMoved = withinTest(body(), nodes);
  if (isMoved(target.node)) return;
  const targets = new Set(branchesIn(target).map(({ node }) => node));
  const isTarget = (/** @type {Member} */ member) => targets.has(member);
  const [own, other] = [rankOf(isMoved), rankOf(isTarget)];
  const isBeyond = where === 'before' ? own > other : where === 'after' && own < other;
  if (isBeyond && Math.min(own, other) >= 0) {
    const [upper, lower] = [own, other].sort().map((rank) => KINDS[rank]);
    notify(`All ${upper} stay above all ${lower}, since a level bakes them in that order.`);
  }
  moveMembers(isMoved, where, isTarget);
  const key = where === 'into' && isGroup(target.node) ? target.node : parentOf(target.node);
  for (const node of nodes) putIn(node, key);
}

/** Moves the selection past its neighbour in the outline. @param {'before' | 'after'} where */
export function reorder(where) {
  const chosen = new Set(selectedNodes());
  for (const { children } of branchesIn(treeOf(body())).filter(({ kind }) => kind === 'groups')) {
    const places = children.flatMap(({ node }, index) => (chosen.has(node) ? [index] : []));
    const neighbour = children[where === 'before' ? places[0] - 1 : places[places.length - 1] + 1];
    if (neighbour)
      moveNodes(
        places.map((index) => children[index].node),
        where,
        neighbour,
      );
  }
}

/** The new group lies in the innermost that holds all of the selection, where the last of that is painted. */
export function groupSelection() {
  const [nodes, key] = [selectedNodes(), namer(groupKeys(body())).numbered('group')];
  const holdsAll = (/** @type {string} */ outer) => nodes.every((node) => groupsAround(body(), node).includes(outer));
  const parent = groupsAround(body(), nodes[0]).find(holdsAll) ?? '';
  const isMoved = withinTest(body(), nodes);
  // It goes after a whole group that it takes members from, so as not to part the rest of that.
  const neighbours = branchesIn(treeOf(body()))
    .flatMap(({ node, children }) => (node === parent ? children : []))
    .map((branch) => branchesIn(branch).map(({ node }) => node))
    .filter((within) => within.some(isMoved));
  const targets = new Set(neighbours.flat());
  moveMembers(isMoved, 'after', (member) => targets.has(member));
  ensureKeysOf(body(), key);
  putIn(key, parent);
  for (const node of nodes) putIn(node, key);
  select([key]);
}

/** @param {string} key */
function dropGroup(key) {
  const groups = get(body(), 'groups') ?? {};
  delete groups[key];
  if (Object.keys(groups).length === 0) set(body(), 'groups', undefined);
}

/** The members keep the settings that they had from the group. */
export function ungroup() {
  /** @type {Set<OutlineNode>} */
  const markers = new Set(list(body(), 'markers'));
  const dropped = selectedNodes().filter(isGroup);
  for (const key of dropped) {
    const group = groupAt(body(), key);
    const settings = table.settings.filter((setting) => valueAt(group, setting.key) !== undefined);
    for (const node of [...membersOf(body()), ...groupKeys(body())].filter((each) => parentOf(each) === key)) {
      const lacks = (/** @type {string} */ each) => valueAt(keysOf(body(), node), each) === undefined;
      const missing = markers.has(node) ? [] : settings.filter((each) => lacks(each.key) && lacks(rivalOf(each.key)));
      for (const each of missing) setValue(ensureKeysOf(body(), node), each.key, clone(valueAt(group, each.key)));
      putIn(node, parentOf(key));
    }
    dropGroup(key);
  }
  select(editing.selection);
}

/** Runs a removal of the selection, and then drops the selected groups that it has emptied.
 * @param {() => void} remove */
export function removeWithGroups(remove = deleteSelection) {
  const groups = selectedGroups();
  const rider = strandedBy(remove).find(
    ({ holder, key }) => key === 'alongLine' && allLines().some((line) => line === holder),
  );
  if (rider)
    throw new Error(
      `Not done. ${nameAt(rider.holder) ?? 'Another line'} rides on ${rider.wanted}. Select it too, in the outline.`,
    );
  const used = new Set(membersOf(body()).flatMap((member) => groupsAround(body(), member)));
  groups.filter((key) => !used.has(key)).forEach(dropGroup);
}

/** @param {OutlineNode} node @param {Mark} mark */
export function toggleMark(node, mark) {
  const keys = ensureKeysOf(body(), node);
  if (keys[mark] === true) delete keys[mark];
  else keys[mark] = true;
  // A group that something lies in need not be written.
  if (isGroup(node) && listedIn(body()).some((listed) => groupKeyOf(listed) === node)) {
    dropIfEmptyAgain(ensure(body(), 'groups', {}), [node]);
    dropIfEmptyAgain(body(), ['groups']);
  }
  setDrawing(false);
  select(editing.selection);
}

/** The key changes too, unless the group has a name of its own or the key is taken.
 * @param {string} key @param {string} name */
function renameGroup(key, name) {
  const [groups, group] = [get(body(), 'groups'), groupAt(body(), key)];
  if (name === '' || get(group, 'name') !== undefined || groupKeys(body()).includes(name))
    return set(ensureKeysOf(body(), key), 'name', name && name !== key ? name : undefined);
  for (const listed of listedIn(body())) if (groupKeyOf(listed) === key) set(listed, 'group', name);
  if (groups && group) renameKey(groups, key, name);
  select([...editing.selection, name]);
}

/** What rides on a thing, follows it or is hinged to it goes on doing so.
 * @param {OutlineNode[]} nodes @param {string} name */
export function rename(nodes, name) {
  const renameMembers = () => nodes.forEach((node) => isGroup(node) || set(node, 'name', name || undefined));
  const unhinged = unhingedBy(() => {
    nodes.filter(isGroup).forEach((key) => renameGroup(key, name));
    const stranded = strandedBy(renameMembers);
    if (name) stranded.forEach(({ holder, key }) => setValue(holder, key, name));
  });
  // A group with no name goes by its key.
  const heir = name || nodes.find(isGroup);
  if (heir) unhinged.forEach(({ holder, key }) => setValue(holder, key, heir));
  const sharers = allLines().filter((line) => name && nameAt(line) === name);
  if (sharers.length > 1 && sharers.some((line) => nodes.includes(line)) && dependantsOf(name).length > 0)
    throw new Error('A line that is ridden on or followed needs a name of its own. Choose another.');
}
