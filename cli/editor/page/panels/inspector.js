// The fields and buttons for whatever is selected.
import { byId } from '../base/dom.js';
import { isGroup } from '../model/groups.js';
import { body, doc, skins } from '../state/document.js';
import {
  editing,
  selectedAnchors,
  selectedInstances,
  selectedItems,
  selectedLines,
  selectedMarkers,
  selectedNodes,
} from '../state/selection.js';
import {
  fillFields,
  instanceFields,
  markerFields,
  modelField,
  nameField,
  paintFields,
  placeFields,
  planeField,
  transformFields,
} from './field_specs.js';
import { gameParts } from './games.js';
import { commandButton, showIn, tabs, together, words } from './parts.js';
import { propertyFields } from './properties.js';
import { sections, settingFields } from './settings.js';
import { skinPart } from './skin.js';

/** @import {OutlineNode} from '../model/types.js' */
/** @import {TableRow} from '../server/replies.js' */
/** @import {Subject} from '../state/reading.js' */
/** @import {Field} from '../widgets/fields.js' */

const USUAL = 'Usual';
const ACTIONS = [
  'Curved / corner',
  'Close / open',
  'Join',
  'Split',
  'Duplicate',
  'Delete',
  'Add rider',
  'Ungroup',
  'Make prefab',
  'Edit prefab',
];

/** The members of a selected group are left to it, except for their points. */
function findSelection() {
  const nodes = new Set(selectedNodes());
  const [lines, instances] = [
    selectedLines().filter((each) => nodes.has(each)),
    selectedInstances().filter((each) => nodes.has(each)),
  ];
  const [markers, groups] = [selectedMarkers().filter((each) => nodes.has(each)), [...nodes].filter(isGroup)];
  return { lines, instances, markers, groups, anchors: selectedAnchors(), items: selectedItems() };
}

/** Finding the selection takes a pass over the level, which each field need not repeat.
 * @type {ReturnType<typeof findSelection> | undefined} */
let found;
/** @template {keyof ReturnType<typeof findSelection>} Part @param {Part} kind */
const chosen = (kind) => () => (found ?? findSelection())[kind];
const [lines, instances, markers, groups] = [chosen('lines'), chosen('instances'), chosen('markers'), chosen('groups')];

/** With nothing selected, the level or the prefab stands for its defaults. @returns {Subject[]} */
function subjects() {
  const all = [...groups(), ...lines(), ...instances(), ...markers()];
  return all.length > 0 ? all : [body()];
}

/** Most settings mean nothing to a marker. @param {TableRow} row */
function subjectsOf({ key, section }) {
  /** @type {Set<Subject>} */
  const left = new Set(section === 'Motion' || key === 'allow' ? [] : markers());
  return subjects().filter((thing) => !left.has(thing));
}

/** @param {string} noun @param {() => OutlineNode[]} things @param {Field[]} fields */
function partFor(noun, things, fields) {
  const title = words(() => (things().length === 1 ? noun : `${things().length} ${noun.toLowerCase()}s`));
  return { ...together([title, nameField(things), ...fields]), things };
}

function editingParts() {
  const kinds = [
    partFor('Group', groups, settingFields(USUAL, groups)),
    partFor('Line', lines, [...settingFields(USUAL, lines), ...fillFields(lines)]),
    partFor('Instance', instances, instanceFields(instances)),
    partFor('Marker', markers, markerFields(markers)),
  ];
  const defaults = together([
    words(() => (doc.scope ? 'This prefab, and the defaults for its lines' : 'Defaults for all lines')),
    planeField(),
    modelField(),
    ...settingFields(USUAL, subjects),
  ]);
  const [anchors, items] = [chosen('anchors'), chosen('items')];
  const place = together(
    [...placeFields(anchors, items), ...transformFields(() => anchors().length + items().length > 1)],
    'compact',
  );
  /** @type {[string, Field[]][]} */
  const pages = [
    ['Lines', settingFields(USUAL, instances)],
    ['Paint', paintFields(lines)],
    ...sections()
      .filter((name) => name !== USUAL)
      .map((name) => /** @type {[string, Field[]]} */ ([name, settingFields(name, subjectsOf)])),
    ['Properties', [propertyFields(subjects)]],
  ];
  const more = tabs(pages.map(([name, fields]) => [name, together(fields)]));
  const actions = together(
    ACTIONS.map((name) => commandButton(name)),
    'row actions',
  );
  const skin = skinPart();
  return () => {
    if (editing.skin !== null && editing.skin in skins()) return [skin];
    const selected = kinds.filter(({ things }) => things().length > 0);
    return selected.length > 0 ? [...selected, place, more, actions] : [defaults, more];
  };
}

function followingParts() {
  const note = 'Edit the file in another program. Each time you save it, this page shows it anew. Nothing is written.';
  const parts = [words(() => 'Following'), words(() => note, 'p')];
  return () => parts;
}

/** Returns a function that brings the panel up to date. */
export function buildInspector() {
  const [games, otherParts] = [gameParts(), doc.isFollowed ? followingParts() : editingParts()];
  return () => {
    found = findSelection();
    const game = editing.skin === null && games[editing.tool];
    showIn(byId('inspector'), game ? [game] : otherParts());
    found = undefined;
  };
}
