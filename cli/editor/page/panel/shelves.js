// The lists of prefabs and skins.
import { takeTool } from '../commands.js';
import { ask, askForName, byId, element, row } from '../dom.js';
import { enterPrefab, leavePrefab } from '../item_edits.js';
import {
  deletePrefab,
  deleteSkin,
  PREFAB_KEYS,
  renamePrefab,
  renameSkin,
  SKIN_KEYS,
  skins,
  usersOf,
} from '../shelves.js';
import { prefabs, state } from '../state.js';
import { actionButton, fieldsFor, fixed } from './parts.js';
import { addSkin, showSkin } from './skin.js';

/** @param {string} noun @param {string} old @param {(old: string, name: string) => void} rename */
const renameButton = (noun, old, rename) =>
  actionButton(
    `Rename the ${noun}`,
    async () => {
      const name = await askForName(`Rename the ${noun} ${old}`, 'New name', old, 'Rename');
      if (name !== undefined) rename(old, name);
    },
    'pencil',
  );

/** Asks first if it is in use.
 * @param {string} noun @param {string} name @param {string[]} keys By which things use it. @param {string} loss
 * @param {(name: string) => void} remove */
const deleteButton = (noun, name, keys, loss, remove) =>
  actionButton(
    `Delete the ${noun}`,
    async () => {
      const uses = keys.flatMap((key) => usersOf(key, name)).length;
      const warning = `It is used in ${uses} ${uses === 1 ? 'place' : 'places'}. ${loss} Undo brings it back.`;
      if (uses === 0 || (await ask(`Delete the ${noun} ${name}?`, warning, ['Cancel', 'Delete'])) === 'Delete')
        remove(name);
    },
    'bin',
  );

/** @param {string} name */
const nameOf = (name) => element('span', { title: name }, name);

/** @param {string} name */
const prefabRow = (name) =>
  row(
    nameOf(name),
    actionButton('Place', () => {
      state.prefabToPlace = name;
      takeTool('place');
    }),
    actionButton('Edit', () => {
      takeTool('select');
      enterPrefab(name);
    }),
    renameButton('prefab', name, renamePrefab),
    deleteButton('prefab', name, PREFAB_KEYS, 'Its instances go with it.', () => {
      takeTool('select');
      // The way to the prefab that is being edited may lead through this one.
      leavePrefab();
      deletePrefab(name);
    }),
  );

/** @param {string} name */
const skinRow = (name) =>
  row(
    nameOf(name),
    actionButton('Change', () => showSkin(name)),
    renameButton('skin', name, renameSkin),
    deleteButton('skin', name, SKIN_KEYS, 'They are left with no skin.', deleteSkin),
  );

/** Returns a function that brings both lists up to date. */
export function buildShelves() {
  const lists = [
    fieldsFor(
      () => Object.keys(prefabs()).filter((name) => name !== state.scope?.name),
      (name) => fixed(prefabRow(name)),
    ),
    fieldsFor(
      () => Object.keys(skins()),
      (name) => fixed(skinRow(name)),
    ),
  ];
  byId('prefabs').prepend(lists[0].row);
  byId('skins').prepend(lists[1].row);
  byId('skins-title').append(actionButton('New skin', addSkin));
  return () => lists.forEach((each) => each.show());
}
