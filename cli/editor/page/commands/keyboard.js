// Turns keys into commands.
import { dialog } from '../base/messages.js';
import { ARROWS, scale } from '../base/vectors.js';
import { mover } from '../edits/lines.js';
import { editing } from '../state/selection.js';
import { snapping } from '../state/snapping.js';
import { isForField, unstored } from '../widgets/typing.js';
import { commands, hasSelection, perform } from './commands.js';

/** @import {Command} from './commands.js' */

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
  if (!direction) return Object.values(commands).find(({ keys }) => namesOf(event).some((name) => keys.includes(name)));
  return {
    keys: [],
    applies: () => editing.tool !== 'ball' && hasSelection(),
    run: () => mover()(scale(direction, step)),
  };
}

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  const [command, { target }] = [commandFor(event), event];
  if (dialog.open || event.altKey) return;
  if (isForField(event)) {
    // What is being typed has its own undo.
    const reachable = [commands.Save, commands.Bake, ...(unstored.has(target) ? [] : [commands.Undo, commands.Redo])];
    if (!command || !reachable.includes(command)) return;
  }
  const isInField = target instanceof HTMLElement && target.matches('input, select');
  // Space and Enter must still press a button, and Space tick a box.
  const pans = event.code === 'Space' && isInField && !target.matches('[type="checkbox"]');
  if (pans || (command && (event.key !== 'Enter' || isInField || editing.isDrawing))) {
    event.preventDefault();
    if (isInField) target.blur();
  }
  if (command) perform(command);
}
