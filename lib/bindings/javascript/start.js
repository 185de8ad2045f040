// Starts the runtime's module, once for all worlds.
import { Calls } from './calls.js';
import base64 from './runtime_wasm.js';
import { Wasm, bytesOf } from './wasm.js';

/** @type {Promise<Calls> | undefined} */
let started;

async function compile() {
  const unzipped = new Blob([bytesOf(base64)]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Calls(await Wasm.start(await WebAssembly.compile(await new Response(unzipped).arrayBuffer())));
}

export const start = () => (started ??= compile());
