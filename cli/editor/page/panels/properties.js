// The fields for a designer's own properties, which the bake passes on to the game.
import { newObject } from '../model/json_source.js';
import { clone } from '../model/json_writer.js';
import { ensure, get, set } from '../model/keys.js';
import { Refusal } from '../server/refusals.js';
import { typedNumber } from '../server/requests.js';
import { textField } from '../widgets/fields.js';
import { fieldsFor, together } from './parts.js';
import { ensureHolder, holderOf } from './settings.js';
import { common } from './specs.js';

/** @import {Subject} from '../state/reading.js' */
/** @import {FieldSpec} from '../widgets/fields.js' */

/** A longer run of digits is more likely a name, which a number would round. */
const NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:[.,]\d+)?$|^-?[.,]\d+$/;
const JSON_TEXT = /^(?:true$|false$|["[{])/;

/** A number or JSON if it plainly is, and otherwise a word. @param {string} text */
async function valueOf(text) {
  if (NUMBER.test(text)) return typedNumber(text);
  if (!JSON_TEXT.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw Refusal.ofValue('is not whole JSON; complete it, or put it in quotes');
  }
}

/** As it would be typed. @param {unknown} value */
const textOf = (value) =>
  typeof value === 'string' && value && value === value.trim() && !NUMBER.test(value) && !JSON_TEXT.test(value)
    ? value
    : JSON.stringify(value);

/** @param {Subject} thing @returns {Record<string, unknown>} */
const propertiesOf = (thing) => get(holderOf(thing), 'properties') ?? newObject();

/** No text removes it. @param {Subject[]} things @param {string} name @param {string} text */
async function writeProperty(things, name, text) {
  const value = text === '' ? undefined : await valueOf(text);
  for (const thing of things) {
    if (value !== undefined) ensure(ensureHolder(thing), 'properties', newObject())[name] = clone(value);
    else if (name in propertiesOf(thing)) {
      delete propertiesOf(thing)[name];
      if (Object.keys(propertiesOf(thing)).length === 0) set(ensureHolder(thing), 'properties', undefined);
    }
  }
}

/** @param {() => Subject[]} things */
export function propertyFields(things) {
  /** @param {string} name @returns {FieldSpec} */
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
      if (text && !name) throw Refusal.ofValue('is not a name and a value; type one such as friction = 0.1');
      return text && writeProperty(things(), name, value);
    },
  });
  const names = () => [...new Set(things().flatMap((thing) => Object.keys(propertiesOf(thing))))];
  return together([fieldsFor(names, (name) => textField(specFor(name))), adding]);
}
