#!/usr/bin/env node
// Starts the command line, compiled to WebAssembly.
import { writeSync } from 'node:fs';
import { createRequire } from 'node:module';

import { mendFiles } from './files.js';
import { host } from './host.js';

const start = createRequire(import.meta.url)('./splinebake.cjs');
const program = await start({
  host,
  preRun: [
    (/** @type {any} */ { ENV, FS }) => {
      // Only those that the program reads, since Emscripten copies them in as ASCII. See environment_path().
      for (const name of ['NO_COLOR', 'TERM']) ENV[name] = process.env[name];
      mendFiles(FS);
    },
  ],
});
try {
  process.exit(program.callMain(process.argv.slice(2).flatMap(host.expand)));
} catch (error) {
  writeSync(2, `splinebake: error: ${error}; this is a fault in splinebake [internal]\n`);
  process.exit(2);
}
