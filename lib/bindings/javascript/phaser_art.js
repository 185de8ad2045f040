// A .level2d's art, as Phaser's meshes.

/** WebGL's names for what lies past a texture's edge. */
const [REPEAT, CLAMP] = [10497, 33071];
const [LINEAR, NEAREST] = [0, 1];

/** Textures belong to the game, so those of two levels need different names. */
let texturesMade = 0;

/**
 * @param {any} scene
 * @param {string} uri
 * @param {any} mesh
 */
async function loadTexture(scene, uri, { clamps, pixelated }) {
  const { textures, events } = scene;
  const key = `splinebake-${++texturesMade}`;
  const image = Object.assign(new Image(), { src: uri });
  let hasEnded = false;
  events.once('shutdown', () => {
    hasEnded = true;
    if (textures.exists(key)) textures.remove(key);
  });
  await image.decode();
  if (hasEnded) return undefined;
  const texture = textures.addImage(key, image);
  texture.setWrap(clamps ? CLAMP : REPEAT);
  texture.setFilter(pixelated ? NEAREST : LINEAR);
  return texture;
}

/**
 * @param {any} mesh
 * @param {number[][]} axes
 * @param {import('./matter_shapes.js').Shapes} shapes
 */
function verticesOf({ points, uvs }, [[xx, xy], [yx, yy]], shapes) {
  const vertices = [];
  for (let at = 0; at < points.length; at += 2) {
    const { x, y } = shapes.point([points[at] * xx + points[at + 1] * yx, points[at] * xy + points[at + 1] * yy]);
    vertices.push(x, y, uvs?.[at] ?? 0.5, uvs?.[at + 1] ?? 0.5);
  }
  return vertices;
}

/** Phaser would transform every vertex of the level in each frame. @param {any} object */
function hideWhenUnseen(object) {
  let reach = 0;
  for (let at = 0; at < object.vertices.length; at += 4) reach = Math.max(reach, Math.hypot(object.vertices[at], object.vertices[at + 1]));
  const willRender = object.willRender.bind(object);
  object.willRender = (/** @type {any} */ camera) => {
    const apart = (/** @type {number} */ place, /** @type {number} */ scroll, /** @type {number} */ size) => place - scroll - size / 2;
    const away = Math.hypot(
      apart(object.x, camera.scrollX * object.scrollFactorX, camera.width),
      apart(object.y, camera.scrollY * object.scrollFactorY, camera.height),
    );
    const seen = Math.hypot(camera.width / camera.zoomX, camera.height / camera.zoomY);
    return willRender(camera) && (object.parentContainer || away < reach * Math.max(object.scaleX, object.scaleY) + seen);
  };
}

/**
 * The middle of some vertices, from which they count afterwards.
 * @param {number[]} vertices
 */
function recentre(vertices) {
  return [0, 1].map((axis) => {
    let [least, most] = [Infinity, -Infinity];
    for (let at = axis; at < vertices.length; at += 4) [least, most] = [Math.min(least, vertices[at]), Math.max(most, vertices[at])];
    for (let at = axis; at < vertices.length; at += 4) vertices[at] -= (least + most) / 2;
    return (least + most) / 2;
  });
}

/**
 * What the game adds has the depth 0, which lies between the level and its foreground.
 * @param {any} scene
 * @param {any} data
 * @param {import('./matter_shapes.js').Shapes} shapes
 * @param {(object: any, sprite: any) => void} added
 */
export async function addArt(scene, data, shapes, added) {
  // Phaser has meshes only in WebGL, and a game on a server needs none.
  if (!scene.renderer?.gl) return;
  /** @type {Map<string, Promise<any>>} */
  const textures = new Map();
  const waits = [];
  for (const sprite of data.sprites) {
    const { drawing, position = [0, 0], axes = [[1, 0], [0, 1]], layerParallax = 1, foreground } = sprite;
    for (const mesh of data.drawings[drawing].meshes) {
      const vertices = verticesOf(mesh, axes, shapes);
      const [{ x, y }, [middleX, middleY]] = [shapes.point(position), recentre(vertices)];
      const indices = mesh.triangles.flatMap((/** @type {number} */ vertex, /** @type {number} */ at) => (at % 3 === 2 ? [vertex, 0] : vertex));
      const [red, green, blue, alpha] = mesh.color;
      const object = scene.add.mesh2d(x + middleX, y + middleY, '__WHITE', vertices, indices, true);
      object.setName(data.drawings[drawing].name).setTint((red << 16) | (green << 8) | blue);
      object.setDepth(foreground ? 1 : -1).setScrollFactor(layerParallax).setAlpha(mesh.uvs ? 0 : alpha / 255);
      hideWhenUnseen(object);
      added(object, sprite);
      if (!mesh.uvs) continue;
      const key = [mesh.image, mesh.clamps, mesh.pixelated].join();
      if (!textures.has(key)) textures.set(key, loadTexture(scene, data.images[mesh.image], mesh));
      waits.push(textures.get(key)?.then((texture) => texture && object.scene && object.setTexture(texture).setAlpha(alpha / 255)));
    }
  }
  await Promise.all(waits);
}
