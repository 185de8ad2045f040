// Every command once, for the buttons, the keys and the sheet that lists them.
import { element } from '../base/dom.js';
import { ask, askForName, dialog, notify } from '../base/messages.js';
import { inTurn } from '../base/turns.js';
import { groupSelection, removeWithGroups, reorder, ungroup } from '../edits/arranging.js';
import { canPaste, copySelection, duplicate, paste } from '../edits/copies.js';
import { enterPrefab, leavePrefab, makePrefab, selectedInstance } from '../edits/items.js';
import { endsToJoin, joinSelection, toggleClosed } from '../edits/joins.js';
import { removePath, toggleCurved } from '../edits/lines.js';
import { addRider } from '../edits/riders.js';
import { freeNameOn, PREFABS } from '../edits/shelves.js';
import { split } from '../edits/splits.js';
import { bake, save } from '../files/file.js';
import { membersOf } from '../model/groups.js';
import { prefabNameOf } from '../model/placements.js';
import { isEnd } from '../model/points.js';
import { ball, startBall, stepBall } from '../play/ball.js';
import { growProbe, probe } from '../play/probe.js';
import { releaseSwarm } from '../play/swarm.js';
import { reasonFor } from '../server/refusals.js';
import { solid, toggleSolid } from '../solid/pane.js';
import { layersOn, pointer } from '../state/display.js';
import { body, doc } from '../state/document.js';
import { beginStep, canRedo, canUndo, finish, redo, undo } from '../state/history.js';
import {
  chooseTool,
  editing,
  lonePath,
  penEnd,
  select,
  selectedAnchors,
  selectedGroups,
  selectedItems,
  selectedLines,
  showSkin,
} from '../state/selection.js';
import { snapping } from '../state/snapping.js';
import { zoom } from '../state/view.js';
import { liftPen, stepPenBack, takeTool } from '../tools/pen.js';
import { cancelDrag } from '../tools/pointer.js';
import { fitLevel } from '../views/framing.js';
import { insistOnValidFields } from '../widgets/typing.js';

/** @import {Tool} from '../state/selection.js' */
/**
 * @typedef {object} Command
 * @property {string[]} keys
 * @property {() => unknown} run
 * @property {() => boolean} [applies]
 * @property {Tool} [tool]
 * @property {() => boolean} [isOn]
 * @property {string} [about] For a button whose name says too little.
 */

const hasSelectedPoints = () => selectedAnchors().length > 0;
export const hasSelection = () =>
  selectedGroups().length > 0 || selectedItems().length > 0 || selectedLines().length > 0;
const hasBall = () => editing.tool === 'ball';
const mayEdit = () => !doc.isFollowed;

/** @param {Tool} tool @param {string[]} keys @returns {Command} */
const toolCommand = (tool, ...keys) => ({ keys, tool, run: () => takeTool(tool) });

/** @param {Tool} tool @param {string[]} keys @returns {Command} */
const drawCommand = (tool, ...keys) => ({ ...toolCommand(tool, ...keys), applies: mayEdit });

/** Nothing stays selected, so that no key of a game can change the level.
 * @param {Tool} tool @param {string} key @param {string} about
 * @param {(wasInHand: boolean) => void} [start] @returns {Command} */
const gameCommand = (tool, key, about, start) => ({
  keys: [key],
  tool,
  about,
  run() {
    const wasInHand = editing.tool === tool;
    takeTool(tool);
    select([]);
    start?.(wasInHand);
  },
});

/** @param {string[]} keys @param {() => boolean} applies @param {() => unknown} run @returns {Command} */
const edit = (keys, applies, run) => ({ keys, applies, run });

/** Editing goes on meanwhile. @param {() => Promise<unknown>} work */
const inBackground = (work) => void work().catch((error) => notify(reasonFor(error)));

/** @param {string[]} keys @param {() => Promise<unknown>} work @returns {Command} */
const fileCommand = (keys, work) => ({
  keys,
  applies: mayEdit,
  run() {
    insistOnValidFields();
    if (lonePath()) liftPen();
    inBackground(work);
  },
});

async function askForPrefab() {
  const name = await askForName('Name the prefab', 'Prefab name', freeNameOn(PREFABS), 'Create');
  if (name === undefined) return;
  takeTool('select');
  removeWithGroups(() => makePrefab(name));
}

const focusName = () => document.querySelector('#inspector [name="Name"]')?.dispatchEvent(new Event('choose'));

function stepBack() {
  if (editing.isDrawing) liftPen();
  else if (editing.skin !== null) showSkin(null);
  else if (editing.tool !== 'select') chooseTool('select');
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
  ['Open or shut a door', 'Click it in play, or in 3D'],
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
  Ball: gameCommand('ball', 'Y', 'Play the level from its start, with a ball', startBall),
  Swarm: gameCommand('swarm', 'W', 'Play: a swarm chases the pointer', releaseSwarm),
  Path: gameCommand('path', 'T', 'The navigation mesh, and the path between two clicks'),
  Probe: toolCommand('probe', 'O'),
  Undo: { keys: ['Ctrl+Z'], applies: canUndo, run: undo },
  Redo: { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], applies: canRedo, run: redo },
  Save: fileCommand(['Ctrl+S'], save),
  Bake: fileCommand(['Ctrl+B'], bake),
  'Select all': { keys: ['Ctrl+A'], run: () => select(membersOf(body())) },
  'Finish the line': { keys: ['Enter'], applies: () => editing.isDrawing, run: liftPen },
  'Cancel or deselect': { keys: ['Escape'], run: stepBack },
  'Curved / corner': edit(['C'], hasSelectedPoints, toggleCurved),
  'Close / open': edit(['Shift+C'], hasSelectedPoints, toggleClosed),
  Join: edit(['Ctrl+J', 'Shift+J'], () => endsToJoin() !== undefined, joinSelection),
  Split: edit(['Shift+B'], () => !selectedAnchors().every(isEnd), split),
  Copy: { keys: ['Ctrl+C'], applies: hasSelection, run: copySelection },
  Cut: edit(['Ctrl+X'], hasSelection, () => (copySelection(), removeWithGroups())),
  Paste: edit(['Ctrl+V'], canPaste, paste),
  Duplicate: edit(['Ctrl+D'], hasSelection, duplicate),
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
    run() {
      const instance = selectedInstance();
      if (instance) enterPrefab(prefabNameOf(instance), instance);
    },
  },
  'Grow until stuck': {
    keys: ['G'],
    applies: () => editing.tool === 'probe' && probe.point !== null,
    run: () => inBackground(growProbe),
  },
  Pause: { keys: [','], applies: hasBall, isOn: () => ball.isPaused, run: () => (ball.isPaused = !ball.isPaused) },
  Step: { keys: ['.'], applies: hasBall, about: 'Play a tenth of a second', run: stepBall },
  Fit: { keys: ['F', '4', 'Shift+1'], run: fitLevel },
  '3D': { keys: ['3'], about: 'Show the baked scene beside the plan', isOn: () => solid.isOpen, run: toggleSolid },
  'Zoom in': { keys: ['+', '='], run: () => zoom(Math.SQRT2) },
  'Zoom out': { keys: ['-'], run: () => zoom(Math.SQRT1_2) },
  'Show the grid': { keys: ['#'], run: () => (layersOn.grid = !layersOn.grid) },
  'Snap on / off': { keys: ['%'], run: () => (snapping.grid = snapping.points = !(snapping.grid || snapping.points)) },
  Keys: { keys: ['?'], run: showKeys },
};

/** A point that the pen has put down is no line, and goes if a command takes the pen away from it.
 * @param {() => unknown} run */
async function withoutLonePoint(run) {
  const lone = lonePath();
  await run();
  if (lone?.points.length === 1 && lonePath()?.holder !== lone.holder) removePath(lone);
}

/** Runs a command in its turn, as one step of the history. @param {Pick<Command, 'run' | 'applies'>} command */
export const perform = (command) =>
  inTurn(() => {
    if (pointer.isDragging) return command === commands['Cancel or deselect'] && cancelDrag();
    if (dialog.open || command.applies?.() === false) return undefined;
    beginStep();
    return finish(() => withoutLonePoint(command.run));
  });
