// What the mouse or pen does on the canvas, for each tool.
import { watch } from '../base/store.js';
import { inTurn } from '../base/turns.js';
import { distance, subtract } from '../base/vectors.js';
import { addInstance, addMarker } from '../edits/items.js';
import { dropBall } from '../play/ball.js';
import { doorAt, toggleDoor } from '../play/doors.js';
import { pressPath } from '../play/navigation.js';
import { probe } from '../play/probe.js';
import { releaseSwarm } from '../play/swarm.js';
import { world } from '../play/world.js';
import { pointer } from '../state/display.js';
import { doc, placeOfItem, prefabs, touch } from '../state/document.js';
import { abandonStep, beginStep, finish } from '../state/history.js';
import { editing, isPlacing, selectedItems } from '../state/selection.js';
import { snapping } from '../state/snapping.js';
import { metres, pan, toLevel, toScreen, view, zoom } from '../state/view.js';
import { takeKeyboardToCanvas } from '../widgets/typing.js';
import { aim, liftPen, pressPen } from './pen.js';
import { doubleClick, pressSelect } from './selecting.js';
import { ellipse, rectangle, shapeTool } from './shapes.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Drag} from '../state/display.js' */
/** @import {Tool} from '../state/selection.js' */
/** @import {Typing} from '../widgets/typing.js' */
/** @typedef {{pixel: Vec, time: number, hasMoved: boolean, isSecond: boolean}} Press */

/** Pixels that a click may wander before it is a drag. */
export const CLICK_SLACK = 3;
/** Milliseconds between the presses of a double-click. */
const DOUBLE_CLICK_TIME = 500;
/** Pixels that a wheel means by a line. */
const WHEEL_LINE = 16;

/** @type {(Drag & {press: Press}) | null} */
let drag = null;
/** The last two since a key was pressed or the pointer left, the latest first. @type {Press[]} */
let presses = [];
/** Where the pointer was last seen on the canvas. @type {{pixel: Vec, event: MouseEvent} | null} */
let hover = null;
let isSpaceDown = false;

/** A press that leaves a field with text in it. Only a click stores that, so it waits until it is known for one.
 * @type {{typing: Typing, pixel: Vec, start: () => void} | null} */
let undecided = null;

function endDrag() {
  drag = null;
  Object.assign(pointer, { isDragging: false, marquee: null, grip: null });
}

export function cancelDrag() {
  endDrag();
  return finish(abandonStep);
}

/** A double-click puts down one, not two.
 * @param {(place: Vec) => void} add @returns {(place: Vec, event: MouseEvent) => void} */
const stamp = (add) => (place, event) => {
  const aimed = aim(place, event);
  // The time of a double-click is the user's to set, so the place of the last one counts too.
  const isTaken = presses.length > 1 && selectedItems().some((item) => distance(placeOfItem(item), aimed) < metres(1));
  if (!presses[0].isSecond && !isTaken) add(aimed);
};

/** @param {Vec} place */
const moveProbe = (place) => void (probe.point = place);

/** In a game, a click on a door opens or shuts it. @param {(place: Vec) => Drag | void} press */
const unlessOnDoor = (press) => (/** @type {Vec} */ place) => {
  const door = doorAt(place, world.moved);
  return door === undefined ? press(place) : toggleDoor(door);
};

/** @type {Record<Tool, (place: Vec, event: MouseEvent) => Drag | void>} */
const TOOLS = {
  select: pressSelect,
  pen: (place, event) => (presses[0].isSecond ? liftPen() : pressPen(place, event)),
  rectangle: shapeTool(rectangle),
  ellipse: shapeTool(ellipse),
  marker: stamp(addMarker),
  place: stamp((place) => editing.prefabToPlace in prefabs() && addInstance(editing.prefabToPlace, place)),
  probe: unlessOnDoor((place) => {
    moveProbe(place);
    return { move: moveProbe };
  }),
  ball: unlessOnDoor(dropBall),
  swarm: unlessOnDoor(releaseSwarm),
  path: unlessOnDoor(pressPath),
};

/** @param {Vec} pixel @param {MouseEvent} event @param {boolean} pans */
function pressCanvas(pixel, event, pans) {
  if (drag) return;
  const [place, [last]] = [toLevel(pixel), presses];
  const isSecond =
    last?.hasMoved === false &&
    event.timeStamp - last.time < DOUBLE_CLICK_TIME &&
    distance(last.pixel, pixel) <= CLICK_SLACK;
  presses = [{ pixel, time: event.timeStamp, hasMoved: pans, isSecond }, ...presses.slice(0, 1)];
  beginStep();
  /** @type {Drag | void} */
  const started = pans
    ? { move: (now) => pan(subtract(toScreen(now), toScreen(place))) }
    : TOOLS[editing.tool](place, event);
  drag = { ...started, press: presses[0] };
  pointer.isDragging = true;
  touch();
}

function showPointer() {
  const place = hover && toLevel(hover.pixel);
  pointer.place = hover && place && !drag && isPlacing() ? aim(place, hover.event) : place;
}

/** @param {Vec} pixel @param {MouseEvent} event */
function move(pixel, event) {
  hover = { pixel, event };
  if (undecided && distance(undecided.pixel, pixel) > CLICK_SLACK) dropTyping();
  if (drag && (drag.press.hasMoved ||= distance(drag.press.pixel, pixel) > CLICK_SLACK)) {
    drag.move?.(toLevel(pixel), event);
    touch();
  }
  showPointer();
}

async function release() {
  if (undecided) {
    const { typing, start } = undecided;
    undecided = null;
    await typing.store();
    start();
  }
  const ended = drag;
  if (!ended) return;
  await finish(() => {
    try {
      ended.end?.(ended.press.hasMoved);
    } finally {
      endDrag();
    }
  });
}

/** Takes the press for something other than a click. */
function dropTyping() {
  undecided?.typing.drop();
  undecided?.start();
  undecided = null;
}

/** @param {Vec} pixel @param {WheelEvent} event */
function turnWheel(pixel, event) {
  const [x, y] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode === 0 ? 1 : WHEEL_LINE));
  if (event.ctrlKey || event.metaKey) zoom(Math.exp(-Math.max(-30, Math.min(30, y)) / 130), pixel);
  else pan(event.shiftKey ? [-y - x, 0] : [-x, -y]);
  move(pixel, event);
}

/** @param {HTMLElement} canvas */
export function listenToPointer(canvas) {
  /** @template {MouseEvent} E @param {(pixel: Vec, event: E) => unknown} handle */
  const atPixel = (handle) => (/** @type {E} */ event) => {
    const { left, top } = canvas.getBoundingClientRect();
    inTurn(() => handle([event.clientX - left, event.clientY - top], event));
  };
  canvas.onpointerdown = (event) => {
    const typing = takeKeyboardToCanvas();
    canvas.setPointerCapture(event.pointerId);
    const pans = event.button !== 0 || isSpaceDown || (doc.isFollowed && editing.tool === 'select');
    atPixel((pixel) => {
      if (!typing) return pressCanvas(pixel, event, pans);
      undecided = { typing, pixel, start: () => pressCanvas(pixel, event, pans) };
      if (pans || !typing.isMeant) dropTyping();
    })(event);
  };
  canvas.onpointermove = atPixel(move);
  canvas.onpointerup = canvas.onlostpointercapture = () => inTurn(release);
  canvas.onpointercancel = () => inTurn(() => (dropTyping(), drag && cancelDrag()));
  canvas.onpointerleave = () =>
    inTurn(() => {
      hover = null;
      presses = [];
      showPointer();
    });
  // Browsers send this after a click and a drag, too.
  canvas.ondblclick = atPixel((pixel) => {
    if (editing.tool !== 'select' || presses.length < 2 || presses.some(({ hasMoved }) => hasMoved)) return undefined;
    beginStep();
    return finish(() => doubleClick(toLevel(pixel)));
  });
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener('wheel', (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener('wheel', atPixel(turnWheel));
  watch(() => [view.centre, view.pixelsPerMetre, view.width, view.height, snapping.grid, snapping.points], showPointer);
  addEventListener('keydown', (event) => {
    if (event.code === 'Space') isSpaceDown = true;
    inTurn(() => (presses = []));
  });
  addEventListener('keyup', (event) => event.code === 'Space' && (isSpaceDown = false));
  addEventListener('blur', () => (isSpaceDown = false));
}
