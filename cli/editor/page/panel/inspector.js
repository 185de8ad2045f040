// The fields and buttons for whatever is selected.
import { byId } from '../dom.js';
import { KINDS } from '../level.js';
import { isGroup, selectedNodes } from '../outline/tree.js';
import { skins } from '../shelves.js';
import { body, selectedAnchors, selectedItems, selectedOf, state } from '../state.js';
import {
  fillFields,
  instanceFields,
  markerFields,
  nameField,
  paintFields,
  placeFields,
  transformFields,
} from './field_specs.js';
import { gameParts } from './games.js';
import { commandButton, showIn, tabs, together, words } from './parts.js';
import { propertyFields } from './properties.js';
import { sections, settingFields } from './settings.js';
import { skinPart } from './skin.js';

/** @import {Field} from '../field.js' */
/** @import {Json} from '../level.js' */
/** @import {TableRow} from '../settings_table.js' */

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
  const [lines, instances, markers] = KINDS.map((kind) => selectedOf(kind).filter((thing) => nodes.has(thing)));
  const groups = [...nodes].filter(isGroup);
  return { lines, instances, markers, groups, anchors: selectedAnchors(), items: selectedItems() };
}

/** Finding the selection takes a pass over the level, which each field need not repeat.
 * @type {ReturnType<typeof findSelection> | undefined} */
let found;
/** @template {keyof ReturnType<typeof findSelection>} Kind @param {Kind} kind */
const chosen = (kind) => () => (found ?? findSelection())[kind];
const [lines, instances, markers, groups] = [chosen('lines'), chosen('instances'), chosen('markers'), chosen('groups')];

/** With nothing selected, the level or the prefab stands for its defaults. */
function subjects() {
  const all = [...groups(), ...lines(), ...instances(), ...markers()];
  return all.length > 0 ? all : [body()];
}

/** Most settings mean nothing to a marker. @param {TableRow} row */
function subjectsOf({ key, section }) {
  const left = new Set(section === 'Motion' || key === 'allow' ? [] : markers());
  return subjects().filter((thing) => !left.has(thing));
}

/** @param {string} noun @param {() => Json[]} things @param {Field[]} fields */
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
    words(() => (state.scope ? "Defaults for this prefab's lines" : 'Defaults for all lines')),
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
    if (state.skin !== null && state.skin in skins()) return [skin];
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
  const [games, otherParts] = [gameParts(), state.follows ? followingParts() : editingParts()];
  return () => {
    found = findSelection();
    const game = state.skin === null && games[state.tool];
    showIn(byId('inspector'), game ? [game] : otherParts());
    found = undefined;
  };
}
