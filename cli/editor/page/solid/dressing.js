// Gives a look to the nodes that have none in a game.
import { factsOf, isMarkedHidden, nodesOf, toVector } from '../engine/nodes.js';

/** The colours of the meshes that a game does not show, by their kind. @type {Record<string, number>} */
const UNSEEN = { collider: 0xf86e00, trigger: 0x8e4ec6 };
const MARKER = 0xffd233;
const ROUTE = 0x0d8a8a;
const MOST_METAL = 0.4;

/** @param {any} object */
export const isUnseen = (object) => object.isMesh && factsOf(object).kind in UNSEEN;

/** It shows through all else, as it mostly lies in a road or within a lift.
 * @param {any} three @param {any} facts @param {boolean} isFlat */
function routeLine(three, { points, closed, length }, isFlat) {
  const places = closed ? [...points, points[0]] : points;
  const geometry = new three.BufferGeometry().setFromPoints(
    places.map((/** @type {number[]} */ place) => toVector(place, isFlat)),
  );
  const dash = Math.min(1, length / 20);
  const look = { color: ROUTE, dashSize: dash, gapSize: dash / 2, depthTest: false, transparent: true };
  return new three.Line(geometry, new three.LineDashedMaterial(look)).computeLineDistances();
}

/** @param {any} three @param {any} scene @param {{isFlat: boolean, showsSpawns: boolean}} choices */
export function dress(three, scene, { isFlat, showsSpawns }) {
  const glass = { transparent: true, opacity: 0.45, depthWrite: false, flatShading: true };
  const offset = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 };
  const looks = Object.fromEntries(
    Object.entries(UNSEEN).map(([kind, color]) => [
      kind,
      new three.MeshLambertMaterial({ color, ...glass, ...offset }),
    ]),
  );
  scene.traverse((/** @type {any} */ object) => {
    const { kind } = factsOf(object);
    if (isUnseen(object)) object.material = looks[kind];
    // Layers lie so close that rounding can hide a see-through one behind the one that it lies on.
    else if (object.material?.transparent) Object.assign(object.material, offset, { polygonOffsetFactor: -0.25 });
    // With no surroundings to reflect, pure metal would be black.
    if (object.material?.metalness > MOST_METAL) object.material.metalness = MOST_METAL;
    if (kind === 'navmesh') object.visible = false;
  });
  const [sphere, markerLook] = [new three.SphereGeometry(1, 16, 12), new three.MeshLambertMaterial({ color: MARKER })];
  for (const marker of nodesOf(scene, ({ kind, type }) => kind === 'marker' && (showsSpawns || type !== 'spawn'))) {
    const dot = new three.Mesh(sphere, markerLook);
    dot.scale.setScalar(factsOf(marker).radius || 0.1);
    marker.add(dot);
  }
  for (const route of nodesOf(scene, ({ kind }) => kind === 'route')) {
    if (!isMarkedHidden(route)) route.add(routeLine(three, factsOf(route), isFlat));
  }
}

/** Frees what the graphics card holds of it. @param {any} scene */
export function dispose(scene) {
  scene.traverse((/** @type {any} */ { geometry, material }) => {
    if (!geometry) return;
    geometry.dispose();
    for (const value of Object.values(material)) if (value?.isTexture) value.dispose();
    material.dispose();
  });
}
