// What is selected, and the tool in hand.
import { readOnly, store } from '../base/store.js';
import { groupKeys, groupsAround, isGroup, KINDS, withinTest } from '../model/groups.js';
import { list } from '../model/keys.js';
import { hasPoints, identityOf, isEnd } from '../model/points.js';
import { allItems, allLines, anchorsOfLines, barredTest, body } from './document.js';

/** @import {Item, Kind, Line, Member, OutlineNode, Selectable} from '../model/types.js' */
/** @typedef {'select' | 'pen' | 'rectangle' | 'ellipse' | 'marker' | 'place'
 *   | 'probe' | 'ball' | 'swarm' | 'path'} Tool */

const own = store({
  /** With a group, it holds all that is in the group. */
  selection: /** @type {ReadonlySet<Selectable>} */ (new Set()),
  tool: /** @type {Tool} */ ('select'),
  /** The pen goes on from the selected end. */
  isDrawing: false,
  prefabToPlace: '',
  /** The name of the skin that the panel shows. */
  skin: /** @type {string | null} */ (null),
});
export const editing = readOnly(own);

/** Each node, with what the selection holds when it is selected.
 * @returns {{node: OutlineNode, things: Selectable[]}[]} */
const nodesAndThings = () => [
  ...allLines().map((node) => ({ node, things: hasPoints(node) ? anchorsOfLines([node]).map(identityOf) : [node] })),
  ...[...allItems(), ...groupKeys(body())].map((node) => ({ node, things: [node] })),
];

/** All that the selection could hold, in an order that depends only on the level's text. */
export const everything = () => nodesAndThings().flatMap(({ things }) => things);

/** What is hidden or locked is taken only as a part of its group, so that the group stays in one piece.
 * @param {Iterable<Selectable>} wanted A line stands for all of its points. */
export function select(wanted) {
  const [asked, isBarred] = [new Set(wanted), barredTest()];
  const isInGroup = withinTest(
    body(),
    [...asked].filter(isGroup).filter((key) => !isBarred(key)),
  );
  const taken = nodesAndThings().flatMap(({ node, things }) => {
    if (isInGroup(node)) return things;
    return isBarred(node) ? [] : things.filter((thing) => asked.has(node) || asked.has(thing));
  });
  Object.assign(own, { selection: new Set(taken), skin: null });
}

/** A group that loses a member is no longer selected as a whole. @param {Selectable[]} unwanted As for `select`. */
export function deselect(unwanted) {
  const [dropped, isInGroup] = [new Set(unwanted), withinTest(body(), unwanted.filter(isGroup))];
  const outerGroups = nodesAndThings().flatMap(({ node, things }) => {
    if (dropped.has(node) || isInGroup(node)) things.forEach((thing) => dropped.add(thing));
    return things.some((thing) => dropped.has(thing)) ? groupsAround(body(), node) : [];
  });
  outerGroups.forEach((key) => dropped.add(key));
  select([...own.selection].filter((thing) => !dropped.has(thing)));
}

/** For a level that was read anew. @param {Selectable[]} things @param {boolean} isDrawing */
export const restoreSelection = (things, isDrawing) =>
  void Object.assign(own, { selection: new Set(things), isDrawing });

export const selectedGroups = () => [...own.selection].filter(isGroup);
export const selectedAnchors = () =>
  anchorsOfLines(allLines()).filter((anchor) => own.selection.has(identityOf(anchor)));
/** Those with a selected point. */
export const selectedPaths = () => [...new Set(selectedAnchors().map((anchor) => anchor.path))];
/** In the order of the file, as are those below. */
export function selectedLines() {
  const touched = new Set(selectedPaths().map((path) => path.line));
  return allLines().filter((line) => touched.has(line) || own.selection.has(line));
}
export const selectedInstances = () => list(body(), 'instances').filter((each) => own.selection.has(each));
export const selectedMarkers = () => list(body(), 'markers').filter((each) => own.selection.has(each));
/** @returns {Item[]} */
export const selectedItems = () => [...selectedInstances(), ...selectedMarkers()];
/** @param {Kind} kind @returns {Member[]} */
export const selectedOf = (kind) =>
  ({ lines: selectedLines, instances: selectedInstances, markers: selectedMarkers })[kind]();

/** Those that lie in no other selected node. @returns {OutlineNode[]} */
export function selectedNodes() {
  const groups = selectedGroups();
  const all = [...groups, ...KINDS.flatMap(selectedOf)];
  if (groups.length === 0) return all;
  return all.filter((node) => !groupsAround(body(), node).some((key) => groups.includes(key)));
}

/** @param {Line} line */
export const isWhollySelected = (line) =>
  hasPoints(line) && anchorsOfLines([line]).every((anchor) => own.selection.has(identityOf(anchor)));

/** @param {Tool} tool */
export const chooseTool = (tool) => void Object.assign(own, { tool, isDrawing: false, skin: null });

/** The tool in hand puts down points, which snap. */
export const isPlacing = () => ['pen', 'rectangle', 'ellipse', 'marker', 'place'].includes(own.tool);

/** @param {boolean} isDrawing */
export const setDrawing = (isDrawing) => void (own.isDrawing = isDrawing);
/** @param {string} name */
export const setPrefabToPlace = (name) => void (own.prefabToPlace = name);
/** @param {string | null} name */
export const showSkin = (name) => void (own.skin = name);

/** The end that the pen goes on from. */
export function penEnd() {
  const chosen = own.isDrawing ? selectedAnchors() : [];
  return chosen.length === 1 && isEnd(chosen[0]) ? chosen[0] : undefined;
}

/** The path that the pen has begun, while it is only a point. */
export function lonePath() {
  const path = penEnd()?.path;
  return path?.points.length === 1 ? path : undefined;
}
