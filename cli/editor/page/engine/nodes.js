// What splinebake says of the nodes of a loaded glTF, and how its axes lie.

/**
 * @typedef {{scene: any, animations: any[]}} Model
 * @typedef {number[]} Place The level's x, y and z.
 * @typedef {{x: number, y: number, z: number}} Vector In the axes of the glTF.
 */

/** Each primitive of a mesh with several is a child of its node. @param {any} object */
export const factsOf = (object) => object.userData.splinebake ?? object.parent?.userData.splinebake ?? {};

/** @param {any} scene @param {(facts: any) => boolean} isWanted */
export function nodesOf(scene, isWanted) {
  /** @type {any[]} */
  const found = [];
  scene.traverse((/** @type {any} */ node) => isWanted(node.userData.splinebake ?? {}) && found.push(node));
  return found;
}

/** @param {Place} place @param {boolean} isFlat @returns {Vector} */
export const toVector = ([x, y, z = 0], isFlat) => (isFlat ? { x, y: z, z: -y } : { x, y, z });

/** @param {Vector} vector @param {boolean} isFlat @returns {Place} */
export const toPlace = ({ x, y, z }, isFlat) => (isFlat ? [x, -z, y] : [x, y, z]);

/** A hidden route is still in the file, for what follows it. @param {any} node */
export const isMarkedHidden = (node) => node.userData['splinebake-hidden'] === true;

/** The designer's names, which unlike the nodes' own are not numbered. @param {any} node @returns {string} */
function pathOf(node) {
  const { kind, name } = node.userData.splinebake ?? {};
  return node.parent ? `${pathOf(node.parent)}\n${kind} ${name}` : '';
}

/** Takes out of sight what another model of the level lacks. Nothing solid is touched.
 * @param {Model} whole @param {Model} shown */
export function hideAllBut(whole, shown) {
  const seenIn = (/** @type {Model} */ { scene }) =>
    nodesOf(scene, ({ kind }) => ['render', 'marker', 'route'].includes(kind));
  const kept = new Set(seenIn(shown).flatMap((node) => (isMarkedHidden(node) ? [] : pathOf(node))));
  for (const node of seenIn(whole).filter((each) => !kept.has(pathOf(each)))) {
    if (factsOf(node).kind === 'render') node.removeFromParent();
    else node.visible = false;
  }
}
