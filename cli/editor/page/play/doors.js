// The doors that the user has opened. They are open to every game, and in the 3D view.
import { store, watch } from '../base/store.js';
import { pointsOfRing } from '../server/requests.js';
import { live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { metres } from '../state/view.js';
import { apply, distanceToEdges, IDENTITY, isInRings } from '../base/vectors.js';

/** @import {Matrix, Vec} from '../base/vectors.js' */

/** Pixels by which a click may miss a thin door. */
const REACH = 4;

export const doors = store({ open: /** @type {ReadonlySet<string>} */ (new Set()) });

/** @param {string} name */
export function toggleDoor(name) {
  const open = new Set(doors.open);
  if (!open.delete(name)) open.add(name);
  doors.open = open;
}

/** The name of the door at a place in the plan. @param {Vec} place @param {Record<number, Matrix | null>} moved */
export const doorAt = (place, moved) =>
  live.shapes.find(({ door, body = -1, rings }) => {
    if (door === undefined) return false;
    const loops = rings.map((ring) => pointsOfRing(ring).map((point) => apply(moved[body] ?? IDENTITY, point)));
    return isInRings(place, loops) || distanceToEdges(place, loops) < metres(REACH);
  })?.door;

export const isPlaying = () => ['ball', 'swarm', 'path', 'probe'].includes(editing.tool);

watch(
  () => [isPlaying()],
  () => isPlaying() || (doors.open = new Set()),
);
