// A circle that tells whether it is inside, what it touches, and whether it is stuck.
import { newestWins } from '../base/queues.js';
import { store, watch } from '../base/store.js';
import { live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { doors } from './doors.js';
import { askRuntime } from './plan.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Answers} from '../server/replies.js' */

/** Metres: as far as a level can reach. */
const LARGEST_PROBE = 100_000;

export const probe = store({
  point: /** @type {Vec | null} */ (null),
  radius: 0.5,
  answer: /** @type {(Answers['inside'] & Answers['stuck']) | null} */ (null),
});

/** @template {keyof Answers} Op @param {Op} op @param {object} [more] @returns {Promise<Answers[Op]>} */
const askProbe = async (op, more) => (await askRuntime(op, [{ point: probe.point, radius: probe.radius, ...more }]))[0];

const refreshProbe = newestWins(async () => {
  if (!probe.point || editing.tool !== 'probe') return;
  try {
    probe.answer = { ...(await askProbe('inside', { radius: 0 })), ...(await askProbe('stuck')) };
  } catch {
    probe.answer = null;
  }
});

export async function growProbe() {
  const { position, radius } = await askProbe('grow', { max: LARGEST_PROBE });
  if (radius >= LARGEST_PROBE) throw new Error('Nothing here would stop the probe. Put it inside the play area.');
  Object.assign(probe, { point: position, radius });
}

export function probeVerdict() {
  if (!probe.answer) return '';
  const { inside, stuck, contacts } = probe.answer;
  const touching = `${contacts.length} ${contacts.length === 1 ? 'contact' : 'contacts'}`;
  return `${inside ? 'inside' : 'outside'}, ${touching}${stuck ? ', stuck' : ''}`;
}

watch(() => [probe.point, probe.radius, live.shapes, editing.tool, doors.open], refreshProbe);
