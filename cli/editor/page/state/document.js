// The level that is open, and the part of it that is being edited.
import { readOnly, store } from '../base/store.js';
import { apply, compose, IDENTITY } from '../base/vectors.js';
import { markTest } from '../model/groups.js';
import { newObject, parse } from '../model/json_source.js';
import { write } from '../model/json_writer.js';
import { dropIfEmptyAgain, get, list } from '../model/keys.js';
import { placementOf, positionOfItem, prefabNameOf } from '../model/placements.js';
import { anchorsOf, identityOf, pathsOf, pathsOfLine, placeOf } from '../model/points.js';
import { keepSlopesEven } from '../model/slopes.js';

/** @import {Matrix, Vec} from '../base/vectors.js' */
/** @import {Source} from '../model/json_source.js' */
/** @import {Body, Instance, Item, Level, Line, Member, Selectable, Skin} from '../model/types.js' */
/**
 * @typedef {object} Scope A prefab that is being edited.
 * @property {string} name
 * @property {Matrix} frame The place of the instance that it is edited in.
 * @property {number[]} [instances] The way to that instance from the top level, if there is one.
 */

/** Prefabs can nest without end while they are edited. */
const MOST_NESTED_INSTANCES = 500;

const own = store({
  /** Edits change it in place, and then call `touch`. */
  source: /** @type {Source<Level>} */ (parse('{}')),
  /** The level as it is now, also in the middle of a drag. */
  text: '{}',
  scope: /** @type {Scope | null} */ (null),
  /** Another program edits the level. The page holds none, and only shows the layers. */
  isFollowed: false,
});
export const doc = readOnly(own);

/** @param {string} text */
export const readText = (text) => void Object.assign(own, { source: parse(text), text });

/** @param {Scope | null} scope */
export const setScope = (scope) => void (own.scope = scope);

export const startFollowing = () => void (own.isFollowed = true);

/** Whatever reads it is woken by each change of the text, since the level itself is changed in place. */
export const root = () => (own.text, own.source.root);
/** @returns {Record<string, Body>} */
export const prefabs = () => get(root(), 'prefabs') ?? newObject();
/** @returns {Record<string, Skin>} */
export const skins = () => get(root(), 'skins') ?? newObject();
/** @returns {Body[]} */
export const bodies = () => [root(), ...Object.values(prefabs()).filter(Boolean)];
/** The level, or the prefab being edited. @returns {Body} */
export const body = () => (own.scope ? prefabs()[own.scope.name] : root());
export const frame = () => own.scope?.frame ?? IDENTITY;

/** Shows a change that is still under way. */
export function touch() {
  keepSlopesEven(pathsOf(body(), IDENTITY));
  own.text = write(own.source);
}

/** Likewise at the end of a step. */
export function finishChange() {
  dropIfEmptyAgain(body(), ['markers', 'instances', 'defaults']);
  dropIfEmptyAgain(root(), ['prefabs', 'skins']);
  touch();
}

/** Returns a test of whether a node is hidden or locked, and so cannot be selected by itself. */
export const barredTest = () => markTest(body(), '_hidden', '_locked');

/** @template {Member} T @param {T[]} members */
export function editable(members) {
  const isBarred = barredTest();
  return members.filter((member) => !isBarred(member));
}

export const allLines = () => list(body(), 'lines');
/** @returns {Item[]} */
export const allItems = () => [...list(body(), 'instances'), ...list(body(), 'markers')];

/** @param {Line[]} lines */
export function pathsOfLines(lines) {
  const matrix = frame();
  return lines.flatMap((line) => pathsOfLine(line, matrix));
}
/** @param {Line[]} lines */
export const anchorsOfLines = (lines) => pathsOfLines(lines).flatMap(anchorsOf);

export const editablePaths = () => pathsOfLines(editable(allLines()));
export const editableAnchors = () => editablePaths().flatMap(anchorsOf);

/** @param {Item} item */
export const placeOfItem = (item) => apply(frame(), positionOfItem(item));

/** All that can be selected on the canvas, and where it is. @returns {{thing: Selectable, place: Vec}[]} */
export const selectables = () => [
  ...editableAnchors().map((anchor) => ({ thing: identityOf(anchor), place: placeOf(anchor) })),
  ...editable(allItems()).map((item) => ({ thing: item, place: placeOfItem(item) })),
];

/** An instance's prefab and those nested in it, each in its place. @param {Instance} instance */
export function prefabsPlacedBy(instance) {
  /** @type {(each: Instance, outer: Matrix) => {prefab: Body | undefined, matrix: Matrix}} */
  const placing = (each, outer) => ({
    prefab: prefabs()[prefabNameOf(each)],
    matrix: compose(outer, placementOf(each)),
  });
  const placed = [placing(instance, frame())];
  for (const { prefab, matrix } of placed) {
    for (const inner of list(prefab, 'instances')) {
      if (placed.length < MOST_NESTED_INSTANCES) placed.push(placing(inner, matrix));
    }
  }
  return placed;
}

/** @param {Instance} instance */
export const pathsOfInstance = (instance) =>
  prefabsPlacedBy(instance).flatMap(({ prefab, matrix }) => pathsOf(prefab, matrix));
