// The 3D view beside the plan. While it is closed, it costs nothing.
import { byId } from '../base/dom.js';
import { newestWins, pause } from '../base/queues.js';
import { keepCurrent, store, watch } from '../base/store.js';
import { distance } from '../base/vectors.js';
import { loadModel, loadOrbitControls, loadThree } from '../engine/packages.js';
import { doors, toggleDoor } from '../play/doors.js';
import { players } from '../play/players.js';
import { steering } from '../play/steering.js';
import { world } from '../play/world.js';
import { reasonFor } from '../server/refusals.js';
import { pointer } from '../state/display.js';
import { askAboutLayers, live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { CLICK_SLACK } from '../tools/pointer.js';
import { arrangeViews } from './split.js';
import { Viewer } from './viewer.js';

/** @import {Vec} from '../base/vectors.js' */

const pane = byId('solid');
const canvas = /** @type {HTMLCanvasElement} */ (byId('model'));

export const solid = store({
  isOpen: false,
  /** Of the layers whose model is on show. */
  revision: '',
  viewer: /** @type {Viewer | undefined} */ (undefined),
  /** Some of the model's bodies follow routes. */
  isAnimated: false,
  showsColliders: false,
  followsBall: true,
  movesBodies: true,
});

/** How far those bodies are into their routes. */
let seconds = 0;

/** @param {string} text */
const say = (text) => void (byId('solid-note').textContent = text);

/** While the ball is in hand, the view shows the very scene that is played. */
const playedModel = () => (editing.tool === 'ball' ? world.simulation?.model : undefined);

/** @param {string} id @param {'showsColliders' | 'followsBall' | 'movesBodies'} key */
function bindBox(id, key, applies = () => true) {
  const box = /** @type {HTMLInputElement} */ (byId(id));
  box.checked = solid[key];
  box.onchange = () => (solid[key] = box.checked);
  // After a click, Space belongs to the canvas again.
  box.onclick = (event) => void (event.detail > 0 && box.blur());
  keepCurrent(() => box.parentElement?.toggleAttribute('hidden', !applies()));
}

/** @param {Viewer} viewer */
function listenForDoors(viewer) {
  /** @type {Vec} */
  let pressedAt = [0, 0];
  const doorUnder = (/** @type {MouseEvent} */ { offsetX, offsetY }) =>
    viewer.doorAt([(2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight]);
  canvas.onpointerdown = ({ clientX, clientY }) => void (pressedAt = [clientX, clientY]);
  canvas.onpointermove = (event) => void canvas.classList.toggle('on-door', doorUnder(event) !== undefined);
  canvas.onclick = (event) => {
    const door = distance(pressedAt, [event.clientX, event.clientY]) <= CLICK_SLACK ? doorUnder(event) : undefined;
    if (door !== undefined) toggleDoor(door);
  };
}

async function startViewer() {
  const [three, OrbitControls] = await Promise.all([loadThree(), loadOrbitControls()]);
  if (!canvas.getContext('webgl2', { antialias: true, preserveDrawingBuffer: true, alpha: false }))
    throw new Error('This browser has no WebGL 2, which the 3D view needs.');
  const viewer = new Viewer(three, OrbitControls, canvas);
  const resize = () => solid.isOpen && viewer.resize(pane.clientWidth, pane.clientHeight);
  bindBox('solid-colliders', 'showsColliders');
  bindBox('solid-follow', 'followsBall', () => editing.tool === 'ball');
  bindBox('solid-motion', 'movesBodies', () => solid.isAnimated);
  byId('solid-fit').onclick = (event) => {
    if (event.detail > 0) byId('solid-fit').blur();
    viewer.camera.reset();
  };
  listenForDoors(viewer);
  resize();
  new ResizeObserver(resize).observe(pane);
  steering.heading = () => (solid.isOpen ? viewer.camera.heading() : 0);
  keepCurrent(() => viewer.showColliders(solid.showsColliders));
  keepCurrent(() => viewer.showDoors(doors.open));
  keepCurrent(() => solid.isOpen && solid.revision && viewer.showPlayers(players(), solid.followsBall));
  watch(
    () => [world.moved],
    () => solid.isOpen && viewer.drawSoon(),
  );
  return viewer;
}

/** The layers or the scene that was last tried. A texture may change while the level's text does not.
 * @type {unknown} */
let tried;

const refresh = newestWins(async () => {
  const [{ revision, shapes }, played] = [live, playedModel()];
  if (!solid.isOpen || !revision || (played ?? shapes) === tried) return;
  tried = played ?? shapes;
  try {
    const viewer = (solid.viewer ??= await startViewer());
    const start = performance.now();
    const model = played ?? (await loadModel(await askAboutLayers('model')));
    const state = { isFlat: live.plane === 'xz', isPlayed: Boolean(played), openDoors: doors.open, seconds };
    if (model.scene !== viewer.model) viewer.show(model, state);
    Object.assign(solid, { revision, isAnimated: model.animations.length > 0 });
    say('');
    // The plan gets at least half of the time, so that a drag stays smooth.
    await pause(Math.min(500, performance.now() - start));
  } catch (error) {
    say(reasonFor(error));
  }
});

/** They wait during a drag, which needs the time. */
const isMoving = () => solid.isOpen && solid.isAnimated && solid.movesBodies && !pointer.isDragging;

const moveBodies = newestWins(async () => {
  for (let before = await new Promise(requestAnimationFrame); isMoving();) {
    const now = await new Promise(requestAnimationFrame);
    solid.viewer?.showTime((seconds += (now - before) / 1000));
    solid.viewer?.draw();
    before = now;
  }
  if (!solid.movesBodies) solid.viewer?.showTime((seconds = 0));
});

export function toggleSolid() {
  solid.isOpen = !solid.isOpen;
  pane.hidden = !solid.isOpen;
  arrangeViews();
  tried = undefined;
  refresh();
}

watch(() => [live.shapes, playedModel()], refresh);
watch(() => [isMoving()], moveBodies);
