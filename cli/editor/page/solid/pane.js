// The 3D view beside the plan. While it is closed, it costs nothing.
import { byId } from '../base/dom.js';
import { newestWins, pause } from '../base/queues.js';
import { keepCurrent, store, watch } from '../base/store.js';
import { players } from '../play/players.js';
import { reasonFor } from '../server/refusals.js';
import { askAboutLayers, live } from '../state/live.js';
import { arrangeViews } from './split.js';

const pane = byId('solid');

export const solid = store({
  isOpen: false,
  /** Of the layers whose model is on show. */
  revision: '',
  viewer: /** @type {import('./viewer.js').Viewer | undefined} */ (undefined),
});

/** @param {string} text */
const say = (text) => void (byId('solid-note').textContent = text);

async function startViewer() {
  const [{ loadThree }, { Viewer }] = await Promise.all([import('./three.js'), import('./viewer.js')]);
  const [three, canvas] = [await loadThree(), /** @type {HTMLCanvasElement} */ (byId('model'))];
  if (!canvas.getContext('webgl', { antialias: true, preserveDrawingBuffer: true, alpha: false }))
    throw new Error('This browser has no WebGL, which the 3D view needs.');
  const viewer = new Viewer(three, canvas);
  const resize = () => solid.isOpen && viewer.resize(pane.clientWidth, pane.clientHeight);
  const colliders = /** @type {HTMLInputElement} */ (byId('solid-colliders'));
  colliders.onchange = () => viewer.showColliders(colliders.checked);
  viewer.showColliders(colliders.checked);
  byId('solid-fit').onclick = (event) => {
    if (event.detail > 0) byId('solid-fit').blur();
    viewer.fit();
  };
  resize();
  new ResizeObserver(resize).observe(pane);
  keepCurrent(() => solid.isOpen && viewer.showPlayers(players()));
  return viewer;
}

/** The layers that were last tried. A texture may change while the level's text does not. @type {unknown} */
let tried;

const refresh = newestWins(async () => {
  const { revision, shapes } = live;
  if (!solid.isOpen || !revision || shapes === tried) return;
  tried = shapes;
  try {
    solid.viewer ??= await startViewer();
    const start = performance.now();
    await solid.viewer.load(await (await askAboutLayers('model')).arrayBuffer(), live.plane);
    solid.viewer.showPlayers(players());
    solid.revision = revision;
    say('');
    // The plan gets at least half of the time, so that a drag stays smooth.
    await pause(Math.min(500, performance.now() - start));
  } catch (error) {
    say(reasonFor(error));
  }
});

export function toggleSolid() {
  solid.isOpen = !solid.isOpen;
  pane.hidden = !solid.isOpen;
  arrangeViews();
  tried = undefined;
  refresh();
}

watch(() => [live.shapes], refresh);
