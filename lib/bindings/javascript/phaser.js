// Puts a .level2d into a Phaser scene that has Matter physics. It does not import Phaser: the game has it.
import { PhaserLevel } from './phaser_level.js';

/** @typedef {{x: number, y: number}} Point In the scene's pixels, with y downwards. */
/** @typedef {{name: string, properties: Record<string, any>}} Thing */
/**
 * @typedef {Thing & {collider: any, colliders: any[], objects: any[]}} Shaped `colliders` are Matter's bodies, and
 *   `collider` is the first. `objects` are the game objects that show a pickup.
 */
/**
 * @typedef {object} Level
 * @property {Shaped[]} colliders The walls, by the line that they were drawn as.
 * @property {Shaped[]} triggers
 * @property {Shaped[]} pickups
 * @property {(Thing & {bodyType: string, body: any, objects: any[], speed: number, seconds: number})[]} bodies One that
 *   follows a route is `seconds` into it, and stands still at a `speed` of 0.
 * @property {(Thing & {type: string, radius: number, position: Point, rotation: number})[]} markers Spawns have the type "spawn".
 * @property {(Thing & {length: number, closed: boolean, points: Point[]})[]} routes
 * @property {{x: number, y: number, width: number, height: number}} bounds Of the walls, for a camera.
 * @property {Promise<void>} ready It settles when the images are decoded. The level plays before that.
 * @property {(player: any) => Shaped[]} touching The triggers and pickups that a body, or its game object, is in.
 * @property {(player: any) => Thing | undefined} surfaceUnder The line that it stands on.
 * @property {(name: string, open: boolean) => void} setDoor An open door is neither seen nor solid.
 * @property {(item: Thing) => void} remove Takes anything that is listed here out of the scene.
 */

/**
 * Adds a level's art, walls, bodies, hinges and triggers to a scene. They then play by themselves, in step with Matter.
 * @param {{matter: unknown, add: unknown}} scene
 * @param {string | object} baked A .level2d as text or parsed, or what `bake` or an import with `?bake=2d` gives.
 * @returns {Level}
 */
export function addLevel(scene, baked) {
  const source = /** @type {any} */ (baked).level2d ?? baked;
  const data = typeof source === 'string' ? JSON.parse(source) : source;
  if (!data.drawings) throw new Error('this is no 2D level; bake it as a .level2d, or import it with ?bake=2d');
  if (data.version > 2) throw new Error('the level is from a later splinebake; upgrade this package');
  if (!scene.matter) throw new Error("the scene has no Matter physics; add physics: { default: 'matter' } to the game");
  const level = new PhaserLevel(scene, data);
  return {
    ...level.lists,
    bounds: level.bounds,
    ready: level.ready,
    touching: (player) => level.touching(player.body ?? player),
    surfaceUnder: (player) => level.surfaceUnder(player.body ?? player),
    setDoor: (name, open) => level.setDoor(name, open),
    remove: (item) => level.remove(item),
  };
}
