// A ball that rolls through level.svg. Save the drawing while the game runs, and it starts again in the new one.
import RAPIER from '@dimforge/rapier3d-compat';
import { addLevel } from 'splinebake/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import baked from './level.svg?bake';

await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
const { scene } = await new GLTFLoader().parseAsync(baked.glb.buffer, '');
const level = addLevel(scene, world, RAPIER);
const { position: start, radius } = level.markers.find(({ type }) => type === 'spawn');
const exit = level.triggers.find(({ name }) => name === 'trigger-exit');

const description = RAPIER.RigidBodyDesc.dynamic().setTranslation(start.x, start.y, start.z);
const body = world.createRigidBody(description.enabledTranslations(true, true, false).setCcdEnabled(true));
const collider = world.createCollider(RAPIER.ColliderDesc.ball(radius).setMass(1), body);
const ball = new THREE.Mesh(
  new THREE.IcosahedronGeometry(radius, 1),
  new THREE.MeshStandardMaterial({ color: 'crimson', flatShading: true }),
);

const sun = new THREE.DirectionalLight('white', 2);
sun.position.set(-1, 2, 2);
scene.add(ball, sun, new THREE.AmbientLight('white', 1.5));
const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas'), alpha: true, antialias: true });
const camera = new THREE.PerspectiveCamera(35, 1, 1, 100);

function fitWindow() {
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  renderer.setSize(innerWidth, innerHeight);
}
fitWindow();
addEventListener('resize', fitWindow);

const held = { ArrowLeft: 0, ArrowRight: 0 };
addEventListener('keydown', ({ key }) => (held[key] = 1));
addEventListener('keyup', ({ key }) => (held[key] = 0));

let simulated = 0;
renderer.setAnimationLoop((milliseconds) => {
  // Steps of one length keep the game's speed the same on every screen. A long pause is not made up.
  const now = milliseconds / 1000;
  for (simulated = Math.max(simulated, now - 0.5); simulated < now; simulated += world.timestep) {
    body.applyImpulse({ x: 6 * (held.ArrowRight - held.ArrowLeft) * world.timestep, y: 0, z: 0 }, true);
    level.step(collider);
    if (exit && world.intersectionPair(exit.collider, collider)) document.querySelector('output').value = 'You made it!';
  }
  const turn = body.rotation();
  ball.position.copy(body.translation());
  ball.quaternion.set(turn.x, turn.y, turn.z, turn.w);
  camera.position.set(ball.position.x, ball.position.y + 2.5, 11);
  camera.lookAt(ball.position);
  renderer.render(scene, camera);
});
