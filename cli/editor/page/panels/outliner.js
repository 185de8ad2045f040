// The list of groups, lines, instances and markers. Only the rows in sight exist, since a level may have thousands.
import { byId, element, iconButton } from '../base/dom.js';
import { notify } from '../base/messages.js';
import { inTurn } from '../base/turns.js';
import { commands, perform } from '../commands/commands.js';
import { moveNodes, toggleMark } from '../edits/arranging.js';
import { isGroup, keysOf, KINDS } from '../model/groups.js';
import { nameAt } from '../model/keys.js';
import { treeOf } from '../model/tree.js';
import { barredTest, body } from '../state/document.js';
import { inForce } from '../state/reading.js';
import { deselect, editing, select, selectedGroups, selectedNodes, selectedOf } from '../state/selection.js';
import { takeTool } from '../tools/pen.js';
import { leaveField } from '../widgets/typing.js';

/** @import {Where} from '../edits/arranging.js' */
/** @import {Branch} from '../model/tree.js' */
/** @import {Mark, OutlineNode} from '../model/types.js' */
/** @typedef {Branch & {depth: number}} OutlineRow */

/** Pixels, as in the style sheet. */
const ROW_HEIGHT = 24;
const CLICK_SLACK = 4;

const box = byId('outline');
const sheet = element('div');
const dropMark = element('div', { className: 'drop', hidden: true });
const empty = element('p', {}, 'Nothing yet. Draw a line.');

/** @type {OutlineRow[]} */
let entries = [];
/** @type {Set<OutlineNode>} */
let chosen = new Set();
/** @type {Set<OutlineNode>} */
const folded = new Set();
/** The entry that a Shift+click selects from. */
let origin = 0;
/** @type {{y: number, index: number, hasMoved: boolean, narrows: boolean} | null} */
let press = null;

/** Its name, and what it is. @param {Branch} branch */
function wordsFor({ node, kind }) {
  const name = nameAt(keysOf(body(), node));
  if (isGroup(node)) return [name || node, ''];
  const prefab = nameAt(node, 'prefab') ?? '';
  if (kind === 'instances') return name ? [name, prefab] : [prefab, ''];
  const role = inForce(node, kind === 'lines' ? 'role' : 'type')?.value ?? '';
  const bodyType = inForce(node, 'bodyType')?.value || 'static';
  return [name || kind.slice(0, -1), role === 'wall' && bodyType !== 'static' ? bodyType : role];
}

/** A row lasts, and shows whichever entry it is given, so that none goes while it is pressed. */
function makeRow() {
  let index = 0;
  /** @param {Mark} mark */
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
  /** @param {number} at @param {(node: OutlineNode) => boolean} isBarred */
  function show(at, isBarred) {
    row.hidden = !entries[(index = at)];
    if (row.hidden) return;
    const { node, kind, depth } = entries[at];
    [name.textContent, note.textContent] = wordsFor(entries[at]);
    row.className = `${kind}${isBarred(node) ? ' barred' : ''}`;
    Object.assign(row, { ariaSelected: chosen.has(node), ariaLevel: depth + 1, title: name.textContent });
    Object.assign(row.style, { top: `${at * ROW_HEIGHT}px`, paddingLeft: `${depth * 12}px` });
    fold.ariaPressed = String(folded.has(node));
    hide.ariaPressed = String(keysOf(body(), node)?._hidden === true);
    lock.ariaPressed = String(keysOf(body(), node)?._locked === true);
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
  const isBarred = barredTest();
  rows.forEach(({ show }, offset) => show(first + offset, isBarred));
}

export function showOutline() {
  /** @type {(parent: Branch, depth: number) => OutlineRow[]} */
  const entriesIn = ({ children }, depth) =>
    children.flatMap((branch) => [
      { ...branch, depth },
      ...(folded.has(branch.node) ? [] : entriesIn(branch, depth + 1)),
    ]);
  entries = entriesIn(treeOf(body()), 0);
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
  if (barredTest()(node)) return notify('That is hidden or locked, so it cannot be selected.');
  const toggles = event.ctrlKey || event.metaKey;
  const isOneOfSeveral = selectedNodes().includes(node);
  press = { y: event.clientY, index, hasMoved: false, narrows: isOneOfSeveral && !toggles && !event.shiftKey };
  if (event.shiftKey) {
    const range = entries.slice(Math.min(origin, index), Math.max(origin, index) + 1);
    return select(range.map((entry) => entry.node));
  }
  origin = index;
  if (toggles && chosen.has(node)) deselect([node]);
  else if (toggles) select([...editing.selection, node]);
  else if (!isOneOfSeveral) select([node]);
}

/** The middle of a group's row is within it, and all below the list is the top level.
 * @param {number} at @returns {{where: Where, target?: Branch, top: number, depth: number}} */
function dropAt(at) {
  const index = Math.floor(Math.max(0, at));
  const [target, share] = [entries[index], at - index];
  if (!target) return { where: 'into', top: entries.length, depth: 0 };
  const { node, depth } = target;
  if (isGroup(node) && share > 0.3 && (share < 0.7 || !folded.has(node)))
    return { where: 'into', target, top: index, depth };
  return { where: share < 0.5 ? 'before' : 'after', target, top: index + Math.round(Math.max(0, share)), depth };
}

/** @param {PointerEvent} event */
function dragRows(event) {
  if (!press || !(press.hasMoved ||= Math.abs(event.clientY - press.y) > CLICK_SLACK)) return;
  const edges = box.getBoundingClientRect();
  box.scrollTop += Math.min(0, event.clientY - edges.top) + Math.max(0, event.clientY - edges.bottom);
  const { where, target, top, depth } = dropAt(rowAt(event));
  dropMark.hidden = false;
  const height = where === 'into' && target ? ROW_HEIGHT : 0;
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
    moveNodes(selectedNodes(), where, target ?? treeOf(body()));
  } else if (narrowsTo !== undefined) select([narrowsTo]);
}

export function listenToOutline() {
  sheet.append(dropMark);
  box.append(empty, sheet);
  const isOnButton = (/** @type {Event} */ event) => event.target instanceof HTMLButtonElement;
  box.onpointerdown = (event) => {
    const isOnScrollBar = event.target === box && event.offsetX >= box.clientWidth;
    if (event.button !== 0 || isOnButton(event) || isOnScrollBar) return;
    leaveField();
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
