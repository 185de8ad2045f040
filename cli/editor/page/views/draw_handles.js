// Draws what follows the pointer at once, without waiting for a bake: centre lines, points, handles and the probe.
import { apply, subtract } from '../base/vectors.js';
import { outerSide } from '../edits/lines.js';
import { handleOf, identityOf, pathsOf, placeOf, spansOf } from '../model/points.js';
import { probe, probeVerdict } from '../play/probe.js';
import { pointer } from '../state/display.js';
import {
  allItems,
  allLines,
  doc,
  editable,
  editableAnchors,
  editablePaths,
  frame,
  pathsOfInstance,
  pathsOfLines,
  placeOfItem,
  prefabs,
} from '../state/document.js';
import { inForce } from '../state/reading.js';
import { editing, isPlacing, penEnd, selectedInstances, selectedPaths } from '../state/selection.js';
import { toScreen, view } from '../state/view.js';
import { shownHandles } from '../tools/picking.js';
import { addCircle, label, paint } from './canvas.js';
import { drawGrips, drawHeights, drawHeldGrip } from './draw_grips.js';
import { drawPlay } from './draw_play.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Path} from '../model/types.js' */

const ACCENT = '#1668dc';
const SELECTED = '#f26a00';
const PREFAB = '#8e4ec6';
const MOST_LARGE_POINTS = 300;

/** @param {CanvasRenderingContext2D} pen @param {Vec[]} cubic */
function addCubic(pen, cubic) {
  const [start, first, second, end] = cubic.map(toScreen);
  pen.moveTo(...start);
  pen.bezierCurveTo(...first, ...second, ...end);
}

/** @param {CanvasRenderingContext2D} pen @param {Path[]} some @param {string} stroke */
function drawPaths(pen, some, stroke) {
  for (const path of some)
    spansOf(path).forEach((span) =>
      addCubic(
        pen,
        span.map((point) => apply(path.matrix, point)),
      ),
    );
  paint(pen, { stroke });
}

/** The bake has no shape to show for these. @param {CanvasRenderingContext2D} pen */
function drawUnbaked(pen) {
  const lines = editable(allLines()).filter((line) =>
    ['cutout', 'ignore'].includes(inForce(line, 'role')?.value ?? ''),
  );
  pen.setLineDash([2, 4]);
  drawPaths(pen, pathsOfLines(lines), '#5d6b7a');
  pen.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} pen */
function drawPoints(pen) {
  const visible = editableAnchors()
    .map((anchor) => ({ pixel: toScreen(placeOf(anchor)), isSelected: editing.selection.has(identityOf(anchor)) }))
    .filter(({ pixel: [x, y] }) => x > -5 && y > -5 && x < view.width + 5 && y < view.height + 5);
  const square = (/** @type {Vec} */ [x, y], /** @type {number} */ half, /** @type {string} */ color) => {
    pen.fillStyle = color;
    pen.fillRect(Math.round(x) - half, Math.round(y) - half, 2 * half, 2 * half);
  };
  for (const { pixel, isSelected } of visible) {
    // Two colours each, so that a point shows on a ribbon of any colour.
    const half = isSelected ? 5 : visible.length <= MOST_LARGE_POINTS ? 4 : 1;
    square(pixel, half, isSelected ? '#fff' : ACCENT);
    if (half > 1) square(pixel, half - 1, isSelected ? SELECTED : '#fff');
  }
}

/** @param {CanvasRenderingContext2D} pen */
function drawTangents(pen) {
  const handles = shownHandles();
  for (const { anchor, place } of handles) {
    pen.moveTo(...toScreen(placeOf(anchor)));
    pen.lineTo(...toScreen(place));
  }
  paint(pen, { stroke: SELECTED, width: 1.5 });
  handles.forEach(({ place }) => addCircle(pen, place, 4));
  paint(pen, { fill: '#fff', stroke: SELECTED, width: 1.5 });
}

/** @param {CanvasRenderingContext2D} pen */
function drawItems(pen) {
  drawPaths(pen, selectedInstances().flatMap(pathsOfInstance), PREFAB);
  for (const item of editable(allItems())) {
    addCircle(pen, placeOfItem(item), 4);
    paint(pen, { fill: editing.selection.has(item) ? SELECTED : '#fff', stroke: PREFAB, width: 1.5 });
  }
}

/** Shows what a click would add. @param {CanvasRenderingContext2D} pen @param {Vec} place */
function drawAim(pen, place) {
  const end = penEnd();
  if (end) addCubic(pen, [placeOf(end), handleOf(end, outerSide(end)), place, place]);
  addCircle(pen, place, 4);
  paint(pen, { stroke: ACCENT });
  if (editing.tool === 'place')
    drawPaths(pen, pathsOf(prefabs()[editing.prefabToPlace], [...frame().slice(0, 4), ...place]), PREFAB);
}

/** @param {CanvasRenderingContext2D} pen @param {Vec} point */
function drawProbe(pen, point) {
  const color = !probe.answer?.inside ? '#d91e2a' : probe.answer.stuck ? '#c76a00' : '#14803c';
  const radius = Math.max(3, probe.radius * view.pixelsPerMetre);
  addCircle(pen, point, radius);
  paint(pen, { fill: `${color}30`, stroke: color, width: 2 });
  probe.answer?.contacts.forEach((contact) => addCircle(pen, contact, 4));
  paint(pen, { fill: color, stroke: '#fff' });
  label(pen, probeVerdict(), point, radius, color);
}

/** @param {CanvasRenderingContext2D} pen */
export function drawHandles(pen) {
  drawPlay(pen);
  if (['ball', 'swarm', 'path'].includes(editing.tool) && editing.selection.size === 0) return;
  if (doc.scope) Object.assign(pen, { fillStyle: '#f7f8fa80' }).fillRect(0, 0, view.width, view.height);
  drawUnbaked(pen);
  const chosen = selectedPaths();
  drawPaths(pen, doc.scope ? editablePaths() : chosen, ACCENT);
  drawHeights(pen, chosen);
  if (!pointer.isDragging) drawGrips(pen);
  drawTangents(pen);
  drawPoints(pen);
  drawItems(pen);
  if (pointer.place && !pointer.isDragging && isPlacing()) drawAim(pen, pointer.place);
  drawHeldGrip(pen);
  if (probe.point && editing.tool === 'probe') drawProbe(pen, probe.point);
  if (pointer.marquee) {
    const [from, to] = pointer.marquee.map(toScreen);
    pen.rect(...from, ...subtract(to, from));
    paint(pen, { fill: `${ACCENT}18`, stroke: ACCENT });
  }
}
