// Changes to markers, instances and prefabs. The caller commits them.
import { apply, bounds, compose, IDENTITY, invert, mix, subtract, ZERO } from '../base/vectors.js';
import { addMemberTo, groupAt, groupsAround, KINDS, membersOfKind } from '../model/groups.js';
import { newObject, pinCommentsAbove } from '../model/json_source.js';
import { clone } from '../model/json_writer.js';
import { ensure, get, list, remove, set } from '../model/keys.js';
import { placementOf, prefabNameOf } from '../model/placements.js';
import { newVector, placeOf } from '../model/points.js';
import { anchorsOfLines, body, doc, frame, placeOfItem, prefabs, root, setScope } from '../state/document.js';
import { chooseTool, select, selectedInstances, selectedItems, selectedLines, selectedOf } from '../state/selection.js';
import { snapToGrid } from '../state/snapping.js';
import { mover } from './lines.js';
import { namer } from './names.js';
import { isFreeOn, PREFABS } from './shelves.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Body, Instance, Item, Kind, Member} from '../model/types.js' */

/** @param {Kind} kind @param {Item} item @param {Vec} place */
function addItem(kind, item, place) {
  set(item, 'position', newVector(apply(invert(frame()), place)));
  addMemberTo(body(), kind, item);
  select([item]);
}

/** A level's first marker is its spawn. @param {Vec} place */
export function addMarker(place) {
  const type = list(body(), 'markers').length === 0 && !doc.scope ? 'spawn' : 'marker';
  addItem('markers', { name: namer().numbered(type), type, radius: 0.25 }, place);
}

/** @param {string} prefab @param {Vec} place */
export const addInstance = (prefab, place) => addItem('instances', { prefab }, place);

/** A prefab sees none of the groups around it, so it gets copies of those that its parts take settings from.
 * @param {Member} member @param {Body} prefab */
function copyGroups(member, prefab) {
  for (const key of groupsAround(body(), member)) {
    const group = groupAt(body(), key);
    if (group) ensure(prefab, 'groups', newObject())[key] ??= clone(group);
  }
}

/** Moves the selection into a new prefab, and leaves an instance in its place. @param {string} name */
export function makePrefab(name) {
  if (!isFreeOn(PREFABS, name)) throw new Error('A prefab needs a name of its own. Choose another.');
  const [lines, items] = [selectedLines(), selectedItems()];
  if (lines.some((line) => get(line, 'clip')))
    throw new Error('A clipped line cannot be in a prefab. Leave it out of the selection.');
  const points = anchorsOfLines(lines);
  if (points.length + items.length === 0) throw new Error('A prefab needs something with a place. Select more.');
  const centre = snapToGrid(mix(...bounds([...points.map(placeOf), ...items.map(placeOfItem)]), 0.5));
  mover(points, items)(subtract(apply(frame(), ZERO), centre));

  /** @type {Body} */
  const prefab = {};
  if (doc.scope) set(prefab, 'defaults', clone(get(body(), 'defaults')));
  for (const kind of KINDS) {
    for (const member of selectedOf(kind)) {
      pinCommentsAbove(member);
      remove(membersOfKind(body(), kind), member);
      addMemberTo(prefab, kind, member);
      copyGroups(member, prefab);
    }
  }
  ensure(prefab, 'lines', []);
  ensure(root(), 'prefabs', newObject())[name] = prefab;
  addInstance(name, centre);
}

/** One whose prefab is the level's own, and so can be edited here. */
export const selectedInstance = () => selectedInstances().find((each) => prefabNameOf(each) in prefabs());

/** Edits a prefab where an instance of it stands, or else at the origin.
 * @param {string} name @param {Instance} [instance] */
export function enterPrefab(name, instance = list(body(), 'instances').find((each) => prefabNameOf(each) === name)) {
  const outer = doc.scope ? doc.scope.instances : [];
  setScope(
    instance
      ? {
          name,
          frame: compose(frame(), placementOf(instance)),
          instances: outer && [...outer, list(body(), 'instances').indexOf(instance)],
        }
      : { name, frame: IDENTITY },
  );
  select([]);
  chooseTool('select');
}

export function leavePrefab() {
  setScope(null);
  select([]);
}
