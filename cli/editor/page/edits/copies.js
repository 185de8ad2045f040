// Copies of whole lines, instances, markers and groups. The caller commits them.
import { store } from '../base/store.js';
import { add, bounds, mix, subtract } from '../base/vectors.js';
import { addMemberTo, ensureKeysOf, groupAt, groupKeyOf, groupKeys, KINDS } from '../model/groups.js';
import { clone } from '../model/json_writer.js';
import { nameAt, set, setValue } from '../model/keys.js';
import { newVector, placeOf } from '../model/points.js';
import { pointer } from '../state/display.js';
import { body, placeOfItem, selectables } from '../state/document.js';
import { editing, select, selectedAnchors, selectedGroups, selectedItems, selectedOf } from '../state/selection.js';
import { snapping, snapTargets, snapToGrid } from '../state/snapping.js';
import { mover } from './lines.js';
import { namer, stemOf } from './names.js';
import { LINE_REFERENCES } from './references.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Group, Listed, Member} from '../model/types.js' */
/** @typedef {{members: Member[][], groups: [string, Group][]}} Copies The members are listed by kind. */

const clipboard = store({ copies: /** @type {Copies | null} */ (null) });

/** @returns {Copies} */
const selectionToCopy = () => ({
  members: KINDS.map(selectedOf),
  groups: selectedGroups().map((key) => [key, groupAt(body(), key) ?? {}]),
});

/** @param {Copies} originals @returns {Copies} */
const copiesOf = ({ members, groups }) => ({
  members: members.map((some) => some.map(clone)),
  groups: groups.map(([key, group]) => [key, clone(group)]),
});

/** @param {Copies} copies @returns {Listed[]} */
const allIn = ({ members, groups }) => [...members.flat(), ...groups.map(([, group]) => group)];

/** A copy of a group is a group of its own. Returns the keys. @param {Copies} copies */
function addGroups(copies) {
  const [taken, { groups }] = [groupKeys(body()), copies];
  const { numbered } = namer([...taken, ...groups.map(([key]) => key)]);
  const keys = new Map(groups.map(([key]) => [key, taken.includes(key) ? numbered(stemOf(key)) : key]));
  for (const listed of allIn(copies)) {
    if (keys.has(groupKeyOf(listed))) set(listed, 'group', keys.get(groupKeyOf(listed)));
  }
  for (const [key, group] of groups) Object.assign(ensureKeysOf(body(), keys.get(key) ?? key), group);
  return [...keys.values()];
}

/** A copy that rides on or follows another of the copies goes by that one's new name. @param {Copies} copies */
function renameCopies(copies) {
  const [lines] = copies.members;
  const names = lines.map((line) => nameAt(line));
  copies.members.flat().forEach(namer().rename);
  const renamed = new Map(lines.map((line, index) => [names[index], nameAt(line)]));
  for (const holder of allIn(copies)) {
    for (const key of LINE_REFERENCES) {
      const name = renamed.get(nameAt(holder, key));
      if (name && name !== nameAt(holder, key)) setValue(holder, key, name);
    }
  }
}

/** Where the originals were, and selected. @param {Copies} originals */
function addCopies(originals) {
  const copies = copiesOf(originals);
  renameCopies(copies);
  const keys = addGroups(copies);
  copies.members.forEach((members, i) => members.forEach((member) => addMemberTo(body(), KINDS[i], member)));
  select([...keys, ...copies.members.flat()]);
}

/** @param {number} steps @returns {Vec} */
const aside = (steps) => [steps * snapping.step, -steps * snapping.step];

export function duplicate() {
  addCopies(selectionToCopy());
  mover()(aside(1));
}

export const copySelection = () => void (clipboard.copies = copiesOf(selectionToCopy()));

export const canPaste = () => clipboard.copies !== null;

/** Under the pointer. If that is off the canvas, they go where they were, or beside whatever like them is there. */
export function paste() {
  const nameOfPlace = (/** @type {Vec} */ place) => `${newVector(place)}`;
  const taken = new Set(snapTargets().map(({ place }) => nameOfPlace(place)));
  if (clipboard.copies) addCopies(clipboard.copies);
  const places = [...selectedAnchors().map(placeOf), ...selectedItems().map(placeOfItem)];
  if (places.length === 0) return;
  if (pointer.place) return mover()(snapToGrid(subtract(pointer.place, mix(...bounds(places), 0.5))));
  const seen = selectables().filter(({ thing }) => editing.selection.has(thing));
  let steps = 0;
  while (seen.length > 0 && seen.every(({ place }) => taken.has(nameOfPlace(add(place, aside(steps)))))) steps++;
  mover()(aside(steps));
}
