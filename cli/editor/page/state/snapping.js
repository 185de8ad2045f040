// Where a place comes to rest: on the grid, on a point, or at a round angle.
import { store } from '../base/store.js';
import { add, distance, dot, scale, subtract } from '../base/vectors.js';
import { markTest } from '../model/groups.js';
import { identityOf, placeOf } from '../model/points.js';
import { allLines, anchorsOfLines, body, selectables } from './document.js';
import { metres } from './view.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Selectable} from '../model/types.js' */

export const snapping = store({ grid: true, points: true, step: 0.25 });

/** Pixels within which the pointer is on something. */
export const REACH = 9;
const ANGLE_STEP = Math.PI / 12;

/** @param {number} value @param {number} step */
const roundTo = (value, step) => Math.round(value / step) * step;

/** Digits finer than a pixel are noise, which would clutter the file. */
const pixelStep = () => 10 ** Math.floor(Math.log10(metres(1)));

/** @param {number} value */
const toStep = (value) => roundTo(value, snapping.grid ? snapping.step : pixelStep());

/** @param {Vec} place @returns {Vec} */
export const snapToPixel = ([x, y]) => [roundTo(x, pixelStep()), roundTo(y, pixelStep())];

/** @param {Vec} place @returns {Vec} */
export const snapToGrid = ([x, y]) => [toStep(x), toStep(y)];

/** The candidate nearest to a place, if any is within reach.
 * @template {{place: Vec}} T @param {T[]} candidates @param {Vec} place @returns {T | undefined} */
export function nearest(candidates, place) {
  let [best, least] = [/** @type {T | undefined} */ (undefined), metres(REACH)];
  for (const candidate of candidates) {
    const away = distance(candidate.place, place);
    if (away <= least) [best, least] = [candidate, away];
  }
  return best;
}

/** @param {Vec} place @param {{place: Vec}[]} targets @param {Vec} [pivot] Given, the angle from it snaps instead. */
export function snap(place, targets, pivot) {
  if (!pivot) return (snapping.points && nearest(targets, place)?.place) || snapToGrid(place);
  const offset = subtract(place, pivot);
  const angle = Math.round(Math.atan2(offset[1], offset[0]) / ANGLE_STEP) * ANGLE_STEP;
  /** @type {Vec} */
  const direction = [Math.cos(angle), Math.sin(angle)];
  return add(pivot, scale(direction, toStep(dot(offset, direction))));
}

/** What is locked can still be snapped to. @returns {{thing: Selectable, place: Vec}[]} */
export function snapTargets() {
  const [isLocked, isHidden] = [markTest(body(), '_locked'), markTest(body(), '_hidden')];
  const locked = anchorsOfLines(allLines().filter((line) => isLocked(line) && !isHidden(line)));
  return [...selectables(), ...locked.map((anchor) => ({ thing: identityOf(anchor), place: placeOf(anchor) }))];
}
