// The game of the ball: where it starts, and what has become of it.
import { store, watch } from '../base/store.js';
import { RollingBall } from '../engine/rolling_ball.js';
import { STEPS_A_SECOND } from '../engine/simulation.js';
import { live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { keepInSight } from '../state/view.js';
import { agent, gameLoop } from './game.js';
import { takeKeys } from './steering.js';
import { renewWorld, showBodies, world } from './world.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Place} from '../engine/nodes.js' */
/** @import {Simulation} from '../engine/simulation.js' */

export const SMALLEST_BALL = 0.01;

const NO_BALL = {
  place: /** @type {Place | null} */ (null),
  turn: [0, 0, 0, 1],
  radius: 0,
  contacts: /** @type {Place[]} */ ([]),
  /** The name of the line that it touches. */
  surface: '',
  /** The names of the triggers that it is in. */
  triggers: /** @type {string[]} */ ([]),
  isStuck: false,
};

export const ball = store({
  ...NO_BALL,
  lastTrigger: '',
  collected: 0,
  hasFallen: false,
  /** Since the level was put in play. */
  steps: 0,
  isPaused: false,
  /** Nothing until the user chooses. */
  chosenGravity: /** @type {boolean | undefined} */ (undefined),
  chosenRadius: /** @type {number | undefined} */ (undefined),
});

/** @type {{simulation: Simulation, rolling?: RollingBall} | undefined} */
let game;
/** Where the user clicked while the level was still loading. @type {Vec | undefined} */
let waitingDrop;

/** An upright level with an arena is taken to be seen from above. */
export const hasGravity = () => live.plane === 'xz' || (ball.chosenGravity ?? !live.hasArena);

export const startingRadius = () =>
  Math.max(SMALLEST_BALL, ball.chosenRadius ?? (world.simulation?.spawn()?.radius || agent.radius));

/** What is unchanged is left alone, so that nothing is drawn for a ball at rest. @param {Partial<typeof ball>} facts */
function show(facts) {
  for (const [key, value] of Object.entries(facts)) {
    if (JSON.stringify(value) !== JSON.stringify(Reflect.get(ball, key))) Reflect.set(ball, key, value);
  }
}

function showGame() {
  const rolling = game?.rolling;
  show(rolling ? { ...rolling.describe(), radius: rolling.radius, isStuck: rolling.isStuck } : NO_BALL);
  ball.collected = game?.simulation.collected.length ?? 0;
  showBodies();
}

/** @param {number} steps */
function advance(steps) {
  if (!game || game.simulation !== world.simulation) return;
  const before = ball.place;
  for (let step = 0; step < steps; step++) {
    const { simulation, rolling } = game;
    const triggers = rolling ? rolling.step({ ...takeKeys(), hasGravity: hasGravity() }) : simulation.step();
    show({ triggers, lastTrigger: triggers[0] ?? ball.lastTrigger });
    if (!rolling?.hasFallen() || !hasGravity()) continue;
    rolling.remove();
    [game.rolling, ball.hasFallen] = [undefined, true];
  }
  ball.steps += steps;
  showGame();
  const { place } = ball;
  // A ball that falls off the level must not take the view with it.
  if (place && place !== before && (game.simulation.isFlat || place[1] > game.simulation.lowest))
    keepInSight([place[0], place[1]]);
}

const play = gameLoop('ball', async (steps) => {
  if (!ball.isPaused) advance(steps);
  return !ball.isPaused && game !== undefined;
});

/** Pauses the game, and plays a tenth of a second of it. */
export function stepBall() {
  ball.isPaused = true;
  advance(STEPS_A_SECOND / 10);
}

/** @param {Place} place One that is sunk in a floor is put on it. */
function putBall([x, y, z], radius = startingRadius()) {
  if (!game) return;
  const { simulation } = game;
  const floor = simulation.isFlat ? simulation.floorAt([x, y], z + radius) : undefined;
  game.rolling?.remove();
  game.rolling = new RollingBall(simulation, [x, y, Math.max(z, (floor ?? -Infinity) + radius)], radius);
  Object.assign(ball, { hasFallen: false, triggers: [], lastTrigger: '' });
  showGame();
}

/** In a flat level, on the highest floor there. @param {Vec} place */
export function dropBall(place) {
  if (!game || game.simulation !== world.simulation) return void (waitingDrop = place);
  const { simulation } = game;
  putBall([...place, (simulation.isFlat ? simulation.floorAt(place) : undefined) ?? simulation.spawn()?.place[2] ?? 0]);
}

/** @param {number} radius */
export function resizeBall(radius) {
  ball.chosenRadius = radius;
  if (ball.place) putBall(ball.place);
}

/** Plays the level from its start. @param {boolean} wasInHand Otherwise, taking the tool loads the level. */
export function startBall(wasInHand) {
  game = waitingDrop = undefined;
  Object.assign(ball, NO_BALL, { hasFallen: false, lastTrigger: '', steps: 0, isPaused: wasInHand && ball.isPaused });
  if (wasInHand) renewWorld();
}

/** A ball that is in play stays where it is when the level changes. */
function enterWorld() {
  const [{ simulation }, { place, radius }] = [world, ball];
  game = simulation && editing.tool === 'ball' ? { simulation } : undefined;
  if (!game) return;
  const spawn = game.simulation.spawn();
  game.simulation.setGravity(hasGravity());
  if (waitingDrop) dropBall(waitingDrop);
  else if (place) putBall(place, radius);
  else if (spawn) putBall(spawn.place);
  waitingDrop = undefined;
  showGame();
  play();
}

function stateOfBall() {
  const { place, isStuck, radius, contacts, hasFallen } = ball;
  if (!place) return `${hasFallen ? 'It fell off the level. ' : ''}Click to drop the ball.`;
  const touching = `${contacts.length} ${contacts.length === 1 ? 'contact' : 'contacts'}`;
  return `${isStuck ? 'Stuck' : 'Free'} at radius ${radius.toFixed(2)} m, with ${touching}.`;
}

export function ballVerdict() {
  const [{ simulation, fault }, { surface, triggers, lastTrigger, collected }] = [world, ball];
  if (!simulation) return fault || (live.revision ? 'Loading the level…' : 'The level cannot be baked.');
  // A level's first line is an arena unless the user says otherwise, even if it was drawn as ground.
  const mayBeGround = ball.chosenGravity === undefined && !hasGravity() && live.area === 0;
  const lines = [
    stateOfBall(),
    mayBeGround && 'It floats, as an arena is seen from above. For a platformer, give that line the role wall.',
    simulation.pickupCount > 0 && `It has collected ${collected} of ${simulation.pickupCount} pickups.`,
    triggers.length > 0 ? `It is in ${triggers.join(' and ')}.` : lastTrigger && `It has been in ${lastTrigger}.`,
    surface && `It touches ${surface}.`,
  ];
  return lines.filter(Boolean).join('\n');
}

watch(() => [world.simulation], enterWorld);
watch(() => [ball.isPaused], play);
watch(
  () => [hasGravity()],
  () => world.simulation?.setGravity(hasGravity()),
);
