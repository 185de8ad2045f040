// The level being edited, the selection, and the history of both.
import { parse, write } from './json_source.js';
import { anchorsOf, get, identityOf, list, pathsOf, placeOf, placementOf, positionOf } from './level.js';
import { apply, compose, IDENTITY } from './vectors.js';

/** @import {Json, Path} from './level.js' */
/** @import {Matrix, Vec} from './vectors.js' */
/**
 * @typedef {{name: string, frame: Matrix}} Scope A prefab that is edited in the place of one of its instances.
 * @typedef {{text: string, selected: number[], scope: Scope | null}} Snapshot
 * @typedef {'select' | 'pen' | 'marker' | 'probe' | 'place'} Tool
 */

export const state = {
  source: parse('{}'),
  /** The level as it is now, also in the middle of a drag. */
  text: '{}',
  /** Markers, instances and the identities of points. @type {Set<Json>} */
  selection: new Set(),
  scope: /** @type {Scope | null} */ (null),
  tool: /** @type {Tool} */ ('select'),
  /** The pen goes on from the selected end. */
  isDrawing: false,
  prefabToPlace: '',
  pointer: /** @type {Vec | null} */ (null),
  marquee: /** @type {[Vec, Vec] | null} */ (null),
};

/** @type {Snapshot[]} */
const history = [];
let now = -1;
const LONGEST_HISTORY = 1000;
/** Prefabs can nest without end while they are edited. */
const MOST_NESTED_INSTANCES = 500;

/** @typedef {'text' | 'step' | 'selection' | 'view' | 'pointer' | 'layers' | 'probe' | 'file'} Change */
const changes = new EventTarget();
/** @param {Change} change */
export const announce = (change) => void changes.dispatchEvent(new Event(change));
/** @param {Change[]} kinds @param {() => void} listener */
export const on = (kinds, listener) => kinds.forEach((kind) => changes.addEventListener(kind, listener));

/** @returns {Record<string, Json>} */
export const prefabs = () => get(state.source.root, 'prefabs') ?? Object.create(null);
/** The level, or the prefab being edited. */
export const body = () => (state.scope ? prefabs()[state.scope.name] : state.source.root);
export const frame = () => state.scope?.frame ?? IDENTITY;
export const paths = () => pathsOf(body(), frame());
export const anchors = () => paths().flatMap(anchorsOf);
/** Instances and markers. */
export const items = () => [...list(body(), 'instances'), ...list(body(), 'markers')];
/** @param {Json} item */
export const placeOfItem = (item) => apply(frame(), positionOf(item));
/** All that can be selected, and where it is. @returns {{thing: Json, place: Vec}[]} */
export const selectables = () => [
  ...anchors().map((anchor) => ({ thing: identityOf(anchor), place: placeOf(anchor) })),
  ...items().map((item) => ({ thing: item, place: placeOfItem(item) })),
];

export const selectedAnchors = () => anchors().filter((anchor) => state.selection.has(identityOf(anchor)));
export const selectedItems = () => items().filter((item) => state.selection.has(item));
/** Those with a selected point. */
export const selectedPaths = () => [...new Set(selectedAnchors().map((anchor) => anchor.path))];
export const selectedLines = () => [...new Set(selectedPaths().map((path) => path.line))];
export const selectedInstance = () => selectedItems().find((item) => get(item, 'prefab') in prefabs());

/** The paths of an instance's prefab and of those nested in it, in their place.
 * @param {Json} instance @returns {Path[]} */
export function pathsOfInstance(instance) {
  const placed = [{ instance, outer: frame() }];
  /** @type {Path[]} */
  const found = [];
  for (const each of placed) {
    const [prefab, matrix] = [prefabs()[get(each.instance, 'prefab')], compose(each.outer, placementOf(each.instance))];
    for (const path of pathsOf(prefab, matrix)) found.push(path);
    for (const inner of list(prefab, 'instances')) {
      if (placed.length < MOST_NESTED_INSTANCES) placed.push({ instance: inner, outer: matrix });
    }
  }
  return found;
}

/** A setting of a line or a marker, also if it comes from its groups or from defaults.
 * @param {Json} thing @param {string} key @returns {Json} */
export function settingOf(thing, key) {
  const sources = new Set([thing]);
  for (const source of sources) sources.add(get(body(), 'groups')?.[get(source, 'group')]);
  return [...sources, get(body(), 'defaults'), get(state.source.root, 'defaults')]
    .map((source) => get(source, key))
    .find((value) => value !== undefined);
}

/** @param {Iterable<Json>} things */
export function select(things) {
  state.selection = new Set(things);
  announce('selection');
}

/** @param {Tool} tool */
export function chooseTool(tool) {
  state.tool = tool;
  state.isDrawing = false;
  announce('selection');
}

/** Shows a change that is still under way. */
export function touch() {
  const text = write(state.source);
  if (text === state.text) return;
  state.text = text;
  announce('text');
}

/** Makes all changes since the last commit one step of the history. */
export function commit() {
  touch();
  const selected = selectables().flatMap(({ thing }, index) => (state.selection.has(thing) ? [index] : []));
  if (state.text !== history[now]?.text) {
    history.splice(now + 1, Infinity, { text: state.text, selected, scope: state.scope });
    if (history.length > LONGEST_HISTORY) history.shift();
    now = history.length - 1;
  }
  announce('step');
}

/** @param {Snapshot} snapshot */
function restore({ text, selected, scope }) {
  Object.assign(state, { source: parse(text), text, scope });
  const all = selectables();
  state.selection = new Set(selected.map((index) => all[index].thing));
  announce('text');
}

/** Puts another text in the level's place, as a step that can be undone. @param {string} text */
export function replaceText(text) {
  restore({ text, selected: [], scope: null });
  commit();
}

/** @param {number} steps */
export const canTravel = (steps) => history[now + steps] !== undefined;

/** -1 undoes, 1 redoes, and 0 drops what is not committed. @param {number} steps */
export function travel(steps) {
  now += steps;
  restore(history[now]);
  announce('step');
}
