// What a level keeps by name: its prefabs and its skins. The caller commits changes.
import { newObject, renameKey } from '../model/json_source.js';
import { ensure, list, plainKey, refill, set, setValue } from '../model/keys.js';
import { prefabNameOf } from '../model/placements.js';
import { bodies, prefabs, root, skins } from '../state/document.js';
import { reading } from '../state/reading.js';
import { editing, selectedLines, setPrefabToPlace, showSkin } from '../state/selection.js';
import { namer } from './names.js';
import { namesUnder, usersOf } from './references.js';

/**
 * @typedef {object} Shelf
 * @property {string} noun
 * @property {() => Record<string, unknown>} contents
 * @property {string[]} keys By which things use what is on it.
 * @property {() => string[]} namesInUse Any that is not on the shelf is an import's, which one there would replace.
 * @property {string} [reserved] A word that those keys take to mean something else.
 */

/** @type {Shelf} */
export const PREFABS = {
  noun: 'prefab',
  contents: prefabs,
  keys: ['prefab', 'scatterItem'],
  namesInUse: () => [...namesUnder(['prefab']), ...reading.scatteredPrefabs],
};
/** @type {Shelf} */
export const SKINS = {
  noun: 'skin',
  contents: skins,
  keys: ['terrainSkin'],
  namesInUse: () => namesUnder(['terrainSkin']),
  reserved: 'none',
};

/** Those of a new skin's parts. They only stand in until there is a texture. */
export const STARTING_COLORS = { fill: '#8a6240', top: '#5fae3e', edge: '#5c4129' };

/** @param {Shelf} shelf */
const takenNames = ({ contents, namesInUse }) => [...Object.keys(contents()), ...namesInUse()];

/** @param {Shelf} shelf @param {string} name */
export const isFreeOn = (shelf, name) => name !== '' && !takenNames(shelf).includes(name);

/** @param {Shelf} shelf */
export const freeNameOn = (shelf) => namer(takenNames(shelf)).numbered(shelf.noun);

/** @param {Shelf} shelf @param {string} old @param {string} name */
function renameOn(shelf, old, name) {
  if (name === old) return;
  if (plainKey(name) === shelf.reserved) throw new Error(`"${name}" stands for no ${shelf.noun}. Choose another name.`);
  if (!isFreeOn(shelf, name)) throw new Error('That name is empty or taken. Choose another.');
  for (const key of shelf.keys) usersOf(key, old).forEach((user) => setValue(user, key, name));
  renameKey(shelf.contents(), old, name);
}

/** @param {string} old @param {string} name */
export function renamePrefab(old, name) {
  renameOn(PREFABS, old, name);
  if (editing.prefabToPlace === old) setPrefabToPlace(name);
}

/** Returns the name of a new prefab that holds nothing else. @param {string} model A file's name. */
export function addPrefabOf(model) {
  const stem = model.replace(/\.glb$/i, '');
  const name = isFreeOn(PREFABS, stem) ? stem : namer(takenNames(PREFABS)).numbered(stem);
  ensure(root(), 'prefabs', newObject())[name] = { model };
  return name;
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

/** It is given to the selected lines. */
export function addSkin() {
  const name = freeNameOn(SKINS);
  ensure(root(), 'skins', newObject())[name] = {
    fill: { color: STARTING_COLORS.fill },
    edges: [{ facing: [-50, 50], color: STARTING_COLORS.top, width: 0.3 }],
  };
  selectedLines().forEach((line) => set(line, 'terrainSkin', name));
  showSkin(name);
}

/** @param {string} old @param {string} name */
export function renameSkin(old, name) {
  renameOn(SKINS, old, name);
  if (editing.skin === old) showSkin(name);
}

/** @param {string} name */
export function deleteSkin(name) {
  usersOf('terrainSkin', name).forEach((user) => set(user, 'terrainSkin', undefined));
  delete skins()[name];
}
