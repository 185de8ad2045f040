// A WebAssembly module of ours, and its memory.

/** The values of sb_status. */
export const STATUS = {
  ok: 0, invalidArgument: 1, noRoom: 2, outOfMemory: 3, damaged: 4, newerVersion: 5, checkFailed: 6, notFound: 8,
};

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * Text becomes UTF-8.
 * @param {string | ArrayBuffer | ArrayBufferView} data
 */
export function asBytes(data) {
  if (typeof data === 'string') return new TextEncoder().encode(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data?.byteLength === 'number') return new Uint8Array(data);
  throw new TypeError('expected a string, a Uint8Array or an ArrayBuffer');
}

export class Wasm {
  /** @type {WebAssembly.Memory} */
  #memory;
  #view = new DataView(new ArrayBuffer(0));
  /** Growing empties the views of a memory, and only a typed array says so without throwing. */
  #bytes = new Uint8Array(0);

  /**
   * @param {WebAssembly.Module} module
   * @param {Record<string, Function>} functions Those of its imports that do anything.
   */
  static async start(module, functions = {}) {
    /** @type {Record<string, Record<string, Function>>} */
    const imports = {};
    // The C library links system calls that nothing makes, except to find that the environment is empty.
    const absent = (/** @type {string} */ name) => () => {
      if (/^(environ_|emscripten_notify_)/.test(name)) return 0;
      throw new WebAssembly.RuntimeError(`${name} was called; this is a fault in splinebake`);
    };
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      (imports[group] ??= {})[name] = functions[name] ?? absent(name);
    }
    return new Wasm(await WebAssembly.instantiate(module, imports));
  }

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.exports = /** @type {Record<string, (...values: (number | bigint)[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.exports._initialize();
  }

  #refresh() {
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#view = new DataView(this.#memory.buffer);
  }

  /** Valid until the next call into the module. */
  get bytes() {
    if (this.#bytes.length === 0) this.#refresh();
    return this.#bytes;
  }

  /** Likewise. */
  get view() {
    if (this.#bytes.length === 0) this.#refresh();
    return this.#view;
  }

  /** @param {number} size */
  allocate(size) {
    const address = size < 2 ** 32 ? this.exports.malloc(size || 1) >>> 0 : 0;
    if (address === 0) throw new RangeError('there is not enough memory');
    return address;
  }

  /**
   * Copies bytes to a new block, with a zero after them.
   * @param {Uint8Array} bytes
   */
  copy(bytes) {
    const address = this.allocate(bytes.length + 1);
    this.bytes.set(bytes, address);
    this.bytes[address + bytes.length] = 0;
    return address;
  }

  /**
   * Reads a pointer or a size.
   * @param {number} address
   */
  word(address) {
    return this.view.getUint32(address >>> 0, true);
  }

  /**
   * @param {number} address
   * @param {number[]} words
   */
  setWords(address, words) {
    words.forEach((word, index) => this.view.setUint32((address >>> 0) + 4 * index, word, true));
  }

  /** @param {number} address Of a C string. */
  text(address) {
    const rest = this.bytes.subarray(address >>> 0);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }
}
