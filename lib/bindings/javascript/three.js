// Makes a level that three.js has loaded play in Rapier. It imports neither: the game has them.
import { RapierLevel } from './rapier_level.js';
import { drawCopiesAsInstances } from './three_copies.js';

/** @typedef {{x: number, y: number, z: number}} Vector */
/**
 * @template Node
 * @typedef {{name: string, properties: Record<string, any>, node: Node}} Thing
 */
/**
 * @template Node, Collider
 * @typedef {Thing<Node> & {collider: Collider, colliders: Collider[]}} Shaped `collider` is the first of `colliders`.
 */
/**
 * @template Node, Collider
 * @typedef {object} Level
 * @property {Shaped<Node, Collider>[]} colliders
 * @property {Shaped<Node, Collider>[]} triggers
 * @property {Shaped<Node, Collider>[]} pickups
 * @property {(Thing<Node> & {bodyType: string, body: any, speed: number, seconds: number})[]} bodies One that follows a
 *   route is `seconds` into it, and stands still at a `speed` of 0.
 * @property {(Thing<Node> & {type: string, radius: number, position: Vector})[]} markers Spawns have the type "spawn".
 * @property {(Thing<Node> & {length: number, closed: boolean, points: number[][]})[]} routes In the level's own axes.
 * @property {(player?: Collider | Collider[], events?: unknown) => void} step Call it in place of `world.step`. It moves
 *   the level's bodies and their nodes. Players pass up through one-way ledges.
 * @property {(collider: Collider) => Shaped<Node, Collider>[]} touching The triggers and pickups that it is in.
 * @property {(collider: Collider) => {name: string, properties: Record<string, any>} | undefined} surfaceUnder The line
 *   that a collider touches, even within a united collider.
 * @property {(name: string, open: boolean) => void} setDoor An open door is neither seen nor solid.
 * @property {(item: Thing<Node>) => void} remove Takes anything that is listed here out of the scene and the world.
 */

/**
 * Adds a level's colliders, triggers, bodies and hinges to a Rapier world, hides what is not to be seen, and draws
 * repeated things as instances.
 * Static things stay where the scene is now.
 * @template {{traverse: Function, userData: Record<string, any>}} Node
 * @template Collider
 * @param {Node} scene The `scene` from GLTFLoader.
 * @param {{createCollider: (description: any, body?: any) => Collider}} world
 * @param {{ColliderDesc: unknown, ActiveHooks: any}} RAPIER The module of Rapier 3D.
 * @returns {Level<Node, Collider>}
 */
export function addLevel(scene, world, RAPIER) {
  const level = new RapierLevel(scene, world, RAPIER);
  drawCopiesAsInstances(scene);
  return {
    ...level.lists,
    step: (player, events) => level.step([player ?? []].flat(), events),
    touching: (collider) => level.touching(collider),
    surfaceUnder: (collider) => level.surfaceUnder(collider),
    setDoor: (name, open) => level.setDoor(name, open),
    remove: (item) => level.remove(item),
  };
}
