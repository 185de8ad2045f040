// What the plan and the 3D view show of a game.
import { editing } from '../state/selection.js';
import { ball } from './ball.js';
import { swarm } from './swarm.js';

/** @import {Place} from '../engine/nodes.js' */
/** @typedef {{places: Place[], radius: number, color: string, turn?: number[]}} Players Only the ball has a turn. */

export const PLAYER = '#d6409f';
const STUCK = '#c76a00';

/** The circles that are in play. @returns {Players} */
export function players() {
  if (editing.tool === 'swarm') return { places: swarm.places, radius: swarm.radius, color: PLAYER };
  if (editing.tool !== 'ball' || !ball.place) return { places: [], radius: 0, color: PLAYER };
  return { places: [ball.place], radius: ball.radius, color: ball.isStuck ? STUCK : PLAYER, turn: ball.turn };
}
