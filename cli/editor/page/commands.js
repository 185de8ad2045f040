// Every command once, for the buttons, the keys and the sheet that lists them.
import { ask, dialog, element, notify } from './dom.js';
import { shown } from './draw_layers.js';
import { insistOnValidFields, isBeingTypedIn, takesKeys } from './field.js';
import { bake, save } from './files.js';
import { fitLevel } from './framing.js';
import { beginStep, canRedo, canUndo, finish, redo, undo } from './history.js';
import {
  canPaste,
  copy,
  cut,
  duplicate,
  enterPrefab,
  freePrefabName,
  leavePrefab,
  makePrefab,
  paste,
} from './item_edits.js';
import { isEnd, prefabNameOf } from './level.js';
import { deleteSelection, endsToJoin, join, mayJoin, mover, split, toggleClosed, toggleCurved } from './line_edits.js';
import { growProbe, probe } from './live.js';
import { liftPen, penEnd, stepPenBack } from './pen.js';
import { cancelDrag, isDragging } from './pointer.js';
import { messageOf } from './server.js';
import { snapping } from './snap.js';
import {
  announce,
  chooseTool,
  select,
  selectables,
  selectedAnchors,
  selectedInstance,
  selectedItems,
  state,
} from './state.js';
import { inTurn } from './turns.js';
import { scale } from './vectors.js';
import { zoom } from './view.js';

/** @import {Tool} from './state.js' */
/** @typedef {{keys: string[], run: () => unknown, applies?: () => boolean, tool?: Tool}} Command */

const hasPoints = () => selectedAnchors().length > 0;
const hasSelection = () => hasPoints() || selectedItems().length > 0;

/** @param {Tool} tool */
export function takeTool(tool) {
  liftPen();
  chooseTool(tool);
}

/** @param {Tool} tool @param {string[]} keys @returns {Command} */
const toolCommand = (tool, ...keys) => ({ keys, tool, run: () => takeTool(tool) });

/** @param {string[]} keys @param {() => boolean} applies @param {() => unknown} run @returns {Command} */
const edit = (keys, applies, run) => ({ keys, applies, run });

/** Editing goes on meanwhile. @param {() => Promise<unknown>} work */
const inBackground = (work) => void work().catch((error) => notify(messageOf(error)));

/** @param {string[]} keys @param {() => Promise<unknown>} work @returns {Command} */
const fileCommand = (keys, work) => ({
  keys,
  run() {
    insistOnValidFields();
    inBackground(work);
  },
});

/** @param {string[]} keys @param {() => unknown} change @returns {Command} */
const viewCommand = (keys, change) => ({
  keys,
  run() {
    change();
    announce('view');
  },
});

async function askForPrefab() {
  const field = element('input', { value: freePrefabName(), ariaLabel: 'Prefab name' });
  const answer = ask('Name the prefab', field, ['Cancel', 'Create']);
  field.select();
  if ((await answer) !== 'Create') return;
  takeTool('select');
  makePrefab(field.value.trim());
}

function stepBack() {
  if (state.isDrawing) liftPen();
  else if (state.tool !== 'select') chooseTool('select');
  else if (hasSelection()) select([]);
  else leavePrefab();
}

function deleteOrStepBack() {
  const end = penEnd();
  if (end) stepPenBack(end);
  else deleteSelection();
}

const GESTURES = [
  ['Add to the selection', 'Shift+click, Shift+drag'],
  ['Select or move a whole line', 'Click or drag a span'],
  ['Insert a point', 'Double-click a span'],
  ['Extend a line', 'Click an end with the pen'],
  ['Take back a point while drawing', 'Backspace'],
  ['Break a handle', 'Alt+drag'],
  ['Snap to 15°', 'Hold Shift or Ctrl'],
  ['Nudge', 'Arrows, Shift+arrows'],
  ['Pan', 'Wheel, Space+drag, middle drag'],
  ['Zoom', 'Ctrl+wheel, pinch'],
];

function showKeys() {
  const rows = [...Object.entries(commands).map(([name, { keys }]) => [name, keys.join(', ')]), ...GESTURES];
  const sheet = element('dl', {}, ...rows.flatMap(([what, how]) => [element('dt', {}, what), element('dd', {}, how)]));
  ask('Keys', sheet, ['Close']);
}

/** @type {Record<string, Command>} */
export const commands = {
  Select: toolCommand('select', 'V', 'S', 'N'),
  Pen: toolCommand('pen', 'P', 'B'),
  Marker: toolCommand('marker', 'M'),
  Probe: toolCommand('probe', 'O'),
  Undo: { keys: ['Ctrl+Z'], applies: canUndo, run: undo },
  Redo: { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], applies: canRedo, run: redo },
  Save: fileCommand(['Ctrl+S'], save),
  Bake: fileCommand(['Ctrl+B'], bake),
  'Select all': { keys: ['Ctrl+A'], run: () => select(selectables().map(({ thing }) => thing)) },
  'Finish the line': { keys: ['Enter'], applies: () => state.isDrawing, run: liftPen },
  'Cancel or deselect': { keys: ['Escape'], run: stepBack },
  'Curved / corner': edit(['C'], hasPoints, toggleCurved),
  'Close / open': edit(['Shift+C'], hasPoints, toggleClosed),
  Join: edit(
    ['Ctrl+J', 'Shift+J'],
    () => endsToJoin() !== undefined,
    () => {
      const ends = endsToJoin();
      if (ends && !mayJoin(...ends)) throw new Error('These lines have different roles. Give them the same one first.');
      if (ends) join(...ends);
    },
  ),
  Split: edit(['Shift+B'], () => !selectedAnchors().every(isEnd), split),
  Copy: { keys: ['Ctrl+C'], applies: hasSelection, run: copy },
  Cut: edit(['Ctrl+X'], hasSelection, cut),
  Paste: edit(['Ctrl+V'], canPaste, paste),
  Duplicate: edit(['Ctrl+D'], hasSelection, () => duplicate([snapping.step, -snapping.step])),
  Delete: edit(['Delete', 'Backspace'], hasSelection, deleteOrStepBack),
  'Make prefab': { keys: ['K'], applies: hasSelection, run: askForPrefab },
  'Edit prefab': {
    keys: ['E'],
    applies: () => selectedInstance() !== undefined,
    run: () => enterPrefab(prefabNameOf(selectedInstance()), selectedInstance()),
  },
  'Grow until stuck': {
    keys: ['G'],
    applies: () => state.tool === 'probe' && probe.point !== null,
    run: () => inBackground(growProbe),
  },
  Fit: { keys: ['F', '4', 'Shift+1'], run: fitLevel },
  'Zoom in': { keys: ['+', '='], run: () => zoom(Math.SQRT2) },
  'Zoom out': { keys: ['-'], run: () => zoom(Math.SQRT1_2) },
  'Show the grid': viewCommand(['#'], () => (shown.grid = !shown.grid)),
  'Snap on / off': viewCommand(['%'], () => (snapping.grid = snapping.points = !(snapping.grid || snapping.points))),
  Keys: { keys: ['?'], run: showKeys },
};

/** Runs a command in its turn, as one step of the history. @param {Pick<Command, 'run' | 'applies'>} command */
export const perform = (command) =>
  inTurn(() => {
    if (isDragging()) return command === commands['Cancel or deselect'] && cancelDrag();
    if (dialog.open || command.applies?.() === false) return undefined;
    beginStep();
    return finish(command.run);
  });

/** A symbol counts as typed, whatever Shift had to do with it. @param {KeyboardEvent} event */
function namesOf(event) {
  const control = event.ctrlKey || event.metaKey ? 'Ctrl+' : '';
  const key = event.code.startsWith('Digit')
    ? event.code.slice(-1)
    : event.key.replace(/^.$/, (letter) => letter.toUpperCase());
  return [
    `${control}${event.shiftKey ? 'Shift+' : ''}${key}`,
    ...(/^\W$/.test(event.key) ? [control + event.key] : []),
  ];
}

/** @type {Record<string, import('./vectors.js').Vec>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {KeyboardEvent} event @returns {Command | undefined} */
function commandFor(event) {
  const direction = ARROWS[event.key];
  const step = (snapping.grid ? snapping.step : 0.01) * (event.shiftKey ? 10 : 1);
  if (direction) return edit([], hasSelection, () => mover()(scale(direction, step)));
  return Object.values(commands).find(({ keys }) => namesOf(event).some((name) => keys.includes(name)));
}

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  const [command, { target }] = [commandFor(event), event];
  if (!command || dialog.open || event.altKey) return;
  if (takesKeys(target)) {
    // What is being typed has its own undo.
    const reachable = [commands.Save, commands.Bake, ...(isBeingTypedIn(target) ? [] : [commands.Undo, commands.Redo])];
    if (!reachable.includes(command) && event.key !== 'Escape') return;
  }
  // Enter must still press a button.
  if (event.key !== 'Enter' || state.isDrawing) {
    event.preventDefault();
    if (target instanceof HTMLElement && target.matches('input, select')) target.blur();
  }
  perform(command);
}
