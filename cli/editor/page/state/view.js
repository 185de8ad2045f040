// The camera, between the level's metres and the canvas's CSS pixels.
import { readOnly, store } from '../base/store.js';
import { add, bounds, length, mix, subtract } from '../base/vectors.js';

/** @import {Vec} from '../base/vectors.js' */

const camera = store({
  centre: /** @type {Vec} */ ([5, 3]),
  pixelsPerMetre: 50,
  width: 1,
  height: 1,
  /** The user has not moved it since it showed the whole level. */
  isFitted: true,
});
export const view = readOnly(camera);

/** @param {Vec} place @returns {Vec} */
export const toScreen = ([x, y]) => [
  view.width / 2 + (x - view.centre[0]) * view.pixelsPerMetre,
  view.height / 2 - (y - view.centre[1]) * view.pixelsPerMetre,
];

/** @param {Vec} pixel @returns {Vec} */
export const toLevel = ([x, y]) => add(view.centre, [metres(x - view.width / 2), metres(view.height / 2 - y)]);

/** @param {number} pixels */
export const metres = (pixels) => pixels / view.pixelsPerMetre;

/** @param {number} pixelsPerMetre */
const withinLimits = (pixelsPerMetre) => Math.min(1e5, Math.max(0.002, pixelsPerMetre));

/** @param {Vec} centre */
const lookAt = (centre) => void Object.assign(camera, { centre, isFitted: false });

/** @param {HTMLElement} stage */
export const measureView = (stage) =>
  void Object.assign(camera, { width: stage.clientWidth, height: stage.clientHeight });

/** @param {Vec} pixels */
export const pan = ([x, y]) => lookAt(add(view.centre, [metres(-x), metres(y)]));

/** @param {number} factor @param {Vec} pixel Stays where it is. */
export function zoom(factor, pixel = [view.width / 2, view.height / 2]) {
  const before = toLevel(pixel);
  camera.pixelsPerMetre = withinLimits(view.pixelsPerMetre * factor);
  lookAt(add(view.centre, subtract(before, toLevel(pixel))));
}

/** @param {Vec[]} places @param {number} closest Pixels a metre. */
export function fit(places, closest = Infinity) {
  if (places.length === 0) return;
  const [low, high] = bounds(places);
  const [width, height] = subtract(high, low);
  const filling = 0.85 * Math.min(view.width / width, view.height / height);
  if (width + height > 0) camera.pixelsPerMetre = withinLimits(Math.min(filling, closest));
  lookAt(mix(low, high, 0.5));
}

/** @param {Vec[]} places All of the level. */
export function fitWhole(places) {
  fit(places);
  camera.isFitted = true;
}

/** The nearest place that is some pixels from the edges. @param {Vec} place @param {number} margin @returns {Vec} */
export function nearestInSight(place, margin) {
  const [x, y] = toScreen(place);
  const within = (/** @type {number} */ pixel, /** @type {number} */ size) =>
    Math.max(margin, Math.min(size - margin, pixel));
  return toLevel([within(x, view.width), within(y, view.height)]);
}

/** Pans no further than it takes to keep a place on the canvas. A close view also shows what lies ahead.
 * @param {Vec} place */
export function keepInSight(place) {
  const beyond = subtract(place, nearestInSight(place, view.isFitted ? 0 : Math.min(view.width, view.height) / 4));
  if (length(beyond) > metres(0.5)) lookAt(add(view.centre, beyond));
}
