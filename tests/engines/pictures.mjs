// A page that can load the npm package's sources, three.js and Phaser, and compares pictures of a level in it.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixture, root, scratch } from '../consumers/support.mjs';
import { launch } from '../editor/launch.mjs';

const imports = { three: '/tests/node_modules/three/build/three.module.js', phaser: '/tests/node_modules/phaser/dist/phaser.esm.js' };

export async function openPage() {
  const browser = await launch(['--enable-unsafe-swiftshader']);
  const page = await browser.newPage();
  await page.setRequestInterception(true);
  page.on('request', (request) => {
    const { protocol, pathname } = new URL(request.url());
    if (protocol !== 'http:') return request.continue();
    if (pathname.endsWith('.js')) return request.respond({ contentType: 'text/javascript', body: readFileSync(join(root, pathname)) });
    return request.respond({ contentType: 'text/html', body: `<script type="importmap">${JSON.stringify({ imports })}</script>` });
  });
  await page.goto('http://127.0.0.1/');
  return page;
}

/** Runs in the page. A view has the `left` and the `top` of a picture in metres, its pixels a metre, and its size. */
async function compare(glb, picture, { left, top, scale, width, height }) {
  const { document, Image } = globalThis;
  const three = await import('three');
  const { GLTFLoader } = await import('/tests/node_modules/three/examples/jsm/loaders/GLTFLoader.js');
  const { scene } = await new GLTFLoader().parseAsync(await (await fetch(glb)).arrayBuffer(), '');
  scene.traverse((node) => {
    if (['collider', 'trigger'].includes(node.userData.splinebake?.kind)) node.visible = false;
    if (!node.material) return;
    // 2D has no light, and no mipmaps.
    const { color, map, transparent, opacity, alphaTest, vertexColors } = node.material;
    node.material = new three.MeshBasicMaterial({ color, map, transparent, opacity, alphaTest, vertexColors });
    if (map) map.minFilter = map.magFilter;
  });
  globalThis.renderer ??= new three.WebGLRenderer();
  const { renderer } = globalThis;
  renderer.setSize(width, height);
  renderer.setClearColor('white');
  renderer.render(scene, new three.OrthographicCamera(left, left + width / scale, top, top - height / scale, -5, 40));
  const front = renderer.domElement.toDataURL();
  const [ours, theirs] = await Promise.all([front, picture].map(async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const pen = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
    pen.drawImage(image, 0, 0);
    return pen.getImageData(0, 0, width, height).data;
  }));
  let alike = 0;
  for (let at = 0; at < ours.length; at += 4) alike += [0, 1, 2].every((channel) => Math.abs(ours[at + channel] - theirs[at + channel]) <= 16);
  return { share: alike / width / height, front };
}

/** The share of a picture's pixels that match a glTF seen from the front. With SPLINEBAKE_PICTURES, that folder gets both. */
export async function matchWithFront(page, glbPath, picture, view, name) {
  const { share, front } = await page.evaluate(compare, `data:model/gltf-binary;base64,${readFileSync(glbPath).toString('base64')}`, picture, view);
  for (const [suffix, uri] of process.env.SPLINEBAKE_PICTURES ? Object.entries({ '2d': picture, front }) : [])
    writeFileSync(join(process.env.SPLINEBAKE_PICTURES, `${name}-${suffix}.png`), Buffer.from(uri.split(',')[1], 'base64'));
  return share;
}

/** A platformer with its parallax taken out, and views that cover all of it. */
export const meadow = join(scratch, 'meadow.svg');
cpSync(fixture('skins'), join(scratch, 'skins'), { recursive: true });
writeFileSync(meadow, readFileSync(fixture('meadow.svg'), 'utf8').replace(/ data-layer-parallax="[^"]*"/g, ''));
export const views = [0, 37.5, 75, 112.5].map((left) => ({ left, top: 0, scale: 32, width: 1200, height: 640 }));

