// Agents that chase their goals, clear of the walls and of each other. runtime.h says how.
import { column } from './calls.js';
import { AGENT, HANDLE } from './structs.js';

/** @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((destroy) => destroy());

/** Made apart from the crowd, which it must not keep alive. @type {(calls: import('./calls.js').Calls, handle: number) => () => void} */
const destroyer = (calls, handle) => () => calls.wasm.exports.sb_crowd_destroy(handle);

export class Crowd {
  #calls;
  #handle;

  /**
   * A game gets one from `World.crowd`.
   * @param {import('./calls.js').Calls} calls
   * @param {number} world
   */
  constructor(calls, world) {
    this.#calls = calls;
    this.#handle = calls.ask('sb_crowd_create', HANDLE, world).address;
    forgotten.register(this, destroyer(calls, this.#handle), this);
  }

  /** Gives the crowd's memory back now, rather than when it is collected. */
  free() {
    if (forgotten.unregister(this)) destroyer(this.#calls, this.#handle)();
    this.#handle = 0;
  }

  /**
   * One frame. Agents may change, come and go between steps.
   * @param {Float64Array} positions x, y, x, y and so on. They are moved in place.
   * @param {ArrayLike<number>} goals Likewise, or one for all.
   * @param {ArrayLike<number> | number} radius One for each agent, or one for all.
   * @param {ArrayLike<number> | number} speed Likewise, in metres a second.
   * @param {number} seconds
   * @param {Float64Array} [velocities] To be filled.
   */
  step(positions, goals, radius, speed, seconds, velocities) {
    if (this.#handle === 0) throw new Error('this crowd was freed');
    const calls = this.#calls;
    calls.begin();
    const { first, count } = calls.structs(AGENT, [
      column('point', 'positions', positions),
      column('point', 'goals', goals),
      column('double', 'radius', radius),
      column('double', 'speed', speed),
    ]);
    const moved = { position: positions, velocity: velocities };
    calls.checkArrays(AGENT, moved, count);
    calls.call('sb_crowd_step', this.#handle, first, count, seconds);
    calls.readAll(AGENT, first, count, moved);
  }
}
