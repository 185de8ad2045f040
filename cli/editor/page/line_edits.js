// Changes to the points of lines. The caller commits them.
import { clone } from './json_source.js';
import {
  anchorsOf,
  ensure,
  get,
  heightOf,
  identityOf,
  isCurved,
  isEnd,
  list,
  newVector,
  opposite,
  pathsOfLine,
  placeOf,
  pointOf,
  positionOf,
  positionOfItem,
  refill,
  remove,
  riseOf,
  set,
  setPosition,
  setPositionOfItem,
  setRise,
  setTangent,
  SIDES,
  spansOf,
  stepWithin,
  swapTangents,
  tangentOf,
  tidy,
  tiltOf,
  transformPoint,
} from './level.js';
import { namer } from './names.js';
import { roleOf } from './reading.js';
import { isKeptEven, leaveSlopes } from './slopes.js';
import { anchors, body, frame, select, selectedAnchors, selectedItems, selectedPaths, state } from './state.js';
import { add, apply, compose, distance, dot, invert, length, scale, splitCubic, subtract } from './vectors.js';

/** @import {Anchor, Json, Path, Side} from './level.js' */
/** @import {Vec} from './vectors.js' */

/** @typedef {'mirrored' | 'aligned' | 'broken'} Link How a point's other handle follows a dragged one. */

/** Metres within which two ends are one point. */
const SAME_PLACE = 1e-5;

/** A level's first line is its arena, so that leaks show from the start. @param {Vec} place @returns {Anchor} */
export function startLine(place) {
  const lines = ensure(body(), 'lines', []);
  const role = lines.length === 0 && !state.scope ? 'arena' : 'wall';
  const name = namer().numbered('line');
  lines.push({ name, role, points: [newVector(apply(invert(frame()), place))] });
  return { path: pathsOfLine(lines.at(-1), frame())[0], index: 0 };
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

/** The z of the control points of a span's two halves. @param {Json} from @param {Json} to @param {number} t */
function splitHeights(from, to, t) {
  const [start, end] = [heightOf(from), heightOf(to)];
  const heights = [start, start + riseOf(from, 'tangent2'), end + riseOf(to, 'tangent1'), end];
  /** @type {Vec[]} */
  const cubic = heights.map((z) => [z, 0]);
  return splitCubic(cubic, t).map(([z]) => z);
}

/** Adds a point to a span, which keeps its shape. @param {Anchor} from @param {number} t */
export function insertPoint(from, t) {
  const { path, index } = from;
  const to = { path, index: (index + 1) % path.points.length };
  const cubic = spansOf(path)[index];
  const [start, leaving, before, middle, after, arriving, end] = splitCubic(cubic, t);
  const isStraight = distance(cubic[0], cubic[1]) + distance(cubic[2], cubic[3]) === 0;
  const share = isStraight ? distance(start, middle) / (distance(start, end) || 1) : t;
  const between = (/** @type {(point: Json) => number} */ read) =>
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
function removePath({ line, holder }) {
  const subpaths = list(line, 'subpaths');
  if (holder !== line) remove(subpaths, holder);
  else if (subpaths.length === 0) remove(list(body(), 'lines'), line);
  else {
    const heir = subpaths.shift();
    for (const key of ['points', 'closed']) set(line, key, get(heir, key));
  }
}

/** Removes the line that the pen left with a single point. */
export function dropLonePoint() {
  selectedPaths()
    .filter((path) => path.points.length < 2 && !path.closed)
    .forEach(removePath);
}

export function deleteSelection() {
  for (const item of selectedItems()) ['instances', 'markers'].forEach((key) => remove(list(body(), key), item));
  for (const line of list(body(), 'lines').filter((each) => state.selection.has(each)))
    remove(list(body(), 'lines'), line);
  const touched = selectedPaths();
  for (const { path, index } of selectedAnchors().reverse()) path.points.splice(index, 1);
  touched
    .filter((path) => path.points.length < 2)
    .reverse()
    .forEach(removePath);
  select([]);
}

/** @param {Path} path */
function reverse(path) {
  path.points.reverse();
  path.points.forEach(swapTangents);
  // The edge that was on the left is now on the right.
  for (const point of path.points.filter(tiltOf)) set(point, 'tilt', -tiltOf(point));
}

/** Where two ends become one point. @param {Anchor} kept @param {Side} side @param {Json} dropped */
function takeTangent(kept, side, dropped) {
  setTangent(kept, side, tangentOf(dropped, side));
  setRise(pointOf(kept), side, riseOf(dropped, side));
}

/** @param {Path} path */
function close(path) {
  const [first, last] = [
    { path, index: 0 },
    { path, index: path.points.length - 1 },
  ];
  if (last.index > 1 && distance(placeOf(first), placeOf(last)) < SAME_PLACE) {
    takeTangent(first, 'tangent1', pointOf(last));
    if (state.selection.has(identityOf(last))) state.selection.add(identityOf(first));
    path.points.pop();
  }
  set(path.holder, 'closed', true);
}

export function toggleClosed() {
  const chosen = selectedPaths();
  const open = chosen.filter((path) => !path.closed);
  if (open.length > 0) open.forEach(close);
  else chosen.forEach((path) => set(path.holder, 'closed', undefined));
}

/** Joining lines of different roles would lose one of the roles. @param {Anchor[]} ends */
export const mayJoin = (...ends) => new Set(ends.map((end) => roleOf(end.path.line))).size === 1;

/** Joins two ends: into one point if they meet, otherwise by a span. The first's line keeps its settings.
 * @param {Anchor} kept @param {Anchor} other */
export function join(kept, other) {
  const { path } = kept;
  if (path.holder === other.path.holder) return close(path);
  const side = outerSide(kept);
  const meets = distance(placeOf(kept), placeOf(other)) < SAME_PLACE;
  if (outerSide(other) === side) reverse(other.path);
  const points = [...other.path.points];
  for (const point of points) transformPoint(point, compose(invert(path.matrix), other.path.matrix));
  if (meets) takeTangent(kept, side, side === 'tangent2' ? points.shift() : points.pop());
  if (!isKeptEven(other.path)) leaveSlopes(path);
  select([identityOf(kept)]);
  path.points.splice(side === 'tangent2' ? path.points.length : 0, 0, ...points);
  removePath(other.path);
}

/** The two selected ends, or the nearest ends of two selected open lines. @returns {[Anchor, Anchor] | undefined} */
export function endsToJoin() {
  const ends = selectedAnchors().filter(isEnd);
  if (ends.length === 2) return [ends[0], ends[1]];
  if (new Set(ends.map((end) => end.path)).size !== 2) return undefined;
  /** @type {[Anchor, Anchor][]} */
  const pairs = ends.flatMap((a, i) =>
    ends
      .slice(i)
      .filter((b) => b.path !== a.path)
      .map((b) => /** @type {[Anchor, Anchor]} */ ([a, b])),
  );
  const gap = (/** @type {Anchor[]} */ [a, b]) => distance(placeOf(a), placeOf(b));
  return pairs.sort((a, b) => gap(a) - gap(b))[0];
}

/** The ends that these points can be dropped on, if they are one end. @param {Anchor[]} moved */
export function joinableWith([moved, ...more]) {
  if (!moved || more.length > 0 || !isEnd(moved)) return [];
  // A single span whose ends met would be no line.
  const isOpenTo = (/** @type {Anchor} */ end) => end.path.holder !== moved.path.holder || end.path.points.length > 2;
  return anchors().filter(
    (end) => isEnd(end) && identityOf(end) !== identityOf(moved) && isOpenTo(end) && mayJoin(end, moved),
  );
}

/** After a drag: an end that was dropped on another end is joined to it. */
export function joinIfEndsMeet() {
  const moved = selectedAnchors();
  const met = joinableWith(moved).find((end) => distance(placeOf(end), placeOf(moved[0])) < SAME_PLACE);
  if (met) join(met, moved[0]);
}

/** The points of each piece of a path. @param {Path} path @param {number[]} cuts Rising indices of inner points. */
function piecesOf({ points, closed }, cuts) {
  const start = closed ? cuts[0] : 0;
  const opened = closed ? [...points.slice(start), ...points.slice(0, start), clone(points[start])] : points;
  const ends = [...cuts.slice(closed ? 1 : 0).map((cut) => cut - start), opened.length - 1];
  return ends.map((end, i) =>
    i === 0 ? opened.slice(0, end + 1) : [clone(opened[ends[i - 1]]), ...opened.slice(ends[i - 1] + 1, end + 1)],
  );
}

/** Leaves the first piece in the path, and returns the others as lines or subpaths like it.
 * @param {Path} path @param {number[]} cuts */
function cut(path, cuts) {
  const [first, ...others] = piecesOf(path, cuts);
  refill(path.points, first);
  // The pieces must still meet with no kink.
  leaveSlopes(path);
  if (path.closed) set(path.holder, 'closed', undefined);
  const model = clone(path.holder);
  set(model, 'points', []);
  set(model, 'subpaths', undefined);
  return others.map((points) => {
    const piece = clone(model);
    set(piece, 'points', points);
    return piece;
  });
}

/** Cuts at each selected point: a closed line opens, and an open one becomes two. */
export function split() {
  /** @type {Map<Json, Json[]>} */
  const followers = new Map();
  for (const path of selectedPaths()) {
    const cuts = anchorsOf(path).filter((anchor) => state.selection.has(identityOf(anchor)) && !isEnd(anchor));
    if (cuts.length > 0)
      followers.set(
        path.holder,
        cut(
          path,
          cuts.map(({ index }) => index),
        ),
      );
  }
  const [lines, { rename }] = [list(body(), 'lines'), namer()];
  for (const line of lines) followers.get(line)?.forEach(rename);
  for (const holders of [...lines.map((line) => list(line, 'subpaths')), lines])
    refill(
      holders,
      holders.flatMap((holder) => [holder, ...(followers.get(holder) ?? [])]),
    );
}

/** Returns a function that puts things at an offset, in the level's metres, from where they are now.
 * @param {Anchor[]} points @param {Json[]} items Instances and markers. */
export function mover(points = selectedAnchors(), items = selectedItems()) {
  const starts = [
    ...points.map(({ path, index }) => ({
      thing: path.points[index],
      matrix: path.matrix,
      put: setPosition,
      read: positionOf,
    })),
    ...items.map((thing) => ({ thing, matrix: frame(), put: setPositionOfItem, read: positionOfItem })),
  ].map((each) => ({ ...each, position: each.read(each.thing) }));
  return (/** @type {Vec} */ offset) => {
    for (const { thing, matrix, put, position } of starts) put(thing, add(position, stepWithin(matrix, offset)));
  };
}

/** @param {Json[]} lines */
export const anchorsOfLines = (lines) => lines.flatMap((line) => pathsOfLine(line, frame())).flatMap(anchorsOf);
