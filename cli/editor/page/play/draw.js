// Draws the ball, the swarm or the path over the plan.
import { addCircle, label, paint } from '../canvas.js';
import { state } from '../state.js';
import { toScreen, view } from '../view.js';
import { ball } from './ball.js';
import { agent } from './game.js';
import { journey } from './navigation.js';
import { swarm } from './swarm.js';

const PLAYER = '#d6409f';
const STUCK = '#c76a00';

/** @param {number} radius */
const pixelsOf = (radius) => Math.max(2.5, radius * view.pixelsPerMetre);

/** The circles that are in play, which the 3D view shows too. */
export function players() {
  if (state.tool === 'swarm') return { places: swarm.positions, radius: swarm.radius, color: PLAYER };
  const places = state.tool === 'ball' && ball.position ? [ball.position] : [];
  return { places, radius: ball.radius, color: ball.isStuck ? STUCK : PLAYER };
}

/** @param {CanvasRenderingContext2D} pen */
function drawJourney(pen) {
  journey.answer?.points?.forEach((point) => pen.lineTo(...toScreen(point)));
  pen.lineJoin = 'round';
  paint(pen, { stroke: PLAYER, width: 3 });
  journey.ends.forEach((end) => addCircle(pen, end, pixelsOf(agent.radius)));
  paint(pen, { fill: `${PLAYER}55`, stroke: PLAYER, width: 2 });
  if (!journey.answer) return;
  const words = journey.answer.found ? `${journey.answer.length?.toFixed(2)} m` : 'no way';
  label(pen, words, journey.ends[1], pixelsOf(agent.radius), PLAYER);
}

/** @param {CanvasRenderingContext2D} pen */
export function drawPlay(pen) {
  if (state.tool === 'path') return drawJourney(pen);
  const { places, radius, color } = players();
  places.forEach((place) => addCircle(pen, place, pixelsOf(radius)));
  paint(pen, { fill: `${color}cc`, stroke: places.length === 1 ? '#fff' : undefined });
  if (state.tool !== 'ball' || !ball.position) return;
  ball.contacts.forEach((contact) => addCircle(pen, contact, 3));
  paint(pen, { fill: color, stroke: '#fff' });
  if (ball.isStuck) label(pen, 'stuck', ball.position, pixelsOf(radius), color);
}
