// Bakes a level from memory, with the C library compiled to WebAssembly.
import { STATUS, Wasm, asBytes, bytesOf } from './wasm.js';

/** @typedef {ReturnType<Uint8Array['slice']>} Bytes A Uint8Array whose buffer is an ArrayBuffer, in any TypeScript. */
/** @typedef {string | ArrayBuffer | ArrayBufferView} Content */
/**
 * @typedef {object} Wishes
 * @property {string} [name] Such as "levels/cave.svg": for messages, and where references start from.
 * @property {(path: string) => Content | null | undefined | Promise<Content | null | undefined>} [readFile]
 *   Gives an import or a texture, or nothing if there is no such file. The path starts with the folder of `name`.
 * @property {boolean} [world] False saves time if no world is wanted.
 * @property {boolean} [outline] Also give the outline file's text.
 * @property {boolean} [level2d] Also give the text of the .level2d, for a 2D engine.
 * @property {boolean} [preview] Also give an SVG of the walls, the play area and the faults.
 */
/** @typedef {import('./flags.js').Flags & Wishes} BakeOptions */
/**
 * @typedef {object} Diagnostic
 * @property {string} code Such as "leak".
 * @property {'error' | 'warning' | 'note'} severity
 * @property {string} message
 * @property {string} file
 * @property {number} [line]
 * @property {number} [column]
 * @property {[number, number]} [position] In the level's metres.
 * @property {number} [size]
 * @property {{name: string, file: string, line: number}[]} [lines] Those at fault.
 */
/**
 * @typedef {object} Baked A level that fails a check has only its diagnostics and its preview.
 * @property {Diagnostic[]} diagnostics
 * @property {Bytes} [glb]
 * @property {Bytes} [world]
 * @property {string} [outline]
 * @property {string} [level2d]
 * @property {string} [preview]
 */

/** Where `json` lies in an sb_diagnostic. */
const DIAGNOSTIC_JSON = 56;
/** WebAssembly never gives memory back, so a baker that has grown past this is dropped. */
const MOST_MEMORY_KEPT = 256 << 20;

/**
 * As the command line prints it.
 * @param {Diagnostic} diagnostic
 */
export function describe({ file, line, column, severity, message, code }) {
  return `${[file || 'splinebake', line, column].filter(Boolean).join(':')}: ${severity}: ${message} [${code}]`;
}

/** A level or an option that cannot be read. */
export class BakeError extends Error {
  /** @param {Diagnostic[]} diagnostics */
  constructor(diagnostics) {
    const cause = diagnostics[diagnostics.length - 1];
    super(describe(cause));
    this.name = 'BakeError';
    this.code = cause.code;
    this.diagnostics = diagnostics;
  }
}

/**
 * Pairs of a name and a value. An array repeats its flag, except that two numbers are a point.
 * @param {string} name
 * @param {unknown} value
 * @returns {string[]}
 */
function wordsOf(name, value) {
  if (value === undefined || value === null) return [];
  const isPoint = Array.isArray(value) && value.length === 2 && value.every((each) => typeof each === 'number');
  if (Array.isArray(value) && !isPoint) return value.flatMap((each) => wordsOf(name, each));
  if (typeof value === 'object' && !isPoint) throw new TypeError(`the option ${name} cannot be an object`);
  return [name, String(value)];
}

class Baker {
  /** @type {(path: string) => Uint8Array | undefined} */
  #read = () => undefined;
  /** Of the bake that is under way. @type {number[]} */
  #blocks = [];

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    /** @type {(context: number, path: number, bytes: number) => boolean} */
    const read_file = (context, path, bytes) => baker.#giveFile(path, bytes);
    const baker = new Baker(await Wasm.start(module, { read_file }));
    return baker;
  }

  /** @param {Wasm} wasm */
  constructor(wasm) {
    this.wasm = wasm;
  }

  /** @param {Content} content */
  #copy(content) {
    const address = this.wasm.copy(asBytes(content));
    this.#blocks.push(address);
    return address;
  }

  /**
   * @param {number} path
   * @param {number} result
   */
  #giveFile(path, result) {
    const bytes = this.#read(this.wasm.text(path));
    if (bytes) this.wasm.setWords(result, [this.#copy(bytes), bytes.length]);
    return bytes !== undefined;
  }

  /**
   * @param {Uint8Array} source
   * @param {string} name
   * @param {string[]} words
   * @param {string[]} formats
   * @param {(path: string) => Uint8Array | undefined} read
   */
  bake(source, name, words, formats, read) {
    const { wasm } = this;
    const { bake, free, sb_result_output, sb_result_diagnostic, sb_result_destroy } = wasm.exports;
    this.#read = read;
    const slot = this.#copy(new Uint32Array(2));
    const options = this.#copy(Uint32Array.from(words, (word) => this.#copy(word)));
    const skipsPlayArea = formats.every((format) => format === 'glb');
    let status = bake(this.#copy(source), source.length, this.#copy(name), options, words.length / 2, +skipsPlayArea, slot);
    const result = wasm.word(slot);

    /** @type {Record<string, Bytes>} */
    const outputs = {};
    for (const format of formats) {
      if (status !== STATUS.ok && (status !== STATUS.checkFailed || format !== 'preview')) continue;
      const written = sb_result_output(result, this.#copy(format), slot);
      if (written === STATUS.ok) outputs[format] = wasm.bytes.slice(wasm.word(slot), wasm.word(slot) + wasm.word(slot + 4));
      else status = written;
    }
    /** @type {Diagnostic[]} */
    const diagnostics = [];
    for (let found; (found = sb_result_diagnostic(result, diagnostics.length)); ) {
      diagnostics.push(JSON.parse(wasm.text(wasm.word(found + DIAGNOSTIC_JSON))));
    }
    sb_result_destroy(result);
    for (const block of this.#blocks.splice(0)) free(block);
    return { status, outputs, diagnostics };
  }
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Baker | undefined} */
let idle;

/**
 * The baker is a module apart, so a game that only queries never loads it.
 * @param {Parameters<Baker['bake']>} request
 */
async function bakeOnce(...request) {
  compiled ??= import('./baker_wasm.js').then((module) => WebAssembly.compile(bytesOf(module.default)));
  const baker = idle ?? (await Baker.start(await compiled));
  // It is kept only once it has come through, since a trap leaves its memory in no known state.
  idle = undefined;
  const outcome = baker.bake(...request);
  if (baker.wasm.bytes.length <= MOST_MEMORY_KEPT) idle = baker;
  return outcome;
}

/**
 * Reads, bakes and checks an SVG or JSON level. Throws a BakeError if the level or an option cannot be read.
 * @param {Content} source The level itself, not its path.
 * @param {BakeOptions} options The flags of the command line, in camel case.
 * @returns {Promise<Baked>}
 */
export async function bake(source, options = {}) {
  const { name = 'level', readFile, world = true, outline, level2d, preview, ...flags } = options;
  const words = Object.entries(flags).flatMap(([flag, value]) => wordsOf(flag, value));
  const formats = Object.entries({ glb: true, world, outline, level2d, preview }).flatMap(([format, wanted]) => (wanted ? [format] : []));
  const bytes = asBytes(source);
  /** @type {Map<string, Uint8Array | undefined>} */
  const files = new Map();
  /** @param {Content | null | undefined} content */
  const contentOf = (content) => (content === null || content === undefined ? undefined : asBytes(content));
  for (;;) {
    // WebAssembly cannot wait. A file that is only promised counts as missing, and the bake starts again when it is here.
    /** @type {Promise<unknown> | undefined} */
    let awaited;
    const { status, outputs, diagnostics } = await bakeOnce(bytes, name, words, formats, (path) => {
      if (files.has(path) || awaited) return files.get(path);
      const content = readFile?.(path);
      if (content instanceof Promise) awaited = content.then((arrived) => files.set(path, contentOf(arrived)));
      else files.set(path, contentOf(content));
      // It is awaited a moment later; until then a failure must not count as unhandled.
      awaited?.catch(() => {});
      return files.get(path);
    });
    if (await awaited) continue;
    if (status === STATUS.outOfMemory) {
      const message = 'there is not enough memory; use a larger tolerance or split the level';
      diagnostics.push({ code: 'limit', severity: 'error', message, file: name });
    }
    if (status === STATUS.invalidArgument) {
      diagnostics.push({ code: 'internal', severity: 'error', message: 'this is a fault in splinebake', file: name });
    }
    if (status !== STATUS.ok && status !== STATUS.checkFailed) throw new BakeError(diagnostics);
    const texts = ['outline', 'level2d', 'preview'].filter((format) => format in outputs);
    return { ...outputs, ...Object.fromEntries(texts.map((format) => [format, new TextDecoder().decode(outputs[format])])), diagnostics };
  }
}
