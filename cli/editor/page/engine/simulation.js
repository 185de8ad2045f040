// A baked level in Rapier, by the same call that a game makes.
import { compose, invert } from '../base/vectors.js';
import { factsOf, nodesOf, toPlace, toVector } from './nodes.js';

/** @import {Matrix, Vec} from '../base/vectors.js' */
/** @import {Model} from './nodes.js' */
/** @import {Physics} from './packages.js' */

export const STEPS_A_SECOND = 60;
/** With longer steps, a marble loses so much speed in a tight loop that it falls from the top. */
const SUBSTEPS = 4;
const GRAVITY = 9.81;
const DOWN = { x: 0, y: -1, z: 0 };

/** @typedef {{plane: string, hasArena: boolean, hasFloor: boolean}} LevelFacts */

/** Then there is nothing to stand on but its floors. @param {LevelFacts} facts */
export const isTrack = ({ plane, hasArena, hasFloor }) => plane === 'xz' && hasFloor && !hasArena;

export class Simulation {
  /** @param {Physics} physics @param {Model} model @param {LevelFacts} facts */
  constructor({ three, rapier, addLevel }, { scene }, facts) {
    this.three = three;
    this.rapier = rapier;
    /** It has no animations, since the level moves its own bodies. @type {Model} */
    this.model = { scene, animations: [] };
    this.isFlat = facts.plane === 'xz';
    this.isTrack = isTrack(facts);
    this.world = new rapier.World({ x: 0, y: -GRAVITY, z: 0 });
    this.world.timestep = 1 / STEPS_A_SECOND / SUBSTEPS;
    const box = this.#reach();
    this.lowest = box.isEmpty() ? 0 : box.min.y;
    this.highest = box.isEmpty() ? 0 : box.max.y;
    this.level = addLevel(scene, this.world, rapier);
    this.pickupCount = this.level.pickups.length;
    /** @type {any[]} */
    this.floors = this.#solidsOf('floor').flatMap(({ colliders }) => colliders);
    if (this.isFlat && !this.isTrack) this.floors.push(this.#addGround());
    const carried = this.level.bodies.flatMap((/** @type {any} */ { node }) => nodesOf(node, ({ body }) => body >= 0));
    /** For each node that can move, the way from where it was drawn to its own space. @type {Map<any, Matrix>} */
    this.rests = new Map(carried.map((/** @type {any} */ node) => [node, invert(this.#placementOf(node))]));
    /** The numbers of the bodies that have been picked up. @type {number[]} */
    this.collected = [];
  }

  /** Round all that is solid, wherever a route may take it. What is only seen may be hidden, and must not count. */
  #reach() {
    const [{ three, isFlat }, { scene }] = [this, this.model];
    const box = new three.Box3();
    for (const solid of nodesOf(scene, ({ kind }) => kind === 'collider')) box.expandByObject(solid);
    for (const route of nodesOf(scene, ({ kind }) => kind === 'route')) {
      for (const place of factsOf(route).points)
        box.expandByPoint(route.localToWorld(new three.Vector3().copy(toVector(place, isFlat))));
    }
    return box;
  }

  /** @param {string} role @returns {any[]} */
  #solidsOf(role) {
    return this.level.colliders.filter((/** @type {any} */ { node }) => factsOf(node).role === role);
  }

  /** The walls of a flat level stand on a ground that the game brings itself. */
  #addGround() {
    const { three, rapier } = this;
    const box = this.#solidsOf('arena').reduce((all, { node }) => all.expandByObject(node), new three.Box3());
    const ground = new rapier.ColliderDesc(new rapier.HalfSpace({ x: 0, y: 1, z: 0 }));
    return this.world.createCollider(ground.setTranslation(0, box.isEmpty() ? 0 : box.min.y, 0));
  }

  /** As seen in the plan. @param {any} node @returns {Matrix} */
  #placementOf(node) {
    node.updateWorldMatrix(true, false);
    const [origin, ...ends] = [
      [0, 0],
      [1, 0],
      [0, 1],
    ].map((place) => {
      const point = new this.three.Vector3().copy(toVector(place, this.isFlat));
      return toPlace(point.applyMatrix4(node.matrixWorld), this.isFlat).slice(0, 2);
    });
    return [...ends.flatMap(([x, y]) => [x - origin[0], y - origin[1]]), ...origin];
  }

  /** By a body's number, how it has moved in the plan, or null if it is gone.
   * @returns {Record<number, Matrix | null>} */
  movedBodies() {
    const moved = [...this.rests].map(([node, rest]) => [factsOf(node).body, compose(this.#placementOf(node), rest)]);
    return Object.fromEntries([...moved, ...this.collected.map((number) => [number, null])]);
  }

  /** @returns {{place: import('./nodes.js').Place, radius: number} | undefined} */
  spawn() {
    const spawn = this.level.markers.find((/** @type {any} */ { type }) => type === 'spawn');
    return spawn && { place: toPlace(spawn.position, this.isFlat), radius: spawn.radius };
  }

  /** The height of the highest floor at a place of a flat level.
   * @param {Vec} place @param {number} top None above this counts. */
  floorAt([x, y], top = this.highest + 1) {
    const ray = new this.rapier.Ray({ x, y: top, z: -y }, DOWN);
    const drops = this.floors
      .map((floor) => floor.castRay(ray, Number.MAX_SAFE_INTEGER, true))
      .filter((drop) => drop >= 0);
    return drops.length > 0 ? top - Math.min(...drops) : undefined;
  }

  /** @param {boolean} isOn */
  setGravity(isOn) {
    this.world.gravity = { x: 0, y: isOn ? -GRAVITY : 0, z: 0 };
    this.world.forEachRigidBody((/** @type {any} */ body) => body.wakeUp());
  }

  /** @param {ReadonlySet<string>} open */
  setDoors(open) {
    for (const { name, bodyType } of this.level.bodies) {
      if (bodyType === 'door') this.level.setDoor(name, open.has(name));
    }
  }

  /** Takes one step, in which the player collects what it touches. Returns the names of the triggers that it is in.
   * @param {any} [player] Its collider. @returns {string[]} */
  step(player) {
    const { level } = this;
    const touched = new Set();
    for (let part = 0; part < SUBSTEPS; part++) {
      level.step(player);
      for (const item of player ? level.touching(player) : []) touched.add(item);
    }
    return [...touched].flatMap((/** @type {any} */ item) => {
      if (!level.pickups.includes(item)) return item.name;
      this.collected.push(factsOf(item.node).body);
      level.remove(item);
      return [];
    });
  }

  free() {
    this.world.free();
  }
}
