// Changes to markers, instances, prefabs and whole lines. The caller commits them.
import { ensureGroup, groupAt, groupKeyOf, groupKeys } from './groups.js';
import { clone, newObject } from './json_source.js';
import {
  ensure,
  get,
  KINDS,
  LINE_REFERENCES,
  list,
  nameAt,
  newVector,
  placementOf,
  placeOf,
  prefabNameOf,
  remove,
  set,
} from './level.js';
import { anchorsOfLines, mover } from './line_edits.js';
import { namer } from './names.js';
import { thingsOf } from './outline/tree.js';
import { inForce } from './reading.js';
import { PREFAB_KEYS, takenNames } from './shelves.js';
import { snapToGrid } from './snap.js';
import {
  body,
  chooseTool,
  frame,
  placeOfItem,
  prefabs,
  select,
  selectedAnchors,
  selectedGroups,
  selectedItems,
  selectedLines,
  selectedOf,
  state,
} from './state.js';
import { apply, bounds, compose, IDENTITY, invert, mix, subtract, ZERO } from './vectors.js';

/** @import {Json} from './level.js' */
/** @import {Vec} from './vectors.js' */

/** @param {string} kind @param {Json} item @param {Vec} place */
function addItem(kind, item, place) {
  item.position = newVector(apply(invert(frame()), place));
  ensure(body(), kind, []).push(item);
  select([item]);
}

/** A level's first marker is its spawn. @param {Vec} place */
export function addMarker(place) {
  const type = list(body(), 'markers').length === 0 && !state.scope ? 'spawn' : 'marker';
  addItem('markers', { name: namer().numbered(type), type, radius: 0.25 }, place);
}

/** @param {string} prefab @param {Vec} place */
export const addInstance = (prefab, place) => addItem('instances', { prefab }, place);

/** Adds a line that rides along the left edge of another, as a kerb or a barrier does. @param {Json} host */
export function addRider(host) {
  const [lines, { numbered }] = [list(body(), 'lines'), namer()];
  const isTaken = lines.some((line) => line !== host && nameAt(line, 'name') === nameAt(host, 'name'));
  if (!nameAt(host, 'name') || isTaken) set(host, 'name', numbered('line'));
  const sideOffset = Number(inForce(host, 'renderWidth')?.value ?? 0) / 2;
  const rider = { name: numbered('rider'), role: 'wall', alongLine: nameAt(host, 'name'), sideOffset };
  set(rider, 'group', nameAt(host, 'group'));
  lines.splice(lines.indexOf(host) + 1, 0, rider);
  chooseTool('select');
  select([rider]);
}

/** @typedef {{things: Json[][], groups: [string, Json][]}} Copies Lines, instances and markers, and groups by key. */

/** @type {Copies | undefined} */
let copied;

/** @returns {Copies} */
const selectionToCopy = () => ({
  things: KINDS.map(selectedOf),
  groups: selectedGroups().map((key) => [key, groupAt(body(), key) ?? {}]),
});

/** @param {Copies} originals @returns {Copies} */
const copiesOf = ({ things, groups }) => ({
  things: things.map((some) => some.map(clone)),
  groups: groups.map(([key, group]) => [key, clone(group)]),
});

/** A copy of a group is a group of its own. Returns the keys. @param {Copies} copies */
function addGroups({ things, groups }) {
  const taken = groupKeys(body());
  const { numbered } = namer([...taken, ...groups.map(([key]) => key)]);
  const keys = new Map(groups.map(([key]) => [key, taken.includes(key) ? numbered(key.replace(/-\d+$/, '')) : key]));
  for (const member of [...things.flat(), ...groups.map(([, group]) => group)]) {
    if (keys.has(groupKeyOf(member))) set(member, 'group', keys.get(groupKeyOf(member)));
  }
  for (const [key, group] of groups) Object.assign(ensureGroup(body(), keys.get(key) ?? key), group);
  return [...keys.values()];
}

/** A copy that rides on or follows another of the copies goes by that one's new name. @param {Copies} copies */
function renameCopies({ things, groups }) {
  const names = things[0].map((line) => nameAt(line, 'name'));
  things.flat().forEach(namer().rename);
  const renamed = new Map(things[0].map((line, index) => [names[index], nameAt(line, 'name')]));
  for (const holder of [...things.flat(), ...groups.map(([, group]) => group)]) {
    for (const key of LINE_REFERENCES) {
      if (get(holder, key) && renamed.has(get(holder, key))) set(holder, key, renamed.get(get(holder, key)));
    }
  }
}

/** @param {Copies} originals @param {Vec} offset */
function addCopies(originals, offset) {
  const copies = copiesOf(originals);
  renameCopies(copies);
  const keys = addGroups(copies);
  copies.things.forEach((things, i) => things.length > 0 && ensure(body(), KINDS[i], []).push(...things));
  select(thingsOf([...keys, ...copies.things.flat()]));
  mover()(offset);
}

/** @param {Vec} offset */
export const duplicate = (offset) => addCopies(selectionToCopy(), offset);

export const copy = () => void (copied = copiesOf(selectionToCopy()));

export function cut() {
  copy();
  for (const kind of KINDS) selectedOf(kind).forEach((thing) => remove(list(body(), kind), thing));
  select([]);
}

export const canPaste = () => copied !== undefined;

/** Under the pointer, or where they were if that is off the canvas. */
export function paste() {
  if (copied) addCopies(copied, ZERO);
  const places = [...selectedAnchors().map(placeOf), ...selectedItems().map(placeOfItem)];
  if (state.pointer && places.length > 0) mover()(snapToGrid(subtract(state.pointer, mix(...bounds(places), 0.5))));
}

/** A prefab sees none of the groups around it, so it gets copies of those that its parts take settings from.
 * @param {Json} member @param {Json} prefab */
function copyGroups(member, prefab) {
  const key = nameAt(member, 'group');
  const group = get(body(), 'groups')?.[key];
  if (!group || prefab.groups?.[key]) return;
  ensure(prefab, 'groups', newObject())[key] = clone(group);
  copyGroups(group, prefab);
}

export const freePrefabName = () => namer(takenNames(prefabs(), PREFAB_KEYS)).numbered('prefab');

/** Moves the selection into a new prefab, and leaves an instance in its place. @param {string} name */
export function makePrefab(name) {
  if (name === '' || takenNames(prefabs(), PREFAB_KEYS).includes(name))
    throw new Error('A prefab needs a name of its own. Choose another.');
  const [lines, things] = [selectedLines(), selectedItems()];
  if (lines.some((line) => get(line, 'clip')))
    throw new Error('A clipped line cannot be in a prefab. Leave it out of the selection.');
  const points = anchorsOfLines(lines);
  if (points.length + things.length === 0) throw new Error('A prefab needs something with a place. Select more.');
  const centre = snapToGrid(mix(...bounds([...points.map(placeOf), ...things.map(placeOfItem)]), 0.5));
  mover(points, things)(subtract(apply(frame(), ZERO), centre));

  /** @type {Json} */
  const prefab = {};
  if (state.scope) set(prefab, 'defaults', clone(get(body(), 'defaults')));
  for (const kind of KINDS) {
    for (const member of selectedOf(kind)) {
      remove(list(body(), kind), member);
      ensure(prefab, kind, []).push(member);
      copyGroups(member, prefab);
    }
  }
  ensure(prefab, 'lines', []);
  ensure(state.source.root, 'prefabs', newObject())[name] = prefab;
  addInstance(name, centre);
}

/** Edits a prefab where an instance of it stands, or else at the origin.
 * @param {string} name @param {Json} [instance] */
export function enterPrefab(name, instance = list(body(), 'instances').find((each) => prefabNameOf(each) === name)) {
  const outer = state.scope ? state.scope.instances : [];
  state.scope = instance
    ? {
        name,
        frame: compose(frame(), placementOf(instance)),
        instances: outer && [...outer, list(body(), 'instances').indexOf(instance)],
      }
    : { name, frame: IDENTITY };
  state.selection.clear();
  chooseTool('select');
}

export function leavePrefab() {
  state.scope = null;
  select([]);
}
