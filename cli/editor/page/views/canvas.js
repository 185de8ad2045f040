import { keepCurrent } from '../base/store.js';
import { toScreen, view } from '../state/view.js';

/** @import {Vec} from '../base/vectors.js' */

export const INK = '#1b2733';

/** Draws a canvas again when anything that it shows has changed, at most once a frame.
 * @param {HTMLElement} element @param {(pen: CanvasRenderingContext2D) => void} draw */
export function keepDrawn(element, draw) {
  const canvas = /** @type {HTMLCanvasElement} */ (element);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  keepCurrent(() => {
    const [width, height] = [view.width, view.height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = '12px system-ui, sans-serif';
    draw(pen);
  }, requestAnimationFrame);
}

/** Fills and strokes the current path, and starts another.
 * @param {CanvasRenderingContext2D} pen @param {{fill?: string, stroke?: string, width?: number}} style */
export function paint(pen, { fill, stroke, width = 1 }) {
  if (fill) Object.assign(pen, { fillStyle: fill }).fill();
  if (stroke) Object.assign(pen, { strokeStyle: stroke, lineWidth: width }).stroke();
  pen.beginPath();
}

/** @param {CanvasRenderingContext2D} pen @param {Vec} place @param {number} radius In pixels. */
export function addCircle(pen, place, radius) {
  const [x, y] = toScreen(place);
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Text with a halo, to the right of a circle.
 * @param {CanvasRenderingContext2D} pen @param {string} text @param {Vec} place @param {number} radius
 * @param {string} color */
export function label(pen, text, place, radius, color) {
  const [x, y] = toScreen(place);
  Object.assign(pen, { fillStyle: color, strokeStyle: '#fff', lineWidth: 3, lineJoin: 'round' });
  pen.strokeText(text, x + radius + 5, y + 4);
  pen.fillText(text, x + radius + 5, y + 4);
}
