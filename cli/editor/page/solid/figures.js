// The ball and the swarm in the 3D view.
import { toVector } from '../engine/nodes.js';

/** @import {Players} from '../play/players.js' */

const SPECK_PIXELS = 4;

export class Figures {
  /** @param {any} three */
  constructor(three) {
    this.three = three;
    this.look = new three.MeshLambertMaterial();
    this.ball = new three.Mesh(new three.SphereGeometry(1, 32, 20), this.look);
    // A band shows how it turns.
    const band = new three.SphereGeometry(1.01, 32, 2, 0, 2 * Math.PI, 0.44 * Math.PI, 0.12 * Math.PI);
    this.ball.add(new three.Mesh(band.rotateZ(0.6).rotateX(0.4), new three.MeshLambertMaterial()));
    // It shows faintly through a bridge or a pipe that hides it.
    const behind = { depthFunc: three.GreaterDepth, depthWrite: false, transparent: true, opacity: 0.5 };
    this.ghostLook = new three.MeshBasicMaterial(behind);
    this.ball.add(new three.Mesh(new three.SphereGeometry(1.03, 32, 20), this.ghostLook));
    this.swarm = new three.InstancedMesh(new three.SphereGeometry(1, 10, 7), this.look, 0);
    // Each lies within its agent, and shows only from so far off that the agent would not.
    this.specks = new three.Points(undefined, new three.PointsMaterial({ size: SPECK_PIXELS, sizeAttenuation: false }));
    this.specks.frustumCulled = false;
    this.group = new three.Group().add(this.ball, this.swarm, this.specks);
    this.group.visible = false;
  }

  /** @param {number} count */
  #makeRoomFor(count) {
    if (count === this.swarm.count) return;
    this.swarm.removeFromParent().dispose();
    this.swarm = new this.three.InstancedMesh(this.swarm.geometry, this.look, count);
    this.swarm.frustumCulled = false;
    this.group.add(this.swarm);
    this.specks.geometry.dispose();
    this.specks.geometry = new this.three.BufferGeometry();
  }

  /** @param {Players} players @param {boolean} isFlat */
  show({ places, radius, color, turn }, isFlat) {
    const [{ ball }, size] = [this, Math.max(radius, 0.01)];
    this.group.visible = places.length > 0;
    [this.look, this.ghostLook, this.specks.material].forEach((look) => look.color.set(color));
    ball.visible = turn !== undefined;
    this.#makeRoomFor(turn ? 0 : places.length);
    if (turn) {
      ball.position.copy(toVector(places[0], isFlat));
      ball.quaternion.fromArray(turn);
      ball.scale.setScalar(size);
      return;
    }
    const matrix = new this.three.Matrix4().makeScale(size, size, size);
    const centres = places.map((place) => toVector(place, isFlat));
    centres.forEach(({ x, y, z }, index) => this.swarm.setMatrixAt(index, matrix.setPosition(x, y, z)));
    this.specks.geometry.setFromPoints(centres);
    this.swarm.instanceMatrix.needsUpdate = true;
  }
}
