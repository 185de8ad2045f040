// The baker's table of settings, and the values that fields can suggest, as splinebake sends them.

/**
 * @typedef {object} TableRow
 * @property {string} key
 * @property {'number' | 'boolean' | 'word' | 'list' | 'numbers' | 'section'} type
 * @property {string[]} [choices]
 * @property {string} expects
 * @property {string} meaning
 * @property {string} fallback
 * @property {string} section
 */

export const table = {
  settings: /** @type {TableRow[]} */ ([]),
  /** The names of the images beside the level. */
  images: /** @type {string[]} */ ([]),
  /** References to the skins of other files that the level imports or wears. */
  otherSkins: /** @type {string[]} */ ([]),
};

/** The setting that cannot be set together with another, or else that one itself. @param {string} key */
export const rivalOf = (key) => ({ resolution: 'tolerance', tolerance: 'resolution' })[key] ?? key;
