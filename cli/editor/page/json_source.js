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
 * @typedef {{entries: Entry[], size: number, tail: string, endsInComma: boolean, margin: string, text: string}} Layout
 * The size counts a key once, even if it has several entries.
 * @typedef {{root: any, before: string, after: string, newline: string}} Source
 */

/** @type {WeakMap<object, Layout>} */
const layouts = new WeakMap();
const TRIVIA = /(?:\s+|\/\/[^\r\n]*|\/\*[^]*?\*\/)*/y;
/** Comments that end their line. */
const NOTE = /(?:[ \t]*\/\*(?:[^*\r\n]|\*(?!\/))*\*\/)*(?:[ \t]*\/\/[^\r\n]*|(?=[ \t]*[\r\n]))/y;
const ENDS_IN_LINE_COMMENT = /^(?:[ \t]*\/\*(?:[^*]|\*(?!\/))*\*\/)*[ \t]*\/\//;
const SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\w]+/y;
/** Objects inherit no keys from this, and are quicker than those with no prototype at all. */
const BARE = Object.create(null);

/** Any name can be a key of it, even `__proto__`. @returns {Record<string, any>} */
export const newObject = () => Object.create(BARE);

/** Unlike JSON.parse, the baker takes a tab or another control character as it stands. @param {string} token */
const readScalar = (token) =>
  JSON.parse(token.replace(/[^ -\uffff]/g, (control) => JSON.stringify(control).slice(1, -1)));

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isContainer = (value) => typeof value === 'object' && value !== null;

/** @param {object} container */
const sizeOf = (container) => (Array.isArray(container) ? container : Object.keys(container)).length;

/** The line break and indent that some space ends with. @param {string} space */
const marginOf = (space) => /\r?\n[ \t]*(?=[^\n]*$)/.exec(space)?.[0];

/** Of a key that comes twice, the baker takes the last that is not null. Members keep the order of those that count.
 * @param {Record<string, unknown>} object @param {Entry} entry */
function addMember(object, { key, value }) {
  if (key in object) {
    if (value === null) return;
    delete object[key];
  }
  object[key] = value;
}

/** @param {string} text @returns {Source} */
export function parse(text) {
  let at = 0;
  const take = (/** @type {RegExp} */ pattern) => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0] ?? '';
    at += found.length;
    return found;
  };

  /** @param {string} margin @returns {any} */
  function readValue(margin) {
    if (text[at] !== '[' && text[at] !== '{') return readScalar(take(SCALAR));
    const start = at;
    const isArray = text[at++] === '[';
    /** @type {any} */
    const container = isArray ? [] : newObject();
    /** @type {Layout} */
    const layout = { entries: [], size: 0, tail: take(TRIVIA), endsInComma: false, margin, text: '' };
    let ownMargin = margin;
    while (text[at] !== (isArray ? ']' : '}')) {
      ownMargin = marginOf(layout.tail) ?? ownMargin;
      const entry = readEntry(layout.tail, isArray, ownMargin);
      if (isArray) container.push(entry.value);
      else addMember(container, entry);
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
  const root = readValue(newline);
  return { root, before, after: text.slice(at), newline };
}

/** A deep copy that is written as the original is. @param {any} value @returns {any} */
export function clone(value) {
  return isContainer(value) ? parse(render(value, '\n')).root : value;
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
  layout.entries = layout.entries.filter((entry) => entry.key !== key);
  for (const entry of layout.entries.filter((each) => each.key === old)) {
    SCALAR.lastIndex = 0;
    Object.assign(entry, { key, head: entry.head.replace(SCALAR, () => JSON.stringify(key)) });
  }
}

/** @param {Source} source */
export const write = (source) => source.before + render(source.root, source.newline) + source.after;

/** Lists of things get a line for each, and vectors and points stay on one. @param {any} value @returns {boolean} */
function isTall(value) {
  if (Array.isArray(value)) return value.some(isContainer);
  return isContainer(value) && Object.values(value).some(isTall);
}

/** @param {Record<string, any>} container @param {Entry[]} entries @returns {[Partial<Entry>, unknown][]} */
function pairMembers(container, entries) {
  /** @type {Map<string, Entry>} */
  const last = new Map();
  for (const entry of entries) if (entry.value !== null || !last.has(entry.key)) last.set(entry.key, entry);
  /** @type {[Partial<Entry>, unknown][]} */
  const pairs = entries
    .filter((entry) => Object.hasOwn(container, entry.key))
    .map((entry) => [entry, last.get(entry.key) === entry ? container[entry.key] : entry.value]);
  for (const key of Object.keys(container)) {
    if (!last.has(key)) pairs.push([{ head: `${JSON.stringify(key)}: ` }, container[key]]);
  }
  return pairs;
}

/** An item keeps its comments when others come and go.
 * @param {unknown[]} items @param {Entry[]} entries @returns {[Partial<Entry>, unknown][]} */
function pairItems(items, entries) {
  const isSameLength = items.length === entries.length;
  if (isSameLength && items.every((item, i) => !isContainer(item) || item === entries[i].value)) {
    return items.map((item, i) => [entries[i], item]);
  }
  const byValue = new Map(entries.map((entry) => [entry.value, entry]));
  const kept = new Set(items);
  const replaced = (/** @type {number} */ i) => (isSameLength && !kept.has(entries[i].value) ? entries[i] : {});
  return items.map((item, i) => [byValue.get(item) ?? replaced(i), item]);
}

/** Most of a level is untouched at each step of a drag, and comparing is quicker than writing.
 * @param {any} container @returns {boolean} */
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

/** @param {any} value @param {string} margin A line break and the indent of the value's line. @returns {string} */
function render(value, margin) {
  if (!isContainer(value)) return JSON.stringify(value);
  const layout = layouts.get(value);
  if (layout?.margin === margin && isUntouched(value)) return layout.text;
  const entries = layout?.entries ?? [];
  const pairs = Array.isArray(value) ? pairItems(value, entries) : pairMembers(value, entries);
  const marginAsRead = layout?.margin ?? margin;
  const freshLead = entries.length === 0 && isTall(value) ? `${marginAsRead}  ` : '';
  const firstLead = entries.length > 0 ? (marginOf(entries[0].lead) ?? '') : freshLead;
  const laterLead = () => marginOf(entries.at(-1)?.lead ?? '') ?? (firstLead || ' ');

  let text = Array.isArray(value) ? '[' : '{';
  let isInComment = false;
  // A value that moved to another depth is indented for it.
  const shifted = (/** @type {string} */ space) =>
    marginAsRead === margin ? space : space.replaceAll(marginAsRead, margin);
  const addSpace = (/** @type {string} */ space) => {
    text += isInComment && !/^[\r\n]/.test(space) ? margin + space : space;
  };
  let ownMargin = margin;
  pairs.forEach(([entry, item], i) => {
    const fits = (i === 0) === (entry === entries[0]) || entry.lead?.includes('/');
    const lead = shifted((fits ? entry.lead : undefined) ?? (i === 0 ? firstLead : laterLead()));
    if (lead.includes('\n')) ownMargin = marginOf(lead) ?? margin;
    addSpace(lead);
    const isAsRead = !isContainer(item) && item === entry.value;
    text += (entry.head ?? '') + (isAsRead ? entry.text : render(item, ownMargin)) + (entry.gap ?? '');
    if (i + 1 < pairs.length || layout?.endsInComma) text += ',';
    text += entry.note ?? '';
    isInComment = ENDS_IN_LINE_COMMENT.test(entry.note ?? '');
  });
  const tail = shifted(layout?.tail ?? '');
  if (freshLead && !tail.includes('/')) addSpace(margin);
  else if (pairs.length > 0 || entries.length === 0 || tail.includes('/')) addSpace(tail);
  return text + (Array.isArray(value) ? ']' : '}');
}
