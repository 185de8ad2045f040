// The panels of the tools that try the level out.
import { keepCurrent } from '../base/store.js';
import { ball, ballVerdict, hasGravity, resizeBall, SMALLEST_BALL, startingRadius } from '../play/ball.js';
import { agent } from '../play/game.js';
import { pathVerdict } from '../play/navigation.js';
import { doubtOfPlan } from '../play/plan.js';
import { probe, probeVerdict } from '../play/probe.js';
import { releaseSwarm, swarm, swarmVerdict } from '../play/swarm.js';
import { live } from '../state/live.js';
import { checkField, textField } from '../widgets/fields.js';
import { commandButton, fixed, together, words } from './parts.js';
import { numberSpec } from './specs.js';

/** @import {Field} from '../widgets/fields.js' */

const LARGEST_SWARM = 2000;

/** @param {string} title @param {() => string} verdictOf @param {Field[]} fields */
function gamePart(title, verdictOf, ...fields) {
  const verdict = words(verdictOf, 'p');
  verdict.row.id = 'verdict';
  // On its own, so that a frame of play does not renew the whole panel.
  keepCurrent(verdict.show);
  // It comes last, so that no field moves as it grows.
  return together([words(() => title), ...fields, fixed(verdict.row)]);
}

/** @param {() => string} verdictOf */
const withDoubt = (verdictOf) => () => [doubtOfPlan(), verdictOf()].filter(Boolean).join('\n\n');

/** @param {{radius: number}} circle @param {number} least @param {() => void} [changed] */
const radiusField = (circle, least, changed) =>
  textField(
    numberSpec(
      'Radius',
      least,
      () => circle.radius,
      (radius) => {
        circle.radius = radius;
        changed?.();
      },
    ),
  );

const gravityField = () =>
  checkField({
    label: 'Gravity',
    read: () => (live.plane === 'xz' ? undefined : { value: String(hasGravity()) }),
    write: (text) => (ball.chosenGravity = text === 'true'),
  });

/** @param {number} count */
function setSwarmCount(count) {
  swarm.count = Math.round(count);
  releaseSwarm();
}

/** By tool. @returns {Record<string, Field | undefined>} */
export const gameParts = () => ({
  probe: gamePart('Probe', probeVerdict, radiusField(probe, 0), together([commandButton('Grow until stuck')], 'row')),
  ball: gamePart(
    'Ball',
    ballVerdict,
    textField(numberSpec('Radius', SMALLEST_BALL, startingRadius, resizeBall)),
    gravityField(),
    together([commandButton('Pause'), commandButton('Step')], 'row'),
  ),
  swarm: gamePart(
    'Swarm',
    withDoubt(swarmVerdict),
    radiusField(swarm, 0, releaseSwarm),
    textField(numberSpec('Count', 1, () => swarm.count, setSwarmCount, LARGEST_SWARM, '')),
  ),
  path: gamePart('Path', withDoubt(pathVerdict), radiusField(agent, 0)),
});
