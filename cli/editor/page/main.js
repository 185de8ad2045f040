import { keepDrawn } from './canvas.js';
import { commands, perform, pressKey } from './commands.js';
import { button, byId, notify } from './dom.js';
import { drawHandles } from './draw_handles.js';
import { drawLayers } from './draw_layers.js';
import { changeOnDisk, hideFault, showFault } from './fault.js';
import { follow } from './follow.js';
import { fitLevel } from './framing.js';
import { live, refreshLayers } from './live.js';
import { open } from './opening.js';
import { keepPanelsShown } from './panel/panels.js';
import { agent } from './play/game.js';
import { listenToPointer } from './pointer.js';
import { call, messageOf, Refusal } from './server.js';
import { arrangeViews } from './solid/split.js';
import { table } from './settings_table.js';
import { announce, chooseTool, on, selectables, state } from './state.js';
import { measureView } from './view.js';

const stage = byId('stage');

/** A file that cannot be read is shown with its fault, and tried again each time that it changes.
 * @param {import('./opening.js').Survey} survey */
async function openOnceReadable(survey) {
  try {
    await open(survey);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId('title').textContent = survey.name;
    showFault(error, survey.name);
    await changeOnDisk(survey.stamp);
    await openOnceReadable(await call('survey'));
  }
  hideFault();
}

/** Images and imports may have come or changed while the user was away. */
async function refreshOtherFiles() {
  refreshLayers();
  Object.assign(table, await call('images').catch(() => ({})));
  announce('file');
}

/** The first layers may show more than the page knew of. They are fitted too, unless the user has begun. */
function fitAtStart() {
  let isWanted = true;
  for (const type of ['pointerdown', 'wheel', 'keydown']) addEventListener(type, () => (isWanted = false));
  on(['layers'], () => {
    if (isWanted) arrangeViews();
    // A followed file may be broken or empty at first.
    isWanted &&= state.follows && live.shapes.length === 0;
  });
  fitLevel();
}

keepDrawn(byId('layers'), ['layers', 'navmesh', 'view'], drawLayers);
keepDrawn(byId('handles'), ['text', 'step', 'selection', 'view', 'pointer', 'probe', 'play'], drawHandles);
new ResizeObserver(() => measureView(stage)).observe(stage);

try {
  const survey = await call('survey');
  Object.assign(table, { settings: survey.settings ?? [], images: survey.images ?? [] });
  state.plane = survey.plane;
  agent.radius = survey.agentRadius || agent.radius;
  if (survey.follows) follow(survey.name);
  else await openOnceReadable(survey);
  chooseTool(selectables().length === 0 && !state.follows ? 'pen' : 'select');
  keepPanelsShown();
  if (state.follows) perform(commands['3D']);
  else addEventListener('focus', refreshOtherFiles);
  measureView(stage);
  fitAtStart();
  listenToPointer(byId('handles'));
  addEventListener('keydown', pressKey);
} catch (error) {
  notify(
    messageOf(error),
    button('Try again', () => location.reload()),
  );
}
