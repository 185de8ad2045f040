// The fields and buttons for whatever is selected.
import { commands, perform } from './commands.js';
import { byId, element, row } from './dom.js';
import { probeVerdict } from './draw_handles.js';
import { isContainer } from './json_source.js';
import { ensure, get, pointOf, positionOf, set, setPosition } from './level.js';
import { probe, refreshProbe } from './live.js';
import { body, commit, on, selectedAnchors, selectedItems, selectedLines, settingOf, state } from './state.js';

/** @import {Json} from './level.js' */
/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string} key
 * @property {string} [unset] What holds if neither the field, its groups nor the file's defaults say.
 * @property {{min?: string, max?: string, step?: string}} [range] Given for a number.
 * @property {string[]} [choices]
 * @property {string} [rival] A key that cannot be set with this one.
 */

const LENGTH = { min: '0', max: '100000' };
/** @type {Field} */
const NAME = { label: 'Name', key: 'name' };
/** @type {Field[]} */
const SETTINGS = [
  { label: 'Render width', key: 'renderWidth', range: LENGTH, unset: '0.1' },
  { label: 'Collider width', key: 'colliderWidth', range: LENGTH, unset: 'as rendered' },
  { label: 'Depth', key: 'depth', range: { ...LENGTH, min: '0.001' }, unset: '1' },
  {
    label: 'Resolution',
    key: 'resolution',
    range: { min: '1', max: '4096', step: '1' },
    unset: 'by tolerance',
    rival: 'tolerance',
  },
  { label: 'Tolerance', key: 'tolerance', range: { min: '0.000001' }, unset: '0.001', rival: 'resolution' },
  { label: 'Colour', key: 'color', unset: '#808080' },
];
/** @type {Field[]} */
const LINE = [
  NAME,
  { label: 'Role', key: 'role', unset: 'wall', choices: ['wall', 'arena', 'island', 'decor', 'trigger', 'ignore'] },
  ...SETTINGS,
];
/** @type {Field[]} */
const MARKER = [
  NAME,
  { label: 'Type', key: 'type', unset: 'marker' },
  { label: 'Radius', key: 'radius', range: LENGTH, unset: '0' },
];
/** @type {Field[]} */
const INSTANCE = [
  NAME,
  { label: 'Rotation', key: 'rotation', range: {}, unset: '0' },
  { label: 'Scale', key: 'scale', range: {}, unset: '1' },
];

/** @param {Json} value */
const textOf = (value) => (isContainer(value) ? JSON.stringify(value) : String(value ?? ''));

/** @param {string} label @param {Partial<HTMLInputElement>} properties @param {(text: string) => void} change */
function input(label, properties, change) {
  const control = element('input', { step: 'any', name: label, ...properties, defaultValue: properties.value });
  control.onchange = () => control.reportValidity() && change(control.value.trim());
  return element('label', {}, label, control);
}

/** @param {Field} field @param {Json[]} things @param {() => Json[]} [targets] What a change is written to. */
function fieldFor({ label, key, unset = '', range, choices, rival }, things, targets = () => things) {
  const values = [...new Set(things.map((thing) => get(thing, key)))];
  const inherited = () => {
    const handedDown = new Set(things.map((thing) => (key === NAME.key ? undefined : settingOf(thing, key))));
    return handedDown.size > 1 ? 'mixed' : [...handedDown][0];
  };
  const value = values.length === 1 ? textOf(values[0]) : '';
  const placeholder = values.length > 1 ? 'mixed' : textOf(values[0] ?? inherited()) || unset;
  const change = (/** @type {string} */ text) => {
    for (const thing of targets()) {
      set(thing, key, text === '' ? undefined : range ? Number(text) : text);
      if (rival && text !== '') set(thing, rival, undefined);
    }
    commit();
  };
  if (choices) {
    const options = [...new Set([...choices, placeholder])].map((each) =>
      element('option', { disabled: each === 'mixed' }, each),
    );
    const menu = element('select', { name: label, ariaLabel: label, onchange: () => change(menu.value) }, ...options);
    menu.value = placeholder;
    return element('label', {}, label, menu);
  }
  if (key === 'color') return input(label, { type: 'color', value: hexOf(placeholder) }, change);
  return input(label, { type: range ? 'number' : 'text', ...range, value, placeholder }, change);
}

/** A colour field takes only #rrggbb, and a canvas turns any CSS colour into that. @param {string} color */
function hexOf(color) {
  const pen = /** @type {CanvasRenderingContext2D} */ (element('canvas').getContext('2d'));
  pen.fillStyle = '#808080';
  pen.fillStyle = color.replace(/^(#.{6})..$/, '$1');
  return pen.fillStyle;
}

/** @param {Json} thing */
const positionFields = (thing) =>
  ['X', 'Y'].map((label, axis) =>
    input(label, { type: 'number', required: true, value: String(positionOf(thing)[axis]) }, (text) => {
      const position = positionOf(thing);
      position[axis] = Number(text);
      setPosition(thing, position);
      commit();
    }),
  );

/** @param {string} name */
export function commandButton(name) {
  const command = commands[name];
  const onclick = (/** @type {MouseEvent} */ event) => {
    // After a click, Space and Enter belong to the canvas again.
    if (event.detail > 0) made.blur();
    perform(command);
  };
  const made = element(
    'button',
    { name, title: command.keys.join(', '), disabled: command.applies?.() === false, onclick },
    name,
  );
  if (command.tool) made.ariaPressed = String(command.tool === state.tool);
  return made;
}

/** @param {string} text */
const heading = (text) => element('h2', {}, text);

const verdict = element('p', { id: 'verdict' });
on(['probe'], () => (verdict.textContent = probeVerdict()));

function probeFields() {
  const radius = input(
    'Radius',
    { type: 'number', required: true, ...LENGTH, value: String(Number(probe.radius.toFixed(4))) },
    (text) => {
      probe.radius = Number(text);
      refreshProbe();
    },
  );
  return [heading('Probe'), verdict, radius, row(commandButton('Grow until stuck'))];
}

function selectionFields() {
  const [points, lines, items] = [selectedAnchors().map(pointOf), selectedLines(), selectedItems()];
  const instances = items.filter((item) => get(item, 'prefab') !== undefined);
  const kinds = [
    { noun: 'Line', fields: LINE, things: lines },
    { noun: 'Instance', fields: INSTANCE, things: instances },
    { noun: 'Marker', fields: MARKER, things: items.filter((item) => get(item, 'prefab') === undefined) },
  ].filter(({ things }) => things.length > 0);
  if (kinds.length === 0) {
    const fields = SETTINGS.map((field) =>
      fieldFor(field, [get(body(), 'defaults')], () => [ensure(body(), 'defaults', {})]),
    );
    return [heading('Defaults for all lines'), ...fields];
  }
  const actions = [
    'Curved / corner',
    'Close / open',
    'Join',
    'Split',
    'Duplicate',
    'Delete',
    'Make prefab',
    'Edit prefab',
  ];
  return [
    ...kinds.flatMap(({ noun, fields, things }) => [
      heading(things.length === 1 ? noun : `${things.length} ${noun.toLowerCase()}s`),
      ...fields.map((field) => fieldFor(field, things)),
    ]),
    ...(points.length + items.length === 1 ? positionFields(points[0] ?? items[0]) : []),
    row(...actions.map(commandButton).filter((each) => !each.disabled)),
  ];
}

export function showInspector() {
  const panel = byId('inspector');
  const focused = panel.contains(document.activeElement) ? document.activeElement?.getAttribute('name') : null;
  panel.replaceChildren(...(state.tool === 'probe' ? probeFields() : selectionFields()));
  if (focused) /** @type {HTMLElement | null} */ (panel.querySelector(`[name="${focused}"]`))?.focus();
}
