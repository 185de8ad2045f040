// The grips round a selection: those that turn and scale it, and those for one point's height, tilt and width.
import { add, distance, dot, length, scale, subtract } from '../base/vectors.js';
import { HEIGHT, isOverruled, TILT, traitOf, WIDTH } from '../edits/profile.js';
import { degreesAlong, scaling, selectionBox, transformer, turning } from '../edits/transforms.js';
import { handleOf, placeOf, tidy } from '../model/points.js';
import { pointer } from '../state/display.js';
import { inForce } from '../state/reading.js';
import { editing, selectedAnchors } from '../state/selection.js';
import { nearest, snapToGrid } from '../state/snapping.js';
import { metres, nearestInSight } from '../state/view.js';
import { wantsAngle } from './pen.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Trait} from '../edits/profile.js' */
/** @import {Anchor, Side} from '../model/types.js' */
/** @import {Drag} from '../state/display.js' */
/**
 * @typedef {object} Grip
 * @property {'Z' | 'Tilt' | 'Width' | 'Turn' | 'Scale'} name
 * @property {Vec} place
 * @property {Vec} [from] What it is tied to.
 * @property {string} hint
 * @property {() => (offset: Vec, event: MouseEvent) => string} take Starts a drag. Each step returns the value in words.
 */

/** Pixels between grips and what they work on. */
const MARGIN = 16;
const STALK = 26;
/** Pixels. The grips of a wide line, seen close up, must stay in sight. */
const WIDEST_HALF = 120;
const DEGREES_A_PIXEL = 0.5;

/** @param {number} value @param {number} step */
const roundTo = (value, step) => tidy(Math.round(value / step) * step);

/** A grip stays on the canvas while what it is tied to does. @param {Vec} from @param {Vec} offset */
const besideInSight = (from, offset) =>
  distance(from, nearestInSight(from, 0)) < metres(1) ? nearestInSight(add(from, offset), 10) : add(from, offset);

/** Of unit length, to the left of the line. @param {Anchor} anchor @returns {Vec} */
function leftAt(anchor) {
  const { path, index } = anchor;
  const count = path.points.length;
  const beside = (/** @type {Side} */ side, /** @type {number} */ step) => {
    const other = path.closed ? (index + step + count) % count : Math.max(0, Math.min(count - 1, index + step));
    const [here, handle] = [placeOf(anchor), handleOf(anchor, side)];
    const way = subtract(distance(here, handle) > 0 ? handle : placeOf({ path, index: other }), here);
    return scale(way, step / (length(way) || 1));
  };
  const [x, y] = add(beside('tangent1', -1), beside('tangent2', 1));
  return x === 0 && y === 0 ? [0, 1] : scale([-y, x], 1 / Math.hypot(x, y));
}

/** @param {Anchor} anchor @returns {Grip[]} */
function pointGrips(anchor) {
  const [from, left] = [placeOf(anchor), leftAt(anchor)];
  const half = Number(inForce(anchor.path.line, 'renderWidth')?.value) / 2 || 0;
  const edge = Math.min(half * traitOf(anchor, WIDTH), metres(WIDEST_HALF)) + metres(STALK);
  /** @param {Trait} trait @param {number} reach To the left. @param {string} hint @param {string} unit
   * @param {(start: number, offset: Vec, event: MouseEvent) => number} valueAt @returns {Grip[]} */
  const grip = (trait, reach, hint, unit, valueAt) => {
    const take = () => {
      const start = traitOf(anchor, trait);
      return (/** @type {Vec} */ offset, /** @type {MouseEvent} */ event) => {
        trait.write(anchor, valueAt(start, offset, event));
        return `${trait.label} ${traitOf(anchor, trait)}${unit}`;
      };
    };
    const name = /** @type {Grip['name']} */ (trait.label);
    const place = besideInSight(from, scale(left, reach));
    return isOverruled(anchor, trait) ? [] : [{ name, from, place, hint, take }];
  };
  return [
    ...grip(HEIGHT, (edge + metres(STALK)) * (left[1] < 0 ? -1 : 1), 'Height: drag up or down', ' m', (z, [, up]) =>
      tidy(snapToGrid([0, z + up])[1]),
    ),
    ...grip(TILT, -edge, 'Tilt: drag up or down', '°', (tilt, [, up], event) =>
      roundTo(tilt + (up / metres(1)) * DEGREES_A_PIXEL, wantsAngle(event) ? 15 : 1),
    ),
    ...grip(WIDTH, edge, 'Width: drag out or in', ' ×', (width, offset) =>
      Math.max(0, roundTo(width + dot(offset, left) / Math.max(half, metres(STALK)), 0.05)),
    ),
  ];
}

/** @param {NonNullable<ReturnType<typeof selectionBox>>} box @param {number} right @param {number} top Each 1 or -1.
 * @returns {Grip} */
function scaleGrip({ low, high, pivot, isLoneInstance, hasInstances }, right, top) {
  /** @type {(sign: number) => Vec} */
  const cornerAt = (sign) => [(sign * right > 0 ? high : low)[0], (sign * top > 0 ? high : low)[1]];
  const [corner, fixed] = [cornerAt(1), isLoneInstance ? pivot : cornerAt(-1)];
  const reach = subtract(corner, fixed);
  const take = () => {
    const transform = transformer();
    let factors = /** @type {Vec} */ ([1, 1]);
    return (/** @type {Vec} */ offset, /** @type {MouseEvent} */ event) => {
      const even = length(reach) > 0 ? roundTo(1 + dot(offset, reach) / dot(reach, reach), 0.05) : 1;
      const to = subtract(snapToGrid(add(corner, offset)), fixed);
      const free = reach.map((side, axis) => (Math.abs(side) > 1e-9 ? to[axis] / side : 1));
      const [x, y] = hasInstances || wantsAngle(event) ? [even, even] : free;
      // At zero, the shape would be lost.
      if (Math.abs(x * y) > 1e-9) factors = [x, y];
      transform(scaling(factors, fixed));
      return [...new Set(factors.map((factor) => Number(factor.toFixed(2))))].join(' × ');
    };
  };
  const place = add(corner, scale([right, top], metres(MARGIN)));
  return { name: 'Scale', place, hint: 'Scale: Shift keeps the proportions', take };
}

/** @returns {Grip[]} */
function boxGrips() {
  const box = selectionBox();
  if (!box) return [];
  /** @type {Vec} */
  const from = [(box.low[0] + box.high[0]) / 2, box.high[1] + metres(MARGIN)];
  const place = besideInSight(from, [0, metres(STALK)]);
  const arm = subtract(place, box.pivot);
  const take = () => {
    const transform = transformer();
    return (/** @type {Vec} */ offset, /** @type {MouseEvent} */ event) => {
      const swept = ((degreesAlong(add(arm, offset)) - degreesAlong(arm) + 540) % 360) - 180;
      const degrees = roundTo(swept, wantsAngle(event) ? 15 : 1);
      transform(turning(degrees, box.pivot));
      return `${degrees}°`;
    };
  };
  return [
    ...[-1, 1].flatMap((top) => [top, -top].map((right) => scaleGrip(box, right, top))),
    { name: 'Turn', from, place, hint: 'Turn: Shift snaps to 15°', take },
  ];
}

/** Those that scale come first, in order round the box. */
export function grips() {
  if (editing.tool !== 'select' || editing.selection.size === 0) return [];
  const anchors = editing.selection.size === 1 ? selectedAnchors() : [];
  return anchors.length === 1 ? pointGrips(anchors[0]) : boxGrips();
}

/** @param {Vec} start @param {Vec} [rival] A point, which wins if it is nearer.
 * @returns {Drag | undefined} */
export function pressGrip(start, rival) {
  const grip = nearest(grips(), start);
  if (!grip || (rival && distance(rival, start) <= distance(grip.place, start))) return undefined;
  const dragBy = grip.take();
  return {
    move(place, event) {
      const offset = subtract(place, start);
      pointer.grip = { words: dragBy(offset, event), place: add(grip.place, offset) };
    },
  };
}
