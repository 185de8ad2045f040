// What each field shows, and where in the level it writes.
import { isContainer } from './json_source.js';
import {
  degreesOf,
  ensure,
  get,
  pointOf,
  positionOf,
  positionOfItem,
  scaleOf,
  set,
  setCoordinate,
  setDegrees,
  setPosition,
  setScale,
  tidy,
} from './level.js';
import { inForce, typedValue } from './reading.js';
import { Refusal } from './server.js';
import { snapping } from './snap.js';
import { body, selectedAnchors, selectedItems, state } from './state.js';
import { apply, invert } from './vectors.js';

/** @import {FieldSpec, Shown} from './field.js' */
/** @import {Json} from './level.js' */
/** @import {InForce} from './reading.js' */
/**
 * @typedef {object} Setting A row of the baker's table of settings, as the panel offers it.
 * @property {string} label
 * @property {string} key
 * @property {string} [like] The setting whose values it takes, if it is not in the table.
 * @property {string} [unset] Shown where it has no value at all.
 * @property {string} [rival] A key that cannot be set with this one.
 * @property {FieldSpec['step']} [step]
 * @property {boolean} [isColor]
 */

/** By tenths, and more finely near zero, which it never reaches. @type {NonNullable<FieldSpec['step']>} */
export function stepSize(value, direction) {
  const size = Math.abs(value) * (value * direction < 0 ? 1 - 1e-9 : 1 + 1e-9);
  return value + direction * (size === 0 ? 0.1 : Math.min(0.1, 10 ** Math.floor(Math.log10(size))));
}

/** @type {NonNullable<FieldSpec['step']>} */
const stepWhole = (value, direction) => value + direction;

/** @type {Setting} */
export const ROLE = { label: 'Role', key: 'role' };
/** @type {Setting[]} */
export const SETTINGS = [
  { label: 'Render width', key: 'renderWidth', step: stepSize },
  { label: 'Collider width', key: 'colliderWidth', step: stepSize, unset: 'none' },
  { label: 'Depth', key: 'depth', step: stepSize },
  { label: 'Resolution', key: 'resolution', step: stepWhole, unset: 'by tolerance', rival: 'tolerance' },
  { label: 'Tolerance', key: 'tolerance', step: stepSize, unset: 'by resolution', rival: 'resolution' },
  { label: 'Colour', key: 'color', isColor: true, unset: 'none' },
];
/** @type {Setting} */
export const FILL_COLOR = { label: 'Fill colour', key: 'fillColor', like: 'color', isColor: true, unset: 'none' };

/** @param {InForce} entry @param {string} key */
function sourceOf({ from, name, locked }, key) {
  /** @type {Record<string, string | undefined>} */
  const words = {
    own: undefined,
    'built-in': locked ? 'overruled' : 'built in',
    defaults: 'file defaults',
    flags: `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
    rules: '--rule',
    renderWidth: 'render width',
    color: 'colour',
  };
  return from in words ? words[from] : `${from} ${name}`.trim();
}

/** One value for many things. @param {Shown[]} all @returns {Shown | undefined} */
function common(all) {
  const agree = (/** @type {keyof Shown} */ key) => all.every((each) => each[key] === all[0][key]);
  const locked = all.every((each) => each.locked);
  if (agree('value') && agree('from')) return all[0] && { ...all[0], locked };
  return { value: agree('value') ? all[0].value : 'mixed', from: agree('value') ? 'several places' : '', locked };
}

/** @param {Json} value @param {string} unset @returns {Shown} */
const ownOr = (value, unset) =>
  value === undefined ? { value: unset, from: '' } : { value: isContainer(value) ? JSON.stringify(value) : `${value}` };

/** @param {Json} thing @param {Omit<Setting, 'label'>} setting @param {Json} holder Where it is written.
 * @returns {Shown} */
function settingOf(thing, { key, unset = '' }, holder) {
  const entry = inForce(thing, key);
  if (!entry) return ownOr(get(holder, key), '');
  const from = entry.value === '' && entry.from === 'built-in' && !entry.locked ? '' : sourceOf(entry, key);
  return { value: entry.value || unset, from, locked: entry.locked };
}

/** No text removes the setting. @param {Setting} setting @param {string} text @param {() => Json[]} holders */
async function writeSetting({ key, like = key, rival }, text, holders) {
  const value = text === '' ? undefined : await typedValue(text, like);
  for (const holder of holders()) {
    set(holder, key, value);
    if (rival && value !== undefined) set(holder, rival, undefined);
  }
}

/** @param {Setting} setting @param {() => Json[]} lines @returns {FieldSpec} */
export const settingSpec = (setting, lines) => ({
  ...setting,
  read: () => common(lines().map((line) => settingOf(line, setting, line))),
  write: (text) => writeSetting(setting, text, lines),
});

/** @param {Setting} setting @returns {FieldSpec} */
export const defaultSpec = (setting) => ({
  ...setting,
  read: () => settingOf(body(), setting, get(body(), 'defaults')),
  async write(text) {
    await writeSetting(setting, text, () => [text ? ensure(body(), 'defaults', {}) : (get(body(), 'defaults') ?? {})]);
    // A prefab may also hold its defaults as keys of its own.
    if (state.scope) set(body(), setting.key, undefined);
  },
});

/** @param {() => Json[]} things @returns {FieldSpec} */
export const nameSpec = (things) => ({
  label: 'Name',
  read: () => common(things().map((thing) => ownOr(get(thing, 'name'), ''))),
  write: (text) => things().forEach((thing) => set(thing, 'name', text || undefined)),
});

/** @param {() => Json[]} markers @returns {FieldSpec[]} */
export const markerSpecs = (markers) => [
  {
    label: 'Type',
    read: () => common(markers().map((marker) => settingOf(marker, { key: 'type' }, marker))),
    write(text) {
      for (const marker of markers()) {
        // These also give a type, and would overrule or outlast this one.
        if (/^spawn$/i.test(get(marker, 'role'))) set(marker, 'role', undefined);
        set(marker, 'markerType', undefined);
        set(marker, 'type', text || undefined);
      }
    },
  },
  {
    label: 'Radius',
    step: stepSize,
    read: () => common(markers().map((marker) => ownOr(get(marker, 'radius'), '0'))),
    async write(text) {
      const radius = text === '' ? undefined : await typedValue(text);
      markers().forEach((marker) => set(marker, 'radius', radius));
    },
  },
];

/** @param {Json} instance @param {string} key @param {number[]} numbers @returns {Shown} */
const placementOf = (instance, key, numbers) => ({
  value: [...new Set(numbers)].join(' × '),
  from: get(instance, key) === undefined ? '' : undefined,
});

/** @param {() => Json[]} instances @returns {FieldSpec[]} */
export const instanceSpecs = (instances) => [
  {
    label: 'Rotation',
    step: stepWhole,
    read: () => common(instances().map((each) => placementOf(each, 'rotation', [Number(degreesOf(each).toFixed(4))]))),
    async write(text) {
      const degrees = text === '' ? undefined : await typedValue(text);
      for (const each of instances())
        degrees === undefined ? set(each, 'rotation', undefined) : setDegrees(each, degrees);
    },
  },
  {
    label: 'Scale',
    step: stepSize,
    read: () => common(instances().map((each) => placementOf(each, 'scale', scaleOf(each)))),
    async write(text) {
      if (text === '') return instances().forEach((each) => set(each, 'scale', undefined));
      const pair = /^(.*\d)\s*[x×]\s*(.+)$/.exec(text)?.slice(1);
      const [x, y = x] = await Promise.all((pair ?? [text]).map((part) => typedValue(part)));
      instances().forEach((each) => setScale(each, [x, y]));
    },
  },
];

/** The one point, marker or instance that is selected, with the transform of a point's line. */
function onlyThing() {
  const [anchors, items] = [selectedAnchors(), selectedItems()];
  if (anchors.length + items.length !== 1) return undefined;
  return items.length > 0
    ? { item: items[0] }
    : { point: pointOf(anchors[0]), matrix: get(anchors[0].path.line, 'transform') };
}

/** In the metres of the level, or of the prefab being edited. @type {FieldSpec[]} */
export const POSITION = ['X', 'Y'].map((label, axis) => ({
  label,
  step: (value, direction) => value + direction * snapping.step,
  read() {
    const only = onlyThing();
    if (!only) return undefined;
    const position = only.item ? positionOfItem(only.item) : positionOf(only.point);
    return { value: String(only.matrix ? tidy(apply(only.matrix, position)[axis]) : position[axis]) };
  },
  async write(text) {
    const [value, only] = [await typedValue(text), onlyThing()];
    if (only?.matrix) {
      const place = apply(only.matrix, positionOf(only.point));
      place[axis] = value;
      setPosition(only.point, apply(invert(only.matrix), place));
    } else if (only) setCoordinate(only.point ?? ensure(only.item, 'position', [0, 0]), axis, value);
  },
}));

/** A length that belongs to the editor, not to the level.
 * @param {string} label @param {number} least @param {() => number} read @param {(value: number) => void} write
 * @returns {FieldSpec} */
export const lengthSpec = (label, least, read, write) => ({
  label,
  step: stepSize,
  read: () => ({ value: String(Number(read().toFixed(4))) }),
  async write(text) {
    const value = await typedValue(text);
    if (value < least || value > 1e5) throw new Refusal(`is ${value}; it must be from ${least} to 100000 m`);
    write(value);
  },
});
