// The baker's table of settings, and the values that fields can suggest, as splinebake sends them.
import { store } from '../base/store.js';

/** @import {TableRow} from '../server/replies.js' */

export const table = store({
  settings: /** @type {TableRow[]} */ ([]),
  /** The names of the images beside the level. */
  images: /** @type {string[]} */ ([]),
  /** Likewise of the .glb files that are not the bakes of levels. */
  models: /** @type {string[]} */ ([]),
  /** What `--plane` overrules the level with. */
  planeFlag: /** @type {string | undefined} */ (undefined),
});

/** @param {string} key @param {string} mark What parts its words. */
export const splitKey = (key, mark) => key.replace(/[A-Z]/g, (letter) => mark + letter.toLowerCase());

/** What the panel calls a key. @param {string} key */
export const labelOf = (key) =>
  ({ color: 'Colour', fillColor: 'Fill colour', uvLength: 'UV length' })[key] ??
  key.slice(0, 1).toUpperCase() + splitKey(key.slice(1), ' ');

/** The setting that cannot be set together with another, or else that one itself. @param {string} key */
export const rivalOf = (key) => ({ resolution: 'tolerance', tolerance: 'resolution' })[key] ?? key;
