// A ball that the arrow keys roll, and that G grows until it is stuck.
import { dialog } from '../base/messages.js';
import { store, watch } from '../base/store.js';
import { add, ARROWS, distance, scale, ZERO } from '../base/vectors.js';
import { live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { keepInSight } from '../state/view.js';
import { isForField } from '../widgets/typing.js';
import { agent, askRuntime, gameLoop } from './game.js';

/** @import {Vec} from '../base/vectors.js' */

/** Metres and seconds. */
const GRAVITY = 9.81;
const PUSH = 12;
const JUMP = 6.5;
/** The share of its speed that a ball keeps when it coasts into a wall. */
const BOUNCE = 0.5;
const RESTING_SPEED = 0.02;
const RESTING_TIME = 0.3;
const LARGEST = 1000;
/** How far below the lowest wall a ball is given up. */
const PIT = 5;

export const ball = store({
  position: /** @type {Vec | null} */ (null),
  radius: 0,
  contacts: /** @type {Vec[]} */ ([]),
  isStuck: false,
  hasFallen: false,
  /** Nothing until the user chooses. */
  chosenGravity: /** @type {boolean | undefined} */ (undefined),
});

let velocity = ZERO;
let stillFor = 0;
let lowest = 0;
/** Counts drops, so that an answer about an earlier ball is not taken for this one. */
let drops = 0;
const heldKeys = new Set();
/** A key that is pressed and released between two frames still counts for one. */
const tappedKeys = new Set();

/** An upright level with no arena is taken for a platformer. */
export const hasGravity = () => ball.chosenGravity ?? (live.plane === 'xy' && !live.hasArena);

/** @param {Set<string>} keys @param {Vec} position @param {number} seconds @returns {Vec} */
function nextVelocity(keys, position, seconds) {
  const [x, y] = [...keys].reduce((sum, key) => add(sum, ARROWS[key] ?? ZERO), ZERO);
  if (!hasGravity()) return scale(add(velocity, scale([x, y], PUSH * seconds)), Math.exp(-2 * seconds));
  const isOnGround = ball.contacts.some((contact) => contact[1] < position[1] - ball.radius / 2);
  return [
    (velocity[0] + x * PUSH * seconds) * Math.exp(-1.2 * seconds),
    y > 0 && isOnGround ? JUMP : velocity[1] - GRAVITY * seconds,
  ];
}

/** @param {number} seconds */
async function playFrame(seconds) {
  const [{ position: from, radius }, drop] = [ball, drops];
  if (!from) return false;
  const keys = new Set([...heldKeys, ...tappedKeys]);
  tappedKeys.clear();
  const to = add(from, scale(nextVelocity(keys, from, seconds), seconds));
  const max = Math.min(LARGEST, radius + Math.max(0.5, radius) * seconds);
  const restitution = hasGravity() || keys.size > 0 ? 0 : BOUNCE;
  const moved =
    keys.has('g') && !ball.isStuck
      ? { velocity: ZERO, ...(await askRuntime('grow', [{ point: from, radius, max }]))[0] }
      : { radius, ...(await askRuntime('move', [{ from, to, radius, restitution }]))[0] };
  const [{ stuck, contacts }] = await askRuntime('stuck', [{ point: moved.position, radius: moved.radius }]);
  if (drop !== drops) return true;
  const hasFallen = hasGravity() && moved.position[1] + radius < lowest - PIT;
  const position = hasFallen ? null : moved.position;
  Object.assign(ball, { position, radius: moved.radius, contacts, isStuck: stuck, hasFallen });
  velocity = scale(moved.velocity, 1 / seconds);
  // A ball that falls off the level must not take the view with it.
  if (position && keys.size > 0 && position[1] > lowest) keepInSight(position);
  stillFor = keys.size === 0 && distance(from, moved.position) < RESTING_SPEED * seconds ? stillFor + seconds : 0;
  return stillFor < RESTING_TIME;
}

const play = gameLoop('ball', playFrame);

function wakeBall() {
  stillFor = 0;
  play();
}

/** @param {Vec} position */
export function dropBall(position) {
  drops++;
  velocity = ZERO;
  lowest = position[1];
  for (const ring of live.shapes.flatMap(({ rings }) => rings)) {
    for (let i = 1; i < ring.length; i += 2) lowest = Math.min(lowest, ring[i]);
  }
  Object.assign(ball, { position, radius: agent.radius, contacts: [], isStuck: false, hasFallen: false });
  wakeBall();
}

/** At the level's spawn, if it has one. */
export function startBall() {
  const spawn = live.markers.find(({ isSpawn }) => isSpawn);
  Object.assign(ball, { position: null, hasFallen: false });
  if (spawn) dropBall(spawn.position);
}

export function ballVerdict() {
  if (!ball.position) return `${ball.hasFallen ? 'It fell off the level. ' : ''}Click to drop the ball.`;
  const { isStuck, radius, contacts } = ball;
  const touching = `${contacts.length} ${contacts.length === 1 ? 'contact' : 'contacts'}`;
  return `${isStuck ? 'Stuck' : 'Free'} at radius ${radius.toFixed(2)} m, with ${touching}.`;
}

/** @param {KeyboardEvent} event */
const keyOf = ({ key }) => (key === 'G' ? 'g' : key);

addEventListener('keydown', (event) => {
  const key = keyOf(event);
  if (event.ctrlKey || event.metaKey) return;
  if (editing.tool !== 'ball' || dialog.open || isForField(event) || !(key === 'g' || key in ARROWS)) return;
  [heldKeys, tappedKeys].forEach((keys) => keys.add(key));
  wakeBall();
});
addEventListener('keyup', (event) => heldKeys.delete(keyOf(event)));
addEventListener('blur', () => heldKeys.clear());
watch(() => [live.shapes, ball.chosenGravity], wakeBall);
