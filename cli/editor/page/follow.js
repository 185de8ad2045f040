// Shows a file that another program edits, anew each time that it is saved.
import { button, notify } from './dom.js';
import { changeOnDisk, hideFault, showFault } from './fault.js';
import { file } from './files.js';
import { live, refreshLayers } from './live.js';
import { messageOf } from './server.js';
import { on, state } from './state.js';

async function keepUp() {
  for (let stamp = ''; ; refreshLayers()) stamp = await changeOnDisk(stamp);
}

/** @param {string} name */
export function follow(name) {
  state.follows = true;
  Object.assign(file, { name, text: state.text });
  on(['layers'], () => (live.refusal ? showFault(live.refusal, name) : hideFault()));
  keepUp().catch((error) =>
    notify(
      messageOf(error),
      button('Try again', () => location.reload()),
    ),
  );
}
