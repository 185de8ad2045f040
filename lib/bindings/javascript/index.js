export { BakeError, bake, describe } from './bake.js';
export { World } from './world.js';

/** @typedef {import('./bake.js').BakeOptions} BakeOptions */
/** @typedef {import('./bake.js').Baked} Baked */
/** @typedef {import('./bake.js').Bytes} Bytes */
/** @typedef {import('./bake.js').Diagnostic} Diagnostic */
/** @typedef {import('./world.js').Point} Point */
/** @typedef {import('./crowd.js').Crowd} Crowd */
