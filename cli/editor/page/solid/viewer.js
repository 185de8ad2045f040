// Shows a baked file with three.js. It draws only when something has changed.
import { factsOf, nodesOf, toVector } from '../engine/nodes.js';
import { Camera } from './camera.js';
import { dispose, dress, isUnseen } from './dressing.js';
import { Figures } from './figures.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Model} from '../engine/nodes.js' */
/** @import {Players} from '../play/players.js' */

const SKY = 0xe3e9f1;

export class Viewer {
  isDue = false;
  #showsColliders = false;
  /** @type {any} */
  #mixer;
  /** @type {any[]} */
  #doors = [];

  /** @param {any} three @param {any} OrbitControls @param {HTMLCanvasElement} canvas */
  constructor(three, OrbitControls, canvas) {
    this.three = three;
    this.renderer = new three.WebGLRenderer({ canvas });
    this.renderer.setClearColor(SKY);
    this.camera = new Camera(three, OrbitControls, canvas, () => this.drawSoon());
    // The sun goes with the camera, so that no side is ever in the dark.
    const sun = new three.DirectionalLight(0xffffff, 0.75 * Math.PI);
    sun.position.set(-0.8, 0.8, 1);
    this.camera.lens.add(sun, sun.target);
    this.model = new three.Group();
    this.figures = new Figures(three);
    this.ground = new three.GridHelper(1, 20, 0xaab6c5, 0xaab6c5);
    this.ground.visible = false;
    const sky = new three.HemisphereLight(0xffffff, 0x9c9c9c, 0.5 * Math.PI);
    this.scene = new three.Scene().add(this.camera.lens, this.model, this.figures.group, this.ground, sky);
  }

  drawSoon() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => this.isDue && this.draw());
  }

  draw() {
    this.isDue = false;
    this.camera.focus();
    this.renderer.render(this.scene, this.camera.lens);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.renderer.setPixelRatio(devicePixelRatio);
    this.renderer.setSize(width, height, false);
    this.camera.lens.aspect = width / height;
    this.camera.refit();
    this.drawSoon();
  }

  /** @param {boolean} isOn */
  showColliders(isOn) {
    this.#showsColliders = isOn;
    this.model.traverse((/** @type {any} */ object) => isUnseen(object) && (object.visible = isOn));
    this.drawSoon();
  }

  /** @param {ReadonlySet<string>} open */
  showDoors(open) {
    for (const door of this.#doors) door.visible = !open.has(factsOf(door).name);
    this.drawSoon();
  }

  /** The name of the nearest door there, even one that is open. @param {Vec} spot From -1 to 1 across the view. */
  doorAt([x, y]) {
    const ray = new this.three.Raycaster();
    ray.setFromCamera({ x, y }, this.camera.lens);
    const hits = this.#doors.flatMap((door) =>
      ray.intersectObject(door).map((/** @type {any} */ { distance }) => ({ distance, name: factsOf(door).name })),
    );
    return /** @type {string | undefined} */ (hits.sort((a, b) => a.distance - b.distance)[0]?.name);
  }

  /** Puts the bodies that follow routes where they are at some time. @param {number} seconds */
  showTime(seconds) {
    this.#mixer?.setTime(seconds);
    this.drawSoon();
  }

  /** @param {Model} model
   * @param {{isFlat: boolean, isPlayed: boolean, openDoors: ReadonlySet<string>, seconds: number}} state */
  show({ scene, animations }, { isFlat, isPlayed, openDoors, seconds }) {
    const [{ three, camera }, old] = [this, this.model];
    camera.isFlat = isFlat;
    dress(three, scene, { isFlat, showsSpawns: !isPlayed });
    this.scene.remove(old).add((this.model = scene));
    camera.box.setFromObject(scene);
    this.#layGround();
    this.#doors = nodesOf(scene, ({ bodyType, body }) => bodyType === 'door' && body !== undefined);
    this.#mixer = new three.AnimationMixer(scene);
    animations.forEach((clip) => this.#mixer.clipAction(clip).play());
    this.showTime(seconds);
    this.showDoors(openDoors);
    this.showColliders(this.#showsColliders);
    camera.refit();
    // Drawn first, so that the new materials take over the shaders of the old.
    this.draw();
    dispose(old);
  }

  /** A grid under a flat level shows how high things are. */
  #layGround() {
    const [{ ground, three }, { box, isFlat }] = [this, this.camera];
    ground.visible = isFlat && !box.isEmpty();
    if (!ground.visible) return;
    const size = box.getSize(new three.Vector3());
    ground.scale.setScalar(1.2 * Math.max(size.x, size.z));
    box.getCenter(ground.position).y = Math.min(0, box.min.y) - 0.01;
  }

  /** @param {Players} players @param {boolean} follows */
  showPlayers(players, follows) {
    const [{ places, radius, turn }, { camera, figures }] = [players, this];
    if (places.length > 0 || figures.group.visible) this.drawSoon();
    figures.show(players, camera.isFlat);
    camera.follow(follows && turn ? { place: toVector(places[0], camera.isFlat), radius } : undefined);
  }
}
