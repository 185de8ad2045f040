// The 3D view beside the plan. While it is closed, it costs nothing.
import { byId } from '../dom.js';
import { askAboutLayers, live } from '../live.js';
import { players } from '../play/draw.js';
import { messageOf, newestWins } from '../server.js';
import { announce, on, state } from '../state.js';
import { arrangeViews } from './split.js';

const pane = byId('solid');

export const solid = {
  /** Of the layers whose model is on show. */
  revision: '',
  viewer: /** @type {import('./viewer.js').Viewer | undefined} */ (undefined),
};

export const isSolidOpen = () => !pane.hidden;

/** @param {string} text */
const say = (text) => void (byId('solid-note').textContent = text);

async function startViewer() {
  const [{ loadThree }, { Viewer }] = await Promise.all([import('./three.js'), import('./viewer.js')]);
  const [three, canvas] = [await loadThree(), /** @type {HTMLCanvasElement} */ (byId('model'))];
  if (!canvas.getContext('webgl', { antialias: true, preserveDrawingBuffer: true, alpha: false }))
    throw new Error('This browser has no WebGL, which the 3D view needs.');
  const viewer = new Viewer(three, canvas, state.plane);
  const resize = () => isSolidOpen() && viewer.resize(pane.clientWidth, pane.clientHeight);
  const colliders = /** @type {HTMLInputElement} */ (byId('solid-colliders'));
  colliders.onchange = () => viewer.showColliders(colliders.checked);
  viewer.showColliders(colliders.checked);
  byId('solid-fit').onclick = (event) => {
    if (event.detail > 0) byId('solid-fit').blur();
    viewer.fit();
  };
  resize();
  new ResizeObserver(resize).observe(pane);
  on(['play', 'selection'], () => isSolidOpen() && viewer.showPlayers(players()));
  return viewer;
}

/** The layers that were last tried. A texture may change while the level's text does not. @type {unknown} */
let tried;

const refresh = newestWins(async () => {
  const { revision, shapes } = live;
  if (!isSolidOpen() || !revision || shapes === tried) return;
  tried = shapes;
  try {
    solid.viewer ??= await startViewer();
    const start = performance.now();
    await solid.viewer.load(await (await askAboutLayers('model')).arrayBuffer());
    solid.viewer.showPlayers(players());
    solid.revision = revision;
    say('');
    announce('solid');
    // The plan gets at least half of the time, so that a drag stays smooth.
    await new Promise((resolve) => setTimeout(resolve, Math.min(500, performance.now() - start)));
  } catch (error) {
    say(messageOf(error));
  }
});

export function toggleSolid() {
  pane.hidden = !pane.hidden;
  arrangeViews();
  tried = undefined;
  refresh();
}

on(['layers'], refresh);
