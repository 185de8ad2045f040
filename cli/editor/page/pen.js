// The pen, which draws new lines and goes on from the ends of old ones.
import { anchorsOf, identityOf, isEnd, opposite, placeOf } from './level.js';
import {
  deleteSelection,
  dropLonePoint,
  extend,
  join,
  mayJoin,
  moveHandle,
  outerSide,
  startLine,
} from './line_edits.js';
import { endAt } from './picking.js';
import { snap, snapToPixel } from './snap.js';
import { anchors, select, selectedAnchors, snapTargets, state } from './state.js';
import { distance, mix } from './vectors.js';
import { metres } from './view.js';

/** @import {Anchor, Json, Side} from './level.js' */
/** @import {Link} from './line_edits.js' */
/** @import {Drag} from './pointer.js' */
/** @import {Vec} from './vectors.js' */

/** The pen started the line that it draws, so an older line that it joins keeps its name and settings. */
let isLineNew = false;

/** @param {MouseEvent} event */
export const wantsAngle = (event) => event.shiftKey || event.ctrlKey || event.metaKey;

/** The end that the pen goes on from. */
export function penEnd() {
  const chosen = state.isDrawing ? selectedAnchors() : [];
  return chosen.length === 1 && isEnd(chosen[0]) ? chosen[0] : undefined;
}

export function liftPen() {
  if (state.isDrawing) dropLonePoint();
  state.isDrawing = false;
}

/** Removes the last point, and goes on from the one before. @param {Anchor} end */
export function stepPenBack(end) {
  const { path, index } = end;
  if (path.points.length < 2) {
    state.isDrawing = false;
    return deleteSelection();
  }
  path.points.splice(index, 1);
  select([identityOf(anchorsOf(path)[Math.max(0, index - 1)])]);
}

/** Where a click would put something. @param {Vec} place @param {MouseEvent} event */
export function aim(place, event) {
  const from = penEnd();
  const end = state.tool === 'pen' && endAt(place);
  return end ? placeOf(end) : snap(place, snapTargets(), from && wantsAngle(event) ? placeOf(from) : undefined);
}

/** @param {Anchor} anchor @param {Side} side @param {Link} link @param {boolean} [isPushed] The handle lies opposite the
 * pointer, as the one by which a line arrives does. @returns {Drag} */
export const dragHandle = (anchor, side, link, isPushed = false) => ({
  move(place, event) {
    const to = wantsAngle(event) ? snap(place, [], placeOf(anchor)) : snapToPixel(place);
    moveHandle(anchor, side, isPushed ? mix(to, placeOf(anchor), 2) : to, event.altKey ? 'broken' : link);
  },
});

/** Ends the line on an end. Returns the point there, and its handle on the last span.
 * @param {Anchor} end @param {Anchor} from Where the pen is. @returns {[Json, Side]} */
function finishAt(end, from) {
  const arriving = opposite(outerSide(from));
  if (!mayJoin(from, end)) return [identityOf(extend(from, placeOf(end))), arriving];
  /** @type {[Json, Side]} */
  const joint = [identityOf(end), isLineNew ? outerSide(end) : arriving];
  if (isLineNew) join(end, from);
  else join(from, end);
  return joint;
}

/** @param {Anchor} end @param {Anchor} from @returns {Drag | undefined} */
function pressEnd(end, from) {
  const closes = end.path.holder === from.path.holder;
  const [joint, side] = finishAt(end, from);
  state.isDrawing = false;
  const anchor = anchors().find((each) => identityOf(each) === joint);
  if (!anchor) return undefined;
  select([joint]);
  // The span that another line already has keeps its shape.
  return dragHandle(anchor, side, closes ? 'mirrored' : 'broken', true);
}

/** @param {Vec} place @param {MouseEvent} event @returns {Drag | void} */
export function pressPen(place, event) {
  const [from, aimed] = [penEnd(), aim(place, event)];
  // Snapping may land on an end that the pointer does not reach. Of several there, the line's own comes first.
  const isThere = (/** @type {Anchor} */ end) => distance(placeOf(end), aimed) < metres(0.5);
  const end = endAt(aimed, (each) => isThere(each) && each.path.holder === from?.path.holder) ?? endAt(aimed, isThere);
  if (from && end) return identityOf(end) === identityOf(from) ? liftPen() : pressEnd(end, from);
  const anchor = from ? extend(from, aimed) : (end ?? startLine(aimed));
  if (!from) isLineNew = !end;
  state.isDrawing = true;
  select([identityOf(anchor)]);
  return dragHandle(anchor, outerSide(anchor), end ? 'broken' : 'mirrored');
}
