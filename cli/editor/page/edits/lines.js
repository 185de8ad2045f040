// Changes to the points of lines. The caller commits them.
import { add, apply, distance, dot, invert, length, scale, splitCubic, subtract } from '../base/vectors.js';
import { KINDS, membersOfKind } from '../model/groups.js';
import { ensure, get, list, refill, remove, set } from '../model/keys.js';
import { positionOfItem, setPositionOfItem } from '../model/placements.js';
import {
  heightOf,
  heightsBetween,
  isCurved,
  newVector,
  opposite,
  pathsOfLine,
  placeOf,
  pointOf,
  positionOf,
  setPosition,
  setRise,
  setTangent,
  SIDES,
  spansOf,
  stepWithin,
  tangentOf,
  tidy,
  tiltOf,
} from '../model/points.js';
import { allLines, body, doc, frame } from '../state/document.js';
import { inForce } from '../state/reading.js';
import { editing, select, selectedAnchors, selectedItems, selectedPaths } from '../state/selection.js';
import { namer } from './names.js';

/** @import {Matrix, Vec} from '../base/vectors.js' */
/** @import {Anchor, Item, Path, Point, Side} from '../model/types.js' */
/** @typedef {'mirrored' | 'aligned' | 'broken'} Link How a point's other handle follows a dragged one. */

/** Metres within which two ends are one point. */
export const SAME_PLACE = 1e-5;

/** It takes its role from the defaults. If they give none, a level's first line is its arena, so that leaks show from
 * the start. @param {Vec} place @returns {Anchor} */
export function startLine(place) {
  const lines = ensure(body(), 'lines', []);
  const hasDefaultRole = (inForce(body(), 'role')?.from ?? 'built-in') !== 'built-in';
  const role = lines.length === 0 && !doc.scope && !hasDefaultRole ? { role: 'arena' } : {};
  const line = { name: namer().numbered('line'), ...role, points: [newVector(apply(invert(frame()), place))] };
  lines.push(line);
  return { path: pathsOfLine(line, frame())[0], index: 0 };
}

/** The handle of an end that points away from its line. @param {Anchor} end @returns {Side} */
export const outerSide = ({ path, index }) => (index === path.points.length - 1 ? 'tangent2' : 'tangent1');

/** @param {Anchor} end @param {Vec} place @returns {Anchor} */
export function extend(end, place) {
  const { path } = end;
  const index = outerSide(end) === 'tangent2' ? path.points.length : 0;
  const height = heightOf(pointOf(end));
  path.points.splice(index, 0, [...newVector(apply(invert(path.matrix), place)), ...(height ? [height] : [])]);
  return { path, index };
}

/** @param {Anchor} anchor @returns {Link} */
export function linkOf(anchor) {
  const [a, b] = SIDES.map((side) => tangentOf(pointOf(anchor), side));
  if (dot(a, b) >= -0.9999 * length(a) * length(b)) return 'broken';
  return Math.abs(length(a) - length(b)) < SAME_PLACE ? 'mirrored' : 'aligned';
}

/** @param {Anchor} anchor @param {Side} side @param {Vec} place @param {Link} link */
export function moveHandle(anchor, side, place, link) {
  const tangent = stepWithin(anchor.path.matrix, subtract(place, placeOf(anchor)));
  const otherLength = length(tangentOf(pointOf(anchor), opposite(side)));
  for (const each of link === 'mirrored' ? SIDES : [side])
    setTangent(anchor, each, scale(tangent, each === side ? 1 : -1));
  if (link === 'aligned' && length(tangent) > 0)
    setTangent(anchor, opposite(side), scale(tangent, -otherLength / length(tangent)));
}

/** The z of the control points of a span's two halves. @param {Point} from @param {Point} to @param {number} t */
const splitHeights = (from, to, t) =>
  splitCubic(
    heightsBetween(from, to).map((z) => [z, 0]),
    t,
  ).map(([z]) => z);

/** Adds a point to a span, which keeps its shape. @param {Anchor} from @param {number} t */
export function insertPoint(from, t) {
  const { path, index } = from;
  const to = { path, index: (index + 1) % path.points.length };
  const cubic = spansOf(path)[index];
  const [start, leaving, before, middle, after, arriving, end] = splitCubic(cubic, t);
  const isStraight = distance(cubic[0], cubic[1]) + distance(cubic[2], cubic[3]) === 0;
  const share = isStraight ? distance(start, middle) / (distance(start, end) || 1) : t;
  const between = (/** @type {(point: Point) => number} */ read) =>
    tidy(read(pointOf(from)) * (1 - share) + read(pointOf(to)) * share);
  const z = splitHeights(pointOf(from), pointOf(to), t);
  const [height, width, tilt] = [tidy(z[3]), between((point) => get(point, 'width') ?? 1), between(tiltOf)];
  const profile = { ...(width === 1 ? {} : { width }), ...(tilt === 0 ? {} : { tilt }) };
  const position = [...newVector(middle), ...(height ? [height] : [])];
  setTangent(from, 'tangent2', subtract(leaving, start));
  setTangent(to, 'tangent1', subtract(arriving, end));
  setRise(pointOf(from), 'tangent2', tidy(z[1] - z[0]));
  setRise(pointOf(to), 'tangent1', tidy(z[5] - z[6]));
  path.points.splice(index + 1, 0, width === 1 && tilt === 0 ? position : { position, ...profile });
  if (!isStraight) {
    setTangent({ path, index: index + 1 }, 'tangent1', subtract(before, middle));
    setTangent({ path, index: index + 1 }, 'tangent2', subtract(after, middle));
    SIDES.forEach((side, i) => setRise(path.points[index + 1], side, tidy(z[2 + 2 * i] - z[3])));
  }
  select([position]);
}

/** Makes the selected points corners, or curved if any is a corner. A corner keeps its handles for later. */
export function toggleCurved() {
  const chosen = selectedAnchors();
  const curved = chosen.some((anchor) => !isCurved(pointOf(anchor)));
  for (const anchor of chosen) {
    const point = pointOf(anchor);
    if (SIDES.some((side) => get(point, side)) || isCurved(point)) set(point, 'curved', curved);
    if (!curved || SIDES.some((side) => length(tangentOf(point, side)) > 0)) continue;
    const { points, closed } = anchor.path;
    const neighbour = (/** @type {number} */ index) =>
      positionOf((closed ? points.at(index % points.length) : points[index]) ?? point);
    const tangent = scale(subtract(neighbour(anchor.index + 1), neighbour(anchor.index - 1)), 1 / 6);
    setTangent(anchor, 'tangent1', scale(tangent, -1));
    setTangent(anchor, 'tangent2', tangent);
  }
}

/** @param {Path} path */
export function removePath({ line, holder }) {
  const subpaths = list(line, 'subpaths');
  if (holder !== line) remove(subpaths, holder);
  else if (subpaths.length === 0) remove(allLines(), line);
  else {
    const heir = subpaths.shift();
    set(line, 'points', get(heir, 'points'));
    set(line, 'closed', get(heir, 'closed'));
  }
}

/** A path that is left with less than two points goes too. */
export function deleteSelection() {
  const [touched, anchors] = [selectedPaths(), selectedAnchors()];
  for (const members of KINDS.map((kind) => membersOfKind(body(), kind)))
    refill(
      members,
      members.filter((member) => !editing.selection.has(member)),
    );
  for (const { path, index } of anchors.reverse()) path.points.splice(index, 1);
  touched
    .filter((path) => path.points.length < 2)
    .reverse()
    .forEach(removePath);
  select([]);
}

/** Returns a function that puts things at an offset, in the level's metres, from where they are now.
 * @param {Anchor[]} anchors @param {Item[]} items */
export function mover(anchors = selectedAnchors(), items = selectedItems()) {
  /** @param {Vec} start @param {Matrix} matrix @param {(position: Vec) => void} put */
  const moverOf = (start, matrix, put) => (/** @type {Vec} */ offset) => put(add(start, stepWithin(matrix, offset)));
  const all = [
    ...anchors.map((each) =>
      moverOf(positionOf(pointOf(each)), each.path.matrix, (to) => setPosition(pointOf(each), to)),
    ),
    ...items.map((item) => moverOf(positionOfItem(item), frame(), (to) => setPositionOfItem(item, to))),
  ];
  return (/** @type {Vec} */ offset) => all.forEach((moveBy) => moveBy(offset));
}
