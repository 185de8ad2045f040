// What lies under the pointer.
import { element } from './dom.js';
import { handleOf, identityOf, isEnd, placeOf, SIDES, spansOf } from './level.js';
import { anchorsOfLines } from './line_edits.js';
import { areaRuleOf } from './reading.js';
import { nearest, REACH } from './snap.js';
import {
  anchors,
  editable,
  paths,
  pathsOfInstance,
  placeOfItem,
  selectables,
  selectedAnchors,
  state,
} from './state.js';
import { apply, bounds, distance, isWithin, nearestOnCubic, splitCubic } from './vectors.js';
import { metres, toScreen } from './view.js';

/** @import {Anchor, Json, Path} from './level.js' */
/** @import {Vec} from './vectors.js' */
/** @typedef {{things: Json[], grip: Vec}} Picked What a click selects, and the place by which it is dragged. */

const MOST_POINTS_WITH_HANDLES = 200;
/** Pixels by which another point must be nearer than a selected one. */
const FAVOUR = 4;

const tester = /** @type {CanvasRenderingContext2D} */ (element('canvas').getContext('2d'));

/** The handles on show: those of the selected points. */
export function shownHandles() {
  const chosen = selectedAnchors();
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
  const any = nearest(all, place);
  const chosen = nearest(
    all.filter(({ thing }) => state.selection.has(thing)),
    place,
  );
  return any && chosen && distance(chosen.place, place) < distance(any.place, place) + metres(FAVOUR) ? chosen : any;
}

/** A handle, unless a point is nearer. @param {Vec} place */
export function handleAt(place) {
  const [handle, point] = [nearest(shownHandles(), place), pointAt(place)];
  if (!handle || !point) return handle;
  const favour = state.selection.has(point.thing) ? 0 : metres(FAVOUR);
  return distance(handle.place, place) < distance(point.place, place) + favour ? handle : undefined;
}

/** @param {Vec} place @param {(end: Anchor) => boolean} [accepts] @returns {Anchor | undefined} */
export const endAt = (place, accepts = () => true) =>
  nearest(
    anchors()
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

/** The islands, fills and triggers round a place, each with its size. @param {Path[]} candidates @param {Vec} place */
function areasAt(candidates, place) {
  /** @type {Path[][]} */
  const lines = [];
  for (const path of candidates.filter(({ line }) => areaRuleOf(line))) {
    if (path.holder === path.line) lines.push([]);
    if (path.points.length > 1) lines.at(-1)?.push(path);
  }
  return lines.flatMap((parts) => {
    if (parts.length === 0) return [];
    const [loops, rule] = [parts.map(cubicsOf), areaRuleOf(parts[0].line) ?? 'all'];
    const box = bounds(loops.flat(2));
    const holds = () =>
      rule === 'all' ? loops.some((loop) => encloses([loop], 'nonzero', place)) : encloses(loops, rule, place);
    return isWithin(place, box) && holds() ? [{ path: parts[0], size: distance(...box) }] : [];
  });
}

/** @param {Anchor} anchor @returns {Picked} */
const pickLine = (anchor) => ({ things: anchorsOfLines([anchor.path.line]).map(identityOf), grip: placeOf(anchor) });
/** @param {Json} instance @returns {Picked} */
const pickInstance = (instance) => ({ things: [instance], grip: placeOfItem(instance) });

/** A point comes before a span, and a span before the smallest area. @param {Vec} place @returns {Picked | undefined} */
export function pick(place) {
  const point = pointAt(place);
  if (point) return { things: [point.thing], grip: point.place };
  const span = spanAt(paths(), place);
  if (span) return pickLine(span.from);
  const instances = editable('instances').map((instance) => ({ instance, parts: pathsOfInstance(instance) }));
  const touched = instances.find(({ parts }) => spanAt(parts, place));
  if (touched) return pickInstance(touched.instance);
  const areas = [
    ...areasAt(paths(), place).map(({ path, size }) => ({ size, take: () => pickLine({ path, index: 0 }) })),
    ...instances.flatMap(({ instance, parts }) =>
      areasAt(parts, place).map(({ size }) => ({ size, take: () => pickInstance(instance) })),
    ),
  ];
  return areas.sort((a, b) => a.size - b.size)[0]?.take();
}
