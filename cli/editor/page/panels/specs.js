// What many fields have in common.
import { isContainer } from '../model/json_source.js';
import { clone } from '../model/json_writer.js';
import { setValue, valueAt } from '../model/keys.js';
import { Refusal } from '../server/refusals.js';
import { typedNumber } from '../server/requests.js';
import { MIXED } from '../widgets/fields.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {FieldSpec, Shown} from '../widgets/fields.js' */

/** By tenths, and more finely near zero, which it never reaches. @type {NonNullable<FieldSpec['step']>} */
export function stepSize(value, direction) {
  const size = Math.abs(value) * (value * direction < 0 ? 1 - 1e-9 : 1 + 1e-9);
  return value + direction * (size === 0 ? 0.1 : Math.min(0.1, 10 ** Math.floor(Math.log10(size))));
}

/** @type {NonNullable<FieldSpec['step']>} */
export const stepWhole = (value, direction) => value + direction;

/** One value for many things. @param {Shown[]} all @returns {Shown | undefined} */
export function common(all) {
  const agree = (/** @type {keyof Shown} */ key) => all.every((each) => each[key] === all[0][key]);
  const locked = all.every((each) => each.locked);
  if (agree('value') && agree('from')) return all[0] && { ...all[0], locked };
  return { value: agree('value') ? all[0].value : MIXED, from: agree('value') ? 'several places' : '', locked };
}

/** @param {unknown} value @param {string} unset @returns {Shown} */
export function ownOr(value, unset) {
  if (value === undefined) return { value: unset, from: '' };
  const isFlatList = Array.isArray(value) && !value.some(isContainer);
  return { value: isFlatList ? value.join(' ') : isContainer(value) ? JSON.stringify(value) : `${value}` };
}

/** A comma within a word is a decimal one, if it can be. @param {string} text */
export function typedNumbers(text, commasPart = text.includes('[')) {
  const words = text
    .split(/,?[\s[\]]+/)
    .flatMap((word) => (commasPart || /\.|,.*,/.test(word) ? word.split(',') : word));
  return Promise.all(words.filter(Boolean).map((word) => typedNumber(word)));
}

/** One number, or two such as "2 x 1". @param {string} text @returns {Promise<Vec>} */
export async function typedFactors(text) {
  const pair = /^(.*\d)\s*[x×]\s*(.+)$/.exec(text)?.slice(1);
  const [x, y = x] = await Promise.all((pair ?? [text]).map((part) => typedNumber(part)));
  return [x, y];
}

/** @typedef {Omit<FieldSpec, 'read' | 'write'>
 *   & {key: string, unset: string, parse?: (text: string) => unknown}} KeySpec */

/** A key that nothing hands down. It is a number unless `parse` says otherwise, and no text removes it.
 * @param {KeySpec} spec @param {() => (object | undefined)[]} holders @returns {FieldSpec} */
export const keySpec = ({ key, unset, parse = typedNumber, ...spec }, holders) => ({
  ...spec,
  read: () => common(holders().map((holder) => ownOr(valueAt(holder, key), unset))),
  async write(text) {
    const value = text === '' ? undefined : await parse(text);
    holders().forEach((holder) => holder && setValue(holder, key, clone(value)));
  },
});

/** For a tick box. The usual value is not written. @param {boolean} usual */
export const flag = (usual) => ({
  unset: String(usual),
  parse: (/** @type {string} */ text) => (text === String(usual) ? undefined : !usual),
});

/** A number that belongs to the editor, not to the level.
 * @param {string} label @param {number} least @param {() => number} read @param {(value: number) => void} write
 * @returns {FieldSpec} */
export const numberSpec = (label, least, read, write, most = 1e5, unit = ' m') => ({
  label,
  step: unit ? stepSize : stepWhole,
  read: () => ({ value: String(Number(read().toFixed(4))) }),
  async write(text) {
    const value = await typedNumber(text);
    if (value < least || value > most) throw Refusal.ofValue(`is ${value}; it must be from ${least} to ${most}${unit}`);
    write(value);
  },
});
