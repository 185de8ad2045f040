// Where the 3D view looks from: at the whole level, at the ball, or wherever the user has put it.

/** @import {Vector} from '../engine/nodes.js' */

const FIELD_OF_VIEW = 35;
/** In the ball's radii. */
const FOLLOWING_DISTANCE = 60;

export class Camera {
  isFlat = false;
  /** Until the user takes the camera, it keeps the whole level in sight. */
  #keepsFitted = true;
  /** What it last followed. @type {{place: Vector, radius: number} | undefined} */
  #followed;

  /** @param {any} three @param {any} OrbitControls @param {HTMLCanvasElement} canvas @param {() => void} onMove */
  constructor(three, OrbitControls, canvas, onMove) {
    this.three = three;
    this.lens = new three.PerspectiveCamera(FIELD_OF_VIEW);
    /** Round the level. */
    this.box = new three.Box3();
    this.controls = new OrbitControls(this.lens, canvas);
    let isHeld = false;
    this.controls.addEventListener('start', () => (isHeld = true));
    this.controls.addEventListener('end', () => (isHeld = false));
    this.controls.addEventListener('change', () => {
      if (isHeld && !this.#followed) this.#keepsFitted = false;
      onMove();
    });
  }

  /** A little from the side, so that depth shows. */
  #backwards() {
    const following = this.isFlat ? [0, 0.8, 1] : [0.12, 0.22, 1];
    const overall = this.isFlat ? [0.25, 0.85, 1] : [0.35, 0.3, 1];
    return new this.three.Vector3(...(this.#followed ? following : overall)).normalize();
  }

  /** @param {Vector} target @param {number} distance */
  #lookAt(target, distance) {
    this.lens.position.copy(target).addScaledVector(this.#backwards(), distance);
    this.controls.target.copy(target);
    this.controls.update();
  }

  /** From which all of the level is in sight. */
  #fittingDistance() {
    const { three, lens, box } = this;
    const [centre, back] = [box.getCenter(new three.Vector3()), this.#backwards()];
    const right = lens.up.clone().cross(back).normalize();
    const up = back.clone().cross(right);
    const slope = 0.92 * Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
    const distances = Array.from({ length: 8 }, (_, corner) => {
      const offset = new three.Vector3(
        ...[...'xyz'].map((axis, bit) => ((corner >> bit) & 1 ? box.max : box.min)[axis]),
      );
      const [x, y, z] = [right, up, back].map((axis) => offset.clone().sub(centre).dot(axis));
      return z + Math.max(Math.abs(x) / lens.aspect, Math.abs(y)) / slope;
    });
    return Math.max(0.1, ...distances);
  }

  reset() {
    this.#keepsFitted = true;
    if (this.#followed) this.#lookAt(this.#followed.place, FOLLOWING_DISTANCE * this.#followed.radius);
    else this.refit();
  }

  /** For when the level or the window has changed. */
  refit() {
    if (!this.#keepsFitted || this.#followed || this.box.isEmpty()) return;
    this.#lookAt(this.box.getCenter(new this.three.Vector3()), this.#fittingDistance());
  }

  /** The user can still orbit and zoom. @param {{place: Vector, radius: number} | undefined} ball */
  follow(ball) {
    const before = this.#followed;
    this.#followed = ball;
    if (Boolean(ball) !== Boolean(before)) return this.reset();
    if (!ball || !before) return undefined;
    const shift = new this.three.Vector3().copy(ball.place).sub(before.place);
    [this.lens.position, this.controls.target].forEach((point) => point.add(shift));
    return void this.controls.update();
  }

  /** Radians by which it has gone round the ball of a flat level. @returns {number} */
  heading() {
    return this.#followed && this.isFlat ? this.controls.getAzimuthalAngle() : 0;
  }

  /** Layers lie only 1 mm apart, so the depth range is kept tight. */
  focus() {
    const { lens, box, three } = this;
    const sphere = box.isEmpty() ? new three.Sphere(undefined, 1) : box.getBoundingSphere(new three.Sphere());
    const [away, reach] = [lens.position.distanceTo(sphere.center), 2 * sphere.radius + 1];
    const toTarget = lens.position.distanceTo(this.controls.target);
    lens.near = Math.max(Math.min(away - reach, toTarget / 2), toTarget / 20);
    lens.far = Math.max(away + reach, 2 * toTarget);
    lens.updateProjectionMatrix();
  }
}
