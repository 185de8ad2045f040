import { keepDrawn } from './canvas.js';
import { pressKey } from './commands.js';
import { button, byId, notify } from './dom.js';
import { drawHandles } from './draw_handles.js';
import { drawLayers } from './draw_layers.js';
import { open } from './files.js';
import { keepPanelsShown } from './panels.js';
import { listenToPointer, placesOfLevel } from './pointer.js';
import { messageOf } from './server.js';
import { announce, chooseTool } from './state.js';
import { fit, view } from './view.js';

const stage = byId('stage');

function measureStage() {
  Object.assign(view, { width: stage.clientWidth, height: stage.clientHeight });
  announce('view');
}

keepDrawn(byId('layers'), ['layers', 'view'], drawLayers);
keepDrawn(byId('handles'), ['text', 'step', 'selection', 'view', 'pointer', 'probe'], drawHandles);
keepPanelsShown();
new ResizeObserver(measureStage).observe(stage);

try {
  await open();
  measureStage();
  const places = placesOfLevel();
  fit(places);
  chooseTool(places.length === 0 ? 'pen' : 'select');
  listenToPointer(byId('handles'));
  addEventListener('keydown', pressKey);
} catch (error) {
  notify(
    messageOf(error),
    button('Try again', () => location.reload()),
  );
}
