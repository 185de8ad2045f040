// Shows a baked file with three.js. It draws only when something has changed.

/** @import {Vec} from '../base/vectors.js' */

const SKY = 0xe3e9f1;
const FIELD_OF_VIEW = 35;
/** The colours of the nodes that a game does not show, by their kind, in linear light.
 * @type {Record<string, number>} */
const UNSEEN = { collider: 0xf02800, trigger: 0x451490 };

/** What splinebake says of a node. Each primitive of a mesh with several is a child of its node. @param {any} object */
const factsOf = (object) => object.userData.splinebake ?? object.parent?.userData.splinebake ?? {};

export class Viewer {
  /** @param {any} three @param {HTMLCanvasElement} canvas */
  constructor(three, canvas) {
    this.three = three;
    this.isFlat = false;
    this.renderer = new three.WebGLRenderer({ canvas, antialias: true, preserveDrawingBuffer: true });
    Object.assign(this.renderer, { gammaOutput: true, gammaFactor: 2.2 });
    this.renderer.setClearColor(SKY);
    this.camera = new three.PerspectiveCamera(FIELD_OF_VIEW);
    // The sun goes with the camera, so that no side is ever in the dark.
    const sun = new three.DirectionalLight(0xffffff, 0.75);
    sun.position.set(-0.8, 0.8, 1);
    this.camera.add(sun, sun.target);
    this.model = new three.Group();
    this.players = new three.Group();
    this.ground = new three.GridHelper(1, 20, 0x8794a6, 0x8794a6);
    this.ground.visible = false;
    this.scene = new three.Scene();
    this.scene.add(
      this.camera,
      this.model,
      this.players,
      this.ground,
      new three.HemisphereLight(0xffffff, 0x555555, 0.5),
    );
    this.ball = new three.SphereBufferGeometry(1, 16, 12);
    this.playerMaterial = new three.MeshLambertMaterial();
    this.box = new three.Box3();
    this.showsColliders = false;
    /** Until the user takes the camera, it keeps the whole level in sight. */
    this.keepsFitted = true;
    this.isDue = false;
    this.controls = new three.OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { enableKeys: false, screenSpacePanning: true });
    this.controls.addEventListener('start', () => (this.keepsFitted = false));
    this.controls.addEventListener('change', () => this.drawSoon());
  }

  drawSoon() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => this.isDue && this.draw());
  }

  draw() {
    const { camera, box, three } = this;
    this.isDue = false;
    // Layers lie only 1 mm apart, so the depth range is kept tight.
    const sphere = box.isEmpty() ? new three.Sphere(undefined, 1) : box.getBoundingSphere(new three.Sphere());
    const [away, reach] = [camera.position.distanceTo(sphere.center), 2 * sphere.radius + 1];
    camera.near = Math.max(away - reach, camera.position.distanceTo(this.controls.target) / 20);
    camera.far = away + reach;
    camera.updateProjectionMatrix();
    this.renderer.render(this.scene, camera);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.renderer.setPixelRatio(devicePixelRatio);
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    if (this.keepsFitted) this.fit();
    this.drawSoon();
  }

  /** Looks at the whole level, a little from the side so that its depth shows. */
  fit() {
    const { three, camera, box } = this;
    this.keepsFitted = true;
    if (box.isEmpty()) return;
    const centre = box.getCenter(new three.Vector3());
    const back = new three.Vector3(...(this.isFlat ? [0.25, 0.85, 1] : [0.35, 0.3, 1])).normalize();
    const right = camera.up.clone().cross(back).normalize();
    const up = back.clone().cross(right);
    const slope = 0.92 * Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
    const distances = Array.from({ length: 8 }, (_, corner) => {
      const offset = new three.Vector3(
        ...[...'xyz'].map((axis, bit) => ((corner >> bit) & 1 ? box.max : box.min)[axis]),
      );
      const [x, y, z] = [right, up, back].map((axis) => offset.clone().sub(centre).dot(axis));
      return z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope;
    });
    camera.position.copy(centre).addScaledVector(back, Math.max(0.1, ...distances));
    this.controls.target.copy(centre);
    this.controls.update();
  }

  /** @param {boolean} isOn */
  showColliders(isOn) {
    this.showsColliders = isOn;
    this.model.traverse((/** @type {any} */ object) => {
      if (object.isMesh && factsOf(object).kind in UNSEEN) object.visible = isOn;
    });
    this.drawSoon();
  }

  /** Gives a look to the nodes that have none in a game. @param {any} model */
  dress(model) {
    const { three } = this;
    const glass = { transparent: true, opacity: 0.45, depthWrite: false, flatShading: true, shininess: 0 };
    const offset = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 };
    const looks = Object.fromEntries(
      Object.entries(UNSEEN).map(([kind, color]) => [
        kind,
        new three.MeshPhongMaterial({ color, ...glass, ...offset }),
      ]),
    );
    const markerLook = new three.MeshLambertMaterial({ color: 0xffb000 });
    /** @type {any[]} */
    const markers = [];
    model.traverse((/** @type {any} */ object) => {
      const { kind } = factsOf(object);
      if (object.isMesh && kind in looks) object.material = looks[kind];
      // Layers lie so close that rounding can hide a see-through one behind the one that it lies on.
      else if (object.material?.transparent) Object.assign(object.material, offset, { polygonOffsetFactor: -0.25 });
      if (kind === 'navmesh') object.visible = false;
      if (kind === 'marker') markers.push(object);
    });
    for (const marker of markers) {
      const dot = new three.Mesh(this.ball, markerLook);
      dot.scale.setScalar(factsOf(marker).radius || 0.1);
      marker.add(dot);
    }
  }

  /** @param {any} model */
  dispose(model) {
    model.traverse((/** @type {any} */ { isMesh, geometry, material }) => {
      if (!isMesh) return;
      if (geometry !== this.ball) geometry.dispose();
      for (const value of Object.values(material)) if (value?.isTexture) value.dispose();
      material.dispose();
    });
  }

  /** @param {ArrayBuffer} glb @param {string} plane */
  async load(glb, plane) {
    /** @type {any} */
    const { scene } = await new Promise((resolve, reject) =>
      new this.three.GLTFLoader().parse(glb, '', resolve, reject),
    );
    const old = this.model;
    this.isFlat = plane === 'xz';
    this.dress(scene);
    this.scene.remove(old).add((this.model = scene));
    this.box.setFromObject(scene);
    this.layGround();
    this.showColliders(this.showsColliders);
    if (this.keepsFitted) this.fit();
    // Drawn first, so that the new materials take over the shaders of the old.
    this.draw();
    this.dispose(old);
  }

  /** A grid under a flat level shows how high things are. */
  layGround() {
    const { ground, box, three } = this;
    ground.visible = this.isFlat && !box.isEmpty();
    if (!ground.visible) return;
    const size = box.getSize(new three.Vector3());
    ground.scale.setScalar(1.2 * Math.max(size.x, size.z));
    box.getCenter(ground.position).y = Math.min(0, box.min.y) - 0.01;
  }

  /** Of the highest floor over a place in a flat level. @param {Vec} place */
  floorHeightAt([x, y]) {
    const { three } = this;
    /** @type {any[]} */
    const floors = [];
    this.model.traverse(
      (/** @type {any} */ each) => each.isMesh && factsOf(each).role === 'floor' && floors.push(each),
    );
    const ray = new three.Raycaster(new three.Vector3(x, this.box.max.y + 1, -y), new three.Vector3(0, -1, 0));
    return ray.intersectObjects(floors)[0]?.point.y ?? 0;
  }

  /** @param {{places: Vec[], radius: number, color: string}} circles */
  showPlayers({ places, radius, color }) {
    const { children } = this.players;
    if (places.length === 0 && !children[0]?.visible) return;
    while (children.length < places.length) this.players.add(new this.three.Mesh(this.ball, this.playerMaterial));
    this.playerMaterial.color.set(color).convertSRGBToLinear();
    const base = this.isFlat && places.length === 1 ? this.floorHeightAt(places[0]) : 0;
    children.forEach((/** @type {any} */ mesh, /** @type {number} */ index) => {
      mesh.visible = index < places.length;
      const [x, y] = places[index] ?? [0, 0];
      mesh.position.set(...(this.isFlat ? [x, base + radius, -y] : [x, y, 0]));
      mesh.scale.setScalar(Math.max(radius, 0.01));
    });
    this.drawSoon();
  }
}
