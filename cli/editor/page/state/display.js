// What the canvas shows besides the level.
import { store } from '../base/store.js';

/** @import {Vec} from '../base/vectors.js' */

/** What a tool does from a press on.
 * @typedef {{move?: (place: Vec, event: MouseEvent) => void, end?: (hasMoved: boolean) => void}} Drag */

/** The layers that are switched on. */
export const layersOn = store({
  ribbons: true,
  colliders: true,
  samples: false,
  play: true,
  navmesh: false,
  diagnostics: true,
  grid: true,
  outline: true,
});

export const pointer = store({
  /** Nothing while it is off the canvas. */
  place: /** @type {Vec | null} */ (null),
  isDragging: false,
  marquee: /** @type {[Vec, Vec] | null} */ (null),
  /** The grip that is being dragged, and its value in words. */
  grip: /** @type {{place: Vec, words: string} | null} */ (null),
});
