// Lines that ride on others. When their host is split or joined, they stay where they were. The caller commits changes.
import { groupKeyOf } from '../model/groups.js';
import { isContainer } from '../model/json_source.js';
import { clone } from '../model/json_writer.js';
import { get, list, nameAt, remove, set } from '../model/keys.js';
import { distancesAlong, hasPoints, readVector, tidy, writeVector } from '../model/points.js';
import { allLines, body } from '../state/document.js';
import { live } from '../state/live.js';
import { inForce, textInForce } from '../state/reading.js';
import { chooseTool, select } from '../state/selection.js';
import { difference, outlives } from './likeness.js';
import { namer } from './names.js';
import { handOverName } from './references.js';

/** @import {Line, Member, Path} from '../model/types.js' */
/** @typedef {[number, number]} Range From and to, in metres along a line. */
/** @typedef {{rider: Line, range: Range}} Ride */

/** Metres that are too few to ride, or to leave out. */
const LEAST_RANGE = 0.005;
const RIDER_COLOR = '#d6453d';
const NARROWEST_RIDER = 0.1;

/** Returns a function that lists the riders of a line. Of hosts with one name, that in the rider's group wins. */
export function riderFinder() {
  const lines = allLines();
  /** @type {Map<Line | undefined, Line[]>} */
  const byHost = new Map();
  for (const rider of lines.filter((line) => !hasPoints(line) && textInForce(line, 'alongLine'))) {
    const wanted = textInForce(rider, 'alongLine');
    const named = lines.filter((line) => nameAt(line) === wanted);
    const host = named.find((line) => groupKeyOf(line) === groupKeyOf(rider)) ?? named[0];
    byHost.set(host, [...(byHost.get(host) ?? []), rider]);
  }
  return (/** @type {Line} */ host) => byHost.get(host) ?? [];
}

/** Adds a barrier along the left edge of a line. It says all that it takes to be told from its host, whose looks it
 * might otherwise inherit. @param {Line} host */
export function addRider(host) {
  const [lines, { numbered }] = [allLines(), namer()];
  const isTaken = lines.some((line) => line !== host && nameAt(line) === nameAt(host));
  if (!nameAt(host) || isTaken) set(host, 'name', numbered('line'));
  const handedDown = (/** @type {string} */ key) => inForce(groupKeyOf(host) || body(), key);
  const hostWidth = Number(textInForce(host, 'renderWidth'));
  const renderWidth = tidy(Math.max(NARROWEST_RIDER, hostWidth / 20));
  /** @type {Line} */
  const rider = {
    name: numbered('rider'),
    role: 'wall',
    alongLine: nameAt(host),
    sideOffset: tidy((hostWidth + renderWidth) / 2),
    renderWidth,
    color: textInForce(host, 'color') === RIDER_COLOR ? '#ffffff' : RIDER_COLOR,
  };
  if (handedDown('colliderWidth')?.from !== 'renderWidth') set(rider, 'colliderWidth', renderWidth);
  // On a level that lies flat, a ribbon with no depth is only paint on the ground.
  if (live.plane === 'xz') set(rider, 'renderDepth', Number(handedDown('depth')?.value ?? 1));
  set(rider, 'group', nameAt(host, 'group'));
  lines.splice(lines.indexOf(host) + 1, 0, rider);
  chooseTool('select');
  select([rider]);
}

/** Returns a function that puts what lies to the left of a line to its right, or back again. @param {Line} line */
export function sideSwapper(line) {
  const own = get(line, 'sideOffset');
  const offset = hasPoints(line) ? 0 : Number(own ?? textInForce(line, 'sideOffset'));
  const corners = [get(line, 'crossSection'), get(line, 'colliderSection')]
    .flatMap((section) => (Array.isArray(section) ? section : []))
    .filter(isContainer);
  const starts = corners.map(readVector);
  return (/** @type {boolean} */ isSwapped) => {
    if (offset) set(line, 'sideOffset', isSwapped ? -offset : own);
    starts.forEach(([left, up], index) => writeVector(corners[index], [isSwapped ? -left : left, up]));
  };
}

/** @param {Line} rider @returns {Range | undefined} */
function statedRange(rider) {
  const [from, to] = textInForce(rider, 'alongRange').split(' ').map(Number);
  return to === undefined ? undefined : [from, to];
}

/** One that runs through the start of a closed line ends beyond its length.
 * @param {Line} rider @param {number} total The length of its host. @returns {Range} */
function rangeOf(rider, total) {
  const [from, to] = statedRange(rider) ?? [0, total];
  return [from, Math.min(to, total) + (to < from ? total : 0)];
}

/** Writes only what differs. @param {Ride} ride @param {Line} host @param {number} total Its length. */
function seat({ rider, range }, host, total) {
  const isSame = (/** @type {Range} */ other) => range.every((end, i) => Math.abs(end - other[i]) < LEAST_RANGE);
  if (textInForce(rider, 'alongLine') !== nameAt(host)) set(rider, 'alongLine', nameAt(host));
  const [stated, isOwn] = [statedRange(rider), get(rider, 'alongRange') !== undefined];
  if (isSame([0, total]) && (!stated || (isOwn && !inForce(groupKeyOf(rider) || body(), 'alongRange')?.value)))
    return set(rider, 'alongRange', undefined);
  if (!stated || !isSame(stated))
    set(
      rider,
      'alongRange',
      range.map((end) => Number(end.toFixed(3))),
    );
}

/** @param {Line} host @param {(host: Line) => Line[]} ridersOf @returns {Line[]} */
const allOnTopOf = (host, ridersOf) => ridersOf(host).flatMap((rider) => [rider, ...allOnTopOf(rider, ridersOf)]);

/** A range counts along each subpath, or along a rider whose length only the bake knows.
 * @param {Line} host @param {(host: Line) => Line[]} ridersOf */
function insistOnKnownRanges(host, ridersOf) {
  const direct = list(host, 'subpaths').length > 0 ? [] : ridersOf(host);
  const lost = allOnTopOf(host, ridersOf).find((rider) => statedRange(rider) && !direct.includes(rider));
  if (lost)
    throw new Error(`Not done. ${nameAt(lost) ?? 'A rider'} would lose its place. Empty its Along range first.`);
}

/** Gives each piece of a split line its share of the riders. Returns the riders that this adds, each by its original.
 * @param {Line} host @param {{line: Line, range: Range}[]} pieces With where each lay on the host.
 * @param {number} total The length that the host had.
 * @param {{ridersOf: (host: Line) => Line[], rename: (copy: Member) => void}} context @returns {[Line, Line][]} */
export function shareOutRiders(host, pieces, total, { ridersOf, rename }) {
  insistOnKnownRanges(host, ridersOf);
  /** @type {[Line, Line][]} */
  const added = [];
  /** With all that rides on it. @param {Line} rider */
  function copyOf(rider) {
    const copy = clone(rider);
    rename(copy);
    added.push([rider, copy]);
    for (const upper of ridersOf(rider)) set(copyOf(upper), 'alongLine', nameAt(copy));
    return copy;
  }
  for (const rider of ridersOf(host)) {
    const [from, to] = rangeOf(rider, total);
    // The pieces of a closed line may lie in its second lap.
    const wanted =
      to - from < total - LEAST_RANGE ? [-total, 0, total].map((lap) => [from + lap, to + lap]) : [[0, Infinity]];
    const shares = pieces.flatMap(({ line, range: [start, end] }) =>
      wanted
        .map((range) => /** @type {Range} */ (range.map((at) => Math.max(start, Math.min(end, at)) - start)))
        .filter((range) => range[1] - range[0] > LEAST_RANGE)
        .map((range) => ({ line, range, size: end - start })),
    );
    const riders = shares.map((_, index) => (index === 0 ? rider : copyOf(rider)));
    shares.forEach(({ line, range, size }, index) => seat({ rider: riders[index], range }, line, size));
  }
  return added;
}

/** Notes the riders of a line that is about to be joined. Returns a function that tells where they then ride.
 * @param {Path} path @param {boolean} isReversed */
export function liftRiders(path, isReversed) {
  const [ridersOf, total] = [riderFinder(), distancesAlong(path).at(-1) ?? 0];
  insistOnKnownRanges(path.line, ridersOf);
  if (isReversed) allOnTopOf(path.line, ridersOf).forEach((rider) => sideSwapper(rider)(true));
  const rides = ridersOf(path.line).map((rider) => ({ rider, range: rangeOf(rider, total) }));
  /** @param {number} start Of this part, on the joined line. @returns {Ride[]} */
  return (start) =>
    rides.map(({ rider, range: [from, to] }) => ({
      rider,
      range: isReversed ? [start + total - to, start + total - from] : [start + from, start + to],
    }));
}

/** Puts riders on a joined line. Two that are alike and meet at the joint become one.
 * @param {Line} host @param {number} total Its length. @param {Ride[]} before @param {Ride[]} after
 * @param {Range} joint Where the first part ends and the second starts. */
export function seatRiders(host, total, before, after, joint) {
  const ridersOf = riderFinder();
  const [rides, lines] = [new Set([...before, ...after]), allLines()];
  /** @param {Ride} ride @param {number} side Of the joint. */
  const isAtJoint = ({ rider, range }, side) =>
    Math.abs(range[1 - side] - joint[side]) < LEAST_RANGE && ridersOf(rider).length === 0;
  for (const first of before.filter((ride) => isAtJoint(ride, 0))) {
    const second = after.find(
      (ride) =>
        rides.has(ride) && isAtJoint(ride, 1) && !difference(first.rider, ride.rider, ['alongLine', 'alongRange']),
    );
    if (!second) continue;
    const [kept, dropped] = outlives(first.rider, second.rider) ? [first, second] : [second, first];
    kept.range = [first.range[0], second.range[1]];
    rides.delete(dropped);
    handOverName(dropped.rider, kept.rider);
    remove(lines, dropped.rider);
  }
  rides.forEach((ride) => seat(ride, host, total));
}
