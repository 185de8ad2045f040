// Shares the window between the plan and the 3D view.
import { byId } from '../base/dom.js';
import { bounds, subtract, ZERO } from '../base/vectors.js';
import { measureView, view } from '../state/view.js';
import { fitLevel, placesOfLevel } from '../views/framing.js';

const LEAST_SHARE = 0.15;

const stage = byId('stage');
const divider = byId('divider');
const both = /** @type {HTMLElement} */ (stage.parentElement);

function adjustPlan() {
  measureView(stage);
  if (view.isFitted) fitLevel();
}

/** Puts the views side by side or one above the other, whichever shows the level larger. */
export function arrangeViews() {
  const places = placesOfLevel();
  const [low, high] = bounds(places.length > 0 ? places : [ZERO]);
  const [width, height] = subtract(high, low);
  const scaleIn = (/** @type {number} */ columns, /** @type {number} */ rows) =>
    Math.min(both.clientWidth / columns / width, both.clientHeight / rows / height);
  both.classList.toggle('stacked', scaleIn(1, 2) > scaleIn(2, 1));
  adjustPlan();
}

divider.addEventListener('pointerdown', (event) => {
  event.preventDefault();
  divider.setPointerCapture(event.pointerId);
});
divider.addEventListener('pointermove', (event) => {
  if (!divider.hasPointerCapture(event.pointerId)) return;
  const { right, bottom, width, height } = both.getBoundingClientRect();
  const share = both.classList.contains('stacked')
    ? (bottom - event.clientY) / height
    : (right - event.clientX) / width;
  both.style.setProperty('--solid-share', `${100 * Math.max(LEAST_SHARE, Math.min(1 - LEAST_SHARE, share))}%`);
  adjustPlan();
});
