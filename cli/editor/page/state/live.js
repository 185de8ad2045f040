// Keeps the baked layers up to date with the level.
import { newestWins } from '../base/queues.js';
import { readOnly, store, watch } from '../base/store.js';
import { markedAsHidden } from '../model/hiding.js';
import { errorDiagnostic, reasonFor, Refusal } from '../server/refusals.js';
import { layersOf, post } from '../server/requests.js';
import { doc } from './document.js';

/** @import {Layers} from '../server/replies.js' */

/** @type {Layers} */
const NO_LAYERS = {
  shapes: [],
  markers: [],
  doors: [],
  diagnostics: [],
  area: 0,
  hasArena: false,
  hasFloor: false,
  hidesSome: false,
  plane: 'xy',
  revision: '',
};

const own = store({
  // Those of the last level that could be baked.
  ...NO_LAYERS,
  /** The level that was last tried. */
  text: '',
  /** Why that could not be baked. */
  refusal: /** @type {Refusal | null} */ (null),
});
export const live = readOnly(own);

let bakedText = '';

/** splinebake keeps only its latest bakes, which may be other tabs'. @param {string} action */
export async function askAboutLayers(action, body = '') {
  for (let { revision } = own; ;) {
    const response = await post(action, body, { revision });
    if (response.ok) return response;
    ({ revision } = await layersOf(bakedText));
  }
}

export const refreshLayers = newestWins(async () => {
  const { text, source } = doc;
  const shownText = text.includes('"_hidden"') ? markedAsHidden(source) : text;
  try {
    Object.assign(own, await layersOf(shownText), { refusal: null });
    bakedText = shownText;
  } catch (error) {
    own.refusal = error instanceof Refusal ? error : null;
    own.diagnostics = [{ ...(own.refusal?.diagnostic ?? errorDiagnostic('', reasonFor(error))), code: 'not baked' }];
  }
  own.text = text;
});

watch(() => [doc.text, doc.source], refreshLayers);
