// Keeps the level in Rapier while a game needs it, and builds it anew when the level changes.
import { newestWins } from '../base/queues.js';
import { readOnly, store, watch } from '../base/store.js';
import { hideAllBut } from '../engine/nodes.js';
import { loadModel, loadPhysics } from '../engine/packages.js';
import { Simulation } from '../engine/simulation.js';
import { reasonFor } from '../server/refusals.js';
import { askAboutLayers, live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { doors } from './doors.js';

/** @import {Matrix} from '../base/vectors.js' */

const own = store({
  simulation: /** @type {Simulation | undefined} */ (undefined),
  /** Why there is none. */
  fault: '',
  /** By a body's number, how it has moved in the plan, or null if it has been collected. */
  moved: /** @type {Record<number, Matrix | null>} */ ({}),
});
export const world = readOnly(own);

/** The swarm only asks it how high the floors are. */
const isWanted = () => editing.tool === 'ball' || (editing.tool === 'swarm' && live.plane === 'xz');

async function simulate() {
  const { plane, hasArena, hasFloor, hidesSome } = live;
  const [physics, model, shown] = await Promise.all([
    loadPhysics(),
    askAboutLayers('game').then(loadModel),
    hidesSome && askAboutLayers('model').then(loadModel),
  ]);
  if (shown) hideAllBut(model, shown);
  return new Simulation(physics, model, { plane, hasArena, hasFloor });
}

let renewals = 0;

const renew = newestWins(async () => {
  const renewal = renewals;
  /** @type {Simulation | undefined} */
  let simulation;
  own.fault = '';
  try {
    if (isWanted() && live.revision) simulation = await simulate();
  } catch (error) {
    own.fault = reasonFor(error);
  }
  if (renewal !== renewals) return simulation?.free();
  simulation?.setDoors(doors.open);
  own.simulation?.free();
  return void Object.assign(own, { simulation, moved: {} });
});

/** Puts all bodies and pickups back. */
export function renewWorld() {
  renewals++;
  renew();
}

/** The plan is drawn again only if a body has moved. */
export function showBodies() {
  const moved = own.simulation?.movedBodies() ?? {};
  if (JSON.stringify(moved) !== JSON.stringify(own.moved)) own.moved = moved;
}

watch(() => [isWanted() && editing.tool, isWanted() && live.revision], renewWorld);
watch(
  () => [doors.open],
  () => own.simulation?.setDoors(doors.open),
);
