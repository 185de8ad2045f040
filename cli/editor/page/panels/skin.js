// The fields of one of the level's skins.
import { STARTING_COLORS } from '../edits/shelves.js';
import { isContainer } from '../model/json_source.js';
import { ensure, get, list, set, valueAt } from '../model/keys.js';
import { typedValue } from '../server/requests.js';
import { skins } from '../state/document.js';
import { editing, showSkin } from '../state/selection.js';
import { table } from '../state/settings_table.js';
import { textField } from '../widgets/fields.js';
import { actionButton, fieldsFor, fixed, tabs, together, words } from './parts.js';
import { keySpec, stepSize, typedNumbers } from './specs.js';

/** @import {SkinMaterial} from '../model/types.js' */
/** @import {Field, FieldSpec} from '../widgets/fields.js' */
/** @import {KeySpec} from './specs.js' */

/** @param {string} label @param {string} key @param {string} about @returns {KeySpec} */
const image = (label, key, about) => ({
  label,
  key,
  about,
  unset: 'none',
  isWide: true,
  parse: String,
  suggest: () => table.images,
});
/** @param {string} label @param {string} key @param {string} unset @param {string} about @returns {KeySpec} */
const number = (label, key, unset, about) => ({ label, key, unset, about, step: stepSize });
/** @param {string} label @param {string} key @param {string} about @returns {KeySpec} */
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
  color('Colour', 'color', 'A CSS colour. It tints any texture.'),
];
const SIZE = number('Size', 'size', '1', 'Metres that one repeat of the texture covers.');
const MATERIAL = [
  number('Alpha cutoff', 'alphaCutoff', 'none', 'From 0 to 1. Pixels that are less opaque than this are cut out.'),
  image('Normal texture', 'normalTexture', 'A normal map.'),
  number('Roughness', 'roughness', '1', 'From 0 to 1.'),
  number('Metallic', 'metallic', '0', 'From 0 to 1.'),
  color('Emissive', 'emissive', 'The colour of its own light.'),
];
/** @type {KeySpec[]} */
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

const skin = () => skins()[editing.skin ?? ''];
const edges = () => list(skin(), 'edges');

/** An image is its path, or a material that has one.
 * @param {KeySpec} key @param {() => (object | undefined)[]} holders @returns {FieldSpec} */
function skinSpec(key, holders) {
  const [plain, materials] = [
    keySpec(key, holders),
    () =>
      holders()
        .map((holder) => valueAt(holder, key.key))
        .filter(isContainer),
  ];
  const within = keySpec({ ...key, key: 'texture' }, materials);
  const spec = () => (key.suggest && materials().length > 0 ? within : plain);
  return {
    ...plain,
    read: () => spec().read(),
    async write(text) {
      if (key.key === 'texture' && text !== '') holders().forEach(dropStartingColor);
      await spec().write(text);
    },
  };
}

/** A colour tints a texture, which nobody has asked of this one. @param {SkinMaterial | undefined} part */
function dropStartingColor(part) {
  const isStarting = Object.values(STARTING_COLORS).some((color) => color === get(part, 'color'));
  if (part && isStarting && get(part, 'texture') === undefined) set(part, 'color', undefined);
}

/** The fields of a part that is written only while it holds something.
 * @param {'fill' | 'corners'} part @param {KeySpec[]} keys */
function partFields(part, keys) {
  function holder() {
    const written = get(skin(), part);
    // A fill may be written as the path of its texture alone.
    return typeof written === 'string' ? { texture: written } : written;
  }
  return keys.map((key) => {
    const spec = skinSpec(key, () => [holder()]);
    return textField({
      ...spec,
      async write(text) {
        const keys = holder() ?? {};
        set(skin(), part, keys);
        await spec.write(text);
        if (Object.keys(keys).length === 0) set(skin(), part, undefined);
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
          (_, index) => /** @type {[string, Field]} */ ([`Edge ${index + 1}`, edgePage(index)]),
        ),
        ['Corners', together(partFields('corners', CORNERS))],
      ],
      choice,
    );
  function counts() {
    if (Number(choice.open.split(' ')[1]) > edges().length) choice.open = 'Fill';
    return [edges().length];
  }
  const addEdge = () =>
    (choice.open = `Edge ${ensure(skin(), 'edges', []).push({ color: STARTING_COLORS.edge, width: 0.15 })}`);
  const buttons = [actionButton('Add edge', addEdge), actionButton('Done', () => showSkin(null))];
  return together([
    together([words(() => `Skin ${editing.skin}`), ...buttons.map(fixed)], 'row title'),
    fieldsFor(counts, pagesFor),
  ]);
}
