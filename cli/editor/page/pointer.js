// What the mouse or pen does on the canvas, for each tool.
import { addInstance, addMarker, enterPrefab } from './item_edits.js';
import { anchorsOf, get, handleOf, identityOf, isEnd, list, placeOf, SIDES, spansOf } from './level.js';
import {
  anchorsOfLines,
  dropLonePoint,
  extend,
  insertPoint,
  join,
  joinIfEndsMeet,
  linkOf,
  mayJoin,
  moveHandle,
  mover,
  outerSide,
  startLine,
  toggleCurved,
} from './line_edits.js';
import { live, probe, refreshProbe } from './live.js';
import { nearest, REACH, snap, snapToPixel } from './snap.js';
import {
  anchors,
  announce,
  body,
  commit,
  paths,
  pathsOfInstance,
  placeOfItem,
  prefabs,
  select,
  selectables,
  selectedAnchors,
  state,
  touch,
  travel,
} from './state.js';
import { apply, bounds, distance, nearestOnCubic, splitCubic, subtract } from './vectors.js';
import { metres, pan, toLevel, toScreen, zoom } from './view.js';

/** @import {Anchor, Json, Path} from './level.js' */
/** @import {Vec} from './vectors.js' */
/** @typedef {{move: (place: Vec, event: MouseEvent) => void, end?: (hasMoved: boolean) => void}} Drag */

/** Pixels that a click may wander before it is a drag. */
const CLICK_SLACK = 3;
const MOST_POINTS_WITH_HANDLES = 200;

/** @type {(Drag & {start: Vec, hasMoved: boolean}) | null} */
let drag = null;
let isSpaceDown = false;
/** The line that the pen last started, which has no settings worth keeping. @type {Json} */
let freshLine;

export const isDragging = () => drag !== null;

/** @param {MouseEvent} event */
const wantsAngle = (event) => event.shiftKey || event.ctrlKey || event.metaKey;

/** The handles on show: those of the selected points. */
export function shownHandles() {
  const chosen = selectedAnchors();
  return (chosen.length > MOST_POINTS_WITH_HANDLES ? [] : chosen)
    .flatMap((anchor) => SIDES.map((side) => ({ anchor, side, place: handleOf(anchor, side) })))
    .filter(({ anchor, place }) => distance(place, placeOf(anchor)) > 0);
}

/** The end that the pen goes on from. */
export function penEnd() {
  const chosen = state.isDrawing ? selectedAnchors() : [];
  return chosen.length === 1 && isEnd(chosen[0]) ? chosen[0] : undefined;
}

export function liftPen() {
  if (state.isDrawing) dropLonePoint();
  state.isDrawing = false;
  commit();
}

/** Returns whether there was a drag to give up. */
export function cancelDrag() {
  if (!drag) return false;
  drag = state.marquee = null;
  travel(0);
  return true;
}

/** @param {Vec} place @param {Vec[]} corners @param {number} margin */
const isWithin = (place, [low, high], margin = 0) =>
  place.every((value, axis) => value >= low[axis] - margin && value <= high[axis] + margin);

/** @param {Path[]} candidates @param {Vec} place */
function spanAt(candidates, place) {
  const near = candidates.flatMap((path) =>
    spansOf(path).flatMap((span, index) => {
      const cubic = span.map((point) => apply(path.matrix, point));
      if (!isWithin(place, bounds(cubic), metres(REACH))) return [];
      const t = nearestOnCubic(cubic, place);
      return [{ from: { path, index }, t, place: splitCubic(cubic, t)[3] }];
    }),
  );
  return nearest(near, place);
}

/** @param {Vec} place */
const instanceAt = (place) =>
  list(body(), 'instances').find(
    (instance) => nearest([{ place: placeOfItem(instance) }], place) || spanAt(pathsOfInstance(instance), place),
  );

/** @param {Vec} place @returns {Anchor | undefined} */
const endAt = (place) =>
  nearest(
    anchors()
      .filter(isEnd)
      .map((end) => ({ end, place: placeOf(end) })),
    place,
  )?.end;

/** What a click selects, and the place by which it is dragged.
 * @param {Vec} place @returns {{things: Json[], grip: Vec} | undefined} */
function pick(place) {
  const point = nearest(selectables(), place);
  if (point) return { things: [point.thing], grip: point.place };
  const span = spanAt(paths(), place);
  if (span) return { things: anchorsOfLines([span.from.path.line]).map(identityOf), grip: placeOf(span.from) };
  const instance = instanceAt(place);
  return instance && { things: [instance], grip: placeOfItem(instance) };
}

/** @param {Anchor} anchor @param {import('./level.js').Side} side @param {ReturnType<typeof linkOf>} link
 * @returns {Drag} */
const dragHandle = (anchor, side, link) => ({
  move(place, event) {
    const to = wantsAngle(event) ? snap(place, [], placeOf(anchor)) : snapToPixel(place);
    moveHandle(anchor, side, to, event.altKey ? 'broken' : link);
  },
});

/** @param {Vec} start @param {boolean} adds @returns {Drag} */
function dragMarquee(start, adds) {
  const kept = adds ? [...state.selection] : [];
  select(kept);
  return {
    move: (place) => void (state.marquee = bounds([start, place])),
    end() {
      const box = state.marquee;
      state.marquee = null;
      if (box)
        select([
          ...kept,
          ...selectables()
            .filter(({ place }) => isWithin(place, box))
            .map(({ thing }) => thing),
        ]);
    },
  };
}

/** @param {Vec} start @param {MouseEvent} press @returns {Drag} */
function pressSelect(start, press) {
  const handle = nearest(shownHandles(), start);
  const point = nearest(selectables(), start);
  if (handle && (!point || nearest([handle, point], start) === handle))
    return dragHandle(handle.anchor, handle.side, linkOf(handle.anchor));
  const picked = pick(start);
  if (!picked) return dragMarquee(start, press.shiftKey);

  const { things, grip } = picked;
  const wasSelected = things.every((thing) => state.selection.has(thing));
  if (!wasSelected) select(press.shiftKey ? [...state.selection, ...things] : things);
  const moveBy = mover();
  const targets = selectables().filter(({ thing }) => !state.selection.has(thing));
  return {
    move(place, event) {
      const wanted = subtract(place, subtract(start, grip));
      moveBy(subtract(snap(wanted, targets, wantsAngle(event) ? grip : undefined), grip));
    },
    end(hasMoved) {
      if (hasMoved) joinIfEndsMeet();
      else if (wasSelected)
        select(press.shiftKey ? [...state.selection].filter((thing) => !things.includes(thing)) : things);
    },
  };
}

/** Where a click would put something. @param {Vec} place @param {MouseEvent} event */
function aim(place, event) {
  const from = penEnd();
  return snap(place, selectables(), from && wantsAngle(event) ? placeOf(from) : undefined);
}

/** @param {Anchor} end @param {Anchor} from Where the pen is. */
function finishAt(end, from) {
  if (from.path.line === freshLine) join(end, from);
  else if (mayJoin(from, end)) join(from, end);
  else extend(from, placeOf(end));
}

/** @param {Vec} place @param {MouseEvent} event @returns {Drag | undefined} */
function pressPen(place, event) {
  const [from, end] = [penEnd(), endAt(place)];
  if (from && end) {
    if (identityOf(end) !== identityOf(from)) finishAt(end, from);
    liftPen();
    return undefined;
  }
  const anchor = from ? extend(from, aim(place, event)) : (end ?? startLine(aim(place, event)));
  if (!from) freshLine = end ? undefined : anchor.path.line;
  state.isDrawing = true;
  select([identityOf(anchor)]);
  // The span that an old end already has keeps its shape.
  return dragHandle(anchor, outerSide(anchor), end ? 'broken' : 'mirrored');
}

/** @param {Vec} place */
function moveProbe(place) {
  probe.point = place;
  refreshProbe();
}

/** @type {Record<import('./state.js').Tool, (place: Vec, event: MouseEvent) => Drag | void>} */
const TOOLS = {
  select: pressSelect,
  pen: pressPen,
  marker: (place, event) => addMarker(aim(place, event)),
  place: (place, event) =>
    state.prefabToPlace in prefabs() ? addInstance(state.prefabToPlace, aim(place, event)) : undefined,
  probe(place) {
    moveProbe(place);
    return { move: moveProbe, end: () => announce('selection') };
  },
};

/** @param {Vec} place */
function doubleClick(place) {
  const [span, instance] = [spanAt(paths(), place), instanceAt(place)];
  if (
    nearest(
      anchors().map((anchor) => ({ place: placeOf(anchor) })),
      place,
    )
  )
    toggleCurved();
  else if (span) insertPoint(span.from, span.t);
  else if (instance && get(instance, 'prefab') in prefabs()) enterPrefab(get(instance, 'prefab'), instance);
  commit();
}

/** Every place that fitting the view should show. */
export function placesOfLevel() {
  const own = paths()
    .flatMap(anchorsOf)
    .flatMap((anchor) => [placeOf(anchor), ...SIDES.map((side) => handleOf(anchor, side))]);
  const baked = state.scope
    ? []
    : live.shapes.flatMap((shape) => shape.rings.map((ring) => /** @type {Vec} */ ([ring[0], ring[1]])));
  return [...own, ...baked, ...selectables().map(({ place }) => place)];
}

/** @param {HTMLElement} canvas */
export function listenToPointer(canvas) {
  const pixelOf = (/** @type {MouseEvent} */ event) => /** @type {Vec} */ ([event.offsetX, event.offsetY]);
  canvas.onpointerdown = (event) => {
    if (drag) return;
    // A field that is being typed in applies to the selection as it was.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    canvas.setPointerCapture(event.pointerId);
    const place = toLevel(pixelOf(event));
    /** @type {Drag | void} */
    const started =
      event.button !== 0 || isSpaceDown
        ? { move: (now) => pan(subtract(toScreen(now), toScreen(place))) }
        : TOOLS[state.tool](place, event);
    if (started) {
      drag = { ...started, start: pixelOf(event), hasMoved: false };
      touch();
    } else commit();
  };
  canvas.onpointermove = (event) => {
    const place = toLevel(pixelOf(event));
    state.pointer = drag || ['select', 'probe'].includes(state.tool) ? place : aim(place, event);
    if (drag && (drag.hasMoved ||= distance(drag.start, pixelOf(event)) > CLICK_SLACK)) {
      drag.move(place, event);
      touch();
    }
    announce('pointer');
  };
  canvas.onpointerup = () => {
    if (!drag) return;
    drag.end?.(drag.hasMoved);
    drag = null;
    commit();
  };
  canvas.onpointercancel = cancelDrag;
  canvas.onpointerleave = () => {
    state.pointer = null;
    announce('pointer');
  };
  canvas.ondblclick = (event) => state.tool === 'select' && doubleClick(toLevel(pixelOf(event)));
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      if (event.ctrlKey || event.metaKey)
        zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 130), pixelOf(event));
      else pan(event.shiftKey ? [-event.deltaY - event.deltaX, 0] : [-event.deltaX, -event.deltaY]);
    },
    { passive: false },
  );
  for (const type of /** @type {const} */ (['keydown', 'keyup'])) {
    addEventListener(type, (event) => event.code === 'Space' && (isSpaceDown = type === 'keydown'));
  }
  addEventListener('blur', () => (isSpaceDown = false));
}
