// The controls of the side panel. They last, and are only brought up to date, so that typing is never disturbed.
import { element } from '../base/dom.js';
import { notify } from '../base/messages.js';
import { store } from '../base/store.js';
import { inTurn } from '../base/turns.js';
import { reasonFor } from '../server/refusals.js';
import { beginStep, tryToEnd } from '../state/history.js';
import { isLatestInput, storesOnLeaving, tabbedTo, unstored } from './typing.js';

/**
 * @typedef {object} Shown
 * @property {string} value What is in force.
 * @property {string} [from] Where that comes from, unless it is the thing's own.
 * @property {boolean} [locked] A value typed here would be overruled.
 * @typedef {object} FieldSpec
 * @property {string} label
 * @property {() => Shown | undefined} read Nothing hides the field.
 * @property {(text: string) => unknown} write Throws to refuse.
 * @property {(value: number, direction: number) => number} [step] What an arrow key makes of a number.
 * @property {string} [about] What it means.
 * @property {boolean} [isColor]
 * @property {boolean} [isWide]
 * @property {string[]} [choices] All that a menu offers.
 * @property {() => (string | undefined)[]} [suggest] Some values that can be picked instead of typed.
 * @typedef {{row: HTMLElement, show: () => void}} Field
 */

/** Shown in place of values that differ. */
export const MIXED = 'mixed';
const MOST_SUGGESTIONS = 500;
/** The choice that does for a menu what no text does for a text field. */
const UNSET = '(inherit)';

/** Resolves to the reason if the text is refused. @param {FieldSpec} spec @param {string} text */
async function storeText({ label, write }, text) {
  beginStep();
  const refusal = await tryToEnd(() => write(text));
  return refusal ? reasonFor(refusal, label) : '';
}

/** For a value that was not typed, and so needs no mending.
 * @param {FieldSpec} spec @param {() => string | undefined} text */
const offer = (spec, text) =>
  inTurn(async () => {
    const offered = text();
    const reason = offered !== undefined && (await storeText(spec, offered));
    if (reason) notify(`Not changed. ${reason}`);
  });

/** The value in force, one step up or down. Nothing if it is no number.
 * @param {FieldSpec} spec @param {number} direction */
function stepped({ read, step }, direction) {
  const numbers = (read()?.value ?? '').split('×').map(parseFloat);
  if (!step || numbers.some(Number.isNaN)) return undefined;
  return numbers.map((number) => Number(step(number, direction).toPrecision(12))).join('×');
}

/** @param {FieldSpec} spec @param {HTMLInputElement | HTMLSelectElement} control @param {HTMLElement[]} more */
function framed({ label, read, about, isWide }, control, ...more) {
  const source = element('small');
  const row = element(
    'div',
    { className: isWide ? 'field wide' : 'field' },
    element('label', {}, element('span', {}, label), control),
    source,
    ...more,
  );
  Object.assign(control, { name: label, ariaLabel: label });
  const refresh = () => {
    const shown = read();
    row.hidden = !shown;
    control.disabled = shown?.locked ?? false;
    source.textContent = shown?.from ?? '';
    const origin = shown?.from && `${shown.locked ? 'Overruled by' : 'From'}: ${shown.from}`;
    row.title = [about, origin].filter(Boolean).join('\n');
    row.classList.toggle('own', shown !== undefined && shown.from === undefined);
    return shown;
  };
  return { row, refresh };
}

/** A picker knows no opacity, so the colour keeps its own. @param {FieldSpec} spec */
function swatchFor(spec) {
  const swatch = element('input', { type: 'color', tabIndex: -1, ariaLabel: `${spec.label} picker` });
  swatch.onchange = () => {
    const picked = swatch.value;
    offer(spec, () => picked + (/^#\w{6}(\w\w)$/.exec(spec.read()?.value ?? '')?.[1] ?? ''));
  };
  return swatch;
}

/** A menu at the end of a text field. Returns it, and a function that fills it. @param {FieldSpec} spec */
function pickerFor(spec) {
  const menu = element('select', { className: 'picker', tabIndex: -1, ariaLabel: `${spec.label} picker` });
  let listed = '';
  menu.onchange = () => {
    const { value } = menu;
    menu.selectedIndex = -1;
    menu.blur();
    offer(spec, () => value);
  };
  /** @param {boolean} isUsable */
  function fill(isUsable) {
    const values = (isUsable ? (spec.suggest?.() ?? []) : []).filter(Boolean).slice(0, MOST_SUGGESTIONS);
    menu.hidden = values.length === 0;
    if (listed === JSON.stringify(values)) return;
    listed = JSON.stringify(values);
    menu.replaceChildren(...values.map((value) => element('option', { value }, `${value}`)));
    menu.selectedIndex = -1;
  }
  return { menu, fill };
}

/** @param {FieldSpec} spec @returns {Field} */
export function textField(spec) {
  const input = element('input', { type: 'text', autocomplete: 'off', spellcheck: false });
  const fault = element('p', { className: 'fault', role: 'alert' });
  const swatch = spec.isColor ? swatchFor(spec) : undefined;
  const picker = spec.suggest && pickerFor(spec);
  const { row, refresh } = framed(spec, input, ...(swatch ? [swatch] : []), ...(picker ? [picker.menu] : []), fault);
  const refusal = store({ reason: '' });
  let [storing, isMeant] = [0, false];

  function show() {
    const { value, from, locked } = refresh() ?? { value: '' };
    const isOwn = from === undefined || locked;
    if (swatch) Object.assign(swatch, { value: /^#\w{6}/.exec(value)?.[0] ?? '#808080', disabled: locked });
    picker?.fill(!row.hidden && !locked);
    input.placeholder = isOwn ? '' : value;
    fault.textContent = refusal.reason;
    input.ariaInvalid = String(refusal.reason !== '');
    const text = isOwn ? value : '';
    if (unstored.has(input) || storing > 0 || input.value === text) return;
    input.value = text;
    if (document.activeElement === input) input.select();
  }

  function cancel() {
    unstored.delete(input);
    refusal.reason = '';
    show();
  }

  function drop() {
    const [{ reason }, text] = [refusal, input.value.trim()];
    cancel();
    if (reason) notify(`Not changed. ${reason}`);
    else if (text !== input.value) notify(`${spec.label} is not changed to "${text}". Press Enter to store a value.`);
  }

  function reveal() {
    row.dispatchEvent(new Event('reveal', { bubbles: true }));
    input.focus();
    input.select();
    if (refusal.reason) fault.scrollIntoView({ block: 'nearest' });
    isMeant = true;
  }

  /** @param {string} reason */
  function noteTyping(reason) {
    refusal.reason = reason;
    unstored.set(input, { reason, isMeant, store: () => takeText()(), drop, reveal });
  }

  /** Returns a function that stores the text as it is now. */
  function takeText() {
    const [isTyped, text] = [unstored.delete(input), input.value.trim()];
    storing++;
    return async () => {
      const reason = isTyped ? await storeText(spec, text) : '';
      if (--storing === 0 && !unstored.has(input)) {
        if (reason) noteTyping(reason);
        else refusal.reason = '';
      }
      show();
    };
  }

  const submit = () => unstored.has(input) && inTurn(takeText());

  input.oninput = () => noteTyping('');
  input.onpointerdown = input.onclick = () => void (isMeant = true);
  input.addEventListener('choose', reveal);
  // A switch to another window may come in the middle of a number.
  input.onblur = () => {
    if (document.activeElement === input) return;
    if (storesOnLeaving()) submit();
    isMeant = false;
  };
  input.onkeydown = (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.isComposing) return;
    // A field for several values looks empty already, but can still be cleared.
    if (['Backspace', 'Delete'].includes(event.key) && input.placeholder === MIXED) noteTyping('');
    if (event.key === 'Escape') {
      cancel();
      input.blur();
    } else if (event.key === 'Enter') {
      input.blur();
      // A refused value gets the keys back, unless the user has gone on.
      inTurn(() => refusal.reason && isLatestInput(event) && reveal());
    } else if (direction && spec.step) {
      submit();
      isMeant = false;
      input.select();
      offer(spec, () => (unstored.has(input) ? undefined : stepped(spec, direction)));
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return { row, show };
}

/** It keeps the keys only for a user who came by keyboard. @param {FieldSpec} spec @returns {Field} */
export function menuField(spec) {
  const { choices = [] } = spec;
  const other = element('option', { disabled: true, hidden: true });
  const unset = element('option', { value: UNSET }, UNSET);
  const menu = element('select', {}, ...choices.map((choice) => element('option', {}, choice)), unset, other);
  const { row, refresh } = framed(spec, menu);
  function show() {
    const value = refresh()?.value ?? '';
    other.textContent = choices.includes(value) ? '' : value;
    menu.value = value;
  }
  menu.onkeyup = (event) => void (event.key === 'Tab' && tabbedTo.add(menu));
  menu.onblur = menu.onpointerdown = () => void tabbedTo.delete(menu);
  menu.onchange = () => {
    const { value } = menu;
    if (!tabbedTo.has(menu)) menu.blur();
    offer(spec, () => (value === UNSET ? '' : value));
    inTurn(show);
  };
  return { row, show };
}

/** Its values are "true" and "false". @param {FieldSpec} spec @returns {Field} */
export function checkField(spec) {
  const box = element('input', { type: 'checkbox' });
  const { row, refresh } = framed(spec, box);
  function show() {
    const value = refresh()?.value;
    Object.assign(box, { checked: value === 'true', indeterminate: value === MIXED });
  }
  // After a click, Space belongs to the canvas again.
  box.onclick = (event) => void (event.detail > 0 && box.blur());
  box.onchange = () => {
    const { checked } = box;
    offer(spec, () => String(checked));
    inTurn(show);
  };
  return { row, show };
}
