// The lists of prefabs and skins.
import { buttonRow, byId, element } from '../base/dom.js';
import { ask, askForName } from '../base/messages.js';
import { enterPrefab, leavePrefab } from '../edits/items.js';
import { namesUnder, usersOf } from '../edits/references.js';
import {
  addPrefabOf,
  addSkin,
  deletePrefab,
  deleteSkin,
  PREFABS,
  renamePrefab,
  renameSkin,
  SKINS,
} from '../edits/shelves.js';
import { doc, prefabs, skins } from '../state/document.js';
import { setPrefabToPlace, showSkin } from '../state/selection.js';
import { table } from '../state/settings_table.js';
import { takeTool } from '../tools/pen.js';
import { actionButton, fieldsFor, fixed } from './parts.js';

/** @import {Shelf} from '../edits/shelves.js' */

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
 * @param {Shelf} shelf @param {string} name @param {string} loss
 * @param {(name: string) => void} remove */
const deleteButton = ({ noun, keys }, name, loss, remove) =>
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

/** @param {() => string} prefab */
const placeButton = (prefab) =>
  actionButton('Place', () => {
    setPrefabToPlace(prefab());
    takeTool('place');
  });

/** It gets a prefab when it is first placed. @param {string} model */
const modelRow = (model) =>
  buttonRow(
    nameOf(model),
    placeButton(() => addPrefabOf(model)),
  );

function unusedModels() {
  const used = new Set(namesUnder(['model']));
  return table.models.filter((model) => !used.has(model));
}

/** @param {string} name */
const prefabRow = (name) =>
  buttonRow(
    nameOf(name),
    placeButton(() => name),
    actionButton('Edit', () => {
      takeTool('select');
      enterPrefab(name);
    }),
    renameButton('prefab', name, renamePrefab),
    deleteButton(PREFABS, name, 'Its instances go with it.', () => {
      takeTool('select');
      // The way to the prefab that is being edited may lead through this one.
      leavePrefab();
      deletePrefab(name);
    }),
  );

/** @param {string} name */
const skinRow = (name) =>
  buttonRow(
    nameOf(name),
    actionButton('Change', () => showSkin(name)),
    renameButton('skin', name, renameSkin),
    deleteButton(SKINS, name, 'They are left with no skin.', deleteSkin),
  );

/** Returns a function that brings the lists up to date. */
export function buildShelves() {
  const lists = [
    fieldsFor(
      () => Object.keys(prefabs()).filter((name) => name !== doc.scope?.name),
      (name) => fixed(prefabRow(name)),
    ),
    fieldsFor(unusedModels, (model) => fixed(modelRow(model))),
    fieldsFor(
      () => Object.keys(skins()),
      (name) => fixed(skinRow(name)),
    ),
  ];
  byId('prefabs').prepend(lists[0].row, lists[1].row);
  byId('skins').prepend(lists[2].row);
  byId('skins-title').append(actionButton('New skin', addSkin));
  return () => lists.forEach((each) => each.show());
}
