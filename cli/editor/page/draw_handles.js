// Draws what follows the pointer at once, without waiting for a bake: centre lines, points, handles and the probe.
import { addCircle, label, paint } from './canvas.js';
import { drawGrips, drawHeights, drawHeldGrip } from './draw_grips.js';
import { handleOf, identityOf, list, pathsOf, pathsOfLine, placeOf, spansOf } from './level.js';
import { outerSide } from './line_edits.js';
import { probe } from './live.js';
import { penEnd } from './pen.js';
import { shownHandles } from './picking.js';
import { drawPlay } from './play/draw.js';
import { isDragging } from './pointer.js';
import { inForce } from './reading.js';
import {
  anchors,
  body,
  editable,
  frame,
  isPlacing,
  items,
  paths,
  pathsOfInstance,
  placeOfItem,
  prefabs,
  selectedPaths,
  state,
} from './state.js';
import { apply, subtract } from './vectors.js';
import { toScreen, view } from './view.js';

/** @import {Path} from './level.js' */
/** @import {Vec} from './vectors.js' */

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
  const lines = editable('lines').filter((line) => ['cutout', 'ignore'].includes(inForce(line, 'role')?.value ?? ''));
  pen.setLineDash([2, 4]);
  drawPaths(
    pen,
    lines.flatMap((line) => pathsOfLine(line, frame())),
    '#5d6b7a',
  );
  pen.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} pen */
function drawPoints(pen) {
  const visible = anchors()
    .map((anchor) => ({ pixel: toScreen(placeOf(anchor)), isSelected: state.selection.has(identityOf(anchor)) }))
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
  drawPaths(
    pen,
    list(body(), 'instances')
      .filter((each) => state.selection.has(each))
      .flatMap(pathsOfInstance),
    PREFAB,
  );
  for (const item of items()) {
    addCircle(pen, placeOfItem(item), 4);
    paint(pen, { fill: state.selection.has(item) ? SELECTED : '#fff', stroke: PREFAB, width: 1.5 });
  }
}

/** Shows what a click would add. @param {CanvasRenderingContext2D} pen @param {Vec} place */
function drawAim(pen, place) {
  const end = penEnd();
  if (end) addCubic(pen, [placeOf(end), handleOf(end, outerSide(end)), place, place]);
  addCircle(pen, place, 4);
  paint(pen, { stroke: ACCENT });
  if (state.tool === 'place')
    drawPaths(pen, pathsOf(prefabs()[state.prefabToPlace], [...frame().slice(0, 4), ...place]), PREFAB);
}

export function probeVerdict() {
  if (!probe.answer) return '';
  const { inside, stuck, contacts } = probe.answer;
  return `${inside ? 'inside' : 'outside'}, ${contacts.length} ${contacts.length === 1 ? 'contact' : 'contacts'}${stuck ? ', stuck' : ''}`;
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
  if (['ball', 'swarm', 'path'].includes(state.tool) && state.selection.size === 0) return;
  if (state.scope) Object.assign(pen, { fillStyle: '#f7f8fa80' }).fillRect(0, 0, view.width, view.height);
  drawUnbaked(pen);
  const chosen = selectedPaths();
  drawPaths(pen, state.scope ? paths() : chosen, ACCENT);
  drawHeights(pen, chosen);
  if (!isDragging()) drawGrips(pen);
  drawTangents(pen);
  drawPoints(pen);
  drawItems(pen);
  if (state.pointer && !isDragging() && isPlacing()) drawAim(pen, state.pointer);
  drawHeldGrip(pen);
  if (probe.point && state.tool === 'probe') drawProbe(pen, probe.point);
  if (state.marquee) {
    const [from, to] = state.marquee.map(toScreen);
    pen.rect(...from, ...subtract(to, from));
    paint(pen, { fill: `${ACCENT}18`, stroke: ACCENT });
  }
}
