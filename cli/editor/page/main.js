import { byId } from './base/dom.js';
import { watch } from './base/store.js';
import { commands, perform } from './commands/commands.js';
import { pressKey } from './commands/keyboard.js';
import { changeOnDisk, hideFault, offerReload, showFault } from './files/fault.js';
import { follow } from './files/follow.js';
import { openLevel } from './files/opening.js';
import { keepPanelsShown } from './panels/panels.js';
import { agent } from './play/game.js';
import { Refusal } from './server/refusals.js';
import { call } from './server/requests.js';
import { arrangeViews } from './solid/split.js';
import { doc, selectables } from './state/document.js';
import { live, refreshLayers } from './state/live.js';
import { chooseTool } from './state/selection.js';
import { table } from './state/settings_table.js';
import { measureView } from './state/view.js';
import { listenToPointer } from './tools/pointer.js';
import { keepDrawn } from './views/canvas.js';
import { drawHandles } from './views/draw_handles.js';
import { drawLayers } from './views/draw_layers.js';
import { fitLevel } from './views/framing.js';

/** @import {Survey} from './server/replies.js' */

const stage = byId('stage');

/** A file that cannot be read is shown with its fault, and tried again each time that it changes.
 * @param {Survey} survey */
async function openOnceReadable(survey) {
  try {
    const { settings, images, models, planeFlag } = survey;
    Object.assign(table, { settings, images, models, planeFlag });
    await openLevel(survey);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId('title').textContent = survey.name;
    showFault(error, survey.name);
    await changeOnDisk(survey.stamp);
    await openOnceReadable(/** @type {Survey} */ (await call('survey')));
  }
  hideFault();
}

/** Images, models and imports may have come or changed while the user was away. */
async function refreshOtherFiles() {
  refreshLayers();
  Object.assign(table, await call('assets').catch(() => ({})));
}

/** The first layers may show more than the page knew of. They are fitted too, unless the user has begun. */
function fitAtStart() {
  let isWanted = true;
  for (const type of ['pointerdown', 'wheel', 'keydown']) addEventListener(type, () => (isWanted = false));
  watch(
    () => [live.shapes],
    () => {
      if (isWanted) arrangeViews();
      // A followed file may be broken or empty at first.
      isWanted &&= doc.isFollowed && live.shapes.length === 0;
    },
  );
  fitLevel();
}

keepDrawn(byId('layers'), drawLayers);
keepDrawn(byId('handles'), drawHandles);
new ResizeObserver(() => measureView(stage)).observe(stage);

try {
  const survey = await call('survey');
  agent.radius = survey.agentRadius || agent.radius;
  if (survey.follows) follow(survey.name);
  else await openOnceReadable(survey);
  chooseTool(selectables().length === 0 && !doc.isFollowed ? 'pen' : 'select');
  keepPanelsShown();
  if (doc.isFollowed) perform(commands['3D']);
  else addEventListener('focus', refreshOtherFiles);
  measureView(stage);
  fitAtStart();
  listenToPointer(byId('handles'));
  addEventListener('keydown', pressKey);
} catch (error) {
  offerReload(error);
}
