// The list of groups, lines, instances and markers. Only the rows in sight exist, since a level may have thousands.
import { commands, perform, takeTool } from '../commands.js';
import { byId, element, iconButton, notify } from '../dom.js';
import { markTest } from '../groups.js';
import { KINDS, list, nameAt, prefabNameOf } from '../level.js';
import { inForce } from '../reading.js';
import { body, select, selectedGroups, selectedOf, state } from '../state.js';
import { inTurn } from '../turns.js';
import { moveNodes, toggleMark } from './edits.js';
import { childrenByGroup, holderOf, isGroup, selectedNodes, thingsOf } from './tree.js';

/** @import {Json} from '../level.js' */
/** @typedef {{node: Json, kind: string, depth: number}} Entry */

/** Pixels, as in the style sheet. */
const ROW_HEIGHT = 24;
const CLICK_SLACK = 4;

const box = byId('outline');
const sheet = element('div');
const dropMark = element('div', { className: 'drop', hidden: true });
const empty = element('p', {}, 'Nothing yet. Draw a line.');

/** @type {Entry[]} */
let entries = [];
/** @type {Set<Json>} */
let chosen = new Set();
/** @type {Set<string>} */
const folded = new Set();
/** The entry that a Shift+click selects from. */
let origin = 0;
/** @type {{y: number, index: number, hasMoved: boolean, narrows: boolean} | null} */
let press = null;

/** Its name, and what it is. @param {Entry} entry */
function wordsFor({ node, kind }) {
  const name = nameAt(holderOf(node), 'name');
  if (kind === 'groups') return [name || node, ''];
  if (kind === 'instances') return name ? [name, prefabNameOf(node)] : [prefabNameOf(node), ''];
  return [name || kind.slice(0, -1), inForce(node, kind === 'lines' ? 'role' : 'type')?.value ?? ''];
}

/** A row lasts, and shows whichever entry it is given, so that none goes while it is pressed. */
function makeRow() {
  let index = 0;
  /** @param {import('../groups.js').Mark} mark */
  const toggler = (mark) => () => {
    const pressed = index;
    perform({ run: () => entries[pressed] && toggleMark(entries[pressed].node, mark) });
  };
  const fold = iconButton('Fold', 'fold', () => {
    if (!folded.delete(entries[index].node)) folded.add(entries[index].node);
    inTurn(showOutline);
  });
  const [hide, lock] = [iconButton('Hide', 'eye', toggler('_hidden')), iconButton('Lock', 'lock', toggler('_locked'))];
  hide.title = 'Hide in the editor. It is still baked.';
  const [name, note] = [element('span'), element('small')];
  const row = element('div', { role: 'treeitem' }, fold, element('i'), name, note, hide, lock);
  /** @param {number} at @param {(member: Json) => boolean} isBarred */
  function show(at, isBarred) {
    row.hidden = !entries[(index = at)];
    if (row.hidden) return;
    const { node, kind, depth } = entries[at];
    [name.textContent, note.textContent] = wordsFor(entries[at]);
    row.className = `${kind}${isBarred(holderOf(node)) ? ' barred' : ''}`;
    Object.assign(row, { ariaSelected: chosen.has(node), ariaLevel: depth + 1, title: name.textContent });
    Object.assign(row.style, { top: `${at * ROW_HEIGHT}px`, paddingLeft: `${depth * 12}px` });
    fold.ariaPressed = String(folded.has(node));
    hide.ariaPressed = String(holderOf(node)?._hidden === true);
    lock.ariaPressed = String(holderOf(node)?._locked === true);
  }
  return { row, show };
}

/** @type {ReturnType<typeof makeRow>[]} */
const rows = [];

function showRows() {
  const first = Math.floor(box.scrollTop / ROW_HEIGHT);
  while (rows.length < Math.min(entries.length, box.clientHeight / ROW_HEIGHT + 1)) {
    rows.push(makeRow());
    dropMark.before(rows[rows.length - 1].row);
  }
  const isBarred = markTest(body(), '_hidden', '_locked');
  rows.forEach(({ show }, offset) => show(first + offset, isBarred));
}

export function showOutline() {
  const children = childrenByGroup();
  const kinds = new Map(KINDS.flatMap((kind) => list(body(), kind).map((thing) => [thing, kind])));
  /** @type {(key: string, depth: number) => Entry[]} */
  const entriesIn = (key, depth) =>
    (children.get(key) ?? []).flatMap((node) => [
      { node, kind: kinds.get(node) ?? 'groups', depth },
      ...(isGroup(node) && !folded.has(node) ? entriesIn(node, depth + 1) : []),
    ]);
  entries = entriesIn('', 0);
  const earlier = chosen;
  chosen = new Set([...selectedGroups(), ...KINDS.flatMap(selectedOf)]);
  sheet.style.height = `${entries.length * ROW_HEIGHT}px`;
  empty.hidden = entries.length > 0;
  const fresh = entries.findIndex(({ node }) => chosen.has(node) && !earlier.has(node));
  if (fresh >= 0 && !press) {
    const top = fresh * ROW_HEIGHT;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW_HEIGHT - box.clientHeight));
  }
  showRows();
}

/** In rows from the top of the list. @param {MouseEvent} event */
const rowAt = (event) => (event.clientY - sheet.getBoundingClientRect().top) / ROW_HEIGHT;

/** @param {number} index @param {MouseEvent} event */
function pressRow(index, event) {
  takeTool('select');
  const node = entries[index]?.node;
  if (node === undefined) return select([]);
  const things = thingsOf([node]);
  if (things.length === 0) return notify('That is hidden or locked, so it cannot be selected.');
  const toggles = event.ctrlKey || event.metaKey;
  const isOneOfSeveral = selectedNodes().includes(node);
  press = { y: event.clientY, index, hasMoved: false, narrows: isOneOfSeveral && !toggles && !event.shiftKey };
  if (event.shiftKey) {
    const range = entries.slice(Math.min(origin, index), Math.max(origin, index) + 1);
    return select(thingsOf(range.map((entry) => entry.node)));
  }
  origin = index;
  const dropped = new Set(things);
  if (toggles && chosen.has(node)) select([...state.selection].filter((each) => !dropped.has(each) && !isGroup(each)));
  else if (toggles) select([...state.selection, ...things]);
  else if (!isOneOfSeveral) select(things);
}

/** The middle of a group's row is within it, and all below the list is the top level.
 * @param {number} at @returns {{where: import('./edits.js').Where, target: Json, top: number, depth: number}} */
function dropAt(at) {
  const index = Math.floor(Math.max(0, at));
  if (!entries[index]) return { where: 'into', target: '', top: entries.length, depth: 0 };
  const [{ node, depth }, share] = [entries[index], at - index];
  if (isGroup(node) && share > 0.3 && (share < 0.7 || !folded.has(node)))
    return { where: 'into', target: node, top: index, depth };
  return { where: share < 0.5 ? 'before' : 'after', target: node, top: index + Math.round(Math.max(0, share)), depth };
}

/** @param {PointerEvent} event */
function dragRows(event) {
  if (!press || !(press.hasMoved ||= Math.abs(event.clientY - press.y) > CLICK_SLACK)) return;
  const edges = box.getBoundingClientRect();
  box.scrollTop += Math.min(0, event.clientY - edges.top) + Math.max(0, event.clientY - edges.bottom);
  const { where, target, top, depth } = dropAt(rowAt(event));
  dropMark.hidden = false;
  const height = where === 'into' && target !== '' ? ROW_HEIGHT : 0;
  Object.assign(dropMark.style, { top: `${top * ROW_HEIGHT}px`, left: `${depth * 12}px`, height: `${height}px` });
}

/** Returns whether rows were being dragged. */
function endPress() {
  const wasDragging = press?.hasMoved ?? false;
  press = null;
  dropMark.hidden = true;
  return wasDragging;
}

/** @param {number} at */
function release(at) {
  const narrowsTo = press?.narrows ? entries[press.index]?.node : undefined;
  if (endPress()) {
    const { where, target } = dropAt(at);
    moveNodes(selectedNodes(), where, target);
  } else if (narrowsTo !== undefined) select(thingsOf([narrowsTo]));
}

export function listenToOutline() {
  sheet.append(dropMark);
  box.append(empty, sheet);
  const isOnButton = (/** @type {Event} */ event) => event.target instanceof HTMLButtonElement;
  box.onpointerdown = (event) => {
    const isOnScrollBar = event.target === box && event.offsetX >= box.clientWidth;
    if (event.button !== 0 || isOnButton(event) || isOnScrollBar) return;
    // A field that is being typed in applies to the selection as it was.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    box.setPointerCapture(event.pointerId);
    const index = Math.floor(rowAt(event));
    perform({ run: () => pressRow(index, event) });
  };
  box.onpointermove = (event) => inTurn(() => dragRows(event));
  box.onpointerup = (event) => {
    const at = rowAt(event);
    perform({ applies: () => press !== null, run: () => release(at) });
  };
  box.onpointercancel = () => inTurn(endPress);
  box.ondblclick = (event) => isOnButton(event) || perform(commands.Rename);
  box.onscroll = () => inTurn(showRows);
  new ResizeObserver(() => inTurn(showRows)).observe(box);
  addEventListener('keydown', (event) => event.key === 'Escape' && inTurn(endPress));
}
