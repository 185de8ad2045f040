// The pen, which draws new lines and goes on from the ends of old ones.
import { distance, mix } from '../base/vectors.js';
import { append, join, obstacleToJoining, sayWhyApart } from '../edits/joins.js';
import { hasMadeUpName } from '../edits/likeness.js';
import { deleteSelection, extend, moveHandle, outerSide, removePath, startLine } from '../edits/lines.js';
import { anchorsOf, identityOf, opposite, placeOf } from '../model/points.js';
import { editableAnchors } from '../state/document.js';
import { textInForce } from '../state/reading.js';
import { chooseTool, editing, lonePath, penEnd, select, setDrawing } from '../state/selection.js';
import { snap, snapTargets, snapToPixel } from '../state/snapping.js';
import { metres } from '../state/view.js';
import { endAt } from './picking.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Link} from '../edits/lines.js' */
/** @import {Anchor, Line, Side} from '../model/types.js' */
/** @import {Drag} from '../state/display.js' */
/** @import {Tool} from '../state/selection.js' */

/** The pen started the line that it draws, so that may become a part of an older one. */
let isLineNew = false;

/** @param {MouseEvent} event */
export const wantsAngle = (event) => event.shiftKey || event.ctrlKey || event.metaKey;

export function liftPen() {
  const lone = lonePath();
  if (lone) removePath(lone);
  setDrawing(false);
}

/** @param {Tool} tool */
export function takeTool(tool) {
  liftPen();
  chooseTool(tool);
}

/** Removes the last point, and goes on from the one before. @param {Anchor} end */
export function stepPenBack(end) {
  const { path, index } = end;
  if (path.points.length < 2) {
    setDrawing(false);
    return deleteSelection();
  }
  path.points.splice(index, 1);
  select([identityOf(anchorsOf(path)[Math.max(0, index - 1)])]);
}

/** Where a click would put something. @param {Vec} place @param {MouseEvent} event */
export function aim(place, event) {
  const from = penEnd();
  const end = editing.tool === 'pen' && endAt(place);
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

/** Whether the pen has just drawn a line, and nothing has been said of it that it could lose. @param {Line} line */
const isUntouchedSketch = (line) =>
  isLineNew && hasMadeUpName(line, line) && Object.keys(line).every((key) => ['name', 'role', 'points'].includes(key));

/** Ends the line on an end. Returns the point there. @param {Anchor} end @param {Anchor} from Where the pen is. */
function finishAt(end, from) {
  const [joint, sketch, line] = [identityOf(end), from.path.line, end.path.line];
  if (isUntouchedSketch(sketch) && textInForce(sketch, 'role') === textInForce(line, 'role')) append(end, from);
  else if (!obstacleToJoining(from, end)) join(from, end);
  else {
    sayWhyApart(from, end);
    return identityOf(extend(from, placeOf(end)));
  }
  return joint;
}

/** @param {Anchor} end @param {Anchor} from @returns {Drag | undefined} */
function pressEnd(end, from) {
  const [closes, arriving, previous] = [
    end.path.holder === from.path.holder,
    opposite(outerSide(from)),
    identityOf(from),
  ];
  const joint = finishAt(end, from);
  setDrawing(false);
  const anchor = editableAnchors().find((each) => identityOf(each) === joint);
  if (!anchor) return undefined;
  select([joint]);
  if (closes) return dragHandle(anchor, arriving, 'mirrored', true);
  // The span that another line already has keeps its shape.
  const comesAfter = anchor.index > 0 && identityOf({ ...anchor, index: anchor.index - 1 }) === previous;
  return dragHandle(anchor, comesAfter ? 'tangent1' : 'tangent2', 'broken', true);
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
  setDrawing(true);
  select([identityOf(anchor)]);
  return dragHandle(anchor, outerSide(anchor), end ? 'broken' : 'mirrored');
}
