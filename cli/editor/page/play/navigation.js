// The navigation mesh, and the shortest path between two clicks.
import { notify } from '../base/messages.js';
import { newestWins } from '../base/queues.js';
import { store, watch } from '../base/store.js';
import { distance } from '../base/vectors.js';
import { reasonFor } from '../server/refusals.js';
import { unpack } from '../server/requests.js';
import { layersOn } from '../state/display.js';
import { askAboutLayers, live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { doors } from './doors.js';
import { agent } from './game.js';
import { askRuntime, covers } from './plan.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Shape} from '../server/replies.js' */
/** @import {Drag} from '../state/display.js' */

export const journey = store({
  navmesh: /** @type {Shape[]} */ ([]),
  ends: /** @type {Vec[]} */ ([]),
  /** If it does not arrive, it leads as near as it can, which is `shortBy` from the goal. */
  way: /** @type {{arrives: boolean, points: Vec[], length: number, cost: number, shortBy: number} | null} */ (null),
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
  const [[from, to], { radius }] = [ends, agent];
  try {
    const [answer] = await askRuntime('path', [{ from, to, radius, closest: true }]);
    const { found, points = [], length = 0, cost = 0 } = answer;
    const end = points.at(-1) ?? from;
    const way = { arrives: found && covers(end, to, radius), points, length, cost, shortBy: distance(end, to) };
    if (journey.ends.length === 2) journey.way = way;
  } catch (error) {
    journey.way = null;
    notify(reasonFor(error));
  }
});

/** The first click sets the start, and the second the goal. @param {Vec} place @returns {Drag} */
export function pressPath(place) {
  const kept = journey.ends.length === 1 ? journey.ends : [];
  const move = (/** @type {Vec} */ to) => {
    journey.ends = [...kept, to];
  };
  journey.way = null;
  move(place);
  return { move };
}

export function pathVerdict() {
  const { ends, way } = journey;
  if (!way) return ends.length === 0 ? 'Click where the path starts.' : 'Click where it ends.';
  const [length, cost] = [way.length, way.cost].map((each) => each.toFixed(2));
  if (way.arrives) return `The path is ${length} m long${cost === length ? '' : `, and costs ${cost}`}.`;
  const nearest = way.points.length > 0 ? ` It gets to ${way.shortBy.toFixed(2)} m from the goal.` : '';
  return `There is no way for a circle of this radius.${nearest}`;
}

watch(() => [live.revision, layersOn.navmesh, editing.tool, agent.radius], refreshMesh);
watch(() => [live.revision, journey.ends, editing.tool, agent.radius, doors.open], refreshPath);
