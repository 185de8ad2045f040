// The steps of the level, each with what was selected before and after it.
import { notify } from './dom.js';
import { parse } from './json_source.js';
import { pathsOf } from './level.js';
import { refreshReading } from './reading.js';
import { messageOf, Refusal } from './server.js';
import { noteSlopes } from './slopes.js';
import { announce, body, choosables, frame, state, touch } from './state.js';

/**
 * @typedef {{selected: number[], scope: import('./state.js').Scope | null, isDrawing: boolean}} Context
 * @typedef {{text: string, before: Context, after: Context}} Step
 */

const LONGEST_HISTORY = 1000;
/** @type {Context} */
const NOTHING = { selected: [], scope: null, isDrawing: false };

/** @type {Step[]} */
const steps = [];
let now = -1;
let before = NOTHING;

/** The level without any change that is still under way. */
export const committedText = () => steps[now]?.text ?? '';

/** @returns {Context} */
const contextNow = () => ({
  selected: choosables().flatMap((thing, index) => (state.selection.has(thing) ? [index] : [])),
  scope: state.scope,
  isDrawing: state.isDrawing,
});

/** @param {string} text @param {Context} context */
function restore(text, { selected, scope, isDrawing }) {
  Object.assign(state, { source: parse(text), text, scope, isDrawing });
  const all = choosables();
  state.selection = new Set(selected.map((index) => all[index]));
  announce('text');
}

/** @param {Step} step */
function record(step) {
  if (step.text !== committedText()) {
    steps.splice(now + 1, Infinity, step);
    if (steps.length > LONGEST_HISTORY) steps.shift();
    now = steps.length - 1;
  }
  announce('step');
}

/** Notes what an undo of the next step goes back to. */
export function beginStep() {
  before = contextNow();
  noteSlopes(pathsOf(body(), frame()));
}

/** Drops all changes since `beginStep`. */
export function abandonStep() {
  restore(committedText(), before);
  announce('step');
}

/** Makes all changes since `beginStep` one step. Throws instead if they leave a level that the baker cannot read. */
async function endStep() {
  touch();
  const step = { text: state.text, before, after: contextNow() };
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
    if (state.text !== committedText()) abandonStep();
    await refreshReading();
    return error;
  }
}

/** Likewise, and tells the user of a refusal. @param {() => unknown} change */
export async function finish(change) {
  const refusal = await tryToEnd(change);
  if (refusal) notify(refusal instanceof Refusal ? `Not done. ${refusal.about('That')}` : messageOf(refusal));
}

/** Puts another text in the level's place, as a step that can be undone. @param {string} text */
export async function replaceText(text) {
  restore(text, NOTHING);
  record({ text, before: NOTHING, after: NOTHING });
  await refreshReading();
  announce('selection');
}

export const canUndo = () => now > 0;
export const canRedo = () => now + 1 < steps.length;

/** The next click must not land where the user has left, so this never enters a prefab or resumes a finished line.
 * @param {string} text @param {Context} context */
function travel(text, context) {
  const isEntering = context.scope !== null && context.scope.name !== state.scope?.name;
  if (isEntering) restore(text, NOTHING);
  else
    restore(text, { ...context, scope: context.scope && state.scope, isDrawing: context.isDrawing && state.isDrawing });
  announce('selection');
}

export const undo = () => travel(steps[--now].text, steps[now + 1].before);
export const redo = () => travel(steps[++now].text, steps[now].after);
