// A small picture of a level, by which the user can tell one draft from another.
import { element } from '../base/dom.js';
import { bounds, mix, subtract } from '../base/vectors.js';
import { layersOf, pointsOfRing } from '../server/requests.js';

/** @import {Layers} from '../server/replies.js' */

const [WIDTH_IN_PIXELS, HEIGHT_IN_PIXELS] = [420, 240];

/** @param {CanvasRenderingContext2D} pen @param {Layers} layers */
function drawFitted(pen, { shapes, markers }) {
  const drawn = shapes.filter(({ layer }) => ['ribbons', 'colliders', 'triggers'].includes(layer));
  const places = [
    ...drawn.flatMap(({ rings }) => rings.flatMap(pointsOfRing)),
    ...markers.map(({ position }) => position),
  ];
  if (places.length === 0) return;
  const [{ width, height }, [low, high]] = [pen.canvas, bounds(places)];
  const [size, centre] = [subtract(high, low), mix(low, high, 0.5)];
  const factor = 0.9 * Math.min(width / (size[0] || 1), height / (size[1] || 1));
  pen.setTransform(factor, 0, 0, -factor, width / 2 - centre[0] * factor, height / 2 + centre[1] * factor);
  Object.assign(pen, { lineWidth: 1 / factor, strokeStyle: '#1b2733' });
  for (const { layer, color, rings } of drawn) {
    pen.beginPath();
    for (const ring of rings) {
      pointsOfRing(ring).forEach((point, index) => (index === 0 ? pen.moveTo(...point) : pen.lineTo(...point)));
      pen.closePath();
    }
    if (layer === 'ribbons') Object.assign(pen, { fillStyle: color }).fill();
    else pen.stroke();
  }
  for (const { position, radius } of markers) {
    pen.beginPath();
    pen.arc(...position, Math.max(radius, 3 / factor), 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: '#ffd233' }).fill();
    pen.stroke();
  }
}

/** It is filled in once the level is baked, and goes if that fails. @param {string} text */
export function thumbnailOf(text) {
  const [width, height] = [WIDTH_IN_PIXELS, HEIGHT_IN_PIXELS].map((size) => size * devicePixelRatio);
  const canvas = element('canvas', { width, height, role: 'img', ariaLabel: 'The level as it was left' });
  Object.assign(canvas.style, { width: `${WIDTH_IN_PIXELS}px`, height: `${HEIGHT_IN_PIXELS}px` });
  layersOf(text).then(
    (layers) => drawFitted(/** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')), layers),
    () => (canvas.style.visibility = 'hidden'),
  );
  return canvas;
}
