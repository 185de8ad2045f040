// What the mouse or pen does on the canvas, for each tool.
import { held, pressGrip } from './grips.js';
import { abandonStep, beginStep, finish } from './history.js';
import { addInstance, addMarker, enterPrefab } from './item_edits.js';
import { identityOf, placeOf, prefabNameOf } from './level.js';
import { insertPoint, joinableWith, joinIfEndsMeet, linkOf, mover, toggleCurved } from './line_edits.js';
import { probe, refreshProbe } from './live.js';
import { aim, dragHandle, liftPen, pressPen, wantsAngle } from './pen.js';
import { handleAt, pick, pointAt, spanAt } from './picking.js';
import { dropBall } from './play/ball.js';
import { pressPath } from './play/navigation.js';
import { releaseSwarm } from './play/swarm.js';
import { ellipse, rectangle, shapeTool } from './shapes.js';
import { nearest, snap } from './snap.js';
import {
  anchors,
  announce,
  isPlacing,
  on,
  paths,
  placeOfItem,
  prefabs,
  select,
  selectables,
  selectedAnchors,
  selectedInstance,
  selectedItems,
  snapTargets,
  state,
  touch,
} from './state.js';
import { inTurn } from './turns.js';
import { bounds, distance, isWithin, subtract } from './vectors.js';
import { metres, pan, toLevel, toScreen, zoom } from './view.js';

/** @import {Vec} from './vectors.js' */
/** @typedef {{move?: (place: Vec, event: MouseEvent) => void, end?: (hasMoved: boolean) => void}} Drag */
/** @typedef {{pixel: Vec, time: number, hasMoved: boolean, isSecond: boolean}} Press */

/** Pixels that a click may wander before it is a drag. */
const CLICK_SLACK = 3;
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

export const isDragging = () => drag !== null;

export function cancelDrag() {
  drag = state.marquee = held.place = null;
  return finish(abandonStep);
}

/** @param {Vec} start @param {boolean} adds @returns {Drag} */
function dragMarquee(start, adds) {
  const kept = adds ? [...state.selection] : [];
  select(kept);
  return {
    move: (place) => void (state.marquee = bounds([start, place])),
    end() {
      const box = state.marquee;
      state.marquee = null;
      const boxed = box ? selectables().filter(({ place }) => isWithin(place, box)) : [];
      select([...kept, ...boxed.map(({ thing }) => thing)]);
    },
  };
}

/** @param {Vec} start @param {MouseEvent} press @returns {Drag} */
function pressSelect(start, press) {
  const handle = handleAt(start);
  if (handle) return dragHandle(handle.anchor, handle.side, linkOf(handle.anchor));
  const gripped = pressGrip(start, pointAt(start)?.place);
  if (gripped) return gripped;
  const picked = pick(start);
  if (!picked) return dragMarquee(start, press.shiftKey);

  const { things, grip } = picked;
  const wasSelected = things.every((thing) => state.selection.has(thing));
  if (!wasSelected) select(press.shiftKey ? [...state.selection, ...things] : things);
  // An undo leaves selected what was dragged.
  beginStep();
  const moveBy = mover();
  const targets = snapTargets().filter(({ thing }) => !state.selection.has(thing));
  const ends = joinableWith(selectedAnchors()).map((end) => ({ place: placeOf(end) }));
  return {
    move(place, event) {
      const wanted = subtract(place, subtract(start, grip));
      // An end is drawn to one that it can join, whatever the snapping.
      const to = nearest(ends, wanted)?.place ?? snap(wanted, targets, wantsAngle(event) ? grip : undefined);
      moveBy(subtract(to, grip));
    },
    end(hasMoved) {
      const clicked = new Set(things);
      // A group that loses a member is no longer selected as a whole.
      const others = () => [...state.selection].filter((each) => !clicked.has(each) && typeof each !== 'string');
      if (hasMoved) joinIfEndsMeet();
      else if (wasSelected) select(press.shiftKey ? others() : things);
    },
  };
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
function moveProbe(place) {
  probe.point = place;
  refreshProbe();
}

/** @type {Record<import('./state.js').Tool, (place: Vec, event: MouseEvent) => Drag | void>} */
const TOOLS = {
  select: pressSelect,
  pen: (place, event) => (presses[0].isSecond ? liftPen() : pressPen(place, event)),
  rectangle: shapeTool(rectangle),
  ellipse: shapeTool(ellipse),
  marker: stamp(addMarker),
  place: stamp((place) => state.prefabToPlace in prefabs() && addInstance(state.prefabToPlace, place)),
  probe(place) {
    moveProbe(place);
    return { move: moveProbe };
  },
  ball: dropBall,
  swarm: releaseSwarm,
  path: pressPath,
};

/** Its first click has selected what it is on. @param {Vec} place */
function doubleClick(place) {
  const [point, span, instance] = [pointAt(place), spanAt(paths(), place), selectedInstance()];
  if (point && anchors().some((anchor) => identityOf(anchor) === point.thing)) {
    select([point.thing]);
    toggleCurved();
  } else if (span && !point) insertPoint(span.from, span.t);
  else if (instance && pick(place)?.things[0] === instance) enterPrefab(prefabNameOf(instance), instance);
}

/** @param {Vec} pixel @param {MouseEvent} event @param {boolean} pans */
function press(pixel, event, pans) {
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
    : TOOLS[state.tool](place, event);
  drag = { ...started, press: presses[0] };
  touch();
}

function showPointer() {
  const place = hover && toLevel(hover.pixel);
  state.pointer = hover && place && !drag && isPlacing() ? aim(place, hover.event) : place;
  announce('pointer');
}

/** @param {Vec} pixel @param {MouseEvent} event */
function move(pixel, event) {
  hover = { pixel, event };
  if (drag && (drag.press.hasMoved ||= distance(drag.press.pixel, pixel) > CLICK_SLACK)) {
    drag.move?.(toLevel(pixel), event);
    touch();
  }
  showPointer();
}

function release() {
  const ended = drag;
  drag = held.place = null;
  return ended && finish(() => ended.end?.(ended.press.hasMoved));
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
    // A field that is being typed in applies to the selection as it was.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    canvas.setPointerCapture(event.pointerId);
    const pans = event.button !== 0 || isSpaceDown || (state.follows && state.tool === 'select');
    atPixel((pixel) => press(pixel, event, pans))(event);
  };
  canvas.onpointermove = atPixel(move);
  canvas.onpointerup = canvas.onlostpointercapture = () => inTurn(release);
  canvas.onpointercancel = () => inTurn(() => drag && cancelDrag());
  canvas.onpointerleave = () =>
    inTurn(() => {
      hover = null;
      presses = [];
      showPointer();
    });
  // Browsers send this after a click and a drag, too.
  canvas.ondblclick = atPixel((pixel) => {
    if (state.tool !== 'select' || presses.length < 2 || presses.some(({ hasMoved }) => hasMoved)) return undefined;
    beginStep();
    return finish(() => doubleClick(toLevel(pixel)));
  });
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener('wheel', (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener('wheel', atPixel(turnWheel));
  on(['view'], showPointer);
  addEventListener('keydown', (event) => {
    if (event.code === 'Space') isSpaceDown = true;
    inTurn(() => (presses = []));
  });
  addEventListener('keyup', (event) => event.code === 'Space' && (isSpaceDown = false));
  addEventListener('blur', () => (isSpaceDown = false));
}
