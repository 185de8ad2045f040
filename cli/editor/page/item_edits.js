// Changes to markers, instances, prefabs and whole lines. The caller commits them.
import { clone, newObject } from './json_source.js';
import {
  ensure,
  get,
  identityOf,
  KINDS,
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
import { snapToGrid } from './snap.js';
import {
  body,
  chooseTool,
  frame,
  placeOfItem,
  prefabs,
  select,
  selectedAnchors,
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

/** Lines, instances and markers. @type {Json[][]} */
let copied = [];

const copyOfSelection = () => KINDS.map((kind) => selectedOf(kind).map(clone));

/** @param {Json[][]} copies @param {Vec} offset */
function addCopies(copies, offset) {
  copies.flat().forEach(namer().rename);
  copies.forEach((things, i) => things.length > 0 && ensure(body(), KINDS[i], []).push(...things));
  const [lines, ...others] = copies;
  select([...anchorsOfLines(lines).map(identityOf), ...others.flat()]);
  mover()(offset);
}

/** @param {Vec} offset */
export const duplicate = (offset) => addCopies(copyOfSelection(), offset);

export const copy = () => void (copied = copyOfSelection());

export function cut() {
  copy();
  for (const kind of KINDS) selectedOf(kind).forEach((thing) => remove(list(body(), kind), thing));
  select([]);
}

export const canPaste = () => copied.length > 0;

/** Under the pointer, or where they were if that is off the canvas. */
export function paste() {
  addCopies(
    copied.map((things) => things.map(clone)),
    ZERO,
  );
  if (!state.pointer) return;
  const places = [...selectedAnchors().map(placeOf), ...selectedItems().map(placeOfItem)];
  mover()(snapToGrid(subtract(state.pointer, mix(...bounds(places), 0.5))));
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

export const freePrefabName = () => namer(Object.keys(prefabs())).numbered('prefab');

/** Moves the selection into a new prefab, and leaves an instance in its place. @param {string} name */
export function makePrefab(name) {
  if (name === '' || name in prefabs()) throw new Error('A prefab needs a name of its own. Choose another.');
  const [lines, things] = [selectedLines(), selectedItems()];
  if (lines.some((line) => get(line, 'clip')))
    throw new Error('A clipped line cannot be in a prefab. Leave it out of the selection.');
  const points = anchorsOfLines(lines);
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
