// Prints the seconds that a level takes through a warm `bake`, the Vite plug-in and the editor's server.
// Usage: interfaces.mjs PACKAGE LEVEL [FLAG [VALUE]]
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

import { build } from 'vite';

import { call, serve } from '../editor/support.mjs';

const [folder, level, ...flags] = process.argv.slice(2);
const { bake } = await import(`${folder}/index.js`);
const { splinebake } = await import(`${folder}/vite.js`);
const options = flags.length > 0 ? { [flags[0].slice(2)]: flags[1] ?? true } : {};
const text = readFileSync(level);

/** The best of three, which leaves out the warming up. */
async function secondsOf(work) {
  const times = [];
  while (times.length < 3) {
    const start = performance.now();
    await work();
    times.push((performance.now() - start) / 1000);
  }
  return Math.min(...times);
}

console.log(await secondsOf(() => bake(text, options)));

const input = `${level}.js`;
writeFileSync(input, `import level from ${JSON.stringify(`${level}?bake`)};\nconsole.log(level);\n`);
const config = { root: dirname(level), logLevel: 'silent', build: { write: false, rollupOptions: { input } } };
console.log(await secondsOf(() => build({ ...config, plugins: [splinebake(options)] })));

let stop;
const { url } = await serve({ after: (cleanup) => (stop = cleanup) }, level, ['--no-open', ...flags]);
const post = async (action, body) => {
  const response = await fetch(url + action, { method: 'POST', body });
  if (!response.ok) throw new Error(await response.text());
  return response.arrayBuffer();
};
try {
  const opened = await call(url, 'open');
  // What each change asks for while the 3D view is open.
  console.log(await secondsOf(async () => [await post('layers', opened.text), await post('model', '')]));
} finally {
  await stop();
}
