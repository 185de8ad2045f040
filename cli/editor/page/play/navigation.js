// The navigation mesh, and the shortest path between two clicks.
import { notify } from '../dom.js';
import { shown } from '../draw_layers.js';
import { askAboutLayers, live, unpack } from '../live.js';
import { messageOf, newestWins } from '../server.js';
import { announce, on, state } from '../state.js';
import { agent, askRuntime } from './game.js';

/** @import {Vec} from '../vectors.js' */

export const journey = {
  ends: /** @type {Vec[]} */ ([]),
  answer: /** @type {{found: boolean, length?: number, points?: Vec[]} | null} */ (null),
};

/** The bake and the radius that the mesh on show is for. */
let meshedFor = '';

const refreshMesh = newestWins(async () => {
  const wanted = live.revision && (shown.navmesh || state.tool === 'path') ? `${live.revision} ${agent.radius}` : '';
  if (wanted === meshedFor) return;
  meshedFor = wanted;
  try {
    const reply = wanted && (await askAboutLayers('navmesh', `${agent.radius}`));
    live.navmesh = reply ? unpack(await reply.arrayBuffer()).shapes : [];
  } catch (error) {
    live.navmesh = [];
    notify(messageOf(error));
  }
  announce('navmesh');
});

const refreshPath = newestWins(async () => {
  const { ends } = journey;
  if (state.tool !== 'path' || ends.length < 2) return;
  const [answer] = await askRuntime([{ op: 'path', from: ends[0], to: ends[1], radius: agent.radius }]).catch(
    (error) => (notify(messageOf(error)), [null]),
  );
  if (journey.ends.length === 2) journey.answer = answer;
  announce('play');
});

/** The first click sets the start, and the second the goal. @param {Vec} place @returns {import('../pointer.js').Drag} */
export function pressPath(place) {
  const kept = journey.ends.length === 1 ? journey.ends : [];
  const move = (/** @type {Vec} */ to) => {
    journey.ends = [...kept, to];
    refreshPath();
    announce('play');
  };
  journey.answer = null;
  move(place);
  return { move };
}

export function pathVerdict() {
  const { ends, answer } = journey;
  if (!answer) return ends.length === 0 ? 'Click where the path starts.' : 'Click where it ends.';
  return answer.found
    ? `The path is ${answer.length?.toFixed(2)} m long.`
    : 'There is no way for a circle of this radius.';
}

on(['layers', 'selection', 'view'], refreshMesh);
on(['layers', 'selection'], refreshPath);
