// The example game, and the plug-in, in a browser.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { fixture, root, run } from '../../consumers/support.mjs';
import { launch } from '../../editor/launch.mjs';
import { jsonLines, native } from '../support.mjs';
import { load, project } from './support.mjs';

const vite = await load('vite');
const { splinebake } = await load('splinebake/vite');
const browser = await launch(['--enable-unsafe-swiftshader']);
after(() => browser.close());
cpSync(join(root, 'docs/examples/vite-game'), project, { recursive: true, filter: (path) => !/package\.json|node_modules/.test(path) });
const local = { host: '127.0.0.1', port: 0 };
const config = { root: project, logLevel: 'silent', server: local, preview: local };

async function open(t, server) {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  t.after(async () => {
    await page.close();
    await server.close();
  });
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

/** Polls by itself, since the page may reload meanwhile. */
const until = (page, check, ...values) => page.waitForFunction(check, { polling: 50 }, ...values);
const overlayShows = (page, text) =>
  until(page, (wanted) => document.querySelector('vite-error-overlay')?.shadowRoot.textContent.includes(wanted), text);

test('in the built game, which holds no baker, minions wait for the gate to open, and none escapes', async (t) => {
  await vite.build(config);
  assert.equal(readdirSync(join(project, 'dist/assets')).length, 1);
  const page = await open(t, await vite.preview(config));
  await until(page, () => window.swarm?.frames > 0);
  /** Returns the x of each minion. Drawing without a graphics card is slow, so most frames go undrawn. */
  async function play(frames) {
    const positions = await page.evaluate((count) => {
      for (let frame = 0; frame < count; ++frame) window.swarm.step({ x: 30, y: -5 });
      return [...window.swarm.positions];
    }, frames);
    const requests = Array.from({ length: 3000 }, (_, at) => ({ op: 'inside', point: positions.slice(2 * at, 2 * at + 2), radius: 0.03 }));
    const input = jsonLines([{ op: 'door', name: 'gate', open: true }, ...requests]);
    assert.equal(run(native, ['query', join(project, 'arena.svg')], { input }), `{"open":true}\n${'{"inside":true}\n'.repeat(3000)}`);
    return requests.map(({ point }) => point[0]);
  }
  assert.ok((await play(300)).every((x) => x < 7.1));
  await page.mouse.click(1270, 400);
  assert.ok((await play(600)).filter((x) => x > 7.3).length > 1500);
  const [x] = await page.evaluate(() => window.swarm.player);
  assert.ok(x > 14 && x < 15.1);
  assert.equal(await page.$eval('output', (output) => output.value), 'arena');
  if (process.env.SPLINEBAKE_SCREENSHOT) await page.screenshot({ path: process.env.SPLINEBAKE_SCREENSHOT });
});

test('a save rebakes, and a leak is shown in the overlay until it is mended', async (t) => {
  const page = await open(t, await (await vite.createServer(config)).listen());
  await until(page, () => window.swarm?.world.inside([4.5, -4]) === false);
  const path = join(project, 'arena.svg');
  const sealed = readFileSync(path, 'utf8');
  writeFileSync(path, sealed.replace('100 500 Z', '100 560'));
  await overlayShows(page, 'arena.svg:2:3: error: the arena leaks at (');
  writeFileSync(path, sealed.replace(/<path d="M 350.*/, ''));
  await until(page, () => window.swarm?.world.inside([4.5, -4]) && !document.querySelector('vite-error-overlay'));
});

function smallProject(name, script) {
  const folder = join(project, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'index.html'), '<script type="module" src="./main.js"></script>');
  writeFileSync(join(folder, 'main.js'), script);
  return { ...config, root: folder, configFile: false, plugins: [splinebake((file) => ({ depth: file === 'a.json' ? 3 : 1 }))] };
}

test("a JSON level's import is watched, even while it is missing", async (t) => {
  const small = smallProject('imports', `import level from './a.json?bake=world'; import { World } from 'splinebake';
    World.load(level.world).then((world) => (window.wall = world.sweep([0, 0], [20, 0]).position[0]));`);
  writeFileSync(join(small.root, 'a.json'), '{"imports": ["parts.json"], "instances": [{"prefab": "wall"}]}');
  writeFileSync(join(project, 'private.json'), '{"lines": [{"points": [[0, 0], [9, 0]]}]}');
  const server = await (await vite.createServer({ ...small, server: { ...local, fs: { allow: ['.', '../node_modules'] } } })).listen();
  const page = await open(t, server);
  await overlayShows(page, '"parts.json" is not found');
  for (const x of [5, 8]) {
    writeFileSync(join(small.root, 'parts.json'), `{"prefabs": {"wall": {"lines": [{"renderWidth": 1, "points": [[${x}, -1], [${x}, 1]]}]}}}`);
    await until(page, (wanted) => Math.abs(window.wall - wanted) < 0.001, x - 0.5);
  }
  for (const path of [`@fs${project}/private.json?bake`, `@fs${project}/private.json?import&bake`, '@id/__x00__splinebake::~/private.json.js']) {
    assert.doesNotMatch(await (await fetch(server.resolvedUrls.local[0] + path)).text(), /bytesOf/, 'a file that is not served was baked');
  }
});

test('a build emits files for ?bake=url, bakes in the browser too, and fails on a leak', async (t) => {
  const small = smallProject('urls', `import level from './a.json?bake=url'; import text from './a.json?raw'; import { bake } from 'splinebake';
    Promise.all([fetch(level.glb).then((reply) => reply.arrayBuffer()), bake(text, { depth: 3 }).then(({ glb }) => glb)])
      .then((both) => (window.glbs = both.map((bytes) => new Uint8Array(bytes).join())));`);
  cpSync(fixture('platformer.json'), join(small.root, 'a.json'));
  await vite.build(small);
  const page = await open(t, await vite.preview(small));
  const expected = run(native, [fixture('platformer.json'), '-o', '-', '--depth', '3'], { encoding: 'buffer' }).join();
  assert.deepEqual((await (await until(page, () => window.glbs)).jsonValue()).map((glb) => glb === expected), [true, true]);

  writeFileSync(join(small.root, 'a.json'), '{"lines": [{"role": "arena", "points": [[0, 0], [9, 0], [9, 9], [0, 1]]}]}');
  await assert.rejects(vite.build(small), /a\.json:1:\d+: error: .*\[leak\]/);
});

test('a level two folders above the root is served, and a worker can import one', async (t) => {
  mkdirSync(join(project, 'games'));
  const small = smallProject('games/deep', `import level from '../../far.json?bake';
    new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }).onmessage = ({ data }) => (window.sizes = [level.world.length, data]);`);
  writeFileSync(join(small.root, 'worker.js'), "import level from '../../far.json?bake=world'; postMessage(level.world?.length);");
  cpSync(fixture('platformer.json'), join(project, 'far.json'));
  await vite.build(small);
  for (const server of [await (await vite.createServer(small)).listen(), await vite.preview(small)]) {
    const [inPage, inWorker] = await (await until(await open(t, server), () => window.sizes)).jsonValue();
    assert.ok(inPage > 100 && inWorker === inPage);
  }
});

test("the tutorial's ball rolls to the exit of the tutorial's drawing", async (t) => {
  const folder = join(project, 'rolling-ball');
  cpSync(join(root, 'docs/examples/rolling-ball'), folder, { recursive: true, filter: (path) => !/package\.json|node_modules/.test(path) });
  cpSync(join(root, 'fixtures/skins'), join(folder, 'skins'), { recursive: true });
  assert.ok(readFileSync(join(root, 'docs/tutorial.md'), 'utf8').includes(readFileSync(join(folder, 'level.svg'), 'utf8')));
  await vite.build({ ...config, root: folder });
  const page = await open(t, await vite.preview({ ...config, root: folder }));
  await until(page, () => document.querySelector('canvas').style.width !== '');
  assert.match(await page.$eval('output', (output) => output.value), /arrow keys/);
  await page.keyboard.down('ArrowRight');
  await until(page, () => document.querySelector('output').value === 'You made it!');
});

test("the Phaser example's ball takes a coin, opens the gate and reaches the flag", async (t) => {
  const folder = join(project, 'phaser-game');
  cpSync(join(root, 'docs/examples/phaser-game'), folder, { recursive: true, filter: (path) => !/package\.json|node_modules/.test(path) });
  await vite.build({ ...config, root: folder });
  const page = await open(t, await vite.preview({ ...config, root: folder }));
  await until(page, () => document.querySelector('canvas'));
  await page.keyboard.down('ArrowRight');
  await until(page, () => document.querySelector('output').value === 'You made it! Coins left: 2');
});
