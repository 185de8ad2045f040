// The fields that are not in the table of settings: what each shows, and where in the level it writes.
import { apply, invert } from '../base/vectors.js';
import { rename } from '../edits/arranging.js';
import { HEIGHT, isOverruled, TILT, traitOf, WIDTH } from '../edits/profile.js';
import { scaling, selectionBox, transformer, turning } from '../edits/transforms.js';
import { ensure, get, nameAt, plainKey, set, setValue, valueAt } from '../model/keys.js';
import { degreesOf, positionOfItem, scaleOf, setDegrees, setScale } from '../model/placements.js';
import {
  heightOf,
  identityOf,
  pointOf,
  positionOf,
  setHeight,
  tidy,
  writeCoordinate,
  writeVector,
} from '../model/points.js';
import { Refusal } from '../server/refusals.js';
import { typedNumber } from '../server/requests.js';
import { body, doc, root } from '../state/document.js';
import { live } from '../state/live.js';
import { table } from '../state/settings_table.js';
import { snapping } from '../state/snapping.js';
import { checkField, menuField, textField } from '../widgets/fields.js';
import { holderOf, settingOf, settingSpec } from './settings.js';
import { common, flag, keySpec, ownOr, stepSize, stepWhole, typedFactors, typedNumbers } from './specs.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Trait} from '../edits/profile.js' */
/** @import {Anchor, Instance, Item, Line, Marker, OutlineNode} from '../model/types.js' */
/** @import {FieldSpec, Shown} from '../widgets/fields.js' */

/** @param {() => OutlineNode[]} nodes */
export const nameField = (nodes) =>
  textField({
    label: 'Name',
    isWide: true,
    read: () =>
      common(nodes().map((node) => ownOr(nameAt(holderOf(node)) ?? (typeof node === 'string' ? node : undefined), ''))),
    write: (text) => rename(nodes(), text),
  });

export const planeField = () =>
  menuField({
    label: 'Plane',
    about: 'xy stands the level upright, for a platformer. xz lays it flat, for a track or a game seen from above.',
    choices: ['xy', 'xz'],
    read() {
      const own = nameAt(root(), 'plane')?.toLowerCase();
      if (doc.scope) return undefined;
      if (table.planeFlag) return { value: table.planeFlag, from: '--plane', locked: true };
      return ownOr(own, live.plane);
    },
    write: (text) => setValue(root(), 'plane', text || undefined),
  });

export const modelField = () =>
  textField(
    keySpec(
      {
        label: 'Model',
        key: 'model',
        about: "A .glb under the level's folder, which each instance shows.",
        unset: 'none',
        isWide: true,
        parse: String,
        suggest: () => table.models,
      },
      () => (doc.scope ? [body()] : []),
    ),
  );

/** @param {() => Line[]} lines */
const filled = (lines) => () => lines().filter((line) => get(line, 'fill'));

/** @param {() => Line[]} lines */
export const fillFields = (lines) => [
  checkField(
    keySpec({ label: 'Fill', key: 'fill', about: 'Fills the shape that the line encloses.', ...flag(false) }, lines),
  ),
  textField(
    settingSpec({ label: 'Fill colour', key: 'fillColor', like: 'color', isColor: true, unset: 'none' }, filled(lines)),
  ),
];

/** @param {() => Line[]} lines */
export function paintFields(lines) {
  const dashes = 'Lengths drawn and skipped, with spaces between them, such as 0.5 0.25. The collider is unbroken.';
  const strokeWidth = 'The width where no render width is set. With 0, a fill has no stroke.';
  return [
    textField(
      keySpec(
        { label: 'Dashes', key: 'dashes', about: dashes, unset: 'none', isWide: true, parse: typedNumbers },
        lines,
      ),
    ),
    textField(keySpec({ label: 'Dash offset', key: 'dashOffset', unset: '0', step: stepSize }, lines)),
    textField(
      keySpec({ label: 'Stroke width', key: 'strokeWidth', about: strokeWidth, unset: '0.1', step: stepSize }, lines),
    ),
    checkField(
      keySpec(
        { label: 'Visible', key: 'visible', about: 'Otherwise it is solid but unseen in the game.', ...flag(true) },
        lines,
      ),
    ),
    menuField(
      keySpec(
        { label: 'Fill rule', key: 'fillRule', unset: 'nonzero', parse: String, choices: ['nonzero', 'evenodd'] },
        filled(lines),
      ),
    ),
    checkField(keySpec({ label: 'Fill on top', key: 'fillOnTop', ...flag(false) }, filled(lines))),
  ];
}

/** @param {Item} item @param {string} key @param {number[]} numbers @returns {Shown} */
const shownPlacement = (item, key, numbers) => ({
  value: [...new Set(numbers)].join(' × '),
  from: valueAt(item, key) === undefined ? '' : undefined,
});

/** @param {() => Item[]} items @returns {FieldSpec} */
const rotationSpec = (items) => ({
  label: 'Rotation',
  step: stepWhole,
  read: () => common(items().map((each) => shownPlacement(each, 'rotation', [Number(degreesOf(each).toFixed(4))]))),
  async write(text) {
    const degrees = text === '' ? undefined : await typedNumber(text);
    for (const each of items()) degrees === undefined ? set(each, 'rotation', undefined) : setDegrees(each, degrees);
  },
});

/** @param {() => Marker[]} markers */
export const markerFields = (markers) => [
  textField({
    label: 'Type',
    read: () => settingOf(markers(), { key: 'type' }),
    write(text) {
      for (const marker of markers()) {
        // These also give a type, and would overrule or outlast this one.
        if (plainKey(get(marker, 'role') ?? '') === 'spawn') set(marker, 'role', undefined);
        set(marker, 'markerType', undefined);
        set(marker, 'type', text || undefined);
      }
    },
  }),
  textField(keySpec({ label: 'Radius', key: 'radius', unset: '0', step: stepSize }, markers)),
  textField(rotationSpec(markers)),
];

/** @param {() => Instance[]} instances */
export const instanceFields = (instances) => [
  textField(rotationSpec(instances)),
  textField({
    label: 'Scale',
    step: stepSize,
    read: () => common(instances().map((each) => shownPlacement(each, 'scale', scaleOf(each)))),
    async write(text) {
      const factors = text === '' ? undefined : await typedFactors(text);
      instances().forEach((each) => (factors ? setScale(each, factors) : set(each, 'scale', undefined)));
    },
  }),
];

/** @type {NonNullable<FieldSpec['step']>} */
const stepGrid = (value, direction) => value + direction * snapping.step;

/** In the metres of the level, or of the prefab being edited.
 * @param {() => Anchor[]} anchors @param {() => Item[]} items */
export function placeFields(anchors, items) {
  /** Where the one point, marker or instance that is selected is written, with the transform of a point's line. */
  function onlyPosition() {
    if (anchors().length + items().length !== 1) return undefined;
    const [[anchor], [item]] = [anchors(), items()];
    if (item) return { position: positionOfItem(item), vector: () => ensure(item, 'position', [0, 0]) };
    return {
      position: positionOf(pointOf(anchor)),
      vector: () => identityOf(anchor),
      matrix: get(anchor.path.line, 'transform'),
    };
  }
  /** @type {FieldSpec[]} */
  const plan = ['X', 'Y'].map((label, axis) => ({
    label,
    step: stepGrid,
    read() {
      const only = onlyPosition();
      return (
        only && { value: String(only.matrix ? tidy(apply(only.matrix, only.position)[axis]) : only.position[axis]) }
      );
    },
    async write(text) {
      const [value, only] = [await typedNumber(text), onlyPosition()];
      if (only?.matrix) {
        const place = apply(only.matrix, only.position);
        place[axis] = value;
        writeVector(only.vector(), apply(invert(only.matrix), place));
      } else if (only) writeCoordinate(only.vector(), axis, value);
    },
  }));
  /** @param {Trait} trait @param {string} about @param {FieldSpec['step']} step
   * @param {() => Item[]} others Items, which have only a height. @returns {FieldSpec} */
  const traitSpec = (trait, about, step, others = () => []) => {
    const shownOf = (/** @type {number} */ value) => ({
      value: `${value}`,
      from: value === trait.usual ? '' : undefined,
    });
    const shownAt = (/** @type {Anchor} */ anchor) => ({
      ...shownOf(traitOf(anchor, trait)),
      ...(isOverruled(anchor, trait) && { from: trait.list, locked: true }),
    });
    return {
      label: trait.label,
      about,
      step,
      read: () =>
        common([...anchors().map(shownAt), ...others().map((item) => shownOf(heightOf(get(item, 'position'))))]),
      async write(text) {
        const value = text === '' ? trait.usual : await typedNumber(text);
        for (const anchor of anchors()) if (!isOverruled(anchor, trait)) trait.write(anchor, value);
        for (const item of others()) setHeight(ensure(item, 'position', [0, 0]), value);
      },
    };
  };
  return [
    ...plan,
    traitSpec(HEIGHT, 'The height, in metres.', stepGrid, items),
    traitSpec(TILT, 'Degrees of bank. A positive tilt raises the left edge.', stepWhole),
    traitSpec(WIDTH, "Multiplies the line's widths at this point.", stepSize),
  ].map(textField);
}

/** They act once, and are then empty again. @param {() => boolean} applies */
export function transformFields(applies) {
  /** @param {string} label @param {string} example
   * @param {(text: string, pivot: Vec) => Promise<number[]>} changeFor */
  const field = (label, example, changeFor) =>
    textField({
      label,
      read: () => (applies() ? { value: example, from: '' } : undefined),
      async write(text) {
        const box = selectionBox();
        if (text && box) transformer()(await changeFor(text, box.pivot));
      },
    });
  return [
    field('Turn by', 'degrees', async (text, pivot) => turning(await typedNumber(text), pivot)),
    field('Scale by', '2 or 2 x 1', async (text, pivot) => {
      const factors = await typedFactors(text);
      if (factors.includes(0)) throw Refusal.ofValue('is zero, which would leave nothing');
      return scaling(factors, pivot);
    }),
  ];
}
