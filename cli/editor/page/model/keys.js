// Reads and changes the keys of a level in place, in whichever spelling the file uses.
import { digitsOf, isContainer, sizeOf, wasWritten } from './json_source.js';

/** @import {Container} from './json_source.js' */
/** @import {KeyOf, ValueOf} from './types.js' */

/** @type {Map<string, string>} */
const lowerCases = new Map();

/** Keys count in any case of A to Z. @param {string} key */
export function plainKey(key) {
  let plain = lowerCases.get(key);
  if (plain === undefined) lowerCases.set(key, (plain = key.replace(/[A-Z]/g, (letter) => letter.toLowerCase())));
  return plain;
}

/** @param {string} one @param {string} other */
const isSameKey = (one, other) => one === other || (one.length === other.length && plainKey(one) === plainKey(other));

/** The spelling that the baker reads: the last that is not null. @param {Container} object @param {string} key */
function spelling(object, key) {
  let found;
  for (const each of Object.keys(object)) {
    if (isSameKey(each, key) && (found === undefined || object[each] !== null)) found = each;
  }
  return found ?? key;
}

/** For a key that is known only at run time, such as a setting's. @param {unknown} object @param {string} key */
export const valueAt = (object, key) =>
  isContainer(object) && !Array.isArray(object) ? (object[spelling(object, key)] ?? undefined) : undefined;

/** Undefined removes the key, in every spelling. @param {object} holder @param {string} key @param {unknown} value */
export function setValue(holder, key, value) {
  const object = /** @type {Container} */ (holder);
  if (value !== undefined) object[spelling(object, key)] = value;
  else for (const each of Object.keys(object)) if (isSameKey(each, key)) delete object[each];
}

/** @template T @template {KeyOf<T>} Key @param {T} object @param {Key} key */
export const get = (object, key) => /** @type {ValueOf<T, Key> | undefined} */ (valueAt(object, key));

/** @template {object} T @template {KeyOf<T>} Key
 * @param {T} object @param {Key} key @param {ValueOf<T, Key> | undefined} value */
export const set = (object, key, value) => setValue(object, key, value);

/** One that is missing is empty. @template T @template {KeyOf<T>} Key @param {T} object @param {Key} key */
export const list = (object, key) => /** @type {Extract<ValueOf<T, Key>, unknown[]>} */ (valueAt(object, key) ?? []);

/** @template {object} T @template {KeyOf<T>} Key
 * @param {T} object @param {Key} key @param {ValueOf<T, Key>} empty Put there if nothing is. */
export function ensure(object, key, empty) {
  if (valueAt(object, key) === undefined) setValue(object, key, empty);
  return /** @type {ValueOf<T, Key>} */ (valueAt(object, key));
}

/** A name may be written as a number. @param {object | undefined} holder @param {string} key */
export function nameAt(holder, key = 'name') {
  const [object, name] = [/** @type {Container} */ (holder), valueAt(holder, key)];
  if (typeof name === 'number') return digitsOf(object, spelling(object, key));
  return typeof name === 'string' ? name : undefined;
}

/** @template T @param {T[]} items @param {T} item */
export function remove(items, item) {
  if (items.includes(item)) items.splice(items.indexOf(item), 1);
}

/** Keeps the list, and so its layout. @template T @param {T[]} items @param {T[]} others */
export function refill(items, others) {
  items.length = 0;
  for (const item of others) items.push(item);
}

/** What was made for something that is gone again would pass for a change.
 * @param {object} holder @param {string[]} keys */
export function dropIfEmptyAgain(holder, keys) {
  const object = /** @type {Container} */ (holder);
  for (const key of keys) {
    const value = object[key];
    if (isContainer(value) && sizeOf(value) === 0 && !wasWritten(object, key)) delete object[key];
  }
}
