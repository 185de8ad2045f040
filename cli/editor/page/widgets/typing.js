// Who has the keyboard, a field or the canvas, and what becomes of text that is typed but not yet stored.
import { watch } from '../base/store.js';
import { ARROWS } from '../base/vectors.js';
import { editing } from '../state/selection.js';

/**
 * @typedef {object} Typing Text in a field.
 * @property {string} reason Why it was refused, once it has been.
 * @property {boolean} isMeant The user chose the field. After Tab, a key may have been meant for the canvas.
 * @property {() => Promise<void>} store Must have its turn.
 * @property {() => void} drop Tells the user that it is not stored.
 * @property {() => void} reveal Puts the caret there.
 */

/** @type {Map<EventTarget | null, Typing>} */
export const unstored = new Map();
/** Menus that the user reached with Tab. @type {WeakSet<EventTarget>} */
export const tabbedTo = new WeakSet();

let isCanvasTakingOver = false;
/** @type {Event | undefined} */
let latestInput;
for (const type of ['keydown', 'pointerdown']) addEventListener(type, (event) => (latestInput = event), true);

/** Whether no key or button has been pressed since. @param {Event} event */
export const isLatestInput = (event) => event === latestInput;

/** A field that loses the keyboard stores its text, unless it loses it to the canvas. */
export const storesOnLeaving = () => !isCanvasTakingOver;

/** A field that is being typed in then applies to the selection as it was. */
export function leaveField() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** Returns any text that was being typed, which the caller must store or drop. */
export function takeKeyboardToCanvas() {
  const typing = unstored.get(document.activeElement);
  isCanvasTakingOver = true;
  leaveField();
  isCanvasTakingOver = false;
  return typing;
}

/** Throws if a field holds a refused value, and shows that field. */
export function insistOnValidFields() {
  const refused = [...unstored.values()].find(({ reason }) => reason);
  refused?.reveal();
  if (refused) throw new Error(`Not saved. ${refused.reason} Correct it, or press Escape.`);
}

/** No value starts with a space, so where one would replace a value, it is the key that pans.
 * @param {KeyboardEvent} event @param {HTMLInputElement} input */
const wouldStartWithSpace = ({ code }, { selectionStart, selectionEnd, value }) =>
  code === 'Space' && selectionStart === 0 && selectionEnd === value.length;

/** Whether a key belongs to the control that has the keyboard, and not to the canvas. @param {KeyboardEvent} event */
export function isForField(event) {
  const { target } = event;
  if (target instanceof HTMLInputElement) return target.type === 'text' && !wouldStartWithSpace(event, target);
  return target !== null && tabbedTo.has(target) && event.key in ARROWS;
}

// The fields then show something else.
watch(
  () => [editing.selection, editing.tool, editing.skin],
  () => unstored.forEach(({ reason, drop }) => reason && drop()),
);
