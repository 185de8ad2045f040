// Matter's bodies, made of a .level2d's shapes. The file has metres with y up, and a scene has pixels with y down.
import { materialOf } from './things.js';

/** Matter has scales of its own. With this friction, a thing slows as a friction of 1 would slow it at Phaser's gravity. */
const MATTER_FRICTION = 0.07;
/** Matter's usual density, which stands for a level's 1. */
const MATTER_DENSITY = 0.001;
/** Matter's circles are polygons, and a wheel with fewer sides bumps. */
const CIRCLE_SIDES = 128;

export class Shapes {
  #matter;
  #data;

  /**
   * @param {any} matter
   * @param {any} data
   */
  constructor(matter, data) {
    this.#matter = matter;
    this.#data = data;
  }

  point = (/** @type {number[]} */ [x, y]) => ({ x: x * this.#data.pixelsPerUnit, y: -y * this.#data.pixelsPerUnit });

  /** @param {number[][]} points */
  boundsOf(points) {
    const { min, max } = this.#matter.bounds.create((points.length > 0 ? points : [[0, 0]]).map(this.point));
    return { x: min.x, y: min.y, width: max.x - min.x, height: max.y - min.y };
  }

  /** Matter centres a body's corners on its position. @param {number[][]} corners */
  piece(corners) {
    const vertices = corners.map(this.point).reverse();
    return this.#matter.body.create({ position: this.#matter.vertices.centre(vertices), vertices });
  }

  /**
   * @param {any} shape A body or a trigger.
   * @returns {any[]}
   */
  partsOf({ circle, convex }) {
    if (!circle) return convex.map((/** @type {number[][]} */ corners) => this.piece(corners));
    const { x, y } = this.point(circle.center);
    return [this.#matter.bodies.polygon(x, y, CIRCLE_SIDES, circle.radius * this.#data.pixelsPerUnit)];
  }

  /**
   * @param {any} body
   * @param {import('./phaser.js').Thing | undefined} surface
   */
  #dressed(body, surface) {
    const { friction, restitution } = materialOf(surface?.properties ?? {});
    return Object.assign(body, { label: surface?.name, friction: friction * MATTER_FRICTION, restitution, frictionAir: 0 });
  }

  /**
   * @param {any} body
   * @param {import('./phaser.js').Thing | undefined} surface
   */
  fixed(body, surface) {
    // This resets the friction, so it comes first.
    this.#matter.body.setStatic(body, true);
    return this.#dressed(body, surface);
  }

  /** @param {any} body */
  sensor(body) {
    return Object.assign(this.fixed(body, undefined), { isSensor: true });
  }

  /**
   * @param {any} facts
   * @param {any[]} parts
   * @param {import('./phaser.js').Thing[]} surfaces That of each part.
   */
  bodyOf(facts, parts, surfaces) {
    const { body: Body, bodies } = this.#matter;
    parts.forEach((part, index) => Body.setDensity(part, MATTER_DENSITY * materialOf(surfaces[index].properties).density));
    const { x, y } = this.point(facts.pivot);
    // A cart may be nothing but its wheels, and a lift nothing but its art.
    const side = this.#data.pixelsPerUnit;
    const body = parts.length > 1 ? Body.create({ parts }) : (parts[0] ?? bodies.rectangle(x, y, side, side, { isSensor: true }));
    if (facts.bodyType !== 'dynamic') return this.fixed(body, surfaces[0]);
    // Matter leaves out how far each part is from the middle.
    const apart = (/** @type {any} */ { position }) => (position.x - body.position.x) ** 2 + (position.y - body.position.y) ** 2;
    if (parts.length > 1) Body.setInertia(body, parts.reduce((sum, part) => sum + part.inertia + Body._inertiaScale * part.mass * apart(part), 0));
    body.ignoreGravity = this.#data.plane === 'xz';
    return this.#dressed(body, surfaces[0]);
  }
}
