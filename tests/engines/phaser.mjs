// addLevel in Phaser, with Matter.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { bake, fixture, levelFile } from '../consumers/support.mjs';
import { checks, exampleOn, judge, shaft, svgFile } from './checks.mjs';
import { matchWithFront, meadow, openPage, views } from './pictures.mjs';

const page = await openPage();
after(() => page.browser().close());
const baked = (path, ...flags) => readFileSync(bake(path, 'level.level2d', ...flags), 'utf8');

await page.evaluate(async () => {
  const { default: Phaser } = await import('phaser');
  const { addLevel } = await import('/lib/bindings/javascript/phaser.js');
  /** Runs some work in a game of its own, whose physics steps only when it is told to. */
  globalThis.inGame = (config, work) =>
    new Promise((resolve, reject) => {
      const physics = { default: 'matter', matter: { autoUpdate: false, gravity: { x: 0, y: 0.98 } } };
      const scene = {
        create() {
          Promise.resolve().then(() => work(this, addLevel)).then(resolve, reject).finally(() => this.game.destroy(true));
        },
      };
      new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, physics, scene, ...config });
    });
  globalThis.addPlayer = ({ matter }, { shape = 'ball', place: [x, y], velocity = [0, 0], spin = 0 }) => {
    const options = { frictionAir: 0 };
    const body = shape === 'ball' ? matter.add.polygon(100 * x, -100 * y, 128, 25, options) : matter.add.rectangle(100 * x, -100 * y, 50, 50, options);
    // Matter's usual density stands for 1 kg a square metre. It makes a ball four times too hard to turn.
    matter.body.setMass(body, 5);
    if (shape === 'ball') matter.body.setInertia(body, body.inertia / 4);
    matter.body.setVelocity(body, { x: (velocity[0] * 100) / 60, y: (-velocity[1] * 100) / 60 });
    matter.body.setAngularVelocity(body, -spin / 60);
    return body;
  };
});

const play = (text, trial) =>
  page.evaluate((level2d, { fps, seconds, player: start, pushes, opens, watches }) => globalThis.inGame({}, (scene, addLevel) => {
    const level = addLevel(scene, level2d);
    const player = globalThis.addPlayer(scene, start);
    const poseOf = ({ position, angle }) => [position.x / 100, -position.y / 100, -angle];
    return Array.from({ length: Math.round(seconds * fps) }, (_, step) => {
      if (step === opens * fps) level.setDoor('gate', true);
      player.force.x = pushes / 1000;
      scene.matter.world.step(1000 / fps);
      const touching = level.touching(player);
      for (const pickup of level.pickups) if (touching.includes(pickup)) level.remove(pickup);
      return {
        seconds: (step + 1) / fps,
        player: poseOf(player),
        bodies: Object.fromEntries(level.bodies.filter(({ name }) => watches.includes(name)).map(({ name, body }) => [name, poseOf(body)])),
        touching: touching.map(({ name }) => name),
        pickups: level.pickups.length,
        surface: level.surfaceUnder(player)?.name,
      };
    });
  }), text, { fps: 60, pushes: 0, opens: 1e9, watches: [], ...trial });

const proving = baked(fixture('proving.svg'), '--strict');
for (const check of checks) test(`Phaser: ${check.name}`, async (t) => t.diagnostic(judge(check, await play(proving, check.trial))));

test('the surface under a ball is known', async () => {
  const frames = await play(proving, { seconds: 0.5, player: { place: [7.5, -6.75], velocity: [3, 0] } });
  assert.deepEqual([...new Set(frames.flatMap(({ surface }) => surface ?? []))], ['first', 'ice']);
});

test("the manual's example plays", async () => {
  const [y, pickups] = await page.evaluate((level2d, code) => globalThis.inGame({}, (scene, addLevel) => {
    const Game = new Function('Phaser', 'addLevel', 'baked', `${code.replace(/^import .*/gm, '')}; return Game;`)({ Scene: Object }, addLevel, { level2d });
    Game.prototype.create.call(scene);
    for (let step = 0; step < 200; ++step) {
      scene.matter.world.step(1000 / 60);
      Game.prototype.update.call(scene);
    }
    return [scene.ball.position.y, scene.level.pickups.length];
  }), baked(svgFile(shaft)), exampleOn('phaser', 'js'));
  assert.ok(Math.abs(y - 375) < 1 && pickups === 0, `${y}, ${pickups}`);
});

test('art, pickups and markers ride on a lift, and go with it', async () => {
  const square = (name, y, more) => ({ name, closed: true, fill: true, strokeWidth: 0, points: [[0, y], [1, y], [1, y + 1], [0, y + 1]], ...more });
  const lines = [square('deck', 0), square('coin', 2, { role: 'pickup' })].map((line) => ({ ...line, group: 'lift' }));
  const text = baked(levelFile({
    lines: [{ name: 'way', role: 'route', points: [[0, 0], [0, 4]] }, ...lines],
    markers: [{ name: 'seat', position: [0.5, 1.5], group: 'lift' }],
    groups: { lift: { followRoute: 'way', followSeconds: 8 } },
  }));
  const [shifts, left] = await page.evaluate((level2d) => globalThis.inGame({ type: 2 }, (scene, addLevel) => {
    const level = addLevel(scene, level2d);
    const [{ body, objects }, [coin], [seat]] = [level.bodies[0], level.pickups, level.markers];
    const heights = () => [body.position, objects[0], coin.collider.position, coin.objects[0], seat.position].map(({ y }) => y);
    const before = heights();
    for (let step = 0; step < 60; ++step) scene.matter.world.step(1000 / 60);
    const moved = heights().map((y, index) => Math.round(y - before[index]));
    level.remove(level.bodies[0]);
    return [moved, level.pickups.length + level.markers.length + scene.children.length + scene.matter.world.getAllBodies().length];
  }), text);
  assert.deepEqual([shifts, left], [Array(5).fill(-100), 0]);
});

for (const view of views) {
  test(`the meadow from ${view.left} m looks as its glTF does from the front`, async (t) => {
    const picture = await page.evaluate(photograph, baked(meadow), view);
    const share = await matchWithFront(page, bake(meadow, 'level.glb'), picture, view, `phaser-${view.left}`);
    t.diagnostic(share);
    assert.ok(share >= 0.99, `${share}`);
  });
}

function photograph(level2d, { left, top, scale, width, height }) {
  return globalThis.inGame({ type: 2, width, height, backgroundColor: '#fff', antialiasGL: false }, async (scene, addLevel) => {
    await addLevel(scene, level2d).ready;
    const pixels = JSON.parse(level2d).pixelsPerUnit;
    scene.cameras.main.setZoom(scale / pixels).centerOn((left + width / 2 / scale) * pixels, (height / 2 / scale - top) * pixels);
    return new Promise((resolve) => scene.renderer.snapshot(({ src }) => resolve(src)));
  });
}
