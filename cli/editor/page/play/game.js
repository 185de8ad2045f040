// What the games share: their clock, and the size of an agent.
import { notify } from '../base/messages.js';
import { newestWins } from '../base/queues.js';
import { store } from '../base/store.js';
import { STEPS_A_SECOND } from '../engine/simulation.js';
import { reasonFor } from '../server/refusals.js';
import { editing } from '../state/selection.js';

/** @import {Tool} from '../state/selection.js' */

/** Seconds. On a slow machine, play slows down rather than leaps. */
const LONGEST_FRAME = 0.1;

/** What a path is found for, and the size of a ball whose spawn has none. */
export const agent = store({ radius: 0.25 });

/** Returns a function that wakes a game. It then plays while its tool is in hand, until a frame leaves all at rest.
 * @param {Tool} tool @param {(steps: number) => Promise<boolean>} playFrame */
export const gameLoop = (tool, playFrame) =>
  newestWins(async () => {
    let [before, due] = [await new Promise(requestAnimationFrame), 0];
    for (let isMoving = true; isMoving && editing.tool === tool;) {
      const now = await new Promise(requestAnimationFrame);
      due += Math.min(LONGEST_FRAME, (now - before) / 1000) * STEPS_A_SECOND;
      const steps = Math.round(due);
      [before, due] = [now, due - steps];
      if (steps > 0) isMoving = await playFrame(steps).catch((error) => (notify(reasonFor(error)), false));
    }
  });
