// Shows a file that another program edits, anew each time that it is saved.
import { watch } from '../base/store.js';
import { doc, startFollowing } from '../state/document.js';
import { live, refreshLayers } from '../state/live.js';
import { changeOnDisk, hideFault, offerReload, showFault } from './fault.js';
import { file } from './file.js';

async function keepUp() {
  for (let stamp = ''; ; refreshLayers()) stamp = await changeOnDisk(stamp);
}

/** @param {string} name */
export function follow(name) {
  startFollowing();
  Object.assign(file, { name, text: doc.text });
  watch(
    () => [live.refusal],
    () => (live.refusal ? showFault(live.refusal, name) : hideFault()),
  );
  keepUp().catch(offerReload);
}
