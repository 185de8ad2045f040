// Finds the comments that have lost what they stood by, so that they can be written all the same.
import { homes, isContainer, layouts } from './json_source.js';

/** @import {Entry} from './json_source.js' */

const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"|\/\/[^\r\n]*|\/\*[^]*?\*\//g;
const STRING_OR_SPACED_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"|\s*(?:\/\/[^\r\n]*|\/\*[^]*?\*\/)/g;

/** @param {string} text Any run of whole tokens. @returns {string[]} */
export const commentsIn = (text) =>
  text.includes('/') ? (text.match(STRING_OR_COMMENT) ?? []).filter((token) => token[0] === '/') : [];

/** @param {string} text */
export const withoutComments = (text) =>
  text.replace(STRING_OR_SPACED_COMMENT, (token) => (token[0] === '"' ? token : ''));

/** Tells which comments of the text that was read are no longer written with anything under a root. */
export class Strays {
  /** The containers under the root, and their homes. @type {Set<object> | undefined} */
  #kept;
  #root;

  /** @param {unknown} root */
  constructor(root) {
    this.#root = root;
  }

  /** Most levels lose no comment, and are spared the walk. @param {object} thing A container or an entry. */
  #isKept(thing) {
    if (this.#kept) return this.#kept.has(thing);
    const kept = (this.#kept = new Set());
    const visit = (/** @type {unknown} */ value) => {
      if (!isContainer(value)) return;
      kept.add(value);
      for (const inner of Object.values(value)) {
        if (Array.isArray(value) && isContainer(inner)) kept.add(homes.get(inner) ?? inner);
        visit(inner);
      }
    };
    visit(this.#root);
    return kept.has(thing);
  }

  /** Of an entry that has left its container: the space and comments above it, and its other comments.
   * @param {Entry} entry @returns {{above: string, others: string[]}} */
  of(entry) {
    const { lead, head, text, gap, note } = entry;
    if (![lead, head, text, gap, note].some((part) => part.includes('/'))) return { above: '', others: [] };
    if (this.#isKept(entry)) return { above: entry.isLeadPinned ? lead.trimEnd() : '', others: [] };
    return {
      above: lead.trimEnd(),
      others: [commentsIn(head), this.within(entry), ...[gap, note].map(commentsIn)].flat(),
    };
  }

  /** Those inside the value that an entry was read with, if that is gone. @param {Entry} entry @returns {string[]} */
  within({ value, text }) {
    const layout = isContainer(value) && text.includes('/') && !this.#isKept(value) && layouts.get(value);
    if (!layout) return [];
    const inner = layout.entries.map((entry) => this.of(entry));
    return [...inner.flatMap(({ above, others }) => [...commentsIn(above), ...others]), ...commentsIn(layout.tail)];
  }
}
