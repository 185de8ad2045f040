// Every command once, for the buttons, the keys and the sheet that lists them.
import { ask, askForName, dialog, element, notify } from './dom.js';
import { shown } from './draw_layers.js';
import { insistOnValidFields, isBeingTypedIn, takesKeys } from './field.js';
import { bake, save } from './files.js';
import { fitLevel } from './framing.js';
import { beginStep, canRedo, canUndo, finish, redo, undo } from './history.js';
import {
  addRider,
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
import { endsToJoin, join, mayJoin, mover, split, toggleClosed, toggleCurved } from './line_edits.js';
import { growProbe, probe } from './live.js';
import { groupSelection, removeWithGroups, reorder, ungroup } from './outline/edits.js';
import { liftPen, penEnd, stepPenBack } from './pen.js';
import { startBall } from './play/ball.js';
import { releaseSwarm } from './play/swarm.js';
import { cancelDrag, isDragging } from './pointer.js';
import { messageOf } from './server.js';
import { snapping } from './snap.js';
import { isSolidOpen, toggleSolid } from './solid/pane.js';
import {
  announce,
  choosables,
  chooseTool,
  select,
  selectedAnchors,
  selectedGroups,
  selectedInstance,
  selectedItems,
  selectedLines,
  state,
} from './state.js';
import { inTurn } from './turns.js';
import { ARROWS, scale } from './vectors.js';
import { zoom } from './view.js';

/** @import {Tool} from './state.js' */
/**
 * @typedef {object} Command
 * @property {string[]} keys
 * @property {() => unknown} run
 * @property {() => boolean} [applies]
 * @property {Tool} [tool]
 * @property {() => boolean} [isOn]
 * @property {string} [about] For a button whose name says too little.
 */

const hasPoints = () => selectedAnchors().length > 0;
const hasSelection = () => selectedGroups().length > 0 || selectedItems().length > 0 || selectedLines().length > 0;
const mayEdit = () => !state.follows;

/** @param {Tool} tool */
export function takeTool(tool) {
  liftPen();
  chooseTool(tool);
}

/** @param {Tool} tool @param {string[]} keys @returns {Command} */
const toolCommand = (tool, ...keys) => ({ keys, tool, run: () => takeTool(tool) });

/** @param {Tool} tool @param {string[]} keys @returns {Command} */
const drawCommand = (tool, ...keys) => ({ ...toolCommand(tool, ...keys), applies: mayEdit });

/** Nothing stays selected, so that no key of a game can change the level.
 * @param {Tool} tool @param {string} key @param {string} about @returns {Command} */
const gameCommand = (tool, key, about, start = () => {}) => ({
  keys: [key],
  tool,
  about,
  run() {
    takeTool(tool);
    select([]);
    start();
  },
});

/** @param {string[]} keys @param {() => boolean} applies @param {() => unknown} run @returns {Command} */
const edit = (keys, applies, run) => ({ keys, applies, run });

/** Editing goes on meanwhile. @param {() => Promise<unknown>} work */
const inBackground = (work) => void work().catch((error) => notify(messageOf(error)));

/** @param {string[]} keys @param {() => Promise<unknown>} work @returns {Command} */
const fileCommand = (keys, work) => ({
  keys,
  applies: mayEdit,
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
  const name = await askForName('Name the prefab', 'Prefab name', freePrefabName(), 'Create');
  if (name === undefined) return;
  takeTool('select');
  removeWithGroups(() => makePrefab(name));
}

function focusName() {
  const field = document.querySelector('#inspector [name="Name"]');
  if (!(field instanceof HTMLInputElement)) return;
  field.focus();
  field.select();
}

function stepBack() {
  if (state.isDrawing) liftPen();
  else if (state.skin !== null) select(state.selection);
  else if (state.tool !== 'select') chooseTool('select');
  else if (hasSelection()) select([]);
  else leavePrefab();
}

function deleteOrStepBack() {
  const end = penEnd();
  if (end) stepPenBack(end);
  else removeWithGroups();
}

const GESTURES = [
  ['Add to the selection', 'Shift+click, Shift+drag'],
  ['Select or move a whole line', 'Click or drag a span'],
  ['Insert a point', 'Double-click a span'],
  ['Extend a line', 'Click an end with the pen'],
  ['Take back a point while drawing', 'Backspace'],
  ['Break a handle', 'Alt+drag'],
  ['Snap to 15°', 'Hold Shift or Ctrl'],
  ['Turn or scale', 'Drag the grips round a selection'],
  ["A point's z, tilt, width", 'Drag its Z, T or W'],
  ['Reorder or regroup', 'Drag in the outline'],
  ['Roll and grow the ball', 'Arrows, hold G'],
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
  Pen: drawCommand('pen', 'P', 'B'),
  Rectangle: drawCommand('rectangle', 'R'),
  Ellipse: drawCommand('ellipse', 'L'),
  Marker: drawCommand('marker', 'M'),
  Ball: gameCommand('ball', 'Y', 'Play: roll a ball, and grow it', startBall),
  Swarm: gameCommand('swarm', 'W', 'Play: a swarm chases the pointer', releaseSwarm),
  Path: gameCommand('path', 'T', 'The navigation mesh, and the path between two clicks'),
  Probe: toolCommand('probe', 'O'),
  Undo: { keys: ['Ctrl+Z'], applies: canUndo, run: undo },
  Redo: { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], applies: canRedo, run: redo },
  Save: fileCommand(['Ctrl+S'], save),
  Bake: fileCommand(['Ctrl+B'], bake),
  'Select all': { keys: ['Ctrl+A'], run: () => select(choosables().filter((thing) => typeof thing !== 'string')) },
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
  Cut: edit(['Ctrl+X'], hasSelection, () => removeWithGroups(cut)),
  Paste: edit(['Ctrl+V'], canPaste, paste),
  Duplicate: edit(['Ctrl+D'], hasSelection, () => duplicate([snapping.step, -snapping.step])),
  Delete: edit(['Delete', 'Backspace'], hasSelection, deleteOrStepBack),
  Rename: edit(['F2'], hasSelection, focusName),
  Group: edit(['Ctrl+G'], hasSelection, groupSelection),
  Ungroup: edit(['Ctrl+Shift+G'], () => selectedGroups().length > 0, ungroup),
  'Move up': edit(['PageUp'], hasSelection, () => reorder('before')),
  'Move down': edit(['PageDown'], hasSelection, () => reorder('after')),
  'Add rider': {
    ...edit(
      ['Shift+R'],
      () => selectedLines().length === 1,
      () => addRider(selectedLines()[0]),
    ),
    about: 'Add a kerb or a barrier that follows this line',
  },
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
  '3D': { keys: ['3'], about: 'Show the baked scene beside the plan', isOn: isSolidOpen, run: toggleSolid },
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

/** @param {KeyboardEvent} event @returns {Command | undefined} */
function commandFor(event) {
  const direction = ARROWS[event.key];
  const step = (snapping.grid ? snapping.step : 0.01) * (event.shiftKey ? 10 : 1);
  if (direction)
    return edit(
      [],
      () => state.tool !== 'ball' && hasSelection(),
      () => mover()(scale(direction, step)),
    );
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
