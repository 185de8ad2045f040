// What the plan and the 3D view show of a game.
import { editing } from '../state/selection.js';
import { ball } from './ball.js';
import { swarm } from './swarm.js';

export const PLAYER = '#d6409f';
const STUCK = '#c76a00';

/** The circles that are in play. */
export function players() {
  if (editing.tool === 'swarm') return { places: swarm.positions, radius: swarm.radius, color: PLAYER };
  const places = editing.tool === 'ball' && ball.position ? [ball.position] : [];
  return { places, radius: ball.radius, color: ball.isStuck ? STUCK : PLAYER };
}
