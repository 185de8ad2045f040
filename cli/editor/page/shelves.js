// What a level keeps by name: its prefabs and its skins. The caller commits changes.
import { membersOf } from './groups.js';
import { newObject, renameKey } from './json_source.js';
import { get, list, nameAt, prefabNameOf, refill, set } from './level.js';
import { prefabs, state } from './state.js';

/** @import {Json} from './level.js' */

/** @returns {Record<string, Json>} */
export const skins = () => get(state.source.root, 'skins') ?? newObject();

export const bodies = () => [state.source.root, ...Object.values(prefabs())];

/** All that can hold settings. A prefab may hold them as keys of its own. */
const holders = (within = bodies()) => within.flatMap((body) => [body, get(body, 'defaults'), ...membersOf(body)]);

/** All that have a name under some key. @param {string} key @param {string} name */
export const usersOf = (key, name, within = bodies()) =>
  holders(within).filter((holder) => nameAt(holder, key) === name);

/** @param {string[]} keys @returns {string[]} */
export const namesUnder = (keys) => holders().flatMap((holder) => keys.flatMap((key) => nameAt(holder, key) ?? []));

/** The keys by which things refer to a prefab, and to a skin. */
export const [PREFAB_KEYS, SKIN_KEYS] = [['prefab', 'scatterItem'], ['terrainSkin']];

/** A name that is used but not on the shelf is an import's, which one of the level's own would replace.
 * @param {Record<string, Json>} shelf @param {string[]} keys @returns {string[]} */
export const takenNames = (shelf, keys) => [...Object.keys(shelf), ...namesUnder(keys)];

/** @param {Record<string, Json>} shelf @param {string[]} keys @param {string} old @param {string} name */
function renameOn(shelf, keys, old, name) {
  if (name === old) return;
  if (name === '' || takenNames(shelf, keys).includes(name))
    throw new Error('That name is empty or taken. Choose another.');
  for (const key of keys) usersOf(key, old).forEach((user) => set(user, key, name));
  renameKey(shelf, old, name);
}

/** @param {string} old @param {string} name */
export function renamePrefab(old, name) {
  renameOn(prefabs(), PREFAB_KEYS, old, name);
  if (state.prefabToPlace === old) state.prefabToPlace = name;
}

/** With its instances. Lines that scattered it would go on with markers, so they stop. @param {string} name */
export function deletePrefab(name) {
  for (const instances of bodies().map((body) => list(body, 'instances'))) {
    const others = instances.filter((instance) => prefabNameOf(instance) !== name);
    refill(instances, others);
  }
  usersOf('scatterItem', name).forEach((user) => set(user, 'scatterItem', undefined));
  delete prefabs()[name];
}

/** @param {string} old @param {string} name */
export function renameSkin(old, name) {
  renameOn(skins(), SKIN_KEYS, old, name);
  if (state.skin === old) state.skin = name;
}

/** @param {string} name */
export function deleteSkin(name) {
  usersOf('terrainSkin', name).forEach((user) => set(user, 'terrainSkin', undefined));
  delete skins()[name];
}
