// What lies under the pointer.
import { element } from '../base/dom.js';
import { apply, bounds, distance, isWithin, nearestOnCubic, splitCubic, stretchOf } from '../base/vectors.js';
import { WIDTH } from '../edits/profile.js';
import { get, list } from '../model/keys.js';
import { positionOfItem } from '../model/placements.js';
import { handleOf, identityOf, isEnd, pathsOfLine, placeOf, SIDES, spansOf } from '../model/points.js';
import {
  allLines,
  anchorsOfLines,
  barredTest,
  body,
  editable,
  editableAnchors,
  editablePaths,
  frame,
  pathsOfInstance,
  placeOfItem,
  prefabsPlacedBy,
  selectables,
} from '../state/document.js';
import { reading } from '../state/reading.js';
import { editing, isWhollySelected, selectedAnchors } from '../state/selection.js';
import { nearest, REACH } from '../state/snapping.js';
import { metres, toScreen } from '../state/view.js';

/** @import {Matrix, Vec} from '../base/vectors.js' */
/** @import {Anchor, Instance, Item, Line, Marker, Path, Selectable} from '../model/types.js' */
/** @typedef {{things: Selectable[], grip: Vec}} Picked What a click selects, and the place by which it is dragged. */

const MOST_POINTS_WITH_HANDLES = 200;
/** Pixels by which another point must be nearer than a selected one. */
const FAVOUR = 4;
/** Likewise a handle, than a span. */
const SPAN_FAVOUR = 2;

const tester = /** @type {CanvasRenderingContext2D} */ (element('canvas').getContext('2d'));

/** The handles on show: those of the selected points. */
export function shownHandles() {
  const isBarred = barredTest();
  const chosen = selectedAnchors().filter(({ path }) => !isBarred(path.line));
  return (chosen.length > MOST_POINTS_WITH_HANDLES ? [] : chosen)
    .flatMap((anchor) => SIDES.map((side) => ({ anchor, side, place: handleOf(anchor, side) })))
    .filter(({ anchor, place }) => distance(place, placeOf(anchor)) > 0);
}

/** In the level's metres. @param {Path} path */
const cubicsOf = (path) => spansOf(path).map((span) => span.map((point) => apply(path.matrix, point)));

/** @param {Path[]} candidates @param {Vec} place */
export function spanAt(candidates, place) {
  const near = candidates.flatMap((path) =>
    cubicsOf(path).flatMap((cubic, index) => {
      if (!isWithin(place, bounds(cubic), metres(REACH))) return [];
      const t = nearestOnCubic(cubic, place);
      return [{ from: { path, index }, t, place: splitCubic(cubic, t)[3] }];
    }),
  );
  return nearest(near, place);
}

/** A point, a marker or an instance's origin. @param {Vec} place */
export function pointAt(place) {
  const all = selectables();
  const closest = nearest(all, place);
  const chosen = nearest(
    all.filter(({ thing }) => editing.selection.has(thing)),
    place,
  );
  return closest && chosen && distance(chosen.place, place) < distance(closest.place, place) + metres(FAVOUR)
    ? chosen
    : closest;
}

/** A handle, unless a point is nearer. On a line that is selected whole, its spans count too, since that is dragged by
 * them. @param {Vec} place */
export function handleAt(place) {
  const [handle, point] = [nearest(shownHandles(), place), pointAt(place)];
  if (!handle) return undefined;
  const away = distance(handle.place, place);
  const span = isWhollySelected(handle.anchor.path.line) && spanAt([handle.anchor.path], place);
  if (span && distance(span.place, place) < away + metres(SPAN_FAVOUR)) return undefined;
  const favour = point && editing.selection.has(point.thing) ? 0 : metres(FAVOUR);
  return !point || away < distance(point.place, place) + favour ? handle : undefined;
}

/** @param {Vec} place @param {(end: Anchor) => boolean} [accepts] @returns {Anchor | undefined} */
export const endAt = (place, accepts = () => true) =>
  nearest(
    editableAnchors()
      .filter((anchor) => isEnd(anchor) && accepts(anchor))
      .map((end) => ({ end, place: placeOf(end) })),
    place,
  )?.end;

/** @param {Vec[][][]} loops Each a list of cubics. @param {CanvasFillRule} rule @param {Vec} place */
function encloses(loops, rule, place) {
  const outline = new Path2D();
  for (const loop of loops) {
    loop.forEach((cubic, index) => {
      const [start, first, second, end] = cubic.map(toScreen);
      if (index === 0) outline.moveTo(...start);
      outline.bezierCurveTo(...first, ...second, ...end);
    });
  }
  return tester.isPointInPath(outline, ...toScreen(place), rule);
}

/** @param {Path} path @param {number} half Of its usual width. @param {Vec} place */
const isOnStroke = (path, half, place) =>
  cubicsOf(path).some((cubic, index) => {
    const [from, to] = [index, (index + 1) % path.points.length].map((at) => half * WIDTH.read(path.points[at]));
    if (!isWithin(place, bounds(cubic), Math.max(from, to))) return false;
    const t = nearestOnCubic(cubic, place);
    return distance(splitCubic(cubic, t)[3], place) <= from + (to - from) * t;
  });

/** The size of the part of a line that covers a place: of its stroke, or of its inside if that is solid.
 * @param {Line} line @param {Matrix} frame @param {Vec} place @returns {number[]} */
function coverOfLine(line, frame, place) {
  const { width = 0, rule } = reading.extents.get(line) ?? {};
  const parts = pathsOfLine(line, frame).filter(({ points }) => points.length > 1);
  const half = (width * stretchOf(frame)) / 2;
  if (parts.some((path) => isOnStroke(path, half, place))) return [2 * half];
  if (!rule || parts.length === 0) return [];
  const loops = parts.map(cubicsOf);
  const box = bounds(loops.flat(2));
  const holds = () =>
    rule === 'all' ? loops.some((loop) => encloses([loop], 'nonzero', place)) : encloses(loops, rule, place);
  return isWithin(place, box) && holds() ? [distance(...box)] : [];
}

/** Likewise. @param {Marker} marker @param {Matrix} frame @param {Vec} place @returns {number[]} */
function coverOfMarker(marker, frame, place) {
  const radius = (get(marker, 'radius') ?? 0) * stretchOf(frame);
  return distance(apply(frame, positionOfItem(marker)), place) <= radius ? [2 * radius] : [];
}

/** Likewise, for each of its parts. @param {Instance} instance @param {Vec} place */
const coverOfInstance = (instance, place) =>
  prefabsPlacedBy(instance).flatMap(({ prefab, matrix }) => [
    ...list(prefab, 'lines').flatMap((line) => coverOfLine(line, matrix, place)),
    ...list(prefab, 'markers').flatMap((marker) => coverOfMarker(marker, matrix, place)),
  ]);

/** @param {Anchor} anchor @returns {Picked} */
const pickLine = (anchor) => ({ things: anchorsOfLines([anchor.path.line]).map(identityOf), grip: placeOf(anchor) });
/** @param {Item} item @returns {Picked} */
const pickItem = (item) => ({ things: [item], grip: placeOfItem(item) });

/** A point comes before a span, and a span before the smallest thing that covers the place.
 * @param {Vec} place @returns {Picked | undefined} */
export function pick(place) {
  const point = pointAt(place);
  if (point) return { things: [point.thing], grip: point.place };
  const span = spanAt(editablePaths(), place);
  if (span) return pickLine(span.from);
  const instances = editable(list(body(), 'instances'));
  const touched = instances.find((instance) => spanAt(pathsOfInstance(instance), place));
  if (touched) return pickItem(touched);
  const covers = [
    ...editable(allLines()).flatMap((line) =>
      coverOfLine(line, frame(), place).map((size) => ({ size, take: () => pickLine(anchorsOfLines([line])[0]) })),
    ),
    ...instances.flatMap((each) => coverOfInstance(each, place).map((size) => ({ size, take: () => pickItem(each) }))),
    ...editable(list(body(), 'markers')).flatMap((each) =>
      coverOfMarker(each, frame(), place).map((size) => ({ size, take: () => pickItem(each) })),
    ),
  ];
  // Of equals, the one that is painted last is on top.
  return covers
    .reverse()
    .sort((a, b) => a.size - b.size)[0]
    ?.take();
}
