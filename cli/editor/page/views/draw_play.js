// Draws the ball, the swarm or the path over the plan.
import { ball } from '../play/ball.js';
import { agent } from '../play/game.js';
import { journey } from '../play/navigation.js';
import { PLAYER, players } from '../play/players.js';
import { editing } from '../state/selection.js';
import { toScreen, view } from '../state/view.js';
import { addCircle, label, paint } from './canvas.js';

const CONTACT_PIXELS = 3;

/** @param {number} radius */
const pixelsOf = (radius) => Math.max(editing.tool === 'ball' ? 4 : 2.5, radius * view.pixelsPerMetre);

/** @param {CanvasRenderingContext2D} pen */
function drawJourney(pen) {
  const { way } = journey;
  way?.points.forEach((point) => pen.lineTo(...toScreen(point)));
  pen.lineJoin = 'round';
  pen.setLineDash(way?.arrives ? [] : [3, 5]);
  paint(pen, { stroke: PLAYER, width: 3 });
  pen.setLineDash([]);
  journey.ends.forEach((end) => addCircle(pen, end, pixelsOf(agent.radius)));
  paint(pen, { fill: `${PLAYER}55`, stroke: PLAYER, width: 2 });
  if (!way) return;
  const words = way.arrives ? `${way.length.toFixed(2)} m` : 'no way';
  label(pen, words, journey.ends[1], pixelsOf(agent.radius), PLAYER);
}

/** @param {CanvasRenderingContext2D} pen */
export function drawPlay(pen) {
  if (editing.tool === 'path') return drawJourney(pen);
  const { places, radius, color } = players();
  places.forEach(([x, y]) => addCircle(pen, [x, y], pixelsOf(radius)));
  paint(pen, { fill: `${color}cc`, stroke: places.length === 1 ? '#fff' : undefined });
  if (editing.tool !== 'ball' || !ball.place) return;
  if (pixelsOf(radius) > 2 * CONTACT_PIXELS) ball.contacts.forEach(([x, y]) => addCircle(pen, [x, y], CONTACT_PIXELS));
  paint(pen, { fill: color, stroke: '#fff' });
  const words = [ball.isStuck ? 'stuck' : [], ball.triggers].flat().join(', ');
  label(pen, words, [ball.place[0], ball.place[1]], pixelsOf(radius), color);
}
