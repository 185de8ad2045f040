// Calls the functions of runtime.h, once or for a whole batch. It knows no query by name.
import { STATUS, asBytes } from './wasm.js';

/** @typedef {ArrayLike<number> | {x: number, y: number}} PointLike */
/** @typedef {'bool' | 'int' | 'double' | 'point' | 'point3'} Type An int is also a size_t or a pointer. */
/** @typedef {{bool: boolean, int: number, double: number, point: [number, number], point3: [number, number, number]}} One */
/** @typedef {{bool: Uint8Array, int: Uint32Array, double: Float64Array, point: Float64Array, point3: Float64Array}} Many */
/** @typedef {{name: string, type: Type, offset: number, array: any, width: number}} Member */
/**
 * @template {Record<string, Type>} Fields
 * @typedef {{members: Member[], size: number, fields: Fields}} Struct
 */
/**
 * A parameter of a batch: a value for each call, one after another, or one value for them all. A long is two ints.
 * @typedef {{type: Type | 'long', values: ArrayLike<number> | number, name: string}} Column
 */

const TYPES = {
  bool: { array: Uint8Array, width: 1 },
  int: { array: Uint32Array, width: 1 },
  long: { array: Uint32Array, width: 2 },
  double: { array: Float64Array, width: 1 },
  point: { array: Float64Array, width: 2 },
  point3: { array: Float64Array, width: 3 },
};

const roundUp = (/** @type {number} */ size, /** @type {number} */ unit) => Math.ceil(size / unit) * unit;

/**
 * Lays out a struct as C does.
 * @template {Record<string, Type>} Fields
 * @param {Fields} fields In their order in the header, under their names in JavaScript.
 * @returns {Struct<Fields>}
 */
export function struct(fields) {
  let end = 0;
  const members = Object.entries(fields).map(([name, type]) => {
    const { array, width } = TYPES[type];
    const offset = roundUp(end, array.BYTES_PER_ELEMENT);
    end = offset + width * array.BYTES_PER_ELEMENT;
    return { name, type, offset, array, width };
  });
  return { members, size: roundUp(end, 8), fields };
}

/** @type {(type: Type | 'long', name: string, values: ArrayLike<number> | number) => Column} */
export const column = (type, name, values) => ({ type, values, name });

/**
 * @param {number} status
 * @param {string} [place]
 */
export function errorOf(status, place = '') {
  if (status === STATUS.damaged) return new Error('these bytes are no world, or it is cut short; bake the level again');
  if (status === STATUS.newerVersion) return new Error('the world is from a later splinebake; upgrade, or bake it again');
  if (status === STATUS.outOfMemory) return new RangeError('there is not enough memory');
  if (status === STATUS.notFound) return new RangeError('the world has no such route, door or zone, or no surfaces');
  if (status === STATUS.noRoom) return new RangeError(`${place}a circle of this radius fits nowhere`);
  return new RangeError(`${place}an argument is missing, NaN, negative where it is a size, or otherwise out of range`);
}

export class Calls {
  /** The arguments and the result of the call that is being made. */
  #block = 0;
  #capacity = 0;
  #used = 0;
  /** Blocks that the call has outgrown, but still points into. @type {number[]} */
  #outgrown = [];

  /** @param {import('./wasm.js').Wasm} wasm */
  constructor(wasm) {
    this.wasm = wasm;
  }

  /** Starts a call, and takes back the room of the last one. */
  begin() {
    while (this.#outgrown.length > 0) this.wasm.exports.free(this.#outgrown.pop() ?? 0);
    this.#used = 0;
  }

  /**
   * Memory that lasts until the next call begins.
   * @param {number} size
   */
  room(size) {
    const whole = roundUp(size, 8);
    if (this.#used + whole > this.#capacity) {
      const capacity = Math.max(this.#capacity + whole, 1024);
      const block = this.wasm.allocate(capacity);
      this.#outgrown.push(this.#block);
      [this.#block, this.#capacity, this.#used] = [block, capacity, 0];
    }
    this.#used += whole;
    return this.#block + this.#used - whole;
  }

  /**
   * An sb_point, which WebAssembly passes by its address. What is no point becomes NaN, which the runtime refuses.
   * @param {PointLike} point
   */
  point(point) {
    const address = this.room(16);
    const { view } = this.wasm;
    const any = /** @type {any} */ (point);
    view.setFloat64(address, any?.[0] ?? any?.x, true);
    view.setFloat64(address + 8, any?.[1] ?? any?.y, true);
    return address;
  }

  /**
   * @param {ArrayLike<number>} values
   * @param {Type | 'long'} type
   */
  array(values, type = 'double') {
    const { array } = TYPES[type];
    const address = this.room(values.length * array.BYTES_PER_ELEMENT);
    new array(this.wasm.bytes.buffer, address, values.length).set(values);
    return address;
  }

  /** @param {string} text */
  text(text) {
    return this.array(asBytes(`${text}\0`), 'bool');
  }

  /**
   * @template {Type} T
   * @param {T} type
   * @param {number} address
   * @returns {One[T]}
   */
  read(type, address) {
    const { view } = this.wasm;
    /** @type {any} */
    let value;
    if (type === 'bool') value = view.getUint8(address) !== 0;
    else if (type === 'int') value = view.getUint32(address, true);
    else if (type === 'double') value = view.getFloat64(address, true);
    else value = [view.getFloat64(address, true), view.getFloat64(address + 8, true)];
    if (type === 'point3') value.push(view.getFloat64(address + 16, true));
    return value;
  }

  /**
   * Calls a function, and throws if it fails.
   * @param {string} name
   * @param {(number | bigint)[]} values
   */
  call(name, ...values) {
    const status = this.wasm.exports[name](...values);
    if (status !== STATUS.ok) throw errorOf(status);
  }

  /**
   * Calls a function whose last parameter is its result.
   * @template {Record<string, Type>} Fields
   * @param {string} name
   * @param {Struct<Fields>} result
   * @param {(number | bigint)[]} values
   * @returns {{[Key in keyof Fields]: One[Fields[Key]]}}
   */
  ask(name, result, ...values) {
    const address = this.room(result.size);
    this.call(name, ...values, address);
    return this.readStruct(result, address);
  }

  /**
   * @template {Record<string, Type>} Fields
   * @param {Struct<Fields>} result
   * @param {number} address
   * @returns {{[Key in keyof Fields]: One[Fields[Key]]}}
   */
  readStruct(result, address) {
    /** @type {any} */
    const answer = {};
    for (const member of result.members) answer[member.name] = this.read(member.type, address + member.offset);
    return answer;
  }

  /**
   * The same for a batch, which batches.cpp must list. The first column gives its length.
   * @template {Record<string, Type>} Fields
   * @param {string} name
   * @param {Struct<Fields>} result
   * @param {{[Key in keyof Fields]?: Many[Fields[Key]]}} into Arrays to use again; any that is missing is made.
   * @param {(Column | number)[]} columns A bare number is a pointer, which every call gets as it is.
   * @returns {{[Key in keyof Fields]: Many[Fields[Key]]}}
   */
  askAll(name, result, into, ...columns) {
    const count = countOf(columns);
    const answers = /** @type {any} */ (into);
    for (const { name: field, array, width } of result.members) answers[field] ??= new array(count * width);
    this.checkArrays(result, answers, count);
    const places = columns.flatMap((each) => (typeof each === 'number' ? [each, 0] : this.#place(each, count)));
    const first = this.room(count * result.size);
    const table = this.array([...places, first, result.size], 'int');
    const progress = this.array([count], 'int');
    const status = this.wasm.exports[`${name}_all`](table, progress);
    if (status !== STATUS.ok) throw errorOf(status, `item ${this.wasm.word(progress)}: `);
    this.readAll(result, first, count, answers);
    return answers;
  }

  /**
   * Throws unless each array that is given can hold its member of so many structs.
   * @param {Struct<any>} result
   * @param {Record<string, any>} into
   * @param {number} count
   */
  checkArrays(result, into, count) {
    for (const { name, array, width } of result.members) {
      // A position that is rounded to float32 can lie beyond a wall.
      if (into[name] && (into[name].constructor.name !== array.name || into[name].length !== count * width)) {
        throw new TypeError(`${name} must be a ${array.name} of length ${count * width}`);
      }
    }
  }

  /**
   * Fills each array that is given from its member of a row of structs.
   * @param {Struct<any>} result
   * @param {number} first
   * @param {number} count
   * @param {Record<string, any>} into
   */
  readAll(result, first, count, into) {
    for (const { name, array, width, offset } of result.members) {
      if (!into[name]) continue;
      const unit = array.BYTES_PER_ELEMENT;
      const structs = new array(this.wasm.bytes.buffer, first, (count * result.size) / unit);
      for (let part = 0; part < width; ++part) {
        copyEvery(structs, offset / unit + part, result.size / unit, into[name], part, width);
      }
    }
  }

  /**
   * Makes a row of structs, whose first members are the columns. The first column gives its length.
   * @param {Struct<any>} item
   * @param {Column[]} columns
   */
  structs(item, columns) {
    const count = countOf(columns);
    const first = this.room(count * item.size);
    columns.forEach((each, index) => {
      const { array, width, offset } = item.members[index];
      const unit = array.BYTES_PER_ELEMENT;
      const structs = new array(this.wasm.bytes.buffer, first, (count * item.size) / unit);
      const [list, stride] = spread(each, count);
      for (let part = 0; part < width; ++part) copyEvery(list, part, stride, structs, offset / unit + part, item.size / unit);
    });
    return { first, count };
  }

  /**
   * Returns a column's address and stride.
   * @param {Column} column
   * @param {number} count
   */
  #place(column, count) {
    const [list, stride] = spread(column, count);
    return [this.array(list, column.type), stride * TYPES[column.type].array.BYTES_PER_ELEMENT];
  }
}

/**
 * A column's numbers, and how many of them lie between one item and the next.
 * @param {Column} column
 * @param {number} count
 * @returns {[ArrayLike<number>, number]}
 */
function spread({ type, values, name }, count) {
  const { width } = TYPES[type];
  const list = typeof values === 'number' ? [values] : values;
  if (list?.length === count * width) return [list, width];
  if (list?.length === width) return [list, 0];
  throw new TypeError(`${name} must hold ${count * width} numbers, or ${width} for all items alike`);
}

/** @param {(Column | number)[]} columns */
function countOf(columns) {
  const { type, values, name } = /** @type {Column} */ (columns.find((each) => typeof each !== 'number'));
  const count = /** @type {ArrayLike<number>} */ (values)?.length / TYPES[type].width;
  if (Number.isInteger(count) && (count === 0 || typeof (/** @type {any} */ (values)[0]) === 'number')) return count;
  throw new TypeError(`${name} must be a flat array of numbers, ${TYPES[type].width} for each item`);
}

/** @type {(from: ArrayLike<number>, at: number, stride: number, to: Float64Array, place: number, step: number) => void} */
function copyEvery(from, at, stride, to, place, step) {
  for (const end = to.length; place < end; at += stride, place += step) to[place] = from[at];
}
