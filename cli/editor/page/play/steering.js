// The keys that work the ball.
import { dialog } from '../base/messages.js';
import { add, ARROWS, turn, ZERO } from '../base/vectors.js';
import { editing } from '../state/selection.js';
import { isForField } from '../widgets/typing.js';

const heldKeys = new Set();
/** A key that is pressed and released between two steps still counts for one. */
const tappedKeys = new Set();

/** Radians by which a camera that follows the ball has turned the arrows, so that Up leads away from it. */
export const steering = { heading: () => 0 };

/** What the keys ask of the next step. */
export function takeKeys() {
  const keys = new Set([...heldKeys, ...tappedKeys]);
  tappedKeys.clear();
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part(steering.heading()));
  const arrows = [...keys].reduce((sum, key) => add(sum, ARROWS[key] ?? ZERO), ZERO);
  return { direction: turn([cos, sin, -sin, cos], arrows), grows: keys.has('g') };
}

/** @param {KeyboardEvent} event */
const keyOf = ({ key }) => (key === 'G' ? 'g' : key);

addEventListener('keydown', (event) => {
  const key = keyOf(event);
  if (event.ctrlKey || event.metaKey) return;
  if (editing.tool !== 'ball' || dialog.open || isForField(event) || !(key === 'g' || key in ARROWS)) return;
  [heldKeys, tappedKeys].forEach((keys) => keys.add(key));
});
addEventListener('keyup', (event) => heldKeys.delete(keyOf(event)));
addEventListener('blur', () => heldKeys.clear());
