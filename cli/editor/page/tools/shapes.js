// The rectangle and ellipse tools.
import { add, apply, bounds, invert, mix, scale, subtract } from '../base/vectors.js';
import { startLine } from '../edits/lines.js';
import { refill, set } from '../model/keys.js';
import { newVector, stepWithin } from '../model/points.js';
import { frame } from '../state/document.js';
import { select } from '../state/selection.js';
import { snap, snapTargets } from '../state/snapping.js';
import { aim } from './pen.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Path, Point} from '../model/types.js' */
/** @import {Drag} from '../state/display.js' */

/** A handle's share of the radius, with which a cubic is nearest to a quarter of a circle. */
const KAPPA = 0.5523;

/** @param {Vec} place */
const positionAt = (place) => newVector(apply(invert(frame()), place));

/** Anticlockwise. @param {Vec} low @param {Vec} high */
export const rectangle = (low, high) =>
  /** @type {Vec[]} */ ([low, [high[0], low[1]], high, [low[0], high[1]]]).map(positionAt);

/** Anticlockwise. @param {Vec} low @param {Vec} high */
export function ellipse(low, high) {
  const [centre, [x, y]] = [mix(low, high, 0.5), scale(subtract(high, low), 0.5)];
  const radii = /** @type {Vec[]} */ ([
    [x, 0],
    [0, y],
    [-x, 0],
    [0, -y],
  ]);
  return radii.map((radius, index) => {
    const tangent = stepWithin(frame(), scale(radii[(index + 1) % 4], KAPPA));
    const position = positionAt(add(centre, radius));
    return { position, tangent1: newVector(scale(tangent, -1)), tangent2: newVector(tangent) };
  });
}

/** A tool that drags out a closed line from corner to corner. Shift makes its sides equal.
 * @param {(low: Vec, high: Vec) => Point[]} pointsIn
 * @returns {(place: Vec, event: MouseEvent) => Drag} */
export const shapeTool = (pointsIn) => (start, press) => {
  const [corner, targets] = [aim(start, press), snapTargets()];
  /** @type {Path | undefined} */
  let path;
  return {
    move(place, event) {
      let size = subtract(snap(place, targets), corner);
      const longer = Math.max(...size.map(Math.abs));
      if (event.shiftKey) size = [size[0] < 0 ? -longer : longer, size[1] < 0 ? -longer : longer];
      if (size.some((side) => Math.abs(side) < 1e-9)) return;
      path ??= startLine(corner).path;
      set(path.holder, 'closed', true);
      refill(path.points, pointsIn(...bounds([corner, add(corner, size)])));
      select([path.line]);
    },
  };
};
