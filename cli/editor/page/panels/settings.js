// A field for each row of the baker's table of settings. They serve lines, instances, markers, groups and defaults.
import { ensureKeysOf, groupAt } from '../model/groups.js';
import { clone } from '../model/json_writer.js';
import { ensure, get, list, nameAt, setValue, valueAt } from '../model/keys.js';
import { typedValue } from '../server/requests.js';
import { body, doc, prefabs, skins } from '../state/document.js';
import { inForce, reading } from '../state/reading.js';
import { editing } from '../state/selection.js';
import { labelOf, rivalOf, splitKey, table } from '../state/settings_table.js';
import { menuField, textField } from '../widgets/fields.js';
import { common, ownOr, stepSize, stepWhole } from './specs.js';

/** @import {Line, Settings} from '../model/types.js' */
/** @import {InForce, TableRow} from '../server/replies.js' */
/** @import {Subject} from '../state/reading.js' */
/** @import {FieldSpec, Shown} from '../widgets/fields.js' */
/**
 * @typedef {Omit<FieldSpec, 'read' | 'write'> & {key: string, like?: string, unset?: string}} Setting
 * `like` is the setting whose values it takes, if it is not in the table. `unset` is shown where it has no value.
 */

/** @param {(line: Line) => boolean} accepts */
const lineNames = (accepts) => () => [
  ...new Set(
    list(body(), 'lines')
      .filter(accepts)
      .map((line) => nameAt(line)),
  ),
];

/** @param {Line} line */
const isInBody = (line) => (inForce(line, 'bodyType')?.value || 'static') !== 'static';

/** What the table does not say. @type {Record<string, Partial<Setting>>} */
const PARTICULARS = {
  colliderWidth: { unset: 'none', isWide: false },
  resolution: { unset: 'by tolerance', step: stepWhole },
  tolerance: { unset: 'by resolution' },
  color: { isColor: true, isWide: false, unset: 'none' },
  texture: { suggest: () => table.images },
  fillTexture: { suggest: () => table.images },
  terrainSkin: { suggest: () => [...Object.keys(skins()), ...reading.otherSkins] },
  crossSection: { suggest: () => ['round'] },
  colliderSection: { suggest: () => ['round'] },
  sideOffset: { step: (value, direction) => value + direction / 10 },
  alongLine: { suggest: lineNames((line) => !editing.selection.has(line)) },
  followRoute: { suggest: lineNames((line) => inForce(line, 'role')?.value === 'route') },
  hingeTo: { suggest: () => ['level', ...lineNames((line) => !editing.selection.has(line) && isInBody(line))()] },
  scatterItem: { suggest: () => [...Object.keys(prefabs()), ...table.models] },
};

/** @param {TableRow} row @returns {Setting} */
const settingFor = ({ key, type, choices, meaning, expects, fallback }) => ({
  key,
  label: labelOf(key),
  about: `${meaning}. It takes ${expects}.`,
  unset: fallback || 'none',
  step: type === 'number' ? stepSize : undefined,
  choices: type === 'boolean' ? ['true', 'false'] : choices,
  isWide: fallback.length > 12 || (type !== 'number' && type !== 'boolean' && !choices),
  ...PARTICULARS[key],
});

/** Where the settings of a subject are written. @param {Subject} subject @returns {Settings | undefined} */
export function holderOf(subject) {
  if (typeof subject === 'string') return groupAt(body(), subject);
  return subject === body() ? get(body(), 'defaults') : subject;
}

/** @param {Subject} subject @returns {Settings} */
export function ensureHolder(subject) {
  if (typeof subject === 'string') return ensureKeysOf(body(), subject);
  return subject === body() ? ensure(body(), 'defaults', {}) : subject;
}

/** @param {InForce} entry @param {Pick<Setting, 'key' | 'unset'>} setting @returns {Shown} */
function shownOf({ value, from, name, locked }, { key, unset = '' }) {
  /** @type {Record<string, string | undefined>} */
  const words = {
    own: undefined,
    'built-in': locked ? 'overruled' : value && 'built in',
    defaults: 'file defaults',
    flags: `--${splitKey(key, '-')}`,
    rules: '--rule',
    renderWidth: 'render width',
    color: 'colour',
    followRoute: 'its route',
    hingeTo: 'its hinge',
  };
  return { value: value || unset, from: from in words ? words[from] : `${from} ${name}`.trim(), locked };
}

/** @param {Subject[]} things @param {Pick<Setting, 'key' | 'unset'>} setting */
export function settingOf(things, setting) {
  const entries = things.map((thing) => inForce(thing, setting.key));
  // Things that are set alike share an entry.
  const known = [...new Set(entries)].flatMap((entry) => (entry ? [shownOf(entry, setting)] : []));
  const unknown = things.filter((_, index) => !entries[index]);
  return common([...known, ...unknown.map((thing) => ownOr(valueAt(holderOf(thing), setting.key), ''))]);
}

/** No text removes the setting. @param {Setting} setting @param {() => Subject[]} things @returns {FieldSpec} */
export const settingSpec = ({ key, like = key, ...setting }, things) => ({
  ...setting,
  read: () => settingOf(things(), { key, ...setting }),
  async write(text) {
    const value = text === '' ? undefined : await typedValue(text, like);
    for (const thing of things()) {
      const holder = value === undefined ? (holderOf(thing) ?? {}) : ensureHolder(thing);
      if (value !== undefined && rivalOf(key) !== key) setValue(holder, rivalOf(key), undefined);
      setValue(holder, key, clone(value));
      // A prefab may also hold its defaults as keys of its own.
      if (doc.scope && thing === body()) setValue(body(), key, undefined);
    }
  },
});

export const sections = () => [...new Set(table.settings.map(({ section }) => section))];

/** @param {string} section @param {(row: TableRow) => Subject[]} thingsFor */
export const settingFields = (section, thingsFor) =>
  table.settings
    .filter((row) => row.section === section)
    .map((row) => settingSpec(settingFor(row), () => thingsFor(row)))
    .map((spec) => (spec.choices ? menuField(spec) : textField(spec)));
