// The fields and buttons for whatever is selected.
import { commands, perform } from './commands.js';
import { byId, element, row } from './dom.js';
import { probeVerdict } from './draw_handles.js';
import { menuField, textField } from './field.js';
import {
  defaultSpec,
  FILL_COLOR,
  instanceSpecs,
  lengthSpec,
  markerSpecs,
  nameSpec,
  POSITION,
  ROLE,
  SETTINGS,
  settingSpec,
} from './field_specs.js';
import { get } from './level.js';
import { probe, refreshProbe } from './live.js';
import { on, selectedLines, selectedOf, state } from './state.js';

/** @import {Field} from './field.js' */
/** @import {Json} from './level.js' */

const ACTIONS = [
  'Curved / corner',
  'Close / open',
  'Join',
  'Split',
  'Duplicate',
  'Delete',
  'Make prefab',
  'Edit prefab',
];

/** @param {string} name @returns {Field} */
export function commandButton(name) {
  const command = commands[name];
  const made = element('button', { name, title: command.keys.join(', ') }, name);
  made.onclick = (event) => {
    // After a click, Space and Enter belong to the canvas again.
    if (event.detail > 0) made.blur();
    perform(command);
  };
  const show = () => {
    made.disabled = command.applies?.() === false;
    if (command.tool) made.ariaPressed = String(command.tool === state.tool);
  };
  return { row: made, show };
}

/** @param {Field[]} fields @param {(...children: HTMLElement[]) => HTMLElement} [wrap] @returns {Field} */
export const together = (fields, wrap = (...children) => element('div', {}, ...children)) => ({
  row: wrap(...fields.map((field) => field.row)),
  show: () => fields.forEach((field) => field.show()),
});

/** @param {() => string} text @returns {Field} */
function heading(text) {
  const made = element('h2');
  return { row: made, show: () => void (made.textContent = text()) };
}

/** @param {string} noun @param {() => Json[]} things @param {Field[]} fields */
function partFor(noun, things, fields) {
  const title = heading(() => (things().length === 1 ? noun : `${things().length} ${noun.toLowerCase()}s`));
  return { ...together([title, textField(nameSpec(things)), ...fields]), things };
}

function probePart() {
  const verdict = element('p', { id: 'verdict' });
  const show = () => void (verdict.textContent = probeVerdict());
  on(['probe'], show);
  const setRadius = (/** @type {number} */ radius) => {
    probe.radius = radius;
    refreshProbe();
  };
  return together([
    heading(() => 'Probe'),
    { row: verdict, show },
    textField(lengthSpec('Radius', 0, () => probe.radius, setRadius)),
    together([commandButton('Grow until stuck')], row),
  ]);
}

/** Returns a function that brings the panel up to date. @param {string[]} roles */
export function buildInspector(roles) {
  // Finding the selection takes a pass over the level, which each field need not repeat.
  let lines = /** @type {Json[] | undefined} */ (undefined);
  const chosenLines = () => lines ?? selectedLines();
  const filledLines = () => chosenLines().filter((line) => get(line, 'fill'));
  const [instances, markers] = ['instances', 'markers'].map((kind) => () => selectedOf(kind));
  const kinds = [
    partFor('Line', chosenLines, [
      menuField(settingSpec(ROLE, chosenLines), roles),
      ...SETTINGS.map((setting) => textField(settingSpec(setting, chosenLines))),
      textField(settingSpec(FILL_COLOR, filledLines)),
    ]),
    partFor('Instance', instances, instanceSpecs(instances).map(textField)),
    partFor('Marker', markers, markerSpecs(markers).map(textField)),
  ];
  const actions = together(ACTIONS.map(commandButton), row);
  actions.row.classList.add('actions');
  const shared = together([...POSITION.map(textField), actions]);
  const defaults = together([
    heading(() => (state.scope ? "Defaults for this prefab's lines" : 'Defaults for all lines')),
    ...SETTINGS.map((setting) => textField(defaultSpec(setting))),
  ]);
  const probing = probePart();

  const panel = byId('inspector');
  return () => {
    lines = selectedLines();
    const selected = kinds.filter(({ things }) => things().length > 0);
    const parts = state.tool === 'probe' ? [probing] : selected.length > 0 ? [...selected, shared] : [defaults];
    if (parts.length !== panel.children.length || parts.some((part, i) => part.row !== panel.children[i]))
      panel.replaceChildren(...parts.map((part) => part.row));
    parts.forEach((part) => part.show());
    lines = undefined;
  };
}
