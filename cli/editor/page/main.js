import { keepDrawn } from './canvas.js';
import { pressKey } from './commands.js';
import { button, byId, notify } from './dom.js';
import { drawHandles } from './draw_handles.js';
import { drawLayers } from './draw_layers.js';
import { fitLevel } from './framing.js';
import { open } from './opening.js';
import { keepPanelsShown } from './panels.js';
import { listenToPointer } from './pointer.js';
import { call, messageOf } from './server.js';
import { announce, chooseTool, on, selectables } from './state.js';
import { view } from './view.js';

const stage = byId('stage');

function measureStage() {
  Object.assign(view, { width: stage.clientWidth, height: stage.clientHeight });
  announce('view');
}

/** The first layers may show more than the page knew of. They are fitted too, unless the user has begun. */
function fitAtStart() {
  let isWanted = true;
  for (const type of ['pointerdown', 'wheel', 'keydown']) addEventListener(type, () => (isWanted = false));
  on(['layers'], () => {
    if (isWanted) fitLevel();
    isWanted = false;
  });
  fitLevel();
}

keepDrawn(byId('layers'), ['layers', 'view'], drawLayers);
keepDrawn(byId('handles'), ['text', 'step', 'selection', 'view', 'pointer', 'probe'], drawHandles);
new ResizeObserver(measureStage).observe(stage);

try {
  const survey = await call('survey');
  await open(survey);
  chooseTool(selectables().length === 0 ? 'pen' : 'select');
  keepPanelsShown(survey.roles);
  measureStage();
  fitAtStart();
  listenToPointer(byId('handles'));
  addEventListener('keydown', pressKey);
} catch (error) {
  notify(
    messageOf(error),
    button('Try again', () => location.reload()),
  );
}
