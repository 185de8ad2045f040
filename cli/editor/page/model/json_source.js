// JSON with comments, read into plain values that remember their text, so that writing changes only what was edited.

/**
 * @typedef {object} Entry A member or an item, with the text around it.
 * @property {string} lead Space and comments before it.
 * @property {string} key
 * @property {string} head The key as written, up to the value.
 * @property {unknown} value
 * @property {string} text The value as written.
 * @property {string} gap Between the value and its comma.
 * @property {string} note A comment after it on the same line.
 * @property {boolean} [isLeadPinned] The comments before it stay where they are if it moves to another list.
 * @typedef {{entries: Entry[], size: number, tail: string, endsInComma: boolean, margin: string, text: string}} Layout
 * The size counts a key once, even if it has several entries.
 * @typedef {Record<string, unknown>} Container An object or an array.
 */
/** @template Root @typedef {{root: Root, before: string, after: string, newline: string}} Source */

/** By container. @type {WeakMap<object, Layout>} */
export const layouts = new WeakMap();
/** By each container that was read as an item of a list. @type {WeakMap<object, Entry>} */
export const homes = new WeakMap();
const TRIVIA = /(?:\s+|\/\/[^\r\n]*|\/\*[^]*?\*\/)*/y;
/** Comments that end their line. */
const NOTE = /(?:[ \t]*\/\*(?:[^*\r\n]|\*(?!\/))*\*\/)*(?:[ \t]*\/\/[^\r\n]*|(?=[ \t]*[\r\n]))/y;
const SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\w]+/y;
/** Objects inherit no keys from this, and are quicker than those with no prototype at all. */
const BARE = Object.create(null);

/** Any name can be a key of it, even `__proto__`. @template Value @returns {Record<string, Value>} */
export const newObject = () => Object.create(BARE);

/** Unlike JSON.parse, the baker takes a tab or another control character as it stands. @param {string} token */
const readScalar = (token) =>
  JSON.parse(token.replace(/[^ -\uffff]/g, (control) => JSON.stringify(control).slice(1, -1)));

/** @param {unknown} value @returns {value is Container} */
export const isContainer = (value) => typeof value === 'object' && value !== null;

/** @param {object} container */
export const sizeOf = (container) => (Array.isArray(container) ? container : Object.keys(container)).length;

/** The line break and indent that some space ends with. @param {string} space */
export const marginOf = (space) => /\r?\n[ \t]*(?=[^\n]*$)/.exec(space)?.[0];

/** Of a key that comes twice, the baker takes the last that is not null. Members keep the order of those that count.
 * @param {Record<string, unknown>} object @param {Entry} entry */
function addMember(object, { key, value }) {
  if (key in object) {
    if (value === null) return;
    delete object[key];
  }
  object[key] = value;
}

/** The baker has read the text, and so vouches for its form.
 * @template Root @param {string} text @returns {Source<Root>} */
export function parse(text) {
  let at = 0;
  const take = (/** @type {RegExp} */ pattern) => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0] ?? '';
    at += found.length;
    return found;
  };

  /** @param {string} margin @returns {unknown} */
  function readValue(margin) {
    if (text[at] !== '[' && text[at] !== '{') return readScalar(take(SCALAR));
    const start = at;
    const isArray = text[at++] === '[';
    /** @type {unknown[] | Container} */
    const container = isArray ? [] : newObject();
    /** @type {Layout} */
    const layout = { entries: [], size: 0, tail: take(TRIVIA), endsInComma: false, margin, text: '' };
    let ownMargin = margin;
    while (text[at] !== (isArray ? ']' : '}')) {
      ownMargin = marginOf(layout.tail) ?? ownMargin;
      const entry = readEntry(layout.tail, isArray, ownMargin);
      if (Array.isArray(container)) container.push(entry.value);
      else addMember(container, entry);
      if (isArray && isContainer(entry.value)) homes.set(entry.value, entry);
      layout.entries.push(entry);
      const end = at;
      const gap = take(TRIVIA);
      layout.endsInComma = text[at] === ',';
      entry.gap = layout.endsInComma ? gap : '';
      at = layout.endsInComma ? at + 1 : end;
      entry.note = take(NOTE);
      layout.tail = take(TRIVIA);
    }
    layout.text = text.slice(start, ++at);
    layout.size = sizeOf(container);
    layouts.set(container, layout);
    return container;
  }

  /** @param {string} lead @param {boolean} isItem @param {string} margin @returns {Entry} */
  function readEntry(lead, isItem, margin) {
    const key = isItem ? '' : take(SCALAR);
    const head = isItem ? '' : key + take(TRIVIA) + take(/:/y) + take(TRIVIA);
    const start = at;
    const value = readValue(margin);
    return { lead, key: key && readScalar(key), head, value, text: text.slice(start, at), gap: '', note: '' };
  }

  const before = take(TRIVIA);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const root = /** @type {Root} */ (readValue(newline));
  return { root, before, after: text.slice(at), newline };
}

/** A number's digits, as the file has them. @param {Record<string, unknown>} object @param {string} key */
export function digitsOf(object, key) {
  const written = layouts.get(object)?.entries.filter((entry) => entry.key === key && entry.value === object[key]);
  return written?.at(-1)?.text ?? String(object[key]);
}

/** The member keeps its place and its comments.
 * @param {Record<string, unknown>} object @param {string} old @param {string} key */
export function renameKey(object, old, key) {
  for (const [each, value] of Object.entries(object)) {
    delete object[each];
    object[each === old ? key : each] = value;
  }
  const layout = layouts.get(object);
  if (!layout) return;
  // No size fits this, so the text that was read is never used again.
  layout.size = -1;
  // Those that had the name were null. Under a key that is now gone, only their comments are written.
  const [renamed, ousted] = [old, key].map((name) => layout.entries.filter((entry) => entry.key === name));
  for (const entry of ousted) entry.key = old;
  for (const entry of renamed) {
    SCALAR.lastIndex = 0;
    Object.assign(entry, { key, head: entry.head.replace(SCALAR, () => JSON.stringify(key)) });
  }
}

/** Whether the file had a key, whatever has become of it. @param {object} object @param {string} key */
export const wasWritten = (object, key) => layouts.get(object)?.entries.some((entry) => entry.key === key) ?? false;

/** An item that takes another's place takes its comments too. @param {object} item @param {object} old */
export function inheritComments(item, old) {
  const home = homes.get(old);
  if (home) homes.set(item, home);
}

/** For an item that leaves its list: the comments above it may be a heading for others too. @param {object} item */
export function pinCommentsAbove(item) {
  const home = homes.get(item);
  if (home) home.isLeadPinned = true;
}
