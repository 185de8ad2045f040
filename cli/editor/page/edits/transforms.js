// Turns and scales the selection. The caller commits it.
import { apply, bounds, compose, invert, mix, subtract, turn } from '../base/vectors.js';
import { get, set } from '../model/keys.js';
import {
  degreesOf,
  placementOf,
  positionOfItem,
  scaleOf,
  setDegrees,
  setPositionOfItem,
  setScale,
} from '../model/placements.js';
import {
  anchorsOf,
  objectOf,
  placeOf,
  pointOf,
  positionOf,
  readVector,
  setPosition,
  SIDES,
  tidy,
  tiltOf,
  writeVector,
} from '../model/points.js';
import { frame, pathsOfInstance, placeOfItem } from '../state/document.js';
import {
  isWhollySelected,
  selectedAnchors,
  selectedInstances,
  selectedItems,
  selectedLines,
  selectedMarkers,
} from '../state/selection.js';
import { riderFinder, sideSwapper } from './riders.js';

/** @import {Matrix, Vec} from '../base/vectors.js' */
/** @import {Anchor, Instance, Item, Line, Marker} from '../model/types.js' */

/** @param {Matrix} linear @param {Vec} pivot */
const about = (linear, pivot) => [...linear.slice(0, 4), ...subtract(pivot, turn(linear, pivot))];

/** @param {Vec} factors @param {Vec} pivot */
export const scaling = ([x, y], pivot) => about([x, 0, 0, y], pivot);

/** @param {number} degrees Anticlockwise. @param {Vec} pivot */
export function turning(degrees, pivot) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((degrees * Math.PI) / 180));
  return about([cos, sin, -sin, cos], pivot);
}

/** @param {Vec} direction */
export const degreesAlong = ([x, y]) => (Math.atan2(y, x) * 180) / Math.PI;

/** The box round the selection and the place that it turns about, if it is more than one place. */
export function selectionBox() {
  const [anchors, items, instances] = [selectedAnchors(), selectedItems(), selectedInstances()];
  if (anchors.length + items.length + instances.length < 2) return undefined;
  const within = instances.flatMap(pathsOfInstance).flatMap(anchorsOf);
  const [low, high] = bounds([...[...anchors, ...within].map(placeOf), ...items.map(placeOfItem)]);
  const isLoneInstance = anchors.length + items.length === 1;
  const pivot = isLoneInstance ? placeOfItem(items[0]) : mix(low, high, 0.5);
  return { low, high, pivot, isLoneInstance, hasInstances: instances.length > 0 };
}

/** A change in the level's metres, as seen from within a frame. @param {Matrix} own @param {Matrix} change */
const seenFrom = (own, change) => compose(invert(own), compose(change, own));

/** @param {Matrix} change */
const mirrors = ([a, b, c, d]) => a * d < b * c;

/** @param {Anchor} anchor */
function pointTransformer(anchor) {
  const point = pointOf(anchor);
  const [position, tilt] = [positionOf(point), tiltOf(point)];
  const tangents = SIDES.map((side) => get(point, side)).filter((each) => each !== undefined);
  const starts = tangents.map(readVector);
  return (/** @type {Matrix} */ change) => {
    const own = seenFrom(anchor.path.matrix, change);
    setPosition(point, apply(own, position));
    tangents.forEach((tangent, index) => writeVector(tangent, turn(own, starts[index])));
    // In a mirror, the left edge is on the right.
    if (tilt) set(objectOf(anchor), 'tilt', mirrors(own) ? -tilt : tilt);
  };
}

/** The lines that are selected whole, and all that ride on them. */
function wholeLinesAndRiders() {
  const [found, ridersOf] = [new Set(selectedLines().filter(isWhollySelected)), riderFinder()];
  for (const host of found) ridersOf(host).forEach((rider) => found.add(rider));
  return [...found];
}

/** @param {Line} line */
function sideTransformer(line) {
  const setMirrored = sideSwapper(line);
  return (/** @type {Matrix} */ change) => setMirrored(mirrors(change));
}

/** An angle that stays keeps its spelling. @param {Item} item @param {number} degrees */
function turnTo(item, degrees) {
  const apart = Math.abs(degrees - degreesOf(item)) % 360;
  if (Math.min(apart, 360 - apart) > 1e-6) setDegrees(item, tidy(degrees));
}

/** @param {Instance} instance */
function instanceTransformer(instance) {
  const [start, [startX]] = [placementOf(instance), scaleOf(instance)];
  return (/** @type {Matrix} */ change) => {
    const [a, b, c, d, ...position] = compose(seenFrom(frame(), change), start);
    if (Math.abs(a * c + b * d) > 1e-6 * Math.hypot(a, b) * Math.hypot(c, d))
      throw new Error('A turned instance cannot be stretched across its own axes. Type its Scale instead.');
    const isMirrored = change[0] < 0 && mirrors(change);
    const x = Math.hypot(a, b) * Math.sign(startX) * (isMirrored ? -1 : 1);
    const factors = /** @type {Vec} */ ([x, (a * d - b * c) / x].map(tidy));
    setPositionOfItem(instance, [position[0], position[1]]);
    turnTo(instance, degreesAlong([a / x, b / x]));
    if (factors.some((factor, axis) => factor !== tidy(scaleOf(instance)[axis]))) setScale(instance, factors);
  };
}

/** @param {Marker} marker */
function markerTransformer(marker) {
  const [position, [x, y]] = [positionOfItem(marker), turning(degreesOf(marker), [0, 0])];
  return (/** @type {Matrix} */ change) => {
    const own = seenFrom(frame(), change);
    setPositionOfItem(marker, apply(own, position));
    turnTo(marker, degreesAlong(turn(own, [x, y])));
  };
}

/** Returns a function that applies a change, in the level's metres, to the selection as it is now. */
export function transformer() {
  const all = [
    ...selectedAnchors().map(pointTransformer),
    ...wholeLinesAndRiders().map(sideTransformer),
    ...selectedInstances().map(instanceTransformer),
    ...selectedMarkers().map(markerTransformer),
  ];
  return (/** @type {Matrix} */ change) => all.forEach((transform) => transform(change));
}
