// Times the npm package once it is warm, and prints the figures for run.py.
// Usage: wasm.mjs PACKAGE bake LEVEL | wasm.mjs PACKAGE moves LEVEL STEP WORLD_OUT MOVES_OUT
import { readFileSync, writeFileSync } from 'node:fs';

const [folder, job, level, step, worldFile, movesFile] = process.argv.slice(2);
const { bake, World } = await import(`${folder}/index.js`);

async function timesOf(count, work) {
  const times = [];
  while (times.length < count) {
    const start = performance.now();
    await work();
    times.push((performance.now() - start) / 1000);
  }
  return times;
}

if (job === 'bake') {
  // Like the peer, it reads the level and writes the result.
  for (const world of [false, true]) {
    const times = await timesOf(10, async () => {
      const { glb } = await bake(readFileSync(level), { resolution: 16, colliderWidth: 0.12, world });
      writeFileSync(`${level}.${performance.now()}.glb`, glb);
    });
    console.log(times.slice(3).sort((a, b) => a - b)[3]);
  }
} else {
  const { world, outline } = await bake(readFileSync(level), { outline: true, requireEnclosed: true });
  const arena = await World.load(world);
  const corners = JSON.parse(outline).playArea.flat();
  const [low, high] = [Math.min, Math.max].map((pick) => [0, 1].map((axis) => corners.reduce((a, corner) => pick(a, corner[axis]), corners[0][axis])));
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const starts = [];
  while (starts.length < 10000) {
    const point = [0, 1].map((axis) => low[axis] + random() * (high[axis] - low[axis]));
    if (arena.inside(point, 0.03)) starts.push(point);
  }
  const from = Float64Array.from(starts.flat());
  const to = from.map((value) => value + 2 * step * (random() - 0.5));
  writeFileSync(worldFile, world);
  writeFileSync(movesFile, Float64Array.of(...from, ...to));
  const into = {};
  const times = await timesOf(100, () => arena.moveAll(from, to, 0.03, 1, into));
  console.log((1e9 * Math.min(...times)) / starts.length, into.bounces.reduce((sum, bounces) => sum + bounces));
}
