// Draws the grips round a selection, and the heights and tilts of its points.
import { add } from '../base/vectors.js';
import { HEIGHT, TILT, traitOf } from '../edits/profile.js';
import { anchorsOf, placeOf } from '../model/points.js';
import { pointer } from '../state/display.js';
import { nearest } from '../state/snapping.js';
import { metres, toScreen } from '../state/view.js';
import { grips } from '../tools/grips.js';
import { addCircle, INK, label, paint } from './canvas.js';

/** @import {Anchor, Path} from '../model/types.js' */

const GRIP = '#44546a';
const MOST_NOTES = 60;
const RADIUS = 8;

/** @param {Anchor} anchor */
function noteOn(anchor) {
  const [z, tilt] = [HEIGHT, TILT].map((trait) => Number(traitOf(anchor, trait).toFixed(2)));
  return [z && `z ${z}`, tilt && `${tilt}°`].filter(Boolean).join(', ');
}

/** A plan does not show them by itself.
 * @param {CanvasRenderingContext2D} pen @param {Path[]} paths */
export function drawHeights(pen, paths) {
  if (paths.reduce((count, { points }) => count + points.length, 0) > MOST_NOTES) return;
  for (const anchors of paths.map(anchorsOf)) {
    const notes = anchors.map(noteOn);
    // Once is enough for a line that is the same all along.
    if (new Set(notes).size === 1) notes.length = 1;
    notes.forEach((note, i) => note && label(pen, note, add(placeOf(anchors[i]), [0, -metres(18)]), 2, INK));
  }
}

/** @param {CanvasRenderingContext2D} pen */
export function drawHeldGrip(pen) {
  const held = pointer.grip;
  if (!held) return;
  addCircle(pen, held.place, 5);
  paint(pen, { fill: GRIP, stroke: '#fff' });
  label(pen, held.words, held.place, RADIUS, INK);
}

/** @param {CanvasRenderingContext2D} pen */
export function drawGrips(pen) {
  const all = grips();
  const corners = all.filter(({ name }) => name === 'Scale').map(({ place }) => toScreen(place));
  corners.forEach((corner) => pen.lineTo(...corner));
  pen.closePath();
  for (const { from, place } of all) {
    pen.moveTo(...toScreen(from ?? place));
    pen.lineTo(...toScreen(place));
  }
  pen.setLineDash([3, 3]);
  paint(pen, { stroke: `${GRIP}99` });
  pen.setLineDash([]);
  corners.forEach(([x, y]) => pen.rect(x - 4, y - 4, 8, 8));
  paint(pen, { fill: GRIP, stroke: '#fff' });
  pen.save();
  Object.assign(pen, { font: 'bold 10px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' });
  for (const { name, place } of all.filter((grip) => grip.name !== 'Scale')) {
    addCircle(pen, place, RADIUS);
    paint(pen, { fill: GRIP, stroke: '#fff' });
    const [x, y] = toScreen(place);
    if (name === 'Turn') pen.arc(x, y, 4, 0, 1.5 * Math.PI);
    else Object.assign(pen, { fillStyle: '#fff' }).fillText(name[0], x, y + 0.5);
    paint(pen, { stroke: '#fff', width: 1.5 });
  }
  pen.restore();
  const hovered = pointer.place && nearest(all, pointer.place);
  if (hovered) label(pen, hovered.hint, hovered.place, RADIUS, INK);
}
