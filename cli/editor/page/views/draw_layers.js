// Draws the grid and what the bake returned.
import { apply, bounds } from '../base/vectors.js';
import { doors, isPlaying } from '../play/doors.js';
import { journey } from '../play/navigation.js';
import { world } from '../play/world.js';
import { pointsOfRing } from '../server/requests.js';
import { layersOn } from '../state/display.js';
import { live } from '../state/live.js';
import { snapping } from '../state/snapping.js';
import { toLevel, toScreen, view } from '../state/view.js';
import { addCircle, INK, label, paint } from './canvas.js';

/** @import {Shape} from '../server/replies.js' */

const MOST_LABELS = 40;
const OPEN_DOOR_OPACITY = 0.2;
/** Points that lie closer together on the screen cost time and add nothing. */
const FINEST_PIXELS = 1.5;

/** @param {CanvasRenderingContext2D} pen */
function drawGrid(pen) {
  let step = snapping.step;
  while (step * view.pixelsPerMetre < 12) step *= 4;
  const [low, high] = [toLevel([0, view.height]), toLevel([view.width, 0])];
  for (const axis of [0, 1]) {
    for (let i = Math.ceil(low[axis] / step); i * step < high[axis]; i++) {
      const at = Math.round(toScreen([i * step, i * step])[axis]);
      pen.fillStyle = i === 0 ? '#b9c2cd' : i % 4 === 0 ? '#e0e4ea' : '#eef0f4';
      if (axis === 0) pen.fillRect(at, 0, 1, view.height);
      else pen.fillRect(0, at, view.width, 1);
    }
  }
}

/** @param {Float32Array} ring @param {(x: number, y: number, isFirst: boolean) => void} visit Gets pixels. */
function walk(ring, visit) {
  const [[left, top], { pixelsPerMetre }] = [toScreen([0, 0]), view];
  let [lastX, lastY] = [Infinity, Infinity];
  for (let i = 0; i < ring.length; i += 2) {
    const x = left + ring[i] * pixelsPerMetre;
    const y = top - ring[i + 1] * pixelsPerMetre;
    if (Math.abs(x - lastX) + Math.abs(y - lastY) < FINEST_PIXELS) continue;
    visit(x, y, i === 0);
    lastX = x;
    lastY = y;
  }
}

/** A pale ribbon needs an edge to be seen. @param {Shape} shape */
const ribbonStyle = ({ color }) => ({ fill: color, stroke: /^#([ef].){3}/.test(color) ? '#9aa5b1' : undefined });

/** Where play has moved them. @param {Shape} shape */
function ringsOf({ rings, body }) {
  const matrix = body === undefined ? undefined : world.moved[body];
  if (matrix === undefined) return rings;
  return matrix ? rings.map((ring) => Float32Array.from(pointsOfRing(ring).flatMap((at) => apply(matrix, at)))) : [];
}

/** @param {CanvasRenderingContext2D} pen @param {string} layer
 * @param {Parameters<typeof paint>[1]} [style] Or else each shape's colour. */
function drawShapes(pen, layer, style, shapes = live.shapes) {
  for (const shape of shapes.filter((each) => each.layer === layer)) {
    for (const ring of ringsOf(shape)) {
      walk(ring, (x, y, isFirst) => (isFirst ? pen.moveTo(x, y) : pen.lineTo(x, y)));
      pen.closePath();
    }
    pen.globalAlpha = shape.door !== undefined && doors.open.has(shape.door) ? OPEN_DOOR_OPACITY : 1;
    paint(pen, style ?? ribbonStyle(shape));
  }
  pen.globalAlpha = 1;
}

/** A route has no mesh to be seen by. @param {CanvasRenderingContext2D} pen */
function drawRoutes(pen) {
  for (const shape of live.shapes.filter((each) => each.layer === 'routes')) {
    for (const ring of shape.rings) walk(ring, (x, y, isFirst) => (isFirst ? pen.moveTo(x, y) : pen.lineTo(x, y)));
  }
  pen.setLineDash([6, 4]);
  paint(pen, { stroke: '#0d8a8a', width: 1.5 });
  pen.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} pen */
function drawSamples(pen) {
  pen.fillStyle = '#d6409f';
  for (const shape of live.shapes.filter((each) => ['samples', 'routes'].includes(each.layer))) {
    for (const ring of shape.rings) walk(ring, (x, y) => pen.fillRect(x - 1.5, y - 1.5, 3, 3));
  }
}

/** @param {CanvasRenderingContext2D} pen */
function drawMarkers(pen) {
  for (const { name, position, radius, isScattered } of live.markers) {
    const pixels = Math.max(isScattered ? 3 : 6, radius * view.pixelsPerMetre);
    addCircle(pen, position, pixels);
    paint(pen, { fill: '#ffd233cc', stroke: INK });
    if (!isScattered && live.markers.length <= MOST_LABELS) label(pen, name, position, pixels, INK);
  }
}

/** Nothing else tells a door from a wall. @param {CanvasRenderingContext2D} pen */
function labelDoors(pen) {
  const solids = live.shapes.filter(({ layer, door }) => layer === 'colliders' && door !== undefined);
  const bodies = [...new Set(solids.map(({ body }) => body))];
  for (const number of bodies.length <= MOST_LABELS ? bodies : []) {
    const parts = solids.filter(({ body }) => body === number);
    const [low, high] = bounds(parts.flatMap(ringsOf).flatMap(pointsOfRing));
    const words = doors.open.has(parts[0].door ?? '') ? 'open door' : 'shut door';
    label(pen, words, [high[0], (low[1] + high[1]) / 2], 0, INK);
  }
}

/** @param {CanvasRenderingContext2D} pen */
function drawDiagnostics(pen) {
  for (const { code, severity, position } of live.diagnostics) {
    if (!position) continue;
    const color = severity === 'error' ? '#d91e2a' : '#c76a00';
    addCircle(pen, position, 16);
    paint(pen, { stroke: color, width: 2.5 });
    if (live.diagnostics.length <= MOST_LABELS) label(pen, code, position, 16, color);
  }
}

/** @param {CanvasRenderingContext2D} pen */
export function drawLayers(pen) {
  if (layersOn.grid) drawGrid(pen);
  if (layersOn.ribbons) drawShapes(pen, 'ribbons');
  if (layersOn.play) drawShapes(pen, 'play', { fill: '#35c46a38' });
  if (layersOn.colliders) {
    drawShapes(pen, 'colliders', { fill: '#1b27331a', stroke: INK });
    pen.setLineDash([5, 3]);
    drawShapes(pen, 'triggers', { fill: '#8e4ec626', stroke: '#8e4ec6' });
    pen.setLineDash([]);
  }
  drawShapes(pen, 'navmesh', { fill: '#d5e6ffa6', stroke: '#1668dc66' }, journey.navmesh);
  drawRoutes(pen);
  if (layersOn.samples) drawSamples(pen);
  drawMarkers(pen);
  if (live.doors.length > 0 && isPlaying()) labelDoors(pen);
  if (layersOn.diagnostics) drawDiagnostics(pen);
}
