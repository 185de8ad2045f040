// The player: a rigid body with a motor. All that it does among the walls is Rapier's.
import { toPlace, toVector } from './nodes.js';
import { STEPS_A_SECOND } from './simulation.js';
import { wayOut } from './wedge.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Place} from './nodes.js' */
/** @import {Simulation} from './simulation.js' */
/** @import {Touch} from './wedge.js' */
/** @typedef {{direction: Vec, grows: boolean, hasGravity: boolean}} Controls The direction is in the plan. */

/** Kilograms, metres and seconds. */
const MASS = 1;
const MOTOR = 12;
const PUSH_IN_THE_AIR = 4;
const JUMP = 6.5;
const TOP_SPEED = { usual: 7, onTrack: 12 };
const DRAG = { coasting: 0.02, braking: 6, floating: 2 };
const LARGEST = 100;
/** A wall that is nearer than this is touched. */
const TOUCHING = 0.005;
/** The share of its radius by which it may sink into a lift or a crate, and still grow. */
const DEEPEST = 0.1;
/** How far below the level it is given up. */
const PIT = 5;

export class RollingBall {
  isStuck = false;
  /** Until then it has no brakes, so that a marble runs freely. */
  #hasBeenSteered = false;
  /** @type {(Touch & {wall: any})[]} */
  #touches = [];
  #simulation;

  /** @param {Simulation} simulation @param {Place} place @param {number} radius */
  constructor(simulation, place, radius) {
    const { rapier, world, isFlat } = (this.#simulation = simulation);
    const { x, y, z } = toVector(place, isFlat);
    const body = rapier.RigidBodyDesc.dynamic().setTranslation(x, y, z).setCcdEnabled(true);
    this.body = world.createRigidBody(body.enabledTranslations(true, true, isFlat));
    this.collider = world.createCollider(rapier.ColliderDesc.ball(radius).setMass(MASS).setFriction(1), this.body);
    this.radius = radius;
  }

  /** @param {import('./nodes.js').Vector} [vector] */
  #vector(vector = { x: 0, y: 0, z: 0 }) {
    return new this.#simulation.three.Vector3().copy(vector);
  }

  #findTouches() {
    const { world, isFlat } = this.#simulation;
    /** @type {any[]} */
    const others = [];
    world.contactPairsWith(this.collider, (/** @type {any} */ other) => other && others.push(other));
    this.#touches = [];
    for (const other of others) {
      world.contactPair(other, this.collider, (/** @type {any} */ manifold, /** @type {boolean} */ isFlipped) => {
        const normal = this.#vector(manifold.normal()).multiplyScalar(isFlipped ? -1 : 1);
        // The distances that Rapier has are from before the step.
        const gaps = Array.from({ length: manifold.numContacts() }, (_, index) => {
          const point = this.#vector(
            isFlipped ? manifold.localContactPoint2(index) : manifold.localContactPoint1(index),
          );
          point.applyQuaternion(other.rotation()).add(other.translation());
          return -point.sub(this.body.translation()).dot(normal) - this.radius;
        });
        const gap = Math.min(...gaps);
        if (!isFlat) normal.z = 0;
        if (gap < TOUCHING && normal.length() > 0.5)
          this.#touches.push({ normal: normal.normalize(), gap, wall: other });
      });
    }
  }

  /** @param {boolean} isStuck */
  #setStuck(isStuck) {
    this.isStuck = isStuck;
    this.body.setLinvel(this.#vector(), true);
    this.body.setAngvel(this.#vector(), true);
    this.body.setEnabledTranslations(!isStuck, !isStuck, !isStuck && this.#simulation.isFlat, true);
  }

  /** @param {number} more @param {any} shift */
  #resize(more, shift) {
    this.collider.setRadius((this.radius += more));
    this.body.setTranslation(shift.add(this.body.translation()), true);
  }

  /** Only what stands still can hold it for good. */
  #wayOut() {
    const touches = this.#touches.filter(({ wall }) => wall.parent()?.isFixed() ?? true);
    return touches.length > 0 ? wayOut(touches) : { isWedged: false, slack: 0, way: this.#vector() };
  }

  #grow() {
    const { isWedged, slack, way } = this.#wayOut();
    if (isWedged) {
      const { normal, gap } = this.#touches.reduce((a, b) => (a.gap <= b.gap ? a : b));
      this.#resize(Math.max(slack, -this.radius / 2), normal.clone().multiplyScalar(slack - gap));
      this.#setStuck(true);
    } else if (this.#touches.every(({ gap }) => gap > -DEEPEST * this.radius)) {
      const more = Math.min(
        LARGEST - this.radius,
        Math.max(0.5, this.radius) / STEPS_A_SECOND / Math.max(1, way.length() / 2),
      );
      this.#resize(more, way.multiplyScalar(more));
    }
  }

  /** Pushes it, unless it goes fast enough that way.
   * @param {any} heading @param {number} acceleration @param {number} topSpeed */
  #push(heading, acceleration, topSpeed) {
    if (heading.dot(this.body.linvel()) >= topSpeed) return;
    this.body.applyImpulse(heading.clone().multiplyScalar((MASS * acceleration) / STEPS_A_SECOND), true);
  }

  /** On the ground, the motor only spins it, so that it grips as well as the ground lets it.
   * @param {Controls} controls */
  #steer({ direction: [x, y], hasGravity }) {
    const { body, radius } = this;
    const { isFlat, isTrack } = this.#simulation;
    const jumps = hasGravity && !isFlat && y > 0;
    const heading = this.#vector(toVector([x, hasGravity && !isFlat ? 0 : y], isFlat)).normalize();
    const isSteered = heading.length() > 0;
    const isOnGround = this.#touches.some(({ normal }) => normal.y > 0.5);
    const topSpeed = isTrack ? TOP_SPEED.onTrack : TOP_SPEED.usual;
    this.#hasBeenSteered ||= isSteered;
    body.setLinearDamping(hasGravity ? 0 : DRAG.floating);
    body.setAngularDamping(this.#hasBeenSteered && !isSteered ? DRAG.braking : DRAG.coasting);
    if (jumps && isOnGround) body.setLinvel({ ...body.linvel(), y: JUMP }, true);
    if (!isSteered) return;
    const axle = this.#vector({ x: 0, y: 1, z: 0 }).cross(heading);
    if (!isOnGround || !hasGravity) this.#push(heading, hasGravity ? PUSH_IN_THE_AIR : MOTOR, topSpeed);
    else if (axle.dot(body.angvel()) * radius < topSpeed)
      body.applyTorqueImpulse(axle.multiplyScalar((MASS * MOTOR * radius) / STEPS_A_SECOND), true);
  }

  /** Steps the whole simulation. Returns the names of the triggers that the ball is in. @param {Controls} controls */
  step(controls) {
    // A door may have opened.
    if (this.isStuck && this.#touches.some(({ wall }) => !wall.isEnabled())) this.#setStuck(false);
    if (!this.isStuck && controls.grows) this.#grow();
    if (!this.isStuck) this.#steer(controls);
    const triggers = this.#simulation.step(this.collider);
    if (!this.isStuck) this.#findTouches();
    return triggers;
  }

  hasFallen() {
    return this.body.translation().y + this.radius < this.#simulation.lowest - PIT;
  }

  /** @returns {{place: Place, turn: number[], contacts: Place[], surface: string}} `turn` is the glTF's quaternion. */
  describe() {
    const { isFlat, level } = this.#simulation;
    const [centre, { x, y, z, w }] = [this.body.translation(), this.body.rotation()];
    // Each triangle of a wall has a contact of its own.
    const normals = this.#touches
      .map(({ normal }) => normal)
      .filter((normal, index, all) => all.findIndex((other) => other.dot(normal) > 0.95) === index);
    return {
      place: toPlace(centre, isFlat),
      turn: [x, y, z, w],
      contacts: normals.map((normal) => toPlace(this.#vector(centre).addScaledVector(normal, -this.radius), isFlat)),
      surface: level.surfaceUnder(this.collider)?.name ?? '',
    };
  }

  remove() {
    this.#simulation.world.removeRigidBody(this.body);
  }
}
