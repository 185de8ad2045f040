// The level being edited, and the selection.
import { groupKeys, markTest } from './groups.js';
import { newObject, parse, write } from './json_source.js';
import {
  anchorsOf,
  get,
  identityOf,
  list,
  pathsOf,
  pathsOfLine,
  placeOf,
  placementOf,
  positionOfItem,
  prefabNameOf,
} from './level.js';
import { keepSlopesEven } from './slopes.js';
import { apply, compose, IDENTITY } from './vectors.js';

/** @import {Json, Path} from './level.js' */
/** @import {Matrix, Vec} from './vectors.js' */
/**
 * @typedef {object} Scope A prefab that is being edited.
 * @property {string} name
 * @property {Matrix} frame The place of the instance that it is edited in.
 * @property {number[]} [instances] The way to that instance from the top level, if there is one.
 * @typedef {'select' | 'pen' | 'rectangle' | 'ellipse' | 'marker' | 'place' | 'probe' | 'ball' | 'swarm' | 'path'} Tool
 */

export const state = {
  source: parse('{}'),
  /** The level as it is now, also in the middle of a drag. */
  text: '{}',
  /** Markers, instances, the identities of points, lines that have none, and the keys of groups. @type {Set<Json>} */
  selection: new Set(),
  scope: /** @type {Scope | null} */ (null),
  tool: /** @type {Tool} */ ('select'),
  /** The pen goes on from the selected end. */
  isDrawing: false,
  prefabToPlace: '',
  /** The name of the skin that the panel shows. */
  skin: /** @type {string | null} */ (null),
  /** Another program edits the level. The page holds none, and only shows the layers. */
  follows: false,
  /** As `--plane` gives it. */
  plane: 'xy',
  pointer: /** @type {Vec | null} */ (null),
  marquee: /** @type {[Vec, Vec] | null} */ (null),
};

/** Prefabs can nest without end while they are edited. */
const MOST_NESTED_INSTANCES = 500;

/** @typedef {'text' | 'step' | 'selection' | 'view' | 'pointer' | 'layers' | 'probe' | 'play' | 'navmesh' | 'solid' | 'file'} Change */
const changes = new EventTarget();
/** @param {Change} change */
export const announce = (change) => void changes.dispatchEvent(new Event(change));
/** @param {Change[]} kinds @param {() => void} listener */
export const on = (kinds, listener) => kinds.forEach((kind) => changes.addEventListener(kind, listener));

/** @returns {Record<string, Json>} */
export const prefabs = () => get(state.source.root, 'prefabs') ?? newObject();
/** The level, or the prefab being edited. */
export const body = () => (state.scope ? prefabs()[state.scope.name] : state.source.root);
export const frame = () => state.scope?.frame ?? IDENTITY;
/** Those that are neither hidden nor locked. Only they can be selected. @param {string} kind One of `KINDS`. */
export function editable(kind) {
  const isBarred = markTest(body(), '_hidden', '_locked');
  return list(body(), kind).filter((member) => !isBarred(member));
}
/** @param {Json[]} lines */
function pathsOfLines(lines) {
  const matrix = frame();
  return lines.flatMap((line) => pathsOfLine(line, matrix));
}
export const paths = () => pathsOfLines(editable('lines'));
export const anchors = () => paths().flatMap(anchorsOf);
/** Instances and markers. */
export const items = () => [...editable('instances'), ...editable('markers')];
/** @param {Json} item */
export const placeOfItem = (item) => apply(frame(), positionOfItem(item));
/** All that can be selected on the canvas, and where it is. @returns {{thing: Json, place: Vec}[]} */
export const selectables = () => [
  ...anchors().map((anchor) => ({ thing: identityOf(anchor), place: placeOf(anchor) })),
  ...items().map((item) => ({ thing: item, place: placeOfItem(item) })),
];

/** What is locked can still be snapped to. @returns {{thing: Json, place: Vec}[]} */
export function snapTargets() {
  const [isLocked, isHidden] = [markTest(body(), '_locked'), markTest(body(), '_hidden')];
  const locked = pathsOfLines(list(body(), 'lines').filter((line) => isLocked(line) && !isHidden(line)));
  return [...selectables(), ...locked.flatMap(anchorsOf).map((anchor) => ({ thing: anchor, place: placeOf(anchor) }))];
}

/** All that the selection can hold. @returns {Json[]} */
export function choosables() {
  const [isBarred, groups] = [markTest(body(), '_hidden', '_locked'), get(body(), 'groups')];
  return [
    ...anchors().map(identityOf),
    ...items(),
    ...editable('lines').filter((line) => list(line, 'points').length + list(line, 'subpaths').length === 0),
    ...groupKeys(body()).filter((key) => !isBarred(groups?.[key])),
  ];
}

/** Their members are selected too. @returns {string[]} */
export const selectedGroups = () => [...state.selection].filter((thing) => typeof thing === 'string');
export const selectedAnchors = () => anchors().filter((anchor) => state.selection.has(identityOf(anchor)));
export const selectedItems = () => items().filter((item) => state.selection.has(item));
/** Those with a selected point. */
export const selectedPaths = () => [...new Set(selectedAnchors().map((anchor) => anchor.path))];
export const selectedLines = () => [
  ...new Set(selectedPaths().map((path) => path.line)),
  ...list(body(), 'lines').filter((line) => state.selection.has(line)),
];
/** In the order of the file. @param {string} kind Lines, instances or markers. */
export function selectedOf(kind) {
  const chosen = kind === 'lines' ? new Set(selectedLines()) : state.selection;
  return list(body(), kind).filter((thing) => chosen.has(thing));
}
export const selectedInstance = () => selectedOf('instances').find((each) => prefabNameOf(each) in prefabs());

/** The paths of an instance's prefab and of those nested in it, in their place.
 * @param {Json} instance @returns {Path[]} */
export function pathsOfInstance(instance) {
  const placed = [{ instance, outer: frame() }];
  /** @type {Path[]} */
  const found = [];
  for (const each of placed) {
    const [prefab, matrix] = [prefabs()[prefabNameOf(each.instance)], compose(each.outer, placementOf(each.instance))];
    for (const path of pathsOf(prefab, matrix)) found.push(path);
    for (const inner of list(prefab, 'instances')) {
      if (placed.length < MOST_NESTED_INSTANCES) placed.push({ instance: inner, outer: matrix });
    }
  }
  return found;
}

/** @param {Iterable<Json>} things */
export function select(things) {
  state.selection = new Set(things);
  state.skin = null;
  announce('selection');
}

/** The tool in hand puts down points, which snap. */
export const isPlacing = () => ['pen', 'rectangle', 'ellipse', 'marker', 'place'].includes(state.tool);

/** @param {Tool} tool */
export function chooseTool(tool) {
  state.tool = tool;
  state.isDrawing = false;
  state.skin = null;
  announce('selection');
}

/** Shows a change that is still under way. */
export function touch() {
  keepSlopesEven(pathsOf(body(), IDENTITY));
  const text = write(state.source);
  if (text === state.text) return;
  state.text = text;
  announce('text');
}
