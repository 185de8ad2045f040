// Asks splinebake's runtime about the plan, and knows what the plan leaves out.
import { newestWins } from '../base/queues.js';
import { store, watch } from '../base/store.js';
import { distance } from '../base/vectors.js';
import { isTrack } from '../engine/simulation.js';
import { askAboutLayers, live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { doors } from './doors.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Answers} from '../server/replies.js' */

/** Metres. The runtime keeps a circle a little clear of the walls. */
const CLEARANCE = 0.005;

/** Throws if the runtime refuses any. @template {keyof Answers} Op
 * @param {Op} op @param {object[]} queries As `splinebake query` takes them. @returns {Promise<Answers[Op][]>} */
export async function askRuntime(op, queries) {
  // Other tabs share the world, and a new bake shuts its doors. One that is not in the plan is refused, to no harm.
  const settings = [...new Set(live.doors)].map((name) => ({ op: 'door', name, open: doors.open.has(name) }));
  const lines = [...settings, ...queries.map((query) => ({ op, ...query }))].map((each) => JSON.stringify(each));
  /** @type {(Answers[Op] & {error?: string})[]} */
  const answers = (await (await askAboutLayers('queries', lines.join('\n'))).json()).slice(settings.length);
  const refused = answers.find(({ error }) => error);
  if (refused) throw new Error(`The runtime says: ${refused.error}.`);
  return answers;
}

/** The runtime moves a goal out of a wall. A circle that stops there has reached the goal only if it covers it.
 * @param {Vec} end @param {Vec} goal @param {number} radius */
export const covers = (end, goal, radius) => distance(end, goal) <= radius + CLEARANCE;

const own = store({ overpasses: /** @type {Vec[]} */ ([]) });

const needsPlan = () => editing.tool === 'swarm' || editing.tool === 'path';

const findOverpasses = newestWins(async () => {
  if (!needsPlan() || !live.revision) return;
  // The game's own request reports whatever fails here.
  own.overpasses = await askAboutLayers('overpasses').then(
    (reply) => reply.json(),
    () => [],
  );
});

/** Why an answer from the plan may not hold in this level, or nothing. */
export function doubtOfPlan() {
  const place = own.overpasses[0]?.map((each) => Math.round(each)).join(', ');
  const cause = place
    ? `Walls pass over each other near ${place}`
    : isTrack(live) && 'Its floors have edges and heights';
  return cause ? `${cause}, so one plan cannot show this level. Try it with the ball.` : '';
}

watch(() => [needsPlan(), live.revision], findOverpasses);
