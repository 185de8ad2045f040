// What addLevel makes of a .level2d.
import { Ledges, upwardness } from './matter_ledges.js';
import { Mount } from './matter_mounts.js';
import { smoothSeams } from './matter_seams.js';
import { Shapes } from './matter_shapes.js';
import { addArt } from './phaser_art.js';
import { doorsNamed, liveList, removeFrom } from './things.js';

export class PhaserLevel {
  /** @type {Record<'colliders' | 'triggers' | 'pickups' | 'bodies' | 'markers' | 'routes', any[]>} */
  lists = { colliders: liveList(), triggers: liveList(), pickups: liveList(), bodies: liveList(), markers: liveList(), routes: liveList() };
  /** The line that each solid piece was drawn as. @type {Map<any, import('./phaser.js').Thing>} */
  #surfaces = new Map();
  /** The trigger or pickup of each sensor. @type {Map<any, any>} */
  #sensors = new Map();
  /** One for each of the file's bodies, with each carrier before its load. @type {Mount[]} */
  #mounts = [];
  /** The mount that each item is, or rides on. @type {Map<any, Mount | undefined>} */
  #mountOf = new Map();
  /** Removed ones too. @type {any[]} */
  #doors = [];
  #ledges;
  #shapes;
  #matter;
  #data;

  /**
   * @param {any} scene
   * @param {any} data
   */
  constructor(scene, data) {
    const { matter } = scene;
    this.#matter = matter;
    this.#data = data;
    this.#shapes = new Shapes(matter, data);
    this.#ledges = new Ledges(matter.world.engine, data.pixelsPerUnit);
    this.bounds = this.#shapes.boundsOf(data.walls.flat());
    this.#addWalls();
    data.bodies.forEach((/** @type {any} */ facts) => this.#addBody(facts));
    this.#addHinges();
    const triggers = data.triggers.map((/** @type {any} */ facts) => this.#addTrigger(facts));
    this.#addPlaces();
    this.ready = addArt(scene, data, this.#shapes, (object, { body, pickup }) => {
      this.#mounts[body]?.attach(object);
      (triggers[pickup] ?? this.#mounts[body]?.item)?.objects.push(object);
    });
    // A scene's world and its listeners end with the scene.
    matter.world.on('beforeupdate', (/** @type {any} */ { delta }) => this.#mounts.forEach((mount) => mount.drive(delta / 1000)));
    matter.world.on('collisionstart', (/** @type {any} */ { pairs }) => {
      this.#ledges.settle(pairs);
      smoothSeams(pairs, matter.world.engine.pairs.collisionActive);
    });
    matter.world.on('afterupdate', () => this.#mounts.forEach((mount) => mount.show()));
  }

  /** Matter takes one friction for a body, so each piece is a body. */
  #addWalls() {
    const { convex = [], convexSurfaces, surfaces } = this.#data;
    const items = new Map();
    convex.forEach((/** @type {number[][]} */ piece, /** @type {number} */ index) => {
      const surface = surfaces[convexSurfaces[index]];
      const collider = this.#shapes.fixed(this.#shapes.piece(piece), surface);
      if (!items.has(surface)) items.set(surface, { ...surface, collider, colliders: [], objects: [] });
      items.get(surface).colliders.push(collider);
      this.#surfaces.set(collider, surface);
    });
    for (const item of items.values()) this.lists.colliders.push(item);
    this.#matter.world.add([...this.#surfaces.keys()]);
  }

  /** @param {any} facts */
  #addBody(facts) {
    const { name, properties, bodyType, convexSurfaces } = facts;
    const surfaces = convexSurfaces.map((/** @type {number} */ index) => this.#data.surfaces[index]);
    const parts = this.#shapes.partsOf(facts);
    parts.forEach((part, index) => this.#surfaces.set(part, surfaces[index]));
    const body = this.#shapes.bodyOf(facts, parts, surfaces);
    const item = { name, properties, bodyType, body, objects: [], speed: 1, seconds: 0 };
    const mount = new Mount(this.#matter, this.#shapes, item, facts, this.#mounts[facts.carrier]);
    this.#mounts.push(mount);
    this.#mountOf.set(item, mount);
    this.lists.bodies.push(item);
    this.#matter.world.add(body);
    if (bodyType === 'door') this.#doors.push(item);
    if (bodyType === 'one-way') this.#ledges.bodies.add(body);
  }

  #addHinges() {
    for (const mount of this.#mounts.filter(({ facts }) => facts.hingeTo)) {
      const other = this.#mounts[mount.facts.hingeBody];
      this.#matter.world.add(mount.hingeTo(other));
      if (!other) continue;
      // Bodies of one negative group pass through each other.
      const [own, theirs] = [mount, other].map(({ item }) => item.body.collisionFilter);
      own.group = theirs.group ||= own.group || this.#matter.body.nextGroup(true);
    }
  }

  /** @param {any} facts */
  #addTrigger(facts) {
    const colliders = this.#shapes.partsOf(facts).map((part) => this.#shapes.sensor(part));
    const item = { name: facts.name, properties: facts.properties, collider: colliders[0], colliders, objects: [] };
    for (const collider of colliders) {
      this.#sensors.set(collider, item);
      this.#mounts[facts.body]?.attach(collider);
    }
    this.#mountOf.set(item, this.#mounts[facts.body]);
    this.#matter.world.add(colliders);
    this.lists[facts.role === 'pickup' ? 'pickups' : 'triggers'].push(item);
    return item;
  }

  #addPlaces() {
    const { markers, routes = [], pixelsPerUnit } = this.#data;
    for (const { name, properties, type, radius, position, rotation = 0, body } of markers) {
      const place = { position: this.#shapes.point(position), rotation: (-rotation * Math.PI) / 180 };
      const item = { name, properties, type, radius: radius * pixelsPerUnit, ...place };
      this.#mounts[body]?.attach(item);
      this.#mountOf.set(item, this.#mounts[body]);
      this.lists.markers.push(item);
    }
    for (const { name, properties, closed, length, points } of routes)
      this.lists.routes.push({ name, properties, closed, length: length * pixelsPerUnit, points: points.map(this.#shapes.point) });
  }

  /**
   * Each piece that a body touches now, with Matter's record of the two.
   * @param {any} body
   * @returns {[any, any][]}
   */
  #contactsOf(body) {
    return this.#matter.world.engine.pairs.list
      .filter((/** @type {any} */ pair) => pair.isActive && (pair.bodyA.parent === body || pair.bodyB.parent === body))
      .map((/** @type {any} */ pair) => [pair.bodyA.parent === body ? pair.bodyB : pair.bodyA, pair]);
  }

  /** @param {any} body */
  touching(body) {
    return [...new Set(this.#contactsOf(body).flatMap(([piece]) => this.#sensors.get(piece) ?? []))];
  }

  /** @param {any} body */
  surfaceUnder(body) {
    const solids = this.#contactsOf(body).filter(([piece, pair]) => !pair.isSensor && this.#surfaces.has(piece));
    const [lowest] = solids.sort(([, one], [, other]) => upwardness(other, body) - upwardness(one, body));
    return lowest && upwardness(lowest[1], body) > 0 ? this.#surfaces.get(lowest[0]) : undefined;
  }

  /** Wakes what sleeps on some bodies, so that it falls when they go. @param {any[]} bodies */
  #wakeAll(bodies) {
    for (const [piece] of bodies.flatMap((body) => this.#contactsOf(body))) Object.assign(piece.parent, { isSleeping: false, sleepCounter: 0 });
  }

  /**
   * @param {string} name
   * @param {boolean} open
   */
  setDoor(name, open) {
    for (const { body, objects } of doorsNamed(this.#doors, name)) {
      this.#wakeAll([body]);
      body.collisionFilter.mask = open ? 0 : 0xffffffff;
      for (const object of objects) object.visible = !open;
    }
  }

  /** @param {any} item */
  remove(item) {
    const own = item.body && this.#mountOf.get(item);
    const goes = (/** @type {any} */ each) => each === item || (own && this.#mountOf.get(each)?.isOn(own));
    for (const list of Object.values(this.lists)) removeFrom(list, (each) => goes(each) && this.#release(each));
    if (own) removeFrom(this.#mounts, (mount) => mount.isOn(own));
  }

  /** @param {any} item */
  #release({ body, colliders = body ? [body] : [], objects = [] }) {
    const { world } = this.#matter;
    this.#wakeAll(colliders.filter((/** @type {any} */ collider) => !collider.isSensor));
    for (const collider of colliders) this.#sensors.delete(collider);
    const hinges = body ? world.getAllConstraints().filter((/** @type {any} */ each) => each.bodyA === body || each.bodyB === body) : [];
    world.remove([...colliders, ...hinges]);
    for (const object of objects) object.destroy();
    return true;
  }
}
