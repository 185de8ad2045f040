// The navigation mesh, and the shortest path between two clicks.
import { notify } from '../base/messages.js';
import { newestWins } from '../base/queues.js';
import { store, watch } from '../base/store.js';
import { reasonFor } from '../server/refusals.js';
import { unpack } from '../server/requests.js';
import { layersOn } from '../state/display.js';
import { askAboutLayers, live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { agent, askRuntime } from './game.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Answers, Shape} from '../server/replies.js' */
/** @import {Drag} from '../state/display.js' */

export const journey = store({
  navmesh: /** @type {Shape[]} */ ([]),
  ends: /** @type {Vec[]} */ ([]),
  answer: /** @type {Answers['path'] | null} */ (null),
});

/** The bake and the radius that the mesh on show is for. */
let meshedFor = '';

const refreshMesh = newestWins(async () => {
  const wanted =
    live.revision && (layersOn.navmesh || editing.tool === 'path') ? `${live.revision} ${agent.radius}` : '';
  if (wanted === meshedFor) return;
  meshedFor = wanted;
  try {
    const reply = wanted && (await askAboutLayers('navmesh', `${agent.radius}`));
    journey.navmesh = reply ? (await unpack(reply)).shapes : [];
  } catch (error) {
    journey.navmesh = [];
    notify(reasonFor(error));
  }
});

const refreshPath = newestWins(async () => {
  const { ends } = journey;
  if (editing.tool !== 'path' || ends.length < 2) return;
  const [answer] = await askRuntime('path', [{ from: ends[0], to: ends[1], radius: agent.radius }]).catch(
    (error) => (notify(reasonFor(error)), [null]),
  );
  if (journey.ends.length === 2) journey.answer = answer;
});

/** The first click sets the start, and the second the goal. @param {Vec} place @returns {Drag} */
export function pressPath(place) {
  const kept = journey.ends.length === 1 ? journey.ends : [];
  const move = (/** @type {Vec} */ to) => {
    journey.ends = [...kept, to];
  };
  journey.answer = null;
  move(place);
  return { move };
}

export function pathVerdict() {
  const { ends, answer } = journey;
  if (!answer) return ends.length === 0 ? 'Click where the path starts.' : 'Click where it ends.';
  return answer.found
    ? `The path is ${answer.length.toFixed(2)} m long.`
    : 'There is no way for a circle of this radius.';
}

watch(() => [live.revision, layersOn.navmesh, editing.tool, agent.radius], refreshMesh);
watch(() => [live.revision, journey.ends, editing.tool, agent.radius], refreshPath);
