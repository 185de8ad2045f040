// The tool that selects and moves.
import { bounds, isWithin, subtract } from '../base/vectors.js';
import { enterPrefab, selectedInstance } from '../edits/items.js';
import { endsOpenTo, joinIfEndsMeet } from '../edits/joins.js';
import { insertPoint, linkOf, mover, toggleCurved } from '../edits/lines.js';
import { prefabNameOf } from '../model/placements.js';
import { identityOf, placeOf } from '../model/points.js';
import { pointer } from '../state/display.js';
import { editableAnchors, editablePaths, selectables } from '../state/document.js';
import { beginStep } from '../state/history.js';
import { deselect, editing, select, selectedAnchors } from '../state/selection.js';
import { nearest, snap, snapTargets } from '../state/snapping.js';
import { pressGrip } from './grips.js';
import { dragHandle, wantsAngle } from './pen.js';
import { handleAt, pick, pointAt, spanAt } from './picking.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Drag} from '../state/display.js' */

/** @param {Vec} start @param {boolean} adds @returns {Drag} */
function dragMarquee(start, adds) {
  const kept = adds ? [...editing.selection] : [];
  select(kept);
  return {
    move: (place) => void (pointer.marquee = bounds([start, place])),
    end() {
      const box = pointer.marquee;
      const boxed = box ? selectables().filter(({ place }) => isWithin(place, box)) : [];
      select([...kept, ...boxed.map(({ thing }) => thing)]);
    },
  };
}

/** @param {Vec} start @param {MouseEvent} press @returns {Drag} */
export function pressSelect(start, press) {
  const handle = handleAt(start);
  if (handle) return dragHandle(handle.anchor, handle.side, linkOf(handle.anchor));
  const gripped = pressGrip(start, pointAt(start)?.place);
  if (gripped) return gripped;
  const picked = pick(start);
  if (!picked) return dragMarquee(start, press.shiftKey);

  const { things, grip } = picked;
  const wasSelected = things.every((thing) => editing.selection.has(thing));
  if (!wasSelected) select(press.shiftKey ? [...editing.selection, ...things] : things);
  // An undo leaves selected what was dragged.
  beginStep();
  const moveBy = mover();
  const targets = snapTargets().filter(({ thing }) => !editing.selection.has(thing));
  const ends = endsOpenTo(selectedAnchors()).map((end) => ({ place: placeOf(end) }));
  return {
    move(place, event) {
      const wanted = subtract(place, subtract(start, grip));
      // An end is drawn to another, whatever the snapping.
      const to = nearest(ends, wanted)?.place ?? snap(wanted, targets, wantsAngle(event) ? grip : undefined);
      moveBy(subtract(to, grip));
    },
    end(hasMoved) {
      if (hasMoved) joinIfEndsMeet();
      else if (wasSelected) (press.shiftKey ? deselect : select)(things);
    },
  };
}

/** Its first click has selected what it is on. @param {Vec} place */
export function doubleClick(place) {
  const [point, span, instance] = [pointAt(place), spanAt(editablePaths(), place), selectedInstance()];
  if (point && editableAnchors().some((anchor) => identityOf(anchor) === point.thing)) {
    select([point.thing]);
    toggleCurved();
  } else if (span && !point) insertPoint(span.from, span.t);
  else if (instance && pick(place)?.things[0] === instance) enterPrefab(prefabNameOf(instance), instance);
}
