// A crowd that chases the pointer round the walls.
import { store, watch } from '../base/store.js';
import { distance } from '../base/vectors.js';
import { STEPS_A_SECOND } from '../engine/simulation.js';
import { pointer } from '../state/display.js';
import { live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { metres } from '../state/view.js';
import { doors } from './doors.js';
import { gameLoop } from './game.js';
import { askRuntime, covers } from './plan.js';
import { world } from './world.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Place} from '../engine/nodes.js' */

/** Pixels a second, so that the pace suits a level of any size. */
const SPEED = 220;
/** In its radii a second. Faster than this, a crowd cannot keep apart. */
const FASTEST = 60;
/** Metres. A floor that is further above an agent than this is a bridge. */
const HIGHEST_STEP = 1;

export const swarm = store({
  count: 100,
  radius: 0.1,
  /** Of their centres. */
  places: /** @type {Place[]} */ ([]),
  arrived: 0,
  /** Those that have no way to the pointer. */
  cutOff: 0,
});

let isReleaseDue = false;
let seed = 0;

/** @param {Place} place @returns {Vec} */
const inPlan = ([x, y]) => [x, y];

/** @param {Vec} position @param {Place} [before] @returns {Place} */
function onFloor(position, before) {
  if (live.plane !== 'xz') return [...position, 0];
  const [{ simulation }, { radius }] = [world, swarm];
  const sameStorey = before && simulation?.floorAt(position, before[2] + HIGHEST_STEP);
  return [...position, (sameStorey ?? simulation?.floorAt(position) ?? 0) + radius];
}

/** Those count that are packed round the goal, with no more room than a corner needs.
 * @param {number[]} distances Along the way there. */
function countArrived(distances) {
  const isOutOfPack = (/** @type {number} */ left, /** @type {number} */ ahead) =>
    left > swarm.radius * (2 + 2.5 * Math.sqrt(ahead));
  const first = distances.sort((a, b) => a - b).findIndex(isOutOfPack);
  return first < 0 ? distances.length : first;
}

/** @param {Vec} goal @param {number} radius */
async function canCover(goal, radius) {
  const [{ points = [] }] = await askRuntime('path', [{ from: goal, to: goal, radius }]);
  return points.some((end) => covers(end, goal, radius));
}

async function release() {
  const { radius, count } = swarm;
  Object.assign(swarm, { places: [], arrived: 0, cutOff: 0 });
  const seeds = Array.from({ length: count }, () => ({ seed: seed++, radius }));
  swarm.places = (await askRuntime('random', seeds)).map(({ position }) => onFloor(position));
}

/** @param {number} steps */
async function playFrame(steps) {
  if (isReleaseDue) {
    isReleaseDue = false;
    await release();
  }
  const [{ places, radius }, to] = [swarm, pointer.place];
  if (!to || places.length === 0) return false;
  const [points, speed] = [places.map(inPlan), Math.min(metres(SPEED), FASTEST * radius || Infinity)];
  const [{ positions }] = await askRuntime('crowd', [{ points, to, radius, speed, seconds: steps / STEPS_A_SECOND }]);
  const ways = await askRuntime(
    'steer',
    positions.map((point) => ({ point, to, radius })),
  );
  const isBlocked = ways.some((way) => way.found && way.movedTo) && !(await canCover(to, radius));
  const distances = isBlocked ? [] : ways.flatMap((way) => (way.found ? way.distance : []));
  swarm.places = positions.map((position, index) => onFloor(position, places[index]));
  Object.assign(swarm, { cutOff: ways.length - distances.length, arrived: countArrived(distances) });
  return points.some((from, index) => distance(from, positions[index]) > metres(0.01));
}

const play = gameLoop('swarm', playFrame);

/** Scatters it over the places where it fits. */
export function releaseSwarm() {
  isReleaseDue = true;
  play();
}

export function swarmVerdict() {
  const { places, arrived, cutOff } = swarm;
  if (places.length === 0) return 'Click to release the swarm.';
  return `${arrived} of ${places.length} have arrived.${cutOff > 0 ? ` ${cutOff} have no way there.` : ''}`;
}

watch(
  () => [pointer.place, live.shapes, doors.open],
  () => editing.tool === 'swarm' && play(),
);
watch(
  () => [world.simulation],
  () => editing.tool === 'swarm' && (swarm.places = swarm.places.map((place) => onFloor(inPlan(place)))),
);
