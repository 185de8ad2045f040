// Loads three.js, which the build took from the system. Nothing asks for it until the 3D view is opened.
import { element } from '../base/dom.js';

const PARTS = ['build/three.min.js', 'examples/js/controls/OrbitControls.js', 'examples/js/loaders/GLTFLoader.js'];
const MISSING =
  'This splinebake was built without three.js, which the 3D view needs. Install the package libjs-three, or point ' +
  "CMake's SPLINEBAKE_THREE_DIR at a copy of three.js r111, and build it again.";

/** @returns {Promise<any>} Its namespace. */
export async function loadThree() {
  for (const src of PARTS.map((part) => `three/${part}`)) {
    const isLoaded = await new Promise((resolve) =>
      document.head.append(element('script', { src, onload: () => resolve(true), onerror: () => resolve(false) })),
    );
    if (isLoaded) continue;
    const isMissing = (await fetch(src).catch(() => undefined))?.status === 404;
    throw new Error(isMissing ? MISSING : 'The 3D view could not be loaded. Is splinebake still running?');
  }
  return Reflect.get(window, 'THREE');
}
