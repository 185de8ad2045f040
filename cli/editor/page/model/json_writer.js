// Writes what json_source.js has read. What was not edited keeps its text, and no comment is ever dropped.
import { commentsIn, Strays, withoutComments } from './comments.js';
import { homes, isContainer, layouts, marginOf, parse, sizeOf } from './json_source.js';

/** @import {Container, Entry, Source} from './json_source.js' */
/** @typedef {[Entry | undefined, unknown, string]} Pair A value that is written, between its entry and its key. */

/** @param {Source<unknown>} source */
export const write = ({ before, root, after, newline }) => before + render(root, newline, new Strays(root)) + after;

/** A deep copy, with the original's layout and digits. The comments stay with the original.
 * @template Value @param {Value} value @returns {Value} */
export function clone(value) {
  if (!isContainer(value)) return value;
  return /** @type {Source<Value>} */ (parse(withoutComments(render(value, '\n', new Strays(value))))).root;
}

/** Lists of things get a line for each, and vectors and points stay on one.
 * @param {unknown} value @returns {boolean} */
function isTall(value) {
  if (Array.isArray(value)) return value.some(isContainer);
  return isContainer(value) && Object.values(value).some(isTall);
}

/** @param {Container} container @param {Entry[]} entries @returns {Pair[]} */
function pairMembers(container, entries) {
  /** @type {Map<string, Entry>} */
  const last = new Map();
  for (const entry of entries) if (entry.value !== null || !last.has(entry.key)) last.set(entry.key, entry);
  /** @type {Pair[]} */
  const pairs = entries
    .filter((entry) => Object.hasOwn(container, entry.key))
    .map((entry) => [entry, last.get(entry.key) === entry ? container[entry.key] : entry.value, entry.head]);
  for (const key of Object.keys(container)) {
    if (!last.has(key)) pairs.push([undefined, container[key], `${JSON.stringify(key)}: `]);
  }
  return pairs;
}

/** A container keeps its entry wherever it goes, and a number has that of its place.
 * @param {unknown[]} items @param {Entry[]} entries @returns {Pair[]} */
const pairItems = (items, entries) =>
  items.map((item, i) => [
    isContainer(item) ? homes.get(item) : isContainer(entries[i]?.value) ? undefined : entries[i],
    item,
    '',
  ]);

/** Most of a level is untouched at each step of a drag, and comparing is quicker than writing.
 * @param {Container} container @returns {boolean} */
function isUntouched(container) {
  const isArray = Array.isArray(container);
  const layout = layouts.get(container);
  return (
    layout?.size === sizeOf(container) &&
    layout.entries.every(
      ({ key, value }, i) => container[isArray ? i : key] === value && (!isContainer(value) || isUntouched(value)),
    )
  );
}

/** The entries that have left a container, by the next that stays, or by nothing at its end.
 * @param {Entry[]} entries @param {Pair[]} pairs */
function departures(entries, pairs) {
  const staying = new Set(pairs.map(([entry]) => entry));
  /** @type {Map<Entry | undefined, Entry[]>} */
  const before = new Map();
  /** @type {Entry[]} */
  let gone = [];
  for (const entry of entries) {
    if (!staying.has(entry)) gone.push(entry);
    else {
      before.set(entry, gone);
      gone = [];
    }
  }
  return before.set(undefined, gone);
}

/** The text of one container, in which nothing can be swallowed by a comment that runs to the end of its line. */
class Output {
  text = '';
  #isInComment = false;

  /** @param {string} margin A line break and the indent of the container's line. @param {string} marginAsRead */
  constructor(margin, marginAsRead) {
    this.margin = margin;
    this.marginAsRead = marginAsRead;
  }

  /** A value that moved to another depth is indented for it. @param {string} space */
  shifted(space) {
    return this.marginAsRead === this.margin ? space : space.replaceAll(this.marginAsRead, this.margin);
  }

  /** @param {string} code */
  addCode(code) {
    this.text += this.#isInComment ? this.margin + code : code;
    this.#isInComment = false;
  }

  /** Space and comments. @param {string} trivia */
  addTrivia(trivia) {
    if (trivia === '') return;
    this.text += this.#isInComment && !/^[\r\n]/.test(trivia) ? this.margin + trivia : trivia;
    const last = commentsIn(trivia).at(-1);
    this.#isInComment = last?.startsWith('//') === true && trivia.endsWith(last);
  }

  /** @param {string[]} comments @param {string} space What comes before each. */
  addComments(comments, space) {
    comments.forEach((comment) => this.addTrivia((space || ' ') + comment));
  }
}

/** @param {unknown} value @param {string} margin A line break and the indent of the value's line.
 * @param {Strays} strays @returns {string} */
function render(value, margin, strays) {
  if (!isContainer(value)) return JSON.stringify(value);
  const layout = layouts.get(value);
  if (layout?.margin === margin && isUntouched(value)) return layout.text;
  const entries = layout?.entries ?? [];
  const pairs = Array.isArray(value) ? pairItems(value, entries) : pairMembers(value, entries);
  const [out, departed] = [new Output(margin, layout?.margin ?? margin), departures(entries, pairs)];
  const freshLead = entries.length === 0 && isTall(value) ? `${out.marginAsRead}  ` : '';
  const firstLead = out.shifted(entries.length > 0 ? (marginOf(entries[0].lead) ?? '') : freshLead);
  const laterLead = out.shifted(marginOf(entries.at(-1)?.lead ?? '') ?? '') || firstLead || ' ';

  /** @param {Entry | undefined} next */
  function addStraysBefore(next) {
    for (const { above, others } of departed.get(next)?.map((entry) => strays.of(entry)) ?? []) {
      out.addTrivia(out.shifted(above));
      out.addComments(others, laterLead);
    }
  }

  out.addCode(Array.isArray(value) ? '[' : '{');
  let ownMargin = margin;
  pairs.forEach(([entry, item, head], i) => {
    let lead = i === 0 ? firstLead : laterLead;
    if (entry && departed.has(entry)) {
      addStraysBefore(entry);
      if (item !== entry.value) out.addComments(strays.within(entry), laterLead);
      if ((i === 0) === (entry === entries[0]) || entry.lead.includes('/')) lead = out.shifted(entry.lead);
    } else if (entry && !entry.isLeadPinned) out.addComments(commentsIn(entry.lead), lead);
    if (lead.includes('\n')) ownMargin = marginOf(lead) ?? margin;
    out.addTrivia(lead);
    const isAsRead = entry && !isContainer(item) && item === entry.value;
    out.addCode(head + (isAsRead ? entry.text : render(item, ownMargin, strays)) + (entry?.gap ?? ''));
    if (i + 1 < pairs.length || layout?.endsInComma) out.addCode(',');
    out.addTrivia(entry?.note ?? '');
  });
  addStraysBefore(undefined);
  const tail = out.shifted(layout?.tail ?? '');
  if (freshLead && !tail.includes('/')) out.addTrivia(margin);
  else if (out.text.length > 1 || entries.length === 0 || tail.includes('/')) out.addTrivia(tail);
  out.addCode(Array.isArray(value) ? ']' : '}');
  return out.text;
}
