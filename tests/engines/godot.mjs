// The add-on in Godot 4, under both of its 3D physics engines.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bake, fixture, levelFile, program, run } from '../consumers/support.mjs';
import { checks, exampleOn, judge, shaft } from './checks.mjs';
import { play, project } from './godot_support.mjs';

const block = (name, [x, y], more, [width, height] = [0.5, 0.5]) => ({
  name,
  closed: true,
  fill: true,
  strokeWidth: 0,
  points: [[x - width, y - height], [x + width, y - height], [x + width, y + height], [x - width, y + height]],
  ...more,
});
const upright = {
  lines: [
    block('rock', [0, -0.5], {}, [9, 0.5]),
    block('ice', [19, -0.5], { properties: { friction: 0.02 } }, [10, 0.5]),
    block('mat', [-10, -0.5], { properties: { restitution: 0.8 } }, [1, 0.5]),
    block('gate', [0, 3], { bodyType: 'door' }),
    block('crate', [0, 4], { bodyType: 'dynamic' }),
    block('puck', [13, 0.5], { bodyType: 'dynamic' }),
    block('bob', [42, 0], { hingeTo: 'level', pivotPoint: [40, 0] }),
    { name: 'way', role: 'route', points: [[50, 0], [50, 5]] },
    block('rising', [50, 0], { bodyType: 'one-way', followRoute: 'way' }, [1, 0.1]),
  ],
};
const flat = { plane: 'xz', lines: [block('turnstile', [0, 0], { hingeTo: 'level', pivotPoint: [0, 0, 0] }, [2, 0.4])] };
const trial = (level, seconds, player, more) => ({
  ...{ level, seconds, fps: 60, pushes: 0, opens: 1e9, watches: [], ...more },
  player: { shape: 'ball', velocity: [0, 0], spin: 0, ...player },
});
const highest = (frames) => Math.max(...frames.map(({ player }) => player[1]));

const others = [
  {
    name: "the manual's example plays",
    trial: trial('shaft.glb', 2.5, { place: [3, 0] }, { script: 'example.gd' }),
    holds: (frames) => frames.at(-1).pickups === 0 && Math.abs(frames.at(-1).player[1] + 3.75) < 0.03,
  },
  {
    name: 'a trapdoor drops what sleeps on it',
    trial: trial('upright.glb', 5, { place: [5, 0.25] }, { opens: 3, watches: ['crate'] }),
    holds: (frames) => Math.abs(frames[170].bodies.crate[1] - 4) < 0.03 && Math.abs(frames.at(-1).bodies.crate[1] - 0.5) < 0.03,
  },
  {
    name: 'a crate slides on ice when the player hits it, and the surface is known',
    trial: trial('upright.glb', 2.5, { shape: 'box', place: [11, 0.25], velocity: [4, 0] }, { watches: ['puck'] }),
    holds: (frames) => frames.at(-1).bodies.puck[0] > 15 && frames.at(-1).surface === 'ice',
  },
  {
    name: 'one line of a united collider bounces',
    trial: trial('upright.glb', 1.5, { place: [-10, 2.25] }),
    holds: (frames) => highest(frames.slice(50)) > 1.2,
  },
  {
    name: 'a pendulum swings, since its weight is not at its pivot',
    trial: trial('upright.glb', 1, { place: [5, 0.25] }, { watches: ['bob'] }),
    holds: (frames) => frames.at(-1).bodies.bob[2] < -1.5 && Math.abs(frames.at(-1).bodies.bob[0] - 40) < 0.05,
  },
  {
    name: 'a one-way lift lets the player through and carries it up',
    trial: trial('upright.glb', 3, { place: [50, -0.6], velocity: [0, 7] }),
    holds: (frames) => Math.abs(frames.at(-1).player[1] - 3.35) < 0.05,
  },
  {
    name: 'a character jumps up through a ledge, and stands on it',
    trial: trial('proving.glb', 2.5, { shape: 'character', place: [20.5, -6.25], velocity: [0, 8] }),
    holds: (frames) => Math.abs(frames.at(-1).player[1] + 4.25) < 0.02 && frames.at(-1).surface === 'ledge',
  },
  {
    name: 'a character whose feet do not clear a ledge falls back',
    trial: trial('proving.glb', 2, { shape: 'character', place: [20.5, -6.25], velocity: [0, 5.6] }),
    holds: (frames) => highest(frames) > -4.75 && Math.abs(frames.at(-1).player[1] + 6.25) < 0.02,
  },
  {
    name: 'a hinge in a flat level stands upright',
    trial: trial('flat.glb', 1, { place: [1.5, 1.3] }, { watches: ['turnstile'] }),
    holds: (frames) => Math.abs(frames.at(-1).player[1] - 1.25) < 0.1 && Math.abs(frames.at(-1).bodies.turnstile[2]) < 0.05,
  },
];

for (const engine of ['Jolt Physics', 'GodotPhysics3D']) {
  const name = engine.slice(0, 4);
  const folder = project(name, 'trials.gd', `[physics]\n3d/physics_engine="${engine}"\n3d/default_linear_damp=0\n3d/default_angular_damp=0`);
  run(program, ['install-godot', folder]);
  bake(fixture('proving.svg'), `${name}/proving.glb`, '--engine', 'godot');
  bake(levelFile(upright), `${name}/upright.glb`, '--engine', 'godot');
  writeFileSync(join(folder, 'example.gd'), exampleOn('godot', 'gdscript', 1));
  writeFileSync(join(folder, 'shaft.svg'), shaft);
  bake(join(folder, 'shaft.svg'), `${name}/shaft.glb`, '--engine', 'godot');
  bake(levelFile(flat), `${name}/flat.glb`, '--engine', 'godot');
  for (const fps of new Set(checks.map((check) => check.trial.fps))) {
    const due = [...checks, ...others].filter((check) => check.trial.fps === fps);
    const played = play(folder, due.map((check) => check.trial), fps);
    due.forEach((check, index) =>
      test(`${engine}: ${check.name}`, (t) =>
        check.holds ? assert.ok(check.holds(played[index]), JSON.stringify(played[index].at(-1))) : t.diagnostic(judge(check, played[index]))),
    );
  }
}
