// Cuts lines at their selected points. The caller commits it.
import { clone } from '../model/json_writer.js';
import { list, refill, set } from '../model/keys.js';
import { anchorsOf, distancesAlong, identityOf, isEnd } from '../model/points.js';
import { leaveSlopes } from '../model/slopes.js';
import { allLines } from '../state/document.js';
import { editing, selectedPaths } from '../state/selection.js';
import { namer } from './names.js';
import { riderFinder, shareOutRiders } from './riders.js';

/** @import {Line, Path, Subpath} from '../model/types.js' */
/** @import {Range} from './riders.js' */

/** The points of each piece of a path. @param {Path} path @param {number[]} cuts Rising indices of inner points. */
function piecesOf({ points, closed }, cuts) {
  const start = closed ? cuts[0] : 0;
  const opened = closed ? [...points.slice(start), ...points.slice(0, start), clone(points[start])] : points;
  const ends = [...cuts.slice(closed ? 1 : 0).map((cut) => cut - start), opened.length - 1];
  return ends.map((end, i) =>
    i === 0 ? opened.slice(0, end + 1) : [clone(opened[ends[i - 1]]), ...opened.slice(ends[i - 1] + 1, end + 1)],
  );
}

/** Where those lie along it, and its length. @param {Path} path @param {number[]} cuts */
function rangesOfPieces(path, cuts) {
  const distances = distancesAlong(path);
  const [total, at] = [distances[distances.length - 1], cuts.map((cut) => distances[cut])];
  const ends = path.closed ? [...at, at[0] + total] : [0, ...at, total];
  return { total, ranges: ends.slice(1).map((end, i) => /** @type {Range} */ ([ends[i], end])) };
}

/** Leaves the first piece in the path, and returns the others as lines or subpaths like it.
 * @param {Path} path @param {number[]} cuts */
function cutPath(path, cuts) {
  const [first, ...others] = piecesOf(path, cuts);
  refill(path.points, first);
  // The pieces must still meet with no kink.
  leaveSlopes(path);
  if (path.closed) set(path.holder, 'closed', undefined);
  /** @type {Line} */
  const model = clone(path.holder);
  set(model, 'points', []);
  set(model, 'subpaths', undefined);
  return others.map((points) => {
    const piece = clone(model);
    set(piece, 'points', points);
    return piece;
  });
}

/** A closed line opens, and an open one becomes two. */
export function split() {
  const context = { ridersOf: riderFinder(), rename: namer().rename };
  /** What is added after each line or subpath. @type {Map<Subpath, Subpath[]>} */
  const followers = new Map();
  const addAfter = (/** @type {Subpath} */ holder, /** @type {Subpath[]} */ added) =>
    followers.set(holder, [...(followers.get(holder) ?? []), ...added]);
  for (const path of selectedPaths()) {
    const { line, holder } = path;
    const cuts = anchorsOf(path).flatMap((each) =>
      editing.selection.has(identityOf(each)) && !isEnd(each) ? [each.index] : [],
    );
    if (cuts.length === 0) continue;
    const ridden = context.ridersOf(line).length > 0 && rangesOfPieces(path, cuts);
    const pieces = cutPath(path, cuts);
    addAfter(holder, pieces);
    if (holder === line) pieces.forEach(context.rename);
    if (!ridden) continue;
    // Pieces of a subpath stay within the line, and so keep its riders.
    const hosts = holder === line ? [line, ...pieces].map((each, i) => ({ line: each, range: ridden.ranges[i] })) : [];
    for (const [rider, copy] of shareOutRiders(line, hosts, ridden.total, context)) addAfter(rider, [copy]);
  }
  for (const holders of [...allLines().map((line) => list(line, 'subpaths')), allLines()])
    refill(
      holders,
      holders.flatMap((holder) => [holder, ...(followers.get(holder) ?? [])]),
    );
}
