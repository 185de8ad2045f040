// Prints a hash of all that a program makes of the fixtures, to compare across systems: fingerprint.mjs COMMAND...
// It needs only Node, so it runs where our other tests cannot be built.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, cpSync, existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';

import { fixture, run, scratch } from '../consumers/support.mjs';

const [command, ...start] = process.argv.slice(2);
const at = (name) => join(scratch, name);
const splinebake = (words, input) => run(command, [...start, ...words.split(' ')], { cwd: scratch, input, encoding: 'buffer' });
const print = (name, bytes) => console.log(createHash('sha256').update(bytes).digest('hex'), name);

async function whileRunning(words, use) {
  const child = spawn(command, [...start, ...words.split(' ')], { cwd: scratch, stdio: ['ignore', 'pipe', 'ignore'], timeout: 120_000 });
  const closed = once(child, 'close');
  await use(child).finally(() => child.kill());
  await closed;
}

cpSync(fixture(''), at('levels'), { recursive: true });
for (const kind of ['per-line', 'merged', 'convex']) {
  const out = `έξοδος/${kind}/`;
  splinebake(`levels --allow leak --colliders ${kind} -o ${out} --world ${out} --outline ${out}`);
}
for (const name of readdirSync(at('έξοδος'), { recursive: true }).map((path) => path.replaceAll('\\', '/')).sort()) {
  if (statSync(at(`έξοδος/${name}`)).isFile()) print(name, readFileSync(at(`έξοδος/${name}`)));
}
print('through pipes', splinebake('- -o -', readFileSync(fixture('iceberg-arena.svg'))));
const moves = Array.from({ length: 500 }, (_, n) => `{"op":"move","from":[${n % 17},${n % 11}],"to":[${n % 13},${n % 7}],"radius":0.1}\n`);
print('answers', splinebake('query έξοδος/merged/iceberg-arena.world', Buffer.from(moves.join(''))));

copyFileSync(fixture('platformer.json'), at('levels/watched.json'));
await whileRunning('levels/watched.json --watch', async (child) => {
  for (const name of ['platformer', 'race-track']) {
    copyFileSync(fixture(`${name}.json`), at('levels/watched.json'));
    const expected = splinebake('levels/watched.json -o -');
    while (!existsSync(at('levels/watched.glb')) || !readFileSync(at('levels/watched.glb')).equals(expected)) {
      assert.ok(child.exitCode === null && !child.killed, `--watch did not bake ${name}`);
      await setTimeout(100);
    }
    print(`watched ${name}`, expected);
  }
});

await whileRunning('edit levels/new.json --no-open', async (child) => {
  const [url] = await once(createInterface(child.stdout), 'line');
  print("the editor's page", await (await fetch(url)).text());
  for (const name of ['packages/three.core.js', 'packages/rapier.js']) print(name, await (await fetch(url + name)).text());
  await fetch(`${url}save`, { method: 'POST', body: '{"lines": []}', headers: { 'X-Revision': 'none' } });
  print('saved by the editor', readFileSync(at('levels/new.json')));
});
