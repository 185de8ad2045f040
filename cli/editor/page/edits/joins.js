// Closes lines, and joins them. The caller commits it.
import { notify } from '../base/messages.js';
import { compose, distance, invert } from '../base/vectors.js';
import { list, nameAt, set } from '../model/keys.js';
import {
  distancesAlong,
  identityOf,
  isEnd,
  placeOf,
  pointOf,
  riseOf,
  setRise,
  setTangent,
  swapTangents,
  tangentOf,
  tiltOf,
  transformPoint,
} from '../model/points.js';
import { isKeptEven, leaveSlopes } from '../model/slopes.js';
import { allLines, editableAnchors } from '../state/document.js';
import { textInForce } from '../state/reading.js';
import { editing, select, selectedAnchors, selectedPaths } from '../state/selection.js';
import { difference, hasMadeUpName, outlives } from './likeness.js';
import { outerSide, removePath, SAME_PLACE } from './lines.js';
import { handOverName } from './references.js';
import { liftRiders, riderFinder, seatRiders } from './riders.js';

/** @import {Anchor, Line, Path, Point, Side} from '../model/types.js' */

/** @param {Path} path */
function reverse(path) {
  path.points.reverse();
  path.points.forEach(swapTangents);
  // The edge that was on the left is now on the right.
  for (const point of path.points.filter(tiltOf)) set(point, 'tilt', -tiltOf(point));
}

/** Where two ends become one point. @param {Anchor} kept @param {Side} side @param {Point} dropped */
function takeTangent(kept, side, dropped) {
  setTangent(kept, side, tangentOf(dropped, side));
  setRise(pointOf(kept), side, riseOf(dropped, side));
}

/** @param {Anchor} one @param {Anchor} other */
const isOnePlace = (one, other) => distance(placeOf(one), placeOf(other)) < SAME_PLACE;

/** @param {Path} path */
function closePath(path) {
  const [first, last] = [0, path.points.length - 1].map((index) => ({ path, index }));
  if (last.index > 1 && isOnePlace(first, last)) {
    takeTangent(first, 'tangent1', pointOf(last));
    if (editing.selection.has(identityOf(last))) select([...editing.selection, identityOf(first)]);
    path.points.pop();
  }
  set(path.holder, 'closed', true);
}

export function toggleClosed() {
  const chosen = selectedPaths();
  const open = chosen.filter((path) => !path.closed);
  if (open.length > 0) open.forEach(closePath);
  else chosen.forEach((path) => set(path.holder, 'closed', undefined));
}

/** Whether a section that it has would look different if the line were turned round. @param {Line} line */
const isLopsided = (line) =>
  ['crossSection', 'colliderSection'].some((key) => {
    const numbers = (textInForce(line, key).match(/-?[\d.][\d.e+-]*/g) ?? []).map(Number);
    const corners = (/** @type {number} */ side) =>
      numbers.flatMap((left, i) => (i % 2 === 0 ? [`${side * left} ${numbers[i + 1]}`] : [])).sort();
    return `${corners(1)}` !== `${corners(-1)}`;
  });

/** What a join would lose or change, if anything. @param {Anchor} one @param {Anchor} other */
export function obstacleToJoining(one, other) {
  const lines = [one.path.line, other.path.line];
  if (lines[0] === lines[1]) return undefined;
  const differing = difference(lines[0], lines[1]);
  if (differing) return `they differ in ${differing}`;
  if (outerSide(one) === outerSide(other) && isLopsided(lines[0]))
    return 'they run opposite ways, and the sides of their section differ';
  const ridersOf = riderFinder();
  if (lines.some((line) => list(line, 'subpaths').length > 0) && lines.some((line) => ridersOf(line).length > 0))
    return 'a rider would run along all their subpaths';
  return undefined;
}

/** Moves the points of one path to the end of another. Ends that meet become one point.
 * @param {Anchor} kept @param {Anchor} other */
export function append(kept, other) {
  const { path } = kept;
  if (path.holder === other.path.holder) return closePath(path);
  const [side, meets] = [outerSide(kept), isOnePlace(kept, other)];
  if (outerSide(other) === side) reverse(other.path);
  const points = [...other.path.points];
  for (const point of points) transformPoint(point, compose(invert(path.matrix), other.path.matrix));
  if (meets) takeTangent(kept, side, points.splice(side === 'tangent2' ? 0 : -1, 1)[0]);
  if (!isKeptEven(other.path)) leaveSlopes(path);
  select([identityOf(kept)]);
  path.points.splice(side === 'tangent2' ? path.points.length : 0, 0, ...points);
  removePath(other.path);
}

/** Likewise, with their riders. @param {Anchor} kept @param {Anchor} other */
function appendWithRiders(kept, other) {
  const isKeptFirst = outerSide(kept) === 'tangent2';
  const parts = [kept, other].map(({ path }) => ({
    spans: path.points.length - 1,
    ridesFrom: liftRiders(path, path === other.path && outerSide(other) === outerSide(kept)),
  }));
  const [first, second] = isKeptFirst ? parts : parts.reverse();
  if (list(other.path.line, 'subpaths').length === 0) handOverName(other.path.line, kept.path.line);
  append(kept, other);
  const distances = distancesAlong(kept.path);
  const [end, start, total] = [first.spans, -1 - second.spans, -1].map((index) => distances.at(index) ?? 0);
  seatRiders(kept.path.line, total, first.ridesFrom(0), second.ridesFrom(start), [end, start]);
}

/** Joins two ends that have no obstacle to it. @param {Anchor} one @param {Anchor} other */
export function join(one, other) {
  if (one.path.line === other.path.line) return append(one, other);
  const [kept, dropped] = outlives(one.path.line, other.path.line) ? [one, other] : [other, one];
  const [line, gone] = [kept.path.line, dropped.path.line];
  appendWithRiders(kept, dropped);
  if (!allLines().includes(gone) && !hasMadeUpName(gone, line) && nameAt(gone) !== nameAt(line))
    notify(`${nameAt(gone)} is now a part of ${nameAt(line)}.`);
}

/** The two selected ends, or the nearest ends of two selected open lines. @returns {Anchor[] | undefined} */
export function endsToJoin() {
  const ends = selectedAnchors().filter(isEnd);
  if (ends.length === 2) return ends;
  if (new Set(ends.map((end) => end.path)).size !== 2) return undefined;
  const pairs = ends.flatMap((a, i) => ends.slice(i).flatMap((b) => (b.path === a.path ? [] : [[a, b]])));
  const gap = (/** @type {Anchor[]} */ [a, b]) => distance(placeOf(a), placeOf(b));
  return pairs.sort((a, b) => gap(a) - gap(b))[0];
}

export function joinSelection() {
  const [one, other] = endsToJoin() ?? [];
  const obstacle = obstacleToJoining(one, other);
  if (obstacle) throw new Error(`Not joined, since ${obstacle}.`);
  join(one, other);
}

/** The ends that these points can be dropped on, if they are one end. @param {Anchor[]} moved */
export function endsOpenTo([moved, ...more]) {
  if (!moved || more.length > 0 || !isEnd(moved)) return [];
  // A single span whose ends met would be no line.
  const isOpen = (/** @type {Anchor} */ end) => end.path.holder !== moved.path.holder || end.path.points.length > 2;
  return editableAnchors().filter((end) => isEnd(end) && identityOf(end) !== identityOf(moved) && isOpen(end));
}

/** @param {Anchor} one @param {Anchor} other */
export const sayWhyApart = (one, other) =>
  notify(`The lines meet, but stay separate, since ${obstacleToJoining(one, other)}.`);

/** After a drag: an end that was dropped on another end is joined to it. */
export function joinIfEndsMeet() {
  const moved = selectedAnchors();
  const met = endsOpenTo(moved).filter((end) => isOnePlace(end, moved[0]));
  const fitting = met.find((end) => !obstacleToJoining(end, moved[0]));
  if (fitting) join(fitting, moved[0]);
  else if (met.length > 0) sayWhyApart(met[0], moved[0]);
}
