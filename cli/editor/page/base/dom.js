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
export const buttonRow = (...children) => element('div', { className: 'row' }, ...children);
