// A field for each row of the baker's table of settings. They serve lines, instances, markers, groups and defaults.
import { menuField, textField } from '../field.js';
import { ensureGroup, groupAt } from '../groups.js';
import { clone } from '../json_source.js';
import { ensure, get, list, nameAt, set } from '../level.js';
import { inForce, typedValue } from '../reading.js';
import { rivalOf, table } from '../settings_table.js';
import { skins } from '../shelves.js';
import { body, prefabs, state } from '../state.js';
import { common, ownOr, stepSize, stepWhole } from './specs.js';

/** @import {FieldSpec, Shown} from '../field.js' */
/** @import {Json} from '../level.js' */
/** @import {InForce} from '../reading.js' */
/**
 * @typedef {Omit<FieldSpec, 'read' | 'write'> & {key: string, like?: string, unset?: string}} Setting
 * `like` is the setting whose values it takes, if it is not in the table. `unset` is shown where it has no value.
 */

/** @param {(line: Json) => boolean} accepts */
const lineNames = (accepts) => () => [
  ...new Set(
    list(body(), 'lines')
      .filter(accepts)
      .map((line) => nameAt(line, 'name')),
  ),
];

/** What the table does not say. @type {Record<string, Partial<Setting>>} */
const PARTICULARS = {
  colliderWidth: { unset: 'none', isWide: false },
  resolution: { unset: 'by tolerance', step: stepWhole },
  tolerance: { unset: 'by resolution' },
  color: { label: 'Colour', isColor: true, isWide: false, unset: 'none' },
  uvLength: { label: 'UV length' },
  texture: { suggest: () => table.images },
  fillTexture: { suggest: () => table.images },
  terrainSkin: { suggest: () => [...Object.keys(skins()), ...table.otherSkins] },
  crossSection: { suggest: () => ['round'] },
  colliderSection: { suggest: () => ['round'] },
  sideOffset: { step: (value, direction) => value + direction / 10 },
  alongLine: { suggest: lineNames((line) => !state.selection.has(line)) },
  followRoute: { suggest: lineNames((line) => inForce(line, 'role')?.value === 'route') },
  scatterItem: { suggest: () => Object.keys(prefabs()) },
};

/** @param {string} key @param {string} mark */
const split = (key, mark) => key.replace(/[A-Z]/g, (letter) => mark + letter.toLowerCase());

/** @param {import('../settings_table.js').TableRow} row @returns {Setting} */
const settingFor = ({ key, type, choices, meaning, expects, fallback }) => ({
  key,
  label: key[0].toUpperCase() + split(key.slice(1), ' '),
  about: `${meaning}. It takes ${expects}.`,
  unset: fallback || 'none',
  step: type === 'number' ? stepSize : undefined,
  choices: type === 'boolean' ? ['true', 'false'] : choices,
  isWide: fallback.length > 12 || (type !== 'number' && type !== 'boolean' && !choices),
  ...PARTICULARS[key],
});

/** Where the settings of a thing are written. The level or a prefab stands for its defaults. @param {Json} thing */
export function holderOf(thing) {
  if (typeof thing === 'string') return groupAt(body(), thing);
  return thing === body() ? get(thing, 'defaults') : thing;
}

/** @param {Json} thing */
export function ensureHolder(thing) {
  if (typeof thing === 'string') return ensureGroup(body(), thing);
  return thing === body() ? ensure(thing, 'defaults', {}) : thing;
}

/** @param {InForce} entry @param {Pick<Setting, 'key' | 'unset'>} setting @returns {Shown} */
function shownOf({ value, from, name, locked }, { key, unset = '' }) {
  /** @type {Record<string, string | undefined>} */
  const words = {
    own: undefined,
    'built-in': locked ? 'overruled' : value && 'built in',
    defaults: 'file defaults',
    flags: `--${split(key, '-')}`,
    rules: '--rule',
    renderWidth: 'render width',
    color: 'colour',
  };
  return { value: value || unset, from: from in words ? words[from] : `${from} ${name}`.trim(), locked };
}

/** @param {Json[]} things @param {Pick<Setting, 'key' | 'unset'>} setting */
export function settingOf(things, setting) {
  const entries = things.map((thing) => inForce(thing, setting.key));
  // Things that are set alike share an entry.
  const known = [...new Set(entries)].flatMap((entry) => (entry ? [shownOf(entry, setting)] : []));
  const unknown = things.filter((_, index) => !entries[index]);
  return common([...known, ...unknown.map((thing) => ownOr(get(holderOf(thing), setting.key), ''))]);
}

/** No text removes the setting. @param {Setting} setting @param {() => Json[]} things @returns {FieldSpec} */
export const settingSpec = ({ key, like = key, ...setting }, things) => ({
  ...setting,
  read: () => settingOf(things(), { key, ...setting }),
  async write(text) {
    const value = text === '' ? undefined : await typedValue(text, like);
    for (const thing of things()) {
      const holder = value === undefined ? (holderOf(thing) ?? {}) : ensureHolder(thing);
      if (value !== undefined && rivalOf(key) !== key) set(holder, rivalOf(key), undefined);
      set(holder, key, clone(value));
      // A prefab may also hold its defaults as keys of its own.
      if (state.scope && thing === body()) set(thing, key, undefined);
    }
  },
});

export const sections = () => [...new Set(table.settings.map(({ section }) => section))];

/** @param {string} section @param {(row: import('../settings_table.js').TableRow) => Json[]} thingsFor */
export const settingFields = (section, thingsFor) =>
  table.settings
    .filter((row) => row.section === section)
    .map((row) => settingSpec(settingFor(row), () => thingsFor(row)))
    .map((spec) => (spec.choices ? menuField(spec) : textField(spec)));
