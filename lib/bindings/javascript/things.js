// What the calls for each engine have in common.

/** glTF's physics extensions have this default. */
export const USUAL_FRICTION = 0.6;
/** cos(60 degrees). A one-way ledge holds what touches it where it is no steeper. */
export const LEAST_UPWARD = 0.5;
/** Metres. What is further into a ledge than this is on its way through. */
export const DEEPEST_REST = 0.05;

/** @param {Record<string, any>} properties */
export function materialOf({ friction, restitution, density }) {
  const sizeOr = (/** @type {any} */ value, /** @type {number} */ usual) => (typeof value === 'number' && value >= 0 ? value : usual);
  return { friction: sizeOr(friction, USUAL_FRICTION), restitution: sizeOr(restitution, 0), density: sizeOr(density, 1) || 1 };
}

/**
 * A list from which a for-of loop may remove things as it goes.
 * @template Item
 * @returns {Item[]}
 */
export function liveList() {
  /** @type {Item[]} */
  const list = [];
  return Object.defineProperty(list, Symbol.iterator, { value: () => list.slice().values() });
}

/**
 * @template Item
 * @param {Item[]} list
 * @param {(item: Item) => boolean} isGone
 */
export function removeFrom(list, isGone) {
  let kept = 0;
  list.forEach((item) => isGone(item) || (list[kept++] = item));
  list.length = kept;
}

/**
 * Throws for a name that no door ever had, which is most likely misspelt.
 * @template {{name: string}} Door
 * @param {Door[]} doors
 * @param {string} name
 */
export function doorsNamed(doors, name) {
  const named = doors.filter((door) => door.name === name);
  if (named.length === 0) throw new Error(`the level has no door named ${JSON.stringify(name)}`);
  return named;
}
