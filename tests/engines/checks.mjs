// The checks that every engine must pass on fixtures/proving.svg. An engine only plays each trial and records what
// happens, in the level's metres and with y up. It is judged here.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../consumers/support.mjs';

/** Heights in this file count from the bottom of the page, and the level's from its top. */
const PAGE_HEIGHT = 8;

/**
 * A trial has a `player`, which is a ball of radius 0.25 or a box of side 0.5, with a mass of 0.5 and a friction of 0.6.
 * Gravity is 9.8. `opens` is the time at which the door "gate" is opened. The player removes each pickup that it touches.
 * An engine answers with a frame for each step: its `seconds`; the `player`, and each of `bodies` that is named in
 * `watches`, as [x, y, radians]; the names of the triggers and pickups that the player is `touching`; and how many
 * `pickups` are left.
 */
const ball = ([x, y], velocity = [0, 0], spin = 0) => ({ shape: 'ball', place: [x, y - PAGE_HEIGHT], velocity, spin });
const box = (place) => ({ ...ball(place), shape: 'box' });
const rolling = (x, speed) => ball([x, 1.25], [speed, 0], -speed / 0.25);

const at = (frames, seconds) => frames.find((frame) => frame.seconds >= seconds - 1e-6);
const between = (frames, from, to = Infinity) => frames.filter(({ seconds }) => seconds >= from && seconds <= to);
const spread = (values) => Math.max(...values) - Math.min(...values);
const heights = (frames) => frames.map(({ player }) => player[1]);

/** The angle that something has turned through, counting whole turns. */
const turned = (angles) =>
  angles.slice(1).reduce((sum, angle, before) => sum + Math.atan2(Math.sin(angle - angles[before]), Math.cos(angle - angles[before])), 0);

/** Each figure is [value, least, most]. */
const carries = (fps) => ({
  name: `a lift carries a box at ${fps} frames a second`,
  trial: { fps, seconds: 7.2, player: box([29, 2.25]), watches: ['lift'] },
  figures: (frames) => ({
    'wait at the bottom': [at(frames, 0.4).bodies.lift[1], 1.89, 1.91],
    'wait at the top': [spread(between(frames, 3.6, 3.9).map(({ bodies }) => bodies.lift[1])), 0, 0.001],
    'box x at the top': [at(frames, 3.9).player[0], 30.1, 30.3],
    'box y at the top': [at(frames, 3.9).player[1], 3.43, 3.47],
    'most slip': [Math.max(...frames.map(({ player, bodies }) => Math.abs(player[0] - bodies.lift[0]))), 0, 0.1],
    'box y at the end': [frames.at(-1).player[1], 2.23, 2.27],
  }),
});

export const checks = [
  {
    name: 'a ball crosses seams and ice with no hop',
    trial: { seconds: 3, player: rolling(1, 6) },
    figures: (frames) => ({
      'hop': [spread(heights(between(frames, 0.3))), 0, 0.005],
      'end x': [frames.at(-1).player[0], 17.5, 19.1],
    }),
  },
  {
    name: 'a ball slides on ice',
    trial: { seconds: 1, player: ball([9, 1.25], [3, 0]) },
    figures: (frames) => ({
      'way': [frames.at(-1).player[0] - 9, 2.8, 3],
      'share of it rolled': [(-0.25 * turned(frames.map(({ player }) => player[2]))) / (frames.at(-1).player[0] - 9), 0, 0.2],
    }),
  },
  {
    name: 'a ball grips the ground',
    trial: { seconds: 1, player: ball([1, 1.25], [3, 0]) },
    figures: (frames) => ({
      'way': [frames.at(-1).player[0] - 1, 1.9, 2.4],
      'share of it rolled': [(-0.25 * turned(frames.map(({ player }) => player[2]))) / (frames.at(-1).player[0] - 1), 0.8, 1.02],
    }),
  },
  {
    name: 'a ball rises through a ledge and lands on it',
    trial: { seconds: 2.5, player: ball([20.5, 1.25], [0, 8]) },
    figures: (frames) => ({
      'peak': [Math.max(...heights(frames)), 4.3, 4.6],
      'rest': [frames.at(-1).player[1], 3.23, 3.27],
    }),
  },
  ...[24.4, 26.5].map((x) => ({
    name: `a ball rises through a sloping ledge at ${x} and lands on it`,
    trial: { seconds: 1.85, player: ball([x, 1.25], [0, 8]) },
    figures(frames) {
      const [endX, endY] = frames.at(-1).player;
      return {
        'peak': [Math.max(...heights(frames)), 4.3, 4.6],
        // By design, Jolt lets what has landed rest 2 cm deep.
        'gap to the slope': [(endY - 2.6 - 0.2 * (endX - 23)) / Math.hypot(1, 0.2) - 0.35, -0.025, 0.02],
      };
    },
  })),
  carries(30),
  carries(144),
  {
    name: 'a see-saw tips',
    trial: { seconds: 3, player: box([37.5, 2.16]), watches: ['seesaw'] },
    figures: (frames) => ({
      'steepest': [Math.min(...frames.map(({ bodies }) => bodies.seesaw[2])), -0.4, -0.33],
      'drift of its pivot': [Math.max(...frames.map(({ bodies: { seesaw } }) => Math.hypot(seesaw[0] - 36, seesaw[1] - 1.8))), 0, 0.03],
    }),
  },
  {
    name: 'a cart rolls on two hinged wheels',
    trial: { seconds: 3, player: ball([1, 1.25]), watches: ['cart', 'back', 'front'] },
    figures(frames) {
      const rolls = between(frames, 0.7);
      const way = (name) => rolls.slice(1).reduce((sum, { bodies }, before) => sum + Math.hypot(...[0, 1].map((axis) => bodies[name][axis] - rolls[before].bodies[name][axis])), 0);
      const rolled = (name) => [(-0.3 * turned(rolls.map(({ bodies }) => bodies[name][2]))) / way(name), 0.9, 1.1];
      const axles = frames.map(({ bodies: { back, front } }) => Math.hypot(back[0] - front[0], back[1] - front[1]));
      return {
        'way': [frames.at(-1).bodies.cart[0] - 41.1, 4, 8],
        'share that the back wheel rolled': rolled('back'),
        'share that the front wheel rolled': rolled('front'),
        'play between the axles': [spread(axles), 0, 0.03],
      };
    },
  },
  {
    name: 'a door stops the ball until it is opened',
    trial: { seconds: 3.5, player: rolling(51, 2), pushes: 0.5, opens: 2 },
    figures: (frames) => ({
      'furthest while shut': [Math.max(...between(frames, 0, 2).map(({ player }) => player[0])), 52.73, 52.8],
      'end x': [frames.at(-1).player[0], 53.35, 54],
    }),
  },
  {
    name: 'a pickup fires and is removed, and a trigger fires',
    trial: { seconds: 1.7, player: rolling(54, 3) },
    figures(frames) {
      const hits = (name) => frames.filter(({ touching }) => touching.includes(name));
      return {
        'pickups at first': [frames[0].pickups, 2, 2],
        'pickups at last': [frames.at(-1).pickups, 1, 1],
        'times that it fired': [hits('coin').length, 1, 1],
        'x where it fired': [hits('coin')[0]?.player[0], 55.04, 55.2],
        'x where the trigger fired': [hits('trigger-exit')[0]?.player[0], 56.74, 56.9],
        'still within the trigger': [Number(at(frames, 1.4).touching.includes('trigger-exit')), 1, 1],
        'end x': [frames.at(-1).player[0], 58.6, 59.2],
      };
    },
  },
].map((check) => ({ ...check, trial: { fps: 60, watches: [], pushes: 0, opens: 1e9, ...check.trial } }));

/** Fails with all figures of a check if any is out of its range. Returns them as text. */
export function judge(check, frames) {
  const raised = ([x, y, angle]) => [x, y + PAGE_HEIGHT, angle];
  const onPage = frames.map(({ player, bodies, ...rest }) => ({
    ...rest,
    player: raised(player),
    bodies: Object.fromEntries(Object.entries(bodies).map(([name, pose]) => [name, raised(pose)])),
  }));
  const figures = Object.entries(check.figures(onPage));
  const text = figures.map(([name, [value]]) => `${name} ${value?.toFixed(4)}`).join(', ');
  for (const [name, [value, least, most]] of figures)
    assert.ok(value >= least && value <= most, `${name} must be from ${least} to ${most}: ${text}`);
  return text;
}

/** An example in some language on a page of the manual. */
export const exampleOn = (page, language, index = 0) =>
  readFileSync(new URL(`../../docs/engines/${page}.md`, import.meta.url), 'utf8').split(`\`\`\`${language}\n`)[index + 1].split('```')[0];

/** Writes a drawing into the scratch folder, and returns its path. */
export function svgFile(text) {
  writeFileSync(join(scratch, 'level.svg'), text);
  return join(scratch, 'level.svg');
}

/** A level for those examples: what falls from the spawn takes a coin, opens a trapdoor and lands 3.75 m down. */
export const shaft = `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="900"><circle id="spawn" cx="300" r="25"/>
  <circle id="pickup" cx="300" cy="80" r="20"/><rect id="trigger" x="250" y="130" width="99" height="20" data-opens="trap"/>
  <rect id="trap" x="200" y="250" width="200" height="20" data-body-type="door"/><rect y="400" width="600" height="50"/></svg>`;
