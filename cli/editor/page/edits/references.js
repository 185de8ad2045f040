// What goes by the name of a line, a prefab or a skin.
import { groupAt, groupKeys, listedIn } from '../model/groups.js';
import { get, list, nameAt, setValue } from '../model/keys.js';
import { allLines, bodies, body, doc } from '../state/document.js';

/** @import {Body, Line, Settings} from '../model/types.js' */

/** The settings that name a line. */
export const LINE_REFERENCES = ['alongLine', 'followRoute', 'hingeTo'];

/** All that can hold settings. @param {Body[]} within @returns {Settings[]} */
const holdersIn = (within) => within.flatMap((body) => [body, get(body, 'defaults') ?? {}, ...listedIn(body)]);

/** All that have a name under some key. @param {string} key @param {string} name */
export const usersOf = (key, name, within = bodies()) =>
  holdersIn(within).filter((holder) => nameAt(holder, key) === name);

/** @param {string[]} keys */
export const namesUnder = (keys) =>
  holdersIn(bodies()).flatMap((holder) => keys.flatMap((key) => nameAt(holder, key) ?? []));

/** @param {Body} within */
const lineNames = (within) => list(within, 'lines').flatMap((line) => nameAt(line) ?? []);

/** What rides on, follows or is hinged to the line of some name. All but riders reach out of a prefab.
 * @param {string} wanted */
export function dependantsOf(wanted) {
  const others = bodies().filter((each) => !doc.scope && each !== body() && !lineNames(each).includes(wanted));
  return LINE_REFERENCES.flatMap((key) =>
    usersOf(key, wanted, [body(), ...(key === 'alongLine' ? [] : others)]).map((holder) => ({ holder, key, wanted })),
  );
}

/** Makes a change, and returns what then rides on or follows a line whose name is gone. @param {() => void} change */
export function strandedBy(change) {
  const before = new Set(lineNames(body()));
  change();
  lineNames(body()).forEach((name) => before.delete(name));
  return [...new Set(namesUnder(LINE_REFERENCES))].filter((name) => before.has(name)).flatMap(dependantsOf);
}

/** A group or an instance can be a body, and so have things hinged to it. */
const groupNames = () => [
  ...groupKeys(body()).map((key) => nameAt(groupAt(body(), key)) ?? key),
  ...list(body(), 'instances').flatMap((instance) => nameAt(instance) ?? []),
];

/** Likewise, and returns what is then hinged to a group or an instance whose name is gone.
 * @param {() => void} change */
export function unhingedBy(change) {
  const before = new Set(groupNames());
  change();
  [...groupNames(), ...lineNames(body())].forEach((name) => before.delete(name));
  return [...before].flatMap(dependantsOf).filter(({ key }) => key === 'hingeTo');
}

/** What goes by a line that is merged into another goes by that one. @param {Line} line @param {Line} heir */
export function handOverName(line, heir) {
  const name = nameAt(line);
  if (!name || allLines().some((each) => each !== line && nameAt(each) === name)) return;
  dependantsOf(name).forEach(({ holder, key }) => setValue(holder, key, nameAt(heir)));
}
