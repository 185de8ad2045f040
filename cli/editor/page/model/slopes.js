// Gives the handles of a curve the z that makes it climb evenly through its points, as `pointHeights` does.
import { distance, dot, length, lengthOfCubic, scale, subtract } from '../base/vectors.js';
import { get } from './keys.js';
import { heightOf, setHeight, SIDES, spansOf } from './points.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Path, Point, Side} from './types.js' */

/** Metres by which a handle's z may differ from the even one. */
const SLACK = 0.001;
/** cos(5°). At a sharper corner, each span keeps its own slope. */
const SAME_WAY = 0.996;

/** The lists of points that are kept even during this step. Other slopes are the user's own.
 * @type {WeakSet<Point[]>} */
let even = new WeakSet();

/** Of unit length, from a cubic's start. @param {Vec[]} cubic */
function wayOut([start, ...rest]) {
  const way = subtract(rest.find((place) => distance(start, place) > 0) ?? start, start);
  return scale(way, 1 / (length(way) || 1));
}

/** The z that each handle in use would have on an even climb.
 * @param {Path} path @returns {{point: Point, side: Side, rise: number}[]} */
function evenRises(path) {
  const [{ points, closed }, spans] = [path, spansOf(path)];
  const after = (/** @type {number} */ span) => points[(span + 1) % points.length];
  const means = spans.map((cubic, span) => {
    const climb = heightOf(after(span)) - heightOf(points[span]);
    return climb && climb / (lengthOfCubic(cubic) || Infinity);
  });
  /** @param {number} own A span. @param {number} step To its neighbour. */
  function slopeBeside(own, step) {
    const other = closed ? (own + step + spans.length) % spans.length : own + step;
    if (!spans[other] || means[own] === means[other]) return means[own];
    const [first, second] = step < 0 ? [other, own] : [own, other];
    if (-dot(wayOut([...spans[first]].reverse()), wayOut(spans[second])) < SAME_WAY) return means[own];
    const [a, b, c, d] = spans[other];
    if (distance(a, b) + distance(c, d) === 0) return means[other];
    // The harmonic mean keeps a curve from overshooting the heights of its points.
    const product = means[own] * means[other];
    return product > 0 ? (2 * product) / (means[own] + means[other]) : 0;
  }
  return spans.flatMap(([a, b, c, d], span) => [
    { point: points[span], side: 'tangent2', rise: slopeBeside(span, -1) * distance(a, b) },
    { point: after(span), side: 'tangent1', rise: -slopeBeside(span, 1) * distance(c, d) },
  ]);
}

/** Also of a handle that a corner keeps for later. @param {Point} point @param {Side} side */
const writtenRise = (point, side) => heightOf(get(point, side));

/** @param {Point} point */
const isLevel = (point) => SIDES.every((side) => writtenRise(point, side) === 0);

/** Most lines are flat, and are told quickly. @param {Path} path */
function unevenHandles(path) {
  const { points } = path;
  if (points.every((point) => heightOf(point) === heightOf(points[0]) && isLevel(point))) return [];
  return evenRises(path).filter(({ point, side, rise }) => Math.abs(writtenRise(point, side) - rise) > SLACK);
}

/** Notes which paths climb evenly, or are flat, before a step. @param {Path[]} paths */
export function noteSlopes(paths) {
  even = new WeakSet(paths.filter((path) => unevenHandles(path).length === 0).map(({ points }) => points));
}

/** Makes those even again. @param {Path[]} paths */
export function keepSlopesEven(paths) {
  for (const { point, side, rise } of paths.filter(isKeptEven).flatMap(unevenHandles)) {
    const handle = get(point, side);
    if (handle) setHeight(handle, Number(rise.toFixed(4)));
  }
}

/** @param {Path} path */
export const isKeptEven = ({ points }) => even.has(points);

/** For the rest of this step. @param {Path} path */
export const leaveSlopes = ({ points }) => void even.delete(points);

/** A path with heights, but no slopes of its own, is made even too. @param {Path} path */
export function adoptSlopes(path) {
  if (!isKeptEven(path) && path.points.every(isLevel)) even.add(path.points);
}
