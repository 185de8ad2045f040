// A level's body in Matter, and all that moves with it.

/** @typedef {import('./phaser.js').Point} Point */

/**
 * Where a timetable, whose rows are [seconds, x, y], has a pivot at some time.
 * @param {number[][]} stops
 * @param {number} seconds
 */
function placeAt(stops, seconds) {
  const period = stops[stops.length - 1][0];
  const time = seconds - Math.floor(seconds / period) * period;
  let [low, high] = [0, stops.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (stops[middle][0] <= time) low = middle;
    else high = middle;
  }
  const share = (time - stops[low][0]) / (stops[high][0] - stops[low][0]) || 0;
  return [1, 2].map((axis) => stops[low][axis] + share * (stops[high][axis] - stops[low][axis]));
}

export class Mount {
  /** Game objects, sensors and markers, each with where it was drawn. @type {{load: any, rest: Point, rotation: number}[]} */
  #loads = [];
  /** Where Matter's body was at first. @type {Point} */
  #rest;
  #matter;
  #shapes;
  #carrier;

  /**
   * @param {any} matter
   * @param {import('./matter_shapes.js').Shapes} shapes
   * @param {{body: any, objects: any[], speed: number, seconds: number}} item What the game sees.
   * @param {any} facts
   * @param {Mount | undefined} carrier
   */
  constructor(matter, shapes, item, facts, carrier) {
    this.#matter = matter;
    this.#shapes = shapes;
    this.#carrier = carrier;
    this.#rest = { ...item.body.position };
    this.item = item;
    this.facts = facts;
  }

  /**
   * @param {Mount} other
   * @returns {boolean}
   */
  isOn(other) {
    return this === other || (this.#carrier?.isOn(other) ?? false);
  }

  /** Where a point of this body is now, from where it was drawn. @param {Point} point */
  #moved(point) {
    const { vector } = this.#matter;
    return vector.add(this.item.body.position, vector.rotate(vector.sub(point, this.#rest), this.item.body.angle));
  }

  /** @param {any} load */
  attach(load) {
    const { x, y } = load.position ?? load;
    this.#loads.push({ load, rest: { x, y }, rotation: load.rotation ?? 0 });
  }

  /** @param {Mount | undefined} other None for the level. */
  hingeTo(other) {
    const { vector, constraint } = this.#matter;
    const pivot = this.#shapes.point(this.facts.pivot);
    const [pointA, pointB] = [other ? vector.sub(pivot, other.#rest) : pivot, vector.sub(pivot, this.#rest)];
    return constraint.create({ bodyA: other?.item.body, pointA, bodyB: this.item.body, pointB, length: 0, stiffness: 1 });
  }

  /** Moves it along its route and with its carrier. Any other body is the game's to move. @param {number} seconds */
  drive(seconds) {
    const { item, facts } = this;
    if (!item.body.isStatic || !(facts.timetable || this.#carrier)) return;
    const { vector, body: Body } = this.#matter;
    item.seconds += seconds * item.speed;
    const pivot = facts.timetable ? placeAt(facts.timetable, item.seconds) : facts.pivot;
    const place = vector.add(this.#rest, vector.sub(this.#shapes.point(pivot), this.#shapes.point(facts.pivot)));
    // With its velocity, so that friction carries its load along.
    Body.setPosition(item.body, this.#carrier ? this.#carrier.#moved(place) : place, true);
    Body.setAngle(item.body, this.#carrier?.item.body.angle ?? 0, true);
  }

  show() {
    const { angle } = this.item.body;
    for (const { load, rest, rotation } of this.#loads) {
      const place = this.#moved(rest);
      if (load.vertices && load.parts) {
        this.#matter.body.setPosition(load, place);
        this.#matter.body.setAngle(load, angle);
      } else {
        Object.assign(load.position ?? load, place);
        load.rotation = rotation + angle;
      }
    }
  }
}
