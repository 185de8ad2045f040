// The fields for a designer's own properties, which the bake passes on to the game.
import { textField } from '../field.js';
import { clone, newObject } from '../json_source.js';
import { ensure, get, set } from '../level.js';
import { typedValue } from '../reading.js';
import { Refusal } from '../server.js';
import { fieldsFor, together } from './parts.js';
import { ensureHolder, holderOf } from './settings.js';
import { common } from './specs.js';

/** @import {Json} from '../level.js' */

/** A longer run of digits is more likely a name, which a number would round. */
const NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:[.,]\d+)?$|^-?[.,]\d+$/;
const JSON_TEXT = /^(?:true$|false$|["[{])/;

/** A number or JSON if it plainly is, and otherwise a word. @param {string} text */
async function valueOf(text) {
  if (NUMBER.test(text)) return typedValue(text);
  if (!JSON_TEXT.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('is not whole JSON; complete it, or put it in quotes');
  }
}

/** As it would be typed. @param {Json} value */
const textOf = (value) =>
  typeof value === 'string' && value && value === value.trim() && !NUMBER.test(value) && !JSON_TEXT.test(value)
    ? value
    : JSON.stringify(value);

/** @param {Json} thing @returns {Record<string, Json>} */
const propertiesOf = (thing) => get(holderOf(thing), 'properties') ?? newObject();

/** No text removes it. @param {Json[]} things @param {string} name @param {string} text */
async function writeProperty(things, name, text) {
  const value = text === '' ? undefined : await valueOf(text);
  for (const thing of things) {
    if (value !== undefined) ensure(ensureHolder(thing), 'properties', newObject())[name] = clone(value);
    else if (name in propertiesOf(thing)) {
      delete propertiesOf(thing)[name];
      if (Object.keys(propertiesOf(thing)).length === 0) set(holderOf(thing), 'properties', undefined);
    }
  }
}

/** @param {() => Json[]} things */
export function propertyFields(things) {
  /** @param {string} name @returns {import('../field.js').FieldSpec} */
  const specFor = (name) => ({
    label: name,
    about: 'Empty the field to remove the property.',
    isWide: true,
    read: () =>
      common(
        things()
          .map(propertiesOf)
          .map((all) => (name in all ? { value: textOf(all[name]) } : { value: '', from: '' })),
      ),
    write: (text) => writeProperty(things(), name, text),
  });
  const adding = textField({
    label: 'New property',
    about: 'A name and a value for your game, such as friction = 0.1.',
    isWide: true,
    read: () => ({ value: 'name = value', from: '' }),
    write(text) {
      const [, name, value] = /^([^=:]*[^=:\s])\s*[=:]\s*(.+)$/.exec(text) ?? [];
      if (text && !name) throw new Refusal('is not a name and a value; type one such as friction = 0.1');
      return text && writeProperty(things(), name, value);
    },
  });
  const names = () => [...new Set(things().flatMap((thing) => Object.keys(propertiesOf(thing))))];
  return together([fieldsFor(names, (name) => textField(specFor(name))), adding]);
}
