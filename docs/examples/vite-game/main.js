// A crowd of minions chases the player. Save arena.svg while the game runs, and it starts again in the new one.
import { World } from 'splinebake/runtime';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import level from './arena.svg?bake';
import { MINIONS, PLAYER_RADIUS, Swarm } from './swarm.js';

const { scene } = await new GLTFLoader().parseAsync(level.glb.buffer, '');
const goal = scene.getObjectByName('spawn_marker').getWorldPosition(new THREE.Vector3());
const swarm = new Swarm(await World.load(level.world), [goal.x, goal.y]);
// To look at in the browser's console.
Object.assign(window, { swarm });

const places = new THREE.BufferAttribute(new Float32Array(3 * MINIONS), 3);
const colours = new THREE.BufferAttribute(new Float32Array(3 * MINIONS), 3);
const minions = new THREE.Points(
  new THREE.BufferGeometry().setAttribute('position', places).setAttribute('color', colours),
  new THREE.PointsMaterial({ size: 3, sizeAttenuation: false, vertexColors: true }),
);
const player = new THREE.Mesh(new THREE.CircleGeometry(PLAYER_RADIUS), new THREE.MeshBasicMaterial({ color: 'gold' }));
scene.add(minions, player);

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas'), alpha: true });
const camera = new THREE.OrthographicCamera();
camera.position.set(8, -5, 10);

function fitWindow() {
  const half = Math.max(8 / innerWidth, 5 / innerHeight);
  Object.assign(camera, { left: -half * innerWidth, right: half * innerWidth, top: half * innerHeight, bottom: -half * innerHeight });
  camera.updateProjectionMatrix();
  renderer.setSize(innerWidth, innerHeight);
}
fitWindow();
addEventListener('resize', fitWindow);
addEventListener('pointermove', ({ clientX, clientY }) => {
  goal.set((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight, 0).unproject(camera);
});

addEventListener('click', () => {
  const isOpen = !swarm.world.isOpen('gate');
  swarm.world.setDoor('gate', isOpen);
  scene.getObjectByName('gate').visible = !isOpen;
});

renderer.setAnimationLoop(() => {
  swarm.step(goal);
  for (let minion = 0; minion < MINIONS; ++minion) {
    places.setXYZ(minion, swarm.positions[2 * minion], swarm.positions[2 * minion + 1], 0.1);
    colours.setXYZ(minion, 1, swarm.isWading[minion] ? 0.7 : 0.1, 0.15);
  }
  places.needsUpdate = colours.needsUpdate = true;
  player.position.set(...swarm.player, 0.2);
  document.querySelector('output').value = swarm.world.zones(swarm.player)[0]?.name ?? 'arena';
  renderer.render(scene, camera);
});
