// Loads what a game would: three.js, Rapier and splinebake's own addLevel. Nothing asks for them until they are needed.

const MISSING =
  'This splinebake was built without three.js and Rapier, which the 3D view and the ball need. ' +
  'Install npm, and build it again.';

/** @param {string} path @returns {Promise<any>} */
async function load(path) {
  const url = new URL(`../${path}`, import.meta.url);
  try {
    return await import(url.href);
  } catch {
    const isMissing = (await fetch(url).catch(() => undefined))?.status === 404;
    throw new Error(isMissing ? MISSING : 'A part of the editor could not be loaded. Is splinebake still running?');
  }
}

export const loadThree = () => load('packages/three.module.js');
export const loadOrbitControls = async () => (await load('packages/controls/OrbitControls.js')).OrbitControls;

/** @param {Response} reply Holds a .glb. @returns {Promise<import('./nodes.js').Model>} */
export async function loadModel(reply) {
  const { GLTFLoader } = await load('packages/loaders/GLTFLoader.js');
  return new GLTFLoader().parseAsync(await reply.arrayBuffer(), '');
}

/** @typedef {{three: any, rapier: any, addLevel: (scene: any, world: any, rapier: any) => any}} Physics */

/** @returns {Promise<Physics>} */
export async function loadPhysics() {
  const [three, rapier, { addLevel }] = await Promise.all([
    loadThree(),
    load('packages/rapier.js'),
    load('splinebake/three.js'),
  ]);
  await rapier.init();
  return { three, rapier, addLevel };
}
