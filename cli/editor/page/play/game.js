// What the games share. They hold only speeds and keys: every question about the walls goes to splinebake's runtime.
import { notify } from '../dom.js';
import { askAboutLayers } from '../live.js';
import { messageOf, newestWins } from '../server.js';
import { announce, state } from '../state.js';

/** Seconds. On a slow machine, play slows down rather than leaps. */
const LONGEST_FRAME = 0.1;

/** The ball as it is dropped, and what a path is found for. */
export const agent = { radius: 0.25 };

/** Throws if the runtime refuses any. @param {object[]} queries As `splinebake query` takes them.
 * @returns {Promise<any[]>} */
export async function askRuntime(queries) {
  const lines = queries.map((query) => JSON.stringify(query)).join('\n');
  /** @type {any[]} */
  const answers = await (await askAboutLayers('queries', lines)).json();
  const refused = answers.find(({ error }) => error);
  if (refused) throw new Error(`The runtime says: ${refused.error}.`);
  return answers;
}

/** Returns a function that wakes a game. It then plays while its tool is in hand, until a frame leaves all at rest.
 * @param {import('../state.js').Tool} tool @param {(seconds: number) => Promise<boolean>} playFrame */
export const gameLoop = (tool, playFrame) =>
  newestWins(async () => {
    let before = performance.now();
    for (let isMoving = true; isMoving && state.tool === tool; announce('play')) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      const seconds = Math.max(0.001, Math.min(LONGEST_FRAME, (now - before) / 1000));
      before = now;
      isMoving = await playFrame(seconds).catch((error) => (notify(messageOf(error)), false));
    }
  });
