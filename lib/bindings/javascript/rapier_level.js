// What addLevel makes of a scene's nodes.
import { Bodies } from './rapier_bodies.js';
import { Ledges } from './rapier_ledges.js';
import { hullOf, sensorsOf, solidsOf } from './rapier_shapes.js';
import { DEEPEST_REST, doorsNamed, liveList, removeFrom } from './things.js';

/** With fewer, a ball that has continuous collision detection loses time at each crease of a road. */
const LEAST_CCD_SUBSTEPS = 4;

/** @param {any} node */
function thingOf(node) {
  const { splinebake: facts, ...properties } = node.userData;
  // GLTFLoader keeps the node's own name there.
  if (typeof properties.name === 'string' && /_(collider|trigger|marker|route|group)/.test(properties.name)) delete properties.name;
  return { name: facts.name, properties, node };
}

const isCollider = (/** @type {any} */ node) => node.userData.splinebake?.kind === 'collider';

/** The node that a line is drawn by, which comes just before its solid ones. @param {any} node */
function lookOf(node) {
  const siblings = node.parent?.children ?? [];
  const { name } = node.userData.splinebake;
  for (let at = siblings.indexOf(node) - 1; siblings[at]?.userData.splinebake?.name === name; --at) {
    if (siblings[at].userData.splinebake.kind === 'render') return siblings[at];
    if (!/_piece\d+/.test(siblings[at].name)) break;
  }
  return undefined;
}

export class RapierLevel {
  /** @type {Record<'colliders' | 'triggers' | 'pickups' | 'bodies' | 'markers' | 'routes', any[]>} */
  lists = { colliders: liveList(), triggers: liveList(), pickups: liveList(), bodies: liveList(), markers: liveList(), routes: liveList() };
  /** What each collider belongs to, by its handle. @type {Map<number, {item: any, surfaces: import('./rapier_shapes.js').Surface[]}>} */
  #owners = new Map();
  /** Removed ones too. @type {any[]} */
  #doors = [];
  #ledges = new Ledges();
  #bodies;
  #world;
  #RAPIER;
  /** @type {any} */
  #events;

  /**
   * @param {any} scene
   * @param {any} world
   * @param {any} RAPIER
   */
  constructor(scene, world, RAPIER) {
    this.#world = world;
    this.#RAPIER = RAPIER;
    const settings = world.integrationParameters;
    settings.maxCcdSubsteps = Math.max(settings.maxCcdSubsteps, LEAST_CCD_SUBSTEPS);
    scene.updateWorldMatrix(true, true);
    let root = scene;
    scene.traverse((/** @type {any} */ node) => (root = node.userData.splinebake?.plane ? node : root));
    this.#bodies = new Bodies(root, world, RAPIER);
    this.#visit(scene, undefined, undefined);
    this.#bodies.connect(this.lists.routes);
  }

  /**
   * @param {any} node
   * @param {import('./rapier_bodies.js').Entry | undefined} carrier The body that it hangs under.
   * @param {any} pickup Likewise.
   */
  #visit(node, carrier, pickup) {
    const facts = node.userData.splinebake ?? {};
    const thing = facts.kind && thingOf(node);
    if (facts.kind === 'marker') {
      const position = node.getWorldPosition(node.position.clone());
      this.lists.markers.push({ ...thing, type: facts.type, radius: facts.radius, position });
    }
    if (facts.kind === 'route') {
      const { length, closed, points, distances } = facts;
      this.lists.routes.push({ ...thing, length, closed, points, distances });
    }
    if (facts.kind === 'collider' || facts.kind === 'trigger') return this.#addShapes(thing, facts, carrier, pickup);
    if (facts.kind === 'group' && facts.role === 'pickup') this.lists.pickups.push((pickup = { ...thing, colliders: [] }));
    if (facts.bodyType && (facts.body !== undefined || node.children.some(isCollider))) {
      const item = this.#bodies.add(thing, facts);
      this.lists.bodies.push(item);
      if (facts.bodyType === 'door') this.#doors.push(item);
      carrier = this.#bodies.entries.get(node);
    }
    for (const child of node.children) this.#visit(child, carrier, pickup);
  }

  /**
   * @param {any} thing
   * @param {any} facts
   * @param {import('./rapier_bodies.js').Entry | undefined} carrier
   * @param {any} pickup
   */
  #addShapes(thing, facts, carrier, pickup) {
    const { node, name, properties } = thing;
    node.visible = false;
    const isSolid = facts.kind === 'collider';
    const item = pickup ?? { ...thing, colliders: [] };
    if (pickup) pickup.properties = { ...properties, ...pickup.properties };
    // gltfpack moves the mesh to a child.
    for (const mesh of [node, ...node.children].filter((each) => each.geometry)) {
      const matrix = carrier ? carrier.toBody.clone().multiply(mesh.matrixWorld) : mesh.matrixWorld;
      const whole = { name, properties, firstTriangle: 0, triangleCount: mesh.geometry.index.count / 3 };
      const shapes = !isSolid
        ? sensorsOf(mesh, matrix, this.#RAPIER)
        : facts.bodyType === 'dynamic'
          ? [hullOf(mesh, matrix, whole, this.#RAPIER)]
          : solidsOf(mesh, matrix, facts.surfaces ?? [whole], this.#RAPIER);
      for (const { shape, surfaces } of shapes) {
        const isLedge = isSolid && facts.bodyType === 'one-way';
        if (isLedge) shape.setActiveHooks(this.#RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS);
        const collider = this.#world.createCollider(shape, carrier?.item.body);
        item.colliders.push(collider);
        item.collider ??= collider;
        this.#owners.set(collider.handle, { item, surfaces });
        if (isLedge) this.#ledges.colliders.set(collider.handle, collider);
      }
    }
    if (!pickup && item.collider) this.lists[isSolid ? 'colliders' : 'triggers'].push(item);
  }

  /**
   * @param {any[]} players
   * @param {any} events
   */
  step(players, events) {
    const { timestep } = this.#world;
    this.#bodies.beforeStep(timestep);
    if (players.length === 0 || this.#ledges.colliders.size === 0) {
      this.#world.step(events);
    } else {
      const hooks = this.#ledges.hooksFor(players.filter((player) => player.isValid()), timestep, this.#RAPIER);
      // Rapier calls hooks only in a step that has a queue.
      this.#world.step(events ?? (this.#events ??= new this.#RAPIER.EventQueue(true)), hooks);
    }
    this.#bodies.afterStep();
  }

  /**
   * The level's colliders that Rapier has paired with another. No query may be made while it lists them.
   * @param {'contactPairsWith' | 'intersectionPairsWith'} listing
   * @param {any} collider
   */
  #pairedWith(listing, collider) {
    /** @type {any[]} */
    const others = [];
    this.#world[listing](collider, (/** @type {any} */ other) => other && others.push(other));
    return others;
  }

  /** @param {any} collider */
  touching(collider) {
    const sensors = this.#pairedWith('intersectionPairsWith', collider).filter(
      (other) => other.isSensor() && this.#owners.has(other.handle) && this.#world.intersectionPair(other, collider),
    );
    return [...new Set(sensors.map(({ handle }) => this.#owners.get(handle)?.item))];
  }

  /** @param {any} player */
  surfaceUnder(player) {
    let least = DEEPEST_REST;
    let nearest;
    for (const collider of this.#pairedWith('contactPairsWith', player)) {
      const surfaces = this.#owners.get(collider.handle)?.surfaces;
      if (!surfaces) continue;
      this.#world.contactPair(collider, player, (/** @type {any} */ manifold, /** @type {boolean} */ isFlipped) => {
        if (manifold.numContacts() === 0 || manifold.contactDist(0) >= least) return;
        least = manifold.contactDist(0);
        const triangle = isFlipped ? manifold.subshape2() : manifold.subshape1();
        nearest = surfaces.find((each) => triangle < each.firstTriangle + each.triangleCount) ?? surfaces[0];
      });
    }
    return nearest;
  }

  /**
   * @param {string} name
   * @param {boolean} open
   */
  setDoor(name, open) {
    for (const { node, body } of doorsNamed(this.#doors, name).filter((door) => door.body.isValid())) {
      node.visible = !open;
      for (let index = 0; index < body.numColliders(); ++index) {
        const collider = body.collider(index);
        if (collider.isSensor()) continue;
        // What sleeps on a trapdoor must fall.
        for (const other of this.#pairedWith('contactPairsWith', collider)) other.parent()?.wakeUp();
        collider.setEnabled(!open);
      }
    }
  }

  /** @param {any} item */
  remove(item) {
    const { node } = item;
    const holder = node.parent?.userData.splinebake;
    const isAllOfItsBody = item.colliders && holder?.bodyType && holder.name === item.name;
    const tops = isAllOfItsBody ? [node.parent] : [node, item.colliders ? lookOf(node) : undefined].filter(Boolean);
    const gone = new Set();
    for (const top of tops) {
      top.traverse((/** @type {any} */ each) => gone.add(each));
      top.removeFromParent();
    }
    for (const list of Object.values(this.lists)) removeFrom(list, (each) => gone.has(each.node) && this.#release(each));
  }

  /** @param {any} item */
  #release({ colliders = [], body }) {
    for (const collider of colliders) {
      this.#owners.delete(collider.handle);
      if (collider.isValid()) this.#world.removeCollider(collider, true);
    }
    if (body?.isValid()) this.#world.removeRigidBody(body);
    return true;
  }
}
