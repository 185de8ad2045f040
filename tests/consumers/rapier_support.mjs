import { readFileSync } from 'node:fs';
import RAPIER from '@dimforge/rapier3d-compat';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { addLevel } from '../../lib/bindings/javascript/three.js';
import { run } from './support.mjs';

await RAPIER.init();

export async function load(path, gravity) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  const { scene, animations } = await loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
  const world = new RAPIER.World({ x: 0, y: gravity, z: 0 });
  const level = addLevel(scene, world, RAPIER);
  const { colliders, triggers, markers } = level;
  return {
    world,
    level,
    scene,
    animations,
    markers,
    spawn: markers.find(({ type }) => type === 'spawn')?.position,
    colliders: Object.fromEntries(colliders.map(({ node, collider }) => [node.name, collider])),
    triggers: Object.fromEntries(triggers.map(({ name, collider }) => [name, collider])),
  };
}

export function pack(path, ...flags) {
  run('gltfpack', ['-i', path, '-o', `${path}.packed.glb`, '-cc', '-kn', '-ke', ...flags]);
  return `${path}.packed.glb`;
}

export function addBall(world, { x, y }, radius, [vx, vy] = [0, 0], shape = (description) => description) {
  const description = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, 0).setLinvel(vx, vy, 0);
  const body = world.createRigidBody(description.setCcdEnabled(true).enabledTranslations(true, true, false));
  world.createCollider(shape(RAPIER.ColliderDesc.ball(radius)), body);
  return body;
}
