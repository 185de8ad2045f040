// A swarm that chases the pointer round the walls.
import { store, watch } from '../base/store.js';
import { add, distance, scale, ZERO } from '../base/vectors.js';
import { pointer } from '../state/display.js';
import { live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { metres } from '../state/view.js';
import { askRuntime, gameLoop } from './game.js';

/** @import {Vec} from '../base/vectors.js' */

/** Pixels a second, so that the pace suits a level of any size. */
const SPEED = 220;

export const swarm = store({
  count: 100,
  radius: 0.1,
  positions: /** @type {Vec[]} */ ([]),
  arrived: 0,
  /** Those that have no way to the pointer. */
  cutOff: 0,
});

let isReleaseDue = false;
let seed = 0;

/** Each stops at a distance of its own, as they do not push each other. @param {number} index */
const restingDistance = (index) => swarm.radius * Math.sqrt(index);

/** Each has a pace of its own, so that they string out. @param {number} index */
const speedOf = (index) => metres(SPEED) * (0.6 + 0.4 * ((index * 0.618) % 1));

/** @param {number} steps */
async function playFrame(steps) {
  const seconds = steps / 60;
  const { radius, count } = swarm;
  if (isReleaseDue) {
    isReleaseDue = false;
    Object.assign(swarm, { positions: [], arrived: 0, cutOff: 0 });
    const places = await askRuntime(
      'random',
      Array.from({ length: count }, () => ({ seed: seed++, radius })),
    );
    swarm.positions = places.map(({ position }) => position);
  }
  const [{ positions }, goal] = [swarm, pointer.place];
  if (!goal || positions.length === 0) return false;
  const ways = await askRuntime(
    'steer',
    positions.map((point) => ({ point, to: goal, radius })),
  );
  const left = ways.map((way, index) => (way.found ? Math.max(0, way.distance - restingDistance(index)) : 0));
  const moves = await askRuntime(
    'move',
    positions.map((from, index) => {
      const way = ways[index];
      const step = scale(way.found ? way.direction : ZERO, Math.min(left[index], speedOf(index) * seconds));
      return { from, to: add(from, step), radius, restitution: 0 };
    }),
  );
  swarm.positions = moves.map(({ position }) => position);
  swarm.cutOff = ways.filter(({ found }) => !found).length;
  swarm.arrived = left.filter((rest) => rest < metres(1)).length - swarm.cutOff;
  return positions.some((from, index) => distance(from, swarm.positions[index]) > 1e-6);
}

const play = gameLoop('swarm', playFrame);

/** Scatters it over the places where it fits. */
export function releaseSwarm() {
  isReleaseDue = true;
  play();
}

export function swarmVerdict() {
  const { positions, arrived, cutOff } = swarm;
  if (positions.length === 0) return 'Click to release the swarm.';
  return `${arrived} of ${positions.length} have arrived.${cutOff > 0 ? ` ${cutOff} have no way there.` : ''}`;
}

watch(
  () => [pointer.place, live.shapes],
  () => editing.tool === 'swarm' && play(),
);
