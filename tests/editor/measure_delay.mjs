// Prints how long the live layers take to follow a drag: node measure_delay.mjs [KIND] [CURVES] [3d]
import { join } from 'node:path';

import { root, run } from '../consumers/support.mjs';
import { closeBrowser, start } from './editor.mjs';
import { levelFile } from './support.mjs';

const [kind = 'arena', curves = '1000', solid] = process.argv.slice(2);
const MOVES = 60;
const cleanups = [];
const owner = { after: (cleanup) => cleanups.unshift(cleanup) };

const path = levelFile('large.svg', run('python3', [join(root, 'tests/bench/make_level.py'), kind, curves]));
try {
  const editor = await start(owner, path);
  if (solid) {
    await editor.keys('3');
    await editor.solidColors();
  }
  const [x, y] = await editor.page.evaluate(async () => {
    const names = ['base/store', 'state/document', 'state/live', 'state/snapping', 'state/view', 'solid/pane'];
    const modules = await Promise.all(names.map((name) => import(`./${name}.js`)));
    const { watch, doc, selectables, live, snapping, toScreen, solid } = Object.assign({}, ...modules);
    const signs = { text: () => [doc.text], layers: () => [live.text], solid: () => [solid.revision] };
    snapping.grid = snapping.points = false;
    let movedAt = 0;
    addEventListener('pointermove', (event) => (movedAt = event.timeStamp), true);
    // The page's own frame callbacks were asked for earlier, so they have drawn by the time these run.
    const timeOf = (change) =>
      new Promise((resolve) =>
        watch(signs[change], () => requestAnimationFrame(() => resolve(performance.now() - movedAt))),
      );
    window.expectMove = (changes) => void (window.delays = Promise.all(changes.map(timeOf)));
    const { left, top } = document.getElementById('stage').getBoundingClientRect();
    return toScreen(selectables()[0].place).map((pixel, axis) => pixel + [left, top][axis]);
  });
  await editor.page.mouse.move(x, y);
  await editor.page.mouse.down();
  /** Each move waits for the changes, which are given with their names. */
  async function measure(changes) {
    const delays = [];
    for (let move = 0; move < MOVES; move++) {
      await editor.page.evaluate((wanted) => window.expectMove(wanted), Object.keys(changes));
      await editor.page.mouse.move(x + 5 + (move % 10), y + (move % 7));
      delays.push(await editor.page.evaluate(() => window.delays));
    }
    Object.values(changes).forEach((name, column) => {
      const sorted = delays.map((each) => each[column].toFixed(0)).sort((a, b) => a - b);
      console.log(`${kind}, ${name}: median ${sorted[MOVES / 2]} ms, 90th percentile ${sorted[MOVES * 0.9]} ms`);
    });
  }
  await measure({ text: 'handles', layers: 'live layers' });
  if (solid) {
    await editor.solidColors();
    await measure({ solid: '3D view' });
  }
} finally {
  for (const cleanup of cleanups) await cleanup();
  await closeBrowser();
}
