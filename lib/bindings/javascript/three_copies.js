// Draws the meshes that share a geometry and a material as instances. Their nodes stay in the scene, and a game can
// still move, hide or remove each one.

/** Fewer are not worth a buffer of their own. */
const LEAST_COPIES = 3;
/** A batch that passes all three is halved, so that three.js can cull the half that is not in view. */
const MOST = { metres: 16, copies: 16, triangles: 1000 };

/**
 * What three.js knows as an InstancedMesh. That class would have to be imported, perhaps from another copy of three.js.
 * @param {any} Mesh
 */
const copiesClass = (Mesh) =>
  class Copies extends Mesh {
    isInstancedMesh = true;
    instanceColor = null;
    morphTexture = null;
    count = 0;
    /** @type {any} */
    boundingBox = null;
    /** @type {any} */
    boundingSphere = null;
    /** @type {any} */
    instanceMatrix = null;
    /** Each with its own layers, which it gives up while it is drawn here. @type {{mesh: any, mask: number, isDrawn: boolean}[]} */
    members = [];

    /** @param {any[]} meshes */
    adopt(meshes) {
      const { position } = this.geometry.attributes;
      const Attribute = position.isInterleavedBufferAttribute ? this.geometry.index.constructor : position.constructor;
      this.instanceMatrix = new Attribute(new Float32Array(16 * meshes.length), 16);
      Object.assign(this.instanceMatrix, { isInstancedBufferAttribute: true, meshPerAttribute: 1 });
      this.members = meshes.map((mesh) => ({ mesh, mask: mesh.layers.mask, isDrawn: false }));
      return this;
    }

    /** A mesh that the game has changed draws itself. @param {{mesh: any, mask: number}} member */
    #canDraw({ mesh, mask }) {
      if (mesh.material !== this.material || mesh.geometry !== this.geometry || mask !== this.layers.mask) return false;
      let node = mesh;
      while (node?.visible && node !== this.parent) node = node.parent;
      return node === this.parent;
    }

    /** three.js calls this before each frame, after it has moved the nodes, which come earlier. @param {boolean} [force] */
    updateMatrixWorld(force) {
      super.updateMatrixWorld(force);
      if (!this.instanceMatrix) return;
      const [toOwn, matrix] = [this.matrixWorld.clone().invert(), this.matrixWorld.clone()];
      const { array } = this.instanceMatrix;
      let count = 0;
      let isChanged = false;
      for (const member of this.members) {
        const { mesh } = member;
        if (mesh.layers.mask !== (member.isDrawn ? 0 : member.mask)) member.mask = mesh.layers.mask;
        member.isDrawn = this.#canDraw(member) && matrix.multiplyMatrices(toOwn, mesh.matrixWorld).determinant() > 0;
        mesh.layers.mask = member.isDrawn ? 0 : member.mask;
        if (!member.isDrawn) continue;
        for (let at = 0; at < 16; ++at) isChanged ||= array[16 * count + at] !== Math.fround(matrix.elements[at]);
        matrix.toArray(array, 16 * count++);
        this.castShadow = mesh.castShadow;
        this.receiveShadow = mesh.receiveShadow;
      }
      if (!isChanged && count === this.count) return;
      this.count = count;
      this.instanceMatrix.needsUpdate = true;
      this.computeBoundingSphere();
    }

    /**
     * @param {number} index
     * @param {any} matrix
     */
    getMatrixAt(index, matrix) {
      return matrix.fromArray(this.instanceMatrix.array, 16 * index);
    }

    computeBoundingBox() {
      if (!this.geometry.boundingBox) this.geometry.computeBoundingBox();
      const [box, matrix] = [this.geometry.boundingBox.clone(), this.matrix.clone()];
      this.boundingBox = box.clone().makeEmpty();
      for (let index = 0; index < this.count; ++index)
        this.boundingBox.union(box.copy(this.geometry.boundingBox).applyMatrix4(this.getMatrixAt(index, matrix)));
    }

    computeBoundingSphere() {
      this.computeBoundingBox();
      if (!this.geometry.boundingSphere) this.geometry.computeBoundingSphere();
      this.boundingSphere = this.boundingBox.getBoundingSphere(this.geometry.boundingSphere.clone());
    }

    /**
     * A ray finds the nodes themselves.
     * @param {any} raycaster
     * @param {any[]} hits
     */
    raycast(raycaster, hits) {
      for (const { mesh, isDrawn } of this.members) if (isDrawn) mesh.raycast(raycaster, hits);
    }
  };

/**
 * @param {any[]} meshes
 * @returns {any[][]}
 */
function batchesOf(meshes) {
  const along = (/** @type {any} */ mesh, /** @type {number} */ axis) => mesh.matrixWorld.elements[12 + axis];
  const spans = [0, 1, 2].map((axis) => {
    const places = meshes.map((mesh) => along(mesh, axis));
    return places.reduce((most, place) => Math.max(most, place)) - places.reduce((least, place) => Math.min(least, place));
  });
  const [widest, triangles] = [Math.max(...spans), (meshes.length * meshes[0].geometry.index.count) / 3];
  if (widest <= MOST.metres || meshes.length <= MOST.copies || triangles <= MOST.triangles) return [meshes];
  const axis = spans.indexOf(widest);
  const sorted = [...meshes].sort((one, other) => along(one, axis) - along(other, axis));
  return [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)].flatMap(batchesOf);
}

/** @param {any} scene Its nodes' matrices must be up to date. */
export function drawCopiesAsInstances(scene) {
  /** @type {Map<string, any[]>} */
  const alike = new Map();
  scene.traverse((/** @type {any} */ node) => {
    const kind = (node.userData.splinebake ?? node.parent?.userData.splinebake)?.kind;
    // What is seen through must be sorted, mesh by mesh.
    if (!node.isMesh || kind !== 'render' || node.material.transparent || !node.geometry.index || node.layers.mask === 0) return;
    const key = `${node.geometry.id} ${node.material.id}`;
    if (!alike.has(key)) alike.set(key, []);
    alike.get(key)?.push(node);
  });
  const batches = [...alike.values()].filter((meshes) => meshes.length >= LEAST_COPIES).flatMap(batchesOf);
  /** @type {any} */
  const Copies = batches.length > 0 && copiesClass(batches[0][0].constructor);
  for (const meshes of batches) {
    const copies = new Copies(meshes[0].geometry, meshes[0].material).adopt(meshes);
    scene.add(copies);
    copies.updateMatrixWorld();
  }
}
