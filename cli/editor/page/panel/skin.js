// The fields of one of the level's skins.
import { textField } from '../field.js';
import { isContainer, newObject } from '../json_source.js';
import { ensure, get, list, set } from '../level.js';
import { namer } from '../names.js';
import { typedValue } from '../reading.js';
import { table } from '../settings_table.js';
import { SKIN_KEYS, skins, takenNames } from '../shelves.js';
import { announce, selectedLines, state } from '../state.js';
import { actionButton, fieldsFor, fixed, tabs, together, words } from './parts.js';
import { keySpec, stepSize, typedNumbers } from './specs.js';

/** @import {FieldSpec} from '../field.js' */
/** @import {Json} from '../level.js' */
/** @import {Key} from './specs.js' */

/** @param {string} label @param {string} key @param {string} about @returns {Key} */
const image = (label, key, about) => ({
  label,
  key,
  about,
  unset: 'none',
  isWide: true,
  parse: String,
  suggest: () => table.images,
});
/** @param {string} label @param {string} key @param {string} unset @param {string} about @returns {Key} */
const number = (label, key, unset, about) => ({ label, key, unset, about, step: stepSize });
/** @param {string} label @param {string} key @param {string} about @returns {Key} */
const color = (label, key, about) => ({
  label,
  key,
  about,
  unset: 'none',
  isColor: true,
  parse: (text) => typedValue(text, 'color'),
});

const LOOK = [
  image('Texture', 'texture', 'A PNG or JPEG beside the level.'),
  color('Colour', 'color', 'A CSS colour.'),
];
const SIZE = number('Size', 'size', '1', 'Metres that one repeat of the texture covers.');
const MATERIAL = [
  number('Alpha cutoff', 'alphaCutoff', 'none', 'From 0 to 1. Pixels that are less opaque than this are cut out.'),
  image('Normal texture', 'normalTexture', 'A normal map.'),
  number('Roughness', 'roughness', '1', 'From 0 to 1.'),
  number('Metallic', 'metallic', '0', 'From 0 to 1.'),
  color('Emissive', 'emissive', 'The colour of its own light.'),
];
/** @type {Key[]} */
const STRIP = [
  {
    label: 'Facing',
    key: 'facing',
    unset: 'any way',
    parse: (text) => typedNumbers(text, !text.includes(' ') || undefined),
    about:
      'From and to which way it faces, in degrees clockwise from up: -50 50 is the top. The first edge that fits wins.',
  },
  number('Width', 'width', '0.25', 'Of the strip, in metres.'),
  {
    ...number('Offset', 'offset', '0', 'Metres from the outline to the middle of the strip.'),
    step: (at, way) => at + way / 20,
  },
];
const ENDS = [
  image('Start', 'start', 'An image where the strip starts.'),
  image('End', 'end', 'An image where it ends.'),
  image('Side', 'side', 'Another texture for the side wall, with a render depth.'),
];
const CORNERS = [
  image('Outer', 'outer', 'An image on each outer corner.'),
  image('Inner', 'inner', 'An image in each inner corner.'),
];

const skin = () => skins()[state.skin ?? ''];
const edges = () => list(skin(), 'edges');

/** It is given to the selected lines. */
export function addSkin() {
  const name = namer(takenNames(skins(), SKIN_KEYS)).numbered('skin');
  ensure(state.source.root, 'skins', newObject())[name] = {
    fill: { color: '#8a6240' },
    edges: [{ facing: [-50, 50], color: '#5fae3e', width: 0.3 }],
  };
  selectedLines().forEach((line) => set(line, 'terrainSkin', name));
  showSkin(name);
}

/** @param {string | null} name */
export function showSkin(name) {
  state.skin = name;
  announce('selection');
}

/** An image is its path, or a material that has one. @param {Key} key @param {() => Json[]} holders @returns {FieldSpec} */
function skinSpec(key, holders) {
  const [plain, materials] = [keySpec(key, holders), () => holders().map((holder) => get(holder, key.key))];
  const within = keySpec({ ...key, key: 'texture' }, materials);
  const spec = () => (key.suggest && materials().some(isContainer) ? within : plain);
  return { ...plain, read: () => spec().read(), write: (text) => spec().write(text) };
}

/** The fields of a part that is written only while it holds something. @param {string} part @param {Key[]} keys */
function partFields(part, keys) {
  // A fill may be written as the path of its texture alone.
  const holder = () => (typeof get(skin(), part) === 'string' ? { texture: get(skin(), part) } : get(skin(), part));
  return keys.map((key) => {
    const spec = skinSpec(key, () => [holder()]);
    return textField({
      ...spec,
      async write(text) {
        set(skin(), part, holder() ?? {});
        await spec.write(text);
        if (Object.keys(holder()).length === 0) set(skin(), part, undefined);
      },
    });
  });
}

/** @param {number} index */
function edgePage(index) {
  const raise = actionButton('Move earlier', () => edges().splice(index - 1, 0, ...edges().splice(index, 1)));
  raise.hidden = index === 0;
  const fields = [...STRIP, ...LOOK, { ...SIZE, unset: 'by its width' }, ...ENDS, ...MATERIAL].map((key) =>
    textField(skinSpec(key, () => edges().slice(index, index + 1))),
  );
  return together([
    ...fields,
    together([raise, actionButton('Remove edge', () => edges().splice(index, 1))].map(fixed), 'row'),
  ]);
}

export function skinPart() {
  const choice = { open: 'Fill', staysOpen: true };
  /** @param {number} count */
  const pagesFor = (count) =>
    tabs(
      [
        ['Fill', together(partFields('fill', [...LOOK, SIZE, ...MATERIAL]))],
        ...Array.from(
          { length: count },
          (_, index) => /** @type {[string, any]} */ ([`Edge ${index + 1}`, edgePage(index)]),
        ),
        ['Corners', together(partFields('corners', CORNERS))],
      ],
      choice,
    );
  function counts() {
    if (Number(choice.open.split(' ')[1]) > edges().length) choice.open = 'Fill';
    return [edges().length];
  }
  const addEdge = () => (choice.open = `Edge ${ensure(skin(), 'edges', []).push({ color: '#5c4129', width: 0.15 })}`);
  const buttons = [actionButton('Add edge', addEdge), actionButton('Done', () => showSkin(null))];
  return together([
    together([words(() => `Skin ${state.skin}`), ...buttons.map(fixed)], 'row title'),
    fieldsFor(counts, pagesFor),
  ]);
}
