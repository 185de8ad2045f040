// Names that nothing else has.
import { KINDS, list, nameAt, set } from './level.js';
import { body } from './state.js';

/** @import {Json} from './level.js' */

const namesInUse = () => KINDS.flatMap((kind) => list(body(), kind).map((thing) => nameAt(thing, 'name')));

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

  /** A copy keeps its name only if that is free. @param {Json} copy */
  function rename(copy) {
    const name = nameAt(copy, 'name');
    if (name && used.has(name)) set(copy, 'name', numbered(name.replace(/-\d+$/, '')));
    used.add(name);
  }

  return { numbered, rename };
}
