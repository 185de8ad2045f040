// What the page tells the user, and asks.
import { button, buttonRow, byId, element } from './dom.js';

let noticeTimer = 0;

/** A notice with buttons stays until it is closed. Returns a function that takes it away, if it is still shown.
 * @param {string} message @param {HTMLElement[]} buttons */
export function notify(message, ...buttons) {
  const [notice, words] = [byId('notice'), new Text(message)];
  function hide() {
    if (!notice.contains(words)) return;
    notice.hidden = true;
    notice.replaceChildren();
  }
  notice.replaceChildren(words, ...buttons, ...(buttons.length > 0 ? [button('Close', hide)] : []));
  notice.onclick = hide;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  if (buttons.length === 0) noticeTimer = setTimeout(hide, 2000 + 60 * message.length);
  return hide;
}

export const dialog = /** @type {HTMLDialogElement} */ (byId('dialog'));

/** The answer to the question on show. @type {Promise<string> | undefined} */
let pending;

/** Resolves to the choice that was clicked, or to nothing on Escape. Enter in a field takes the last.
 * @param {string} title @param {Node | string} content @param {string[]} choices @returns {Promise<string>} */
export async function ask(title, content, choices) {
  while (pending) await pending;
  const buttons = choices.map((choice) => button(choice, () => dialog.close(choice)));
  dialog.replaceChildren(element('h2', {}, title), content, buttonRow(...buttons));
  dialog.onkeydown = (event) => {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.close(choices.at(-1));
  };
  dialog.returnValue = '';
  dialog.showModal();
  pending = new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
  return pending.finally(() => (pending = undefined));
}

/** Resolves to nothing if the user cancels.
 * @param {string} title @param {string} label @param {string} value @param {string} choice The button that agrees. */
export async function askForName(title, label, value, choice) {
  const field = element('input', { value, ariaLabel: label });
  const answer = ask(title, field, ['Cancel', choice]);
  field.select();
  return (await answer) === choice ? field.value.trim() : undefined;
}
