// Names that nothing else has.
import { membersOf } from '../model/groups.js';
import { nameAt, set } from '../model/keys.js';
import { body } from '../state/document.js';

/** @import {Member} from '../model/types.js' */

const namesInUse = () => membersOf(body()).flatMap((member) => nameAt(member) ?? []);

/** A name without the number that a copy or a piece is given. @param {string} name */
export const stemOf = (name) => name.replace(/-\d+$/, '');

/** Hands out names, each only once. @param {string[]} taken */
export function namer(taken = namesInUse()) {
  const used = new Set(taken);
  /** The last number tried, by stem. @type {Map<string, number>} */
  const counts = new Map();

  /** @param {string} stem */
  function numbered(stem) {
    let number = (counts.get(stem) ?? 0) + 1;
    while (used.has(`${stem}-${number}`)) number++;
    counts.set(stem, number);
    used.add(`${stem}-${number}`);
    return `${stem}-${number}`;
  }

  /** A copy keeps its name only if that is free. @param {Member} copy */
  function rename(copy) {
    const name = nameAt(copy);
    if (!name) return;
    if (used.has(name)) set(copy, 'name', numbered(stemOf(name)));
    used.add(name);
  }

  return { numbered, rename };
}
