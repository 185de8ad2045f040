// The rectangle and ellipse tools.
import { anchorsOf, identityOf, newVector, refill, set, stepWithin } from './level.js';
import { startLine } from './line_edits.js';
import { aim } from './pen.js';
import { snap } from './snap.js';
import { frame, select, snapTargets } from './state.js';
import { add, apply, bounds, invert, mix, scale, subtract } from './vectors.js';

/** @import {Json, Path} from './level.js' */
/** @import {Vec} from './vectors.js' */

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
 * @param {(low: Vec, high: Vec) => Json[]} pointsIn
 * @returns {(place: Vec, event: MouseEvent) => import('./pointer.js').Drag} */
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
      select(anchorsOf(path).map(identityOf));
    },
  };
};
