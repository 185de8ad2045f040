// The steps of the level, each with what was selected before and after it.
import { notify } from '../base/messages.js';
import { store } from '../base/store.js';
import { pathsOf } from '../model/points.js';
import { noteSlopes } from '../model/slopes.js';
import { reasonFor, Refusal } from '../server/refusals.js';
import { body, doc, finishChange, frame, readText, setScope, touch } from './document.js';
import { refreshReading } from './reading.js';
import { editing, everything, lonePath, restoreSelection } from './selection.js';

/** @import {Scope} from './document.js' */
/**
 * @typedef {{selected: number[], scope: Scope | null, isDrawing: boolean}} Context
 * @typedef {object} Step
 * @property {string} text
 * @property {Context} before
 * @property {Context} after
 * @property {boolean} [hasLonePoint] The pen has put down a point that is no line yet.
 */

const LONGEST_HISTORY = 1000;
/** @type {Context} */
const NOTHING = { selected: [], scope: null, isDrawing: false };

const past = store({ steps: /** @type {Step[]} */ ([]), now: -1 });
let before = NOTHING;

/** The level without any change that is still under way. */
export const committedText = () => past.steps[past.now]?.text ?? '';

/** Likewise without a point that is no line yet. This is the user's work. */
export function textToKeep() {
  let at = past.now;
  while (past.steps[at]?.hasLonePoint) at--;
  return past.steps[at]?.text ?? '';
}

/** @returns {Context} */
const contextNow = () => ({
  selected: everything().flatMap((thing, index) => (editing.selection.has(thing) ? [index] : [])),
  scope: doc.scope,
  isDrawing: editing.isDrawing,
});

/** @param {string} text @param {Context} context */
function restore(text, { selected, scope, isDrawing }) {
  readText(text);
  setScope(scope);
  const all = everything();
  restoreSelection(
    selected.map((index) => all[index]),
    isDrawing,
  );
}

/** @param {Step} step */
function record(step) {
  if (step.text === committedText()) return;
  past.steps = [...past.steps.slice(0, past.now + 1), step].slice(-LONGEST_HISTORY);
  past.now = past.steps.length - 1;
}

/** Notes what an undo of the next step goes back to. */
export function beginStep() {
  before = contextNow();
  noteSlopes(pathsOf(body(), frame()));
}

/** Drops all changes since `beginStep`. */
export const abandonStep = () => restore(committedText(), before);

/** Makes all changes since `beginStep` one step. Throws instead if they leave a level that the baker cannot read. */
async function endStep() {
  finishChange();
  const step = { text: doc.text, before, after: contextNow(), hasLonePoint: lonePath() !== undefined };
  const fault = await refreshReading();
  if (fault && step.text !== committedText()) {
    abandonStep();
    if (!(await refreshReading())) throw fault;
    // It was broken already, as by a texture that is gone.
    restore(step.text, step.after);
  }
  record(step);
}

/** Makes a change and ends the step. Resolves to why it was refused, if it was. @param {() => unknown} change */
export async function tryToEnd(change) {
  try {
    await change();
    await endStep();
    return undefined;
  } catch (error) {
    touch();
    if (doc.text !== committedText()) abandonStep();
    await refreshReading();
    return error;
  }
}

/** Likewise, and tells the user of a refusal. @param {() => unknown} change */
export async function finish(change) {
  const refusal = await tryToEnd(change);
  if (refusal) notify(`${refusal instanceof Refusal ? 'Not done. ' : ''}${reasonFor(refusal)}`);
}

/** Puts another text in the level's place, as a step that can be undone. @param {string} text */
export async function replaceText(text) {
  restore(text, NOTHING);
  record({ text, before: NOTHING, after: NOTHING });
  await refreshReading();
}

/** The next step one way that is worth stopping at. A lone point is so only while the pen is on its line.
 * @param {1 | -1} way */
function nextStop(way) {
  const { steps, now } = past;
  const isOnItsLine = way < 0 && editing.isDrawing && steps[now]?.before.isDrawing;
  for (let at = now + way; steps[at]; at += way) {
    if (steps[at].hasLonePoint ? isOnItsLine : steps[at].text !== committedText()) return at;
  }
  return undefined;
}

export const canUndo = () => nextStop(-1) !== undefined;
export const canRedo = () => nextStop(1) !== undefined;

/** The next click must not land where the user has left, so this never enters a prefab or resumes a finished line.
 * @param {1 | -1} way */
function travel(way) {
  past.now = nextStop(way) ?? past.now;
  const context = way > 0 ? past.steps[past.now].after : past.steps[past.now + 1].before;
  const { scope, isDrawing } = context;
  const isEntering = scope !== null && scope.name !== doc.scope?.name;
  const resumed = { ...context, scope: scope && doc.scope, isDrawing: isDrawing && editing.isDrawing };
  restore(committedText(), isEntering ? NOTHING : resumed);
}

export const undo = () => travel(-1);
export const redo = () => travel(1);
