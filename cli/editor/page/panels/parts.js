// Pieces that the panels are put together from.
import { element, iconButton, panelButton } from '../base/dom.js';
import { keepCurrent } from '../base/store.js';
import { inTurn } from '../base/turns.js';
import { commands, perform } from '../commands/commands.js';
import { pointer } from '../state/display.js';
import { doc } from '../state/document.js';
import { committedText } from '../state/history.js';
import { editing } from '../state/selection.js';

/** @import {Field} from '../widgets/fields.js' */

/** @param {string} name @param {string} [icon] Shown in place of the name. @returns {Field} */
export function commandButton(name, icon) {
  const command = commands[name];
  const made = icon ? iconButton(name, icon, () => perform(command)) : panelButton(name, () => perform(command));
  const keys = command.keys.length > 0 && `(${command.keys.join(', ')})`;
  Object.assign(made, { name, title: [command.about ?? name, keys].filter(Boolean).join(' ') });
  const show = () => {
    made.disabled = command.applies?.() === false;
    if (command.tool || command.isOn) made.ariaPressed = String(command.isOn?.() ?? command.tool === editing.tool);
  };
  return { row: made, show };
}

/** What it does is one step of the history. @param {string} label @param {() => unknown} run @param {string} [icon] */
export const actionButton = (label, run, icon) =>
  icon ? iconButton(label, icon, () => perform({ run })) : panelButton(label, () => perform({ run }));

/** Keeps a part of the page up to date. Only when the edit under way is over is it known what is in force, so it waits
 * for that, and is spared the steps of a drag. @param {() => unknown} show */
export function keepShown(show) {
  keepCurrent(
    () => (doc.text === committedText() || !pointer.isDragging) && show(),
    (run) => queueMicrotask(() => inTurn(run)),
  );
}

/** @param {HTMLElement} made @returns {Field} */
export const fixed = (made) => ({ row: made, show() {} });

/** @param {Field[]} fields @returns {Field} */
export const together = (fields, className = '') => ({
  row: element('div', { className }, ...fields.map((field) => field.row)),
  show: () => fields.forEach((field) => field.show()),
});

/** @param {() => string} text @param {'h2' | 'p'} tag @returns {Field} */
export function words(text, tag = 'h2') {
  const made = element(tag);
  return { row: made, show: () => void (made.textContent = text()) };
}

/** Leaves alone the children that stay, so that they keep the focus.
 * @param {HTMLElement} parent @param {Field[]} fields */
export function showIn(parent, fields) {
  const rows = fields.map((field) => field.row);
  for (const child of [...parent.children]) if (!rows.some((row) => row === child)) child.remove();
  rows.forEach((row, index) => parent.children[index] === row || parent.insertBefore(row, parent.children[index]));
  fields.forEach((field) => field.show());
}

/** A field for each of some keys, which come and go. @template Key
 * @param {() => Key[]} keys @param {(key: Key) => Field} fieldFor @returns {Field} */
export function fieldsFor(keys, fieldFor) {
  const row = element('div');
  /** @type {Map<Key, Field>} */
  let made = new Map();
  function show() {
    made = new Map(keys().map((key) => [key, made.get(key) ?? fieldFor(key)]));
    showIn(row, [...made.values()]);
  }
  return { row, show };
}

/** A row of tabs, of which one or none is open. A dot marks each that holds a value of the selection's own.
 * @param {[string, Field][]} pages @param {{open: string, staysOpen?: boolean}} choice @returns {Field} */
export function tabs(pages, choice = { open: '' }) {
  const buttons = pages.map(([name]) =>
    panelButton(name, () => {
      choice.open = choice.open === name && !choice.staysOpen ? '' : name;
      show();
      pages.find(([each]) => each === choice.open)?.[1].row.scrollIntoView({ block: 'nearest' });
    }),
  );
  /** Why a value on a closed tab was refused. */
  const fault = element('p', { className: 'fault', role: 'alert' });
  function show() {
    fault.textContent = '';
    pages.forEach(([name, page], index) => {
      page.show();
      page.row.dataset.tab = name;
      buttons[index].hidden = !page.row.querySelector('.field:not([hidden])');
      page.row.hidden = name !== choice.open || buttons[index].hidden;
      buttons[index].ariaPressed = String(name === choice.open);
      buttons[index].classList.toggle('own', page.row.querySelector('.field.own') !== null);
      const reason = page.row.querySelector('.fault:not(:empty)')?.textContent;
      buttons[index].classList.toggle('refused', Boolean(reason));
      if (reason && page.row.hidden) fault.textContent = reason;
    });
  }
  for (const [name, page] of pages) page.row.addEventListener('reveal', () => ((choice.open = name), show()));
  const bar = element('div', { className: 'row tabs' }, ...buttons, fault);
  return { row: element('div', {}, bar, ...pages.map(([, page]) => page.row)), show };
}
