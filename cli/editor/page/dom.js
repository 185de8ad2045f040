// Builds elements. Text is only ever added as text, so no name in a level can become markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => unknown} onclick */
export const button = (label, onclick) => element('button', { onclick }, label);

/** After a click, Space and Enter belong to the canvas again. @param {string} label @param {() => unknown} act */
export function panelButton(label, act) {
  const made = element('button', {}, label);
  made.onclick = (event) => {
    if (event.detail > 0) made.blur();
    act();
  };
  return made;
}

/** @param {string} label @param {string} icon A class of the style sheet. @param {() => unknown} act */
export const iconButton = (label, icon, act) =>
  Object.assign(panelButton('', act), { className: `icon ${icon}`, title: label, ariaLabel: label });

/** @param {(Node | string)[]} children */
export const row = (...children) => element('div', { className: 'row' }, ...children);

let noticeTimer = 0;

/** A notice with buttons stays until it is closed. @param {string} message @param {HTMLElement[]} buttons */
export function notify(message, ...buttons) {
  const notice = byId('notice');
  const hide = () => void (notice.hidden = true);
  notice.replaceChildren(message, ...buttons, ...(buttons.length > 0 ? [button('Close', hide)] : []));
  notice.onclick = hide;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  if (buttons.length === 0) noticeTimer = setTimeout(hide, 2000 + 60 * message.length);
}

export const dialog = /** @type {HTMLDialogElement} */ (byId('dialog'));

/** The answer to the question on show. @type {Promise<string> | undefined} */
let pending;

/** Resolves to the choice that was clicked, or to nothing on Escape. Enter in a field takes the last.
 * @param {string} title @param {Node | string} content @param {string[]} choices @returns {Promise<string>} */
export async function ask(title, content, choices) {
  while (pending) await pending;
  const buttons = choices.map((choice) => button(choice, () => dialog.close(choice)));
  dialog.replaceChildren(element('h2', {}, title), content, row(...buttons));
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
