// The runtime: a game's questions about a baked level. runtime.h says what each means.
//
// A query is a method here, and a struct in structs.js. Its batch form is a second method, and a line in batches.cpp.
import { column, errorOf } from './calls.js';
import { Crowd } from './crowd.js';
import { start } from './start.js';
import * as c from './structs.js';
import { STATUS, asBytes } from './wasm.js';

/** @typedef {[number, number]} Point */
/** @typedef {import('./calls.js').PointLike} PointLike `[x, y]` or `{x, y}`, in the level's metres. */
/** @typedef {ArrayLike<number>} Points x, y, x, y and so on. */
/** @typedef {ArrayLike<number> | number} Numbers One for each item, or one for all. */
/** @typedef {Readonly<{line: string, properties: Readonly<Record<string, any>>}>} Surface */
/** @typedef {Readonly<{name: string, properties: Readonly<Record<string, any>>}>} Zone */
/** @typedef {{length: number, cost: number, points: Point[]}} Way */
/** @typedef {{movedFrom?: boolean, movedTo?: boolean}} MovedEnds */

const DEFAULT_SLOP = 0.002;
const LARGEST_RADIUS = 100000;

/** @type {import('./calls.js').Calls} */
let calls;

/** @typedef {{world: number, navigator: number}} Handles Each is 0 while there is none. */
/** @param {Handles} handles */
function destroy(handles) {
  calls.wasm.exports.sb_navigator_destroy(handles.navigator);
  calls.wasm.exports.sb_world_destroy(handles.world);
  handles.world = handles.navigator = 0;
}
const forgotten = new FinalizationRegistry(destroy);

/** @param {{movedFrom: boolean, movedTo: boolean}} way */
const movedEnds = ({ movedFrom, movedTo }) => ({ ...(movedFrom && { movedFrom }), ...(movedTo && { movedTo }) });

const propertiesAt = (/** @type {number} */ address) => Object.freeze(JSON.parse(calls.wasm.text(address)));

/** @param {number} seed */
function seedOf(seed) {
  if (!Number.isSafeInteger(seed)) throw new RangeError('a seed must be a whole number of up to 15 digits');
  return seed;
}

export class World {
  /** @type {Handles} */
  #handles = { world: 0, navigator: 0 };
  /** For each line that has been an answer. @type {Map<number, Surface>} */
  #surfaces = new Map();
  /** Likewise. @type {Map<number, Zone>} */
  #zones = new Map();

  /**
   * Reads the `world` that `bake` gives, or a file that `--world` wrote.
   * @param {ArrayBuffer | ArrayBufferView} bytes
   */
  static async load(bytes) {
    if (typeof bytes !== 'object' || bytes === null) throw new TypeError('World.load takes the bytes of a world');
    calls = await start();
    const { wasm } = calls;
    calls.begin();
    const result = calls.room(4);
    const copy = wasm.copy(asBytes(bytes));
    const status = wasm.exports.sb_world_load(copy, bytes.byteLength, result);
    wasm.exports.free(copy);
    if (status !== STATUS.ok) throw errorOf(status);
    const world = new World();
    world.#handles.world = wasm.word(result);
    forgotten.register(world, world.#handles, world);
    return world;
  }

  /** Gives the world's memory back now, rather than when it is collected. */
  free() {
    if (forgotten.unregister(this)) destroy(this.#handles);
  }

  /** Starts a call, and returns its first argument. */
  #begin() {
    if (this.#handles.world === 0) throw new Error('this world was freed, or is not from World.load');
    calls.begin();
    return this.#handles.world;
  }

  /** The same for a call that needs the navigator. */
  #beginSearch() {
    const world = this.#begin();
    return (this.#handles.navigator ||= calls.ask('sb_navigator_create', c.HANDLE, world).address);
  }

  /**
   * Whether the circle lies in the play area.
   * @param {PointLike} point
   */
  inside(point, radius = 0) {
    const world = this.#begin();
    return calls.ask('sb_world_inside', c.INSIDE, world, calls.point(point), radius).inside;
  }

  /**
   * How often a ray crosses the play area's loops.
   * @param {PointLike} point
   * @param {PointLike} direction
   */
  crossings(point, direction) {
    const world = this.#begin();
    return calls.ask('sb_world_crossings', c.COUNT, world, calls.point(point), calls.point(direction)).count;
  }

  /**
   * The first wall that a circle would enter on its way.
   * @param {PointLike} from
   * @param {PointLike} to
   * @returns {{hit: boolean, t: number, position: Point, normal?: Point}}
   */
  sweep(from, to, radius = 0) {
    const world = this.#begin();
    const swept = calls.ask('sb_world_sweep', c.SWEEP, world, calls.point(from), calls.point(to), radius);
    return swept.hit ? swept : { hit: false, t: swept.t, position: swept.position };
  }

  /**
   * Moves a circle, never into or through a wall. A restitution of 1 reflects it and 0 slides it.
   * @param {PointLike} from
   * @param {PointLike} to
   * @returns {{position: Point, velocity: Point, bounces: number, cutShort?: boolean}} The velocity is the next step.
   */
  move(from, to, radius = 0, restitution = 1) {
    const world = this.#begin();
    const moved = calls.ask('sb_world_move', c.MOVE, world, calls.point(from), calls.point(to), radius, restitution);
    return moved.cutShort ? moved : { position: moved.position, velocity: moved.velocity, bounces: moved.bounces };
  }

  /**
   * The nearest place where the circle fits. Throws a RangeError if there is none.
   * @param {PointLike} point
   */
  rescue(point, radius = 0) {
    const world = this.#begin();
    return calls.ask('sb_world_rescue', c.RESCUE, world, calls.point(point), radius);
  }

  /**
   * Whether a circle's contacts hold it so that it cannot grow.
   * @param {PointLike} point
   * @param {{slop?: number, contacts?: PointLike[]}} options Walls within `slop` touch. `contacts` are of moving bodies.
   * @returns {{stuck: boolean, contacts: Point[]}}
   */
  stuck(point, radius = 0, options = {}) {
    const { slop = DEFAULT_SLOP, contacts = [] } = options;
    const world = this.#begin();
    const all = contacts.map((contact) => calls.read('point', calls.point(contact)));
    const given = [calls.point(point), radius, slop, calls.array(all.flat()), all.length];
    const { stuck, contactCount } = calls.ask('sb_world_stuck', c.STUCK, world, ...given, 0, 0);
    const found = calls.room(16 * contactCount);
    calls.ask('sb_world_stuck', c.STUCK, world, calls.point(point), ...given.slice(1), found, contactCount);
    for (let index = 0; index < contactCount; ++index) all.push(calls.read('point', found + 16 * index));
    return { stuck, contacts: all.sort((a, b) => a[0] - b[0] || a[1] - b[1]) };
  }

  /**
   * Grows a circle, pushed aside by walls, until it is stuck or reaches `max`.
   * @param {PointLike} point
   */
  grow(point, radius = 0, max = LARGEST_RADIUS) {
    const world = this.#begin();
    return calls.ask('sb_world_grow', c.GROW, world, calls.point(point), radius, max);
  }

  /**
   * The line of the nearest wall within `slop` of the circle. All answers with one line are the same object.
   * @param {PointLike} point
   * @returns {Surface | {line: null, properties?: undefined}}
   */
  surface(point, radius = 0, slop = DEFAULT_SLOP) {
    const world = this.#begin();
    const { line, properties, index } = calls.ask('sb_world_surface', c.SURFACE, world, calls.point(point), radius, slop);
    if (line === 0) return { line: null };
    const surface = this.#surfaces.get(index) ?? Object.freeze({ line: calls.wasm.text(line), properties: propertiesAt(properties) });
    this.#surfaces.set(index, surface);
    return surface;
  }

  /** Opens or shuts all doors of that name. Throws a RangeError if there is none. @type {(name: string, open: boolean) => void} */
  setDoor(name, open) {
    calls.call('sb_world_set_door', this.#begin(), calls.text(name), open ? 1 : 0);
  }

  /** @param {string} door */
  isOpen(door) {
    return calls.ask('sb_world_is_open', c.OPEN, this.#begin(), calls.text(door)).open;
  }

  /**
   * The triggers that the circle overlaps, in painting order. All answers with one zone hold the same object.
   * @param {PointLike} point
   */
  zones(point, radius = 0) {
    const circle = [this.#begin(), calls.point(point), radius];
    const { count } = calls.ask('sb_world_zones', c.COUNT, ...circle, 0, 0);
    const found = calls.room(count * c.ZONE.size);
    if (count > 0) calls.ask('sb_world_zones', c.COUNT, circle[0], calls.point(point), radius, found, count);
    return Array.from({ length: count }, (_, at) => {
      const { name, properties, index } = calls.readStruct(c.ZONE, found + at * c.ZONE.size);
      const zone = this.#zones.get(index) ?? Object.freeze({ name: calls.wasm.text(name), properties: propertiesAt(properties) });
      this.#zones.set(index, zone);
      return zone;
    });
  }

  /** Whether the circle overlaps a zone of that name. @type {(zone: string, point: PointLike, radius?: number) => boolean} */
  inZone(zone, point, radius = 0) {
    return calls.ask('sb_world_in_zone', c.INSIDE, this.#begin(), calls.text(zone), calls.point(point), radius).inside;
  }

  /** Moves agents in this world, and keeps what it needs of it. */
  crowd() {
    return new Crowd(calls, this.#begin());
  }

  /**
   * How long a route is, and whether it is closed. Like the next two, it throws a RangeError if there is no such route.
   * @param {string} name
   */
  route(name) {
    const world = this.#begin();
    return calls.ask('sb_world_route', c.ROUTE, world, calls.text(name));
  }

  /**
   * The place so far along a route. The distance wraps round a closed route, and stops at the ends of an open one.
   * @param {string} route
   * @param {number} distance
   */
  along(route, distance) {
    const world = this.#begin();
    return calls.ask('sb_world_along', c.ALONG, world, calls.text(route), distance);
  }

  /**
   * The nearest place on a route. If the point has a z, heights count too.
   * @param {string} route
   * @param {PointLike | {x: number, y: number, z: number}} point
   */
  nearest(route, point) {
    const world = this.#begin();
    const any = /** @type {any} */ (point);
    const z = any?.[2] ?? any?.z;
    if (z === undefined) return calls.ask('sb_world_nearest', c.NEAREST, world, calls.text(route), calls.point(point));
    const place = calls.array([any[0] ?? any.x, any[1] ?? any.y, z]);
    return calls.ask('sb_world_nearest3', c.NEAREST, world, calls.text(route), place);
  }

  /**
   * The cheapest way for a circle, as straight legs. An end where it does not fit is first eased out of the wall.
   * @param {PointLike} from
   * @param {PointLike} to
   * @param {{closest?: boolean}} options With `closest`, a way that is not found leads as near as it can.
   * @returns {({found: true} & Way | {found: false} & Partial<Way>) & MovedEnds}
   */
  path(from, to, radius = 0, options = {}) {
    const name = options.closest ? 'sb_navigator_closest_path' : 'sb_navigator_path';
    const path = calls.ask(name, c.PATH, this.#beginSearch(), calls.point(from), calls.point(to), radius);
    if (path.count === 0) return { found: false, ...movedEnds(path) };
    const points = Array.from({ length: path.count }, (_, index) => calls.read('point', path.points + 16 * index));
    const { cost } = calls.ask('sb_world_cost', c.COST, this.#handles.world, path.points, path.count);
    return { found: path.found, length: path.length, cost, points, ...movedEnds(path) };
  }

  /** The place nearest to `to` that the circle can get to. @type {(from: PointLike, to: PointLike, radius?: number) => {position: Point}} */
  closest(from, to, radius = 0) {
    return calls.ask('sb_navigator_closest', c.PLACE, this.#beginSearch(), calls.point(from), calls.point(to), radius);
  }

  /**
   * Which way that path starts. Calls with the same goal and radius share one search.
   * @param {PointLike} point
   * @param {PointLike} to
   * @returns {({found: true, direction: Point, distance: number} | {found: false}) & MovedEnds}
   */
  steer(point, to, radius = 0) {
    const navigator = this.#beginSearch();
    const way = calls.ask('sb_navigator_steer', c.STEER, navigator, calls.point(point), calls.point(to), radius);
    if (!way.found) return { found: false, ...movedEnds(way) };
    return { found: true, direction: way.direction, distance: way.distance, ...movedEnds(way) };
  }

  /**
   * A place where the circle fits, uniform over them all. Throws a RangeError if there is none.
   * @param {number} seed A whole number, which gives the same place on every machine.
   */
  random(seed, radius = 0) {
    const navigator = this.#beginSearch();
    return calls.ask('sb_navigator_random', c.PLACE, navigator, BigInt(seedOf(seed)), radius);
  }

  // The batch forms. Each field of the answer is an array, and `into` may hold arrays to fill, the inputs included.

  /**
   * @param {Points} points
   * @param {Numbers} radius
   * @param {Uint8Array} [into]
   */
  insideAll(points, radius = 0, into) {
    const columns = [column('point', 'points', points), column('double', 'radius', radius)];
    return this.#all('sb_world_inside', c.INSIDE, { inside: into }, columns).inside;
  }

  /**
   * @param {Points} points
   * @param {Points} directions
   * @param {Uint32Array} [into]
   */
  crossingsAll(points, directions, into) {
    const columns = [column('point', 'points', points), column('point', 'directions', directions)];
    return this.#all('sb_world_crossings', c.COUNT, { count: into }, columns).count;
  }

  /**
   * @param {Points} from
   * @param {Points} to
   * @param {Numbers} radius
   * @param {{hit?: Uint8Array, t?: Float64Array, position?: Float64Array, normal?: Float64Array}} into
   */
  sweepAll(from, to, radius = 0, into = {}) {
    const columns = [column('point', 'from', from), column('point', 'to', to), column('double', 'radius', radius)];
    return this.#all('sb_world_sweep', c.SWEEP, into, columns);
  }

  /**
   * @param {Points} from
   * @param {Points} to
   * @param {Numbers} radius
   * @param {Numbers} restitution
   * @param {{position?: Float64Array, velocity?: Float64Array, bounces?: Uint32Array, cutShort?: Uint8Array}} into
   */
  moveAll(from, to, radius = 0, restitution = 1, into = {}) {
    const columns = [column('point', 'from', from), column('point', 'to', to), column('double', 'radius', radius)];
    return this.#all('sb_world_move', c.MOVE, into, [...columns, column('double', 'restitution', restitution)]);
  }

  /**
   * @param {Points} points
   * @param {Numbers} radius
   * @param {{position?: Float64Array, distance?: Float64Array}} into
   */
  rescueAll(points, radius = 0, into = {}) {
    const columns = [column('point', 'points', points), column('double', 'radius', radius)];
    return this.#all('sb_world_rescue', c.RESCUE, into, columns);
  }

  /**
   * Counts contacts with walls alone.
   * @param {Points} points
   * @param {Numbers} radius
   * @param {Numbers} slop
   * @param {{stuck?: Uint8Array, contactCount?: Uint32Array}} into
   */
  stuckAll(points, radius = 0, slop = DEFAULT_SLOP, into = {}) {
    const columns = [column('point', 'points', points), column('double', 'radius', radius), column('double', 'slop', slop)];
    const noList = [0, column('int', 'count', 0)];
    return this.#all('sb_world_stuck', c.STUCK, into, [...columns, ...noList, ...noList]);
  }

  /**
   * @param {Points} points
   * @param {Numbers} radius
   * @param {Numbers} max
   * @param {{position?: Float64Array, radius?: Float64Array}} into
   */
  growAll(points, radius = 0, max = LARGEST_RADIUS, into = {}) {
    const columns = [column('point', 'points', points), column('double', 'radius', radius), column('double', 'max', max)];
    return this.#all('sb_world_grow', c.GROW, into, columns);
  }

  /** @type {(zone: string, points: Points, radius?: Numbers, into?: Uint8Array) => Uint8Array} */
  inZoneAll(zone, points, radius = 0, into) {
    const columns = [column('point', 'points', points), column('double', 'radius', radius)];
    return calls.askAll('sb_world_in_zone', c.INSIDE, { inside: into }, this.#begin(), calls.text(zone), ...columns).inside;
  }

  /**
   * @param {string} route
   * @param {ArrayLike<number>} distances
   * @param {{position?: Float64Array, tangent?: Float64Array, up?: Float64Array}} into
   */
  alongAll(route, distances, into = {}) {
    const world = this.#begin();
    return calls.askAll('sb_world_along', c.ALONG, into, world, calls.text(route), column('double', 'distances', distances));
  }

  /**
   * @param {string} route
   * @param {ArrayLike<number>} points
   * @param {2 | 3} axes How many numbers each point has.
   * @param {{distance?: Float64Array, position?: Float64Array, away?: Float64Array}} into
   */
  nearestAll(route, points, axes = 2, into = {}) {
    const world = this.#begin();
    const places = column(axes === 3 ? 'point3' : 'point', 'points', points);
    return calls.askAll(axes === 3 ? 'sb_world_nearest3' : 'sb_world_nearest', c.NEAREST, into, world, calls.text(route), places);
  }

  /**
   * @param {Points} points
   * @param {Points} to
   * @param {Numbers} radius
   * @param {{found?: Uint8Array, movedFrom?: Uint8Array, movedTo?: Uint8Array, direction?: Float64Array,
   *   distance?: Float64Array}} into
   */
  steerAll(points, to, radius = 0, into = {}) {
    const columns = [column('point', 'points', points), column('point', 'to', to), column('double', 'radius', radius)];
    const navigator = this.#beginSearch();
    return calls.askAll('sb_navigator_steer', c.STEER, into, navigator, ...columns);
  }

  /**
   * @param {ArrayLike<number>} seeds
   * @param {Numbers} radius
   * @param {{position?: Float64Array}} into
   */
  randomAll(seeds, radius = 0, into = {}) {
    const halves = new Uint32Array(BigInt64Array.from(Array.from(seeds, (seed) => BigInt(seedOf(seed)))).buffer);
    const columns = [column('long', 'seeds', halves), column('double', 'radius', radius)];
    const navigator = this.#beginSearch();
    return calls.askAll('sb_navigator_random', c.PLACE, into, navigator, ...columns);
  }

  /**
   * @template {Record<string, import('./calls.js').Type>} Fields
   * @param {string} name
   * @param {import('./calls.js').Struct<Fields>} result
   * @param {{[Key in keyof Fields]?: import('./calls.js').Many[Fields[Key]]}} into
   * @param {(import('./calls.js').Column | number)[]} columns
   */
  #all(name, result, into, columns) {
    const world = this.#begin();
    return calls.askAll(name, result, into, world, ...columns);
  }
}
