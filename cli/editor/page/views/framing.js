// Points the view at the whole level, or at one problem.
import { add, distanceToEdges } from '../base/vectors.js';
import { list } from '../model/keys.js';
import { anchorsOf, handleOf, placeOf, SIDES } from '../model/points.js';
import { pointsOfRing } from '../server/requests.js';
import { body, doc, editablePaths, pathsOfInstance, selectables } from '../state/document.js';
import { live } from '../state/live.js';
import { fit, fitWhole, view } from '../state/view.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Diagnostic} from '../server/replies.js' */

/** Pixels a metre at which a small gap can be seen. */
const CLOSE_UP = 60;
/** Diagnostics whose size is the width of a gap. */
const GAPS = ['leak', 'open-island', 'pinch'];

/** @param {Vec} centre @param {number} radius */
const squareRound = (centre, radius) => [add(centre, [-radius, -radius]), add(centre, [radius, radius])];

const bakedRings = () => live.shapes.filter(({ layer }) => layer !== 'samples').flatMap(({ rings }) => rings);

/** Only the bake knows imported prefabs and widths, and only the page knows handles and what is not baked yet. */
export function placesOfLevel() {
  const drawn = [...editablePaths(), ...list(body(), 'instances').flatMap(pathsOfInstance)]
    .flatMap(anchorsOf)
    .flatMap((anchor) => [placeOf(anchor), ...SIDES.map((side) => handleOf(anchor, side))]);
  const baked = doc.scope
    ? []
    : [
        ...bakedRings().flatMap(pointsOfRing),
        ...live.markers.flatMap((each) => squareRound(each.position, each.radius)),
      ];
  return [...drawn, ...baked, ...selectables().map(({ place }) => place)];
}

export const fitLevel = () => fitWhole(placesOfLevel());

/** @param {Vec} place */
function distanceToWalls(place) {
  const least = distanceToEdges(place, bakedRings().map(pointsOfRing));
  return Number.isFinite(least) ? least : 0;
}

/** Goes close, but not so close that the walls in question are out of sight.
 * @param {Diagnostic} diagnostic */
export function lookAtProblem({ code, position, size = 0 }) {
  if (!position) return;
  const radius = Math.max(GAPS.includes(code) ? size / 2 : 0, distanceToWalls(position));
  const closest = Math.max(view.pixelsPerMetre, CLOSE_UP);
  fit(squareRound(position, Math.max(1.2 * radius, 1e-6)), closest);
}
