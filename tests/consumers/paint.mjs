// Gradients, patterns and images, baked and drawn by three.js, must look as the browser draws the SVG.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from '../editor/launch.mjs';
import { bake, fixture, root, scratch } from './support.mjs';

const SIDE = 200;
const stops = '<stop offset=".1" stop-color="red"/><stop offset="50%" stop-color="gold"/><stop offset=".9" stop-color="navy"/>';
const box = '<rect x="20" y="30" width="160" height="120" fill="url(#p)"/>';
const tile = '<rect width="40" height="40" fill="teal"/><circle cx="15" cy="15" r="11" fill="gold" stroke="red" stroke-width="4"/>';
const photo = `data:image/png;base64,${readFileSync(fixture('skins/cliff.png')).toString('base64')}`;
const cases = {
  linear: `<linearGradient id="p" x2=".6" y2="1">${stops}</linearGradient>${box}`,
  'inherited and reflected': `<linearGradient id="q" spreadMethod="reflect" gradientUnits="userSpaceOnUse">${stops}</linearGradient>
    <linearGradient id="p" href="#q" x1="40" x2="110" gradientTransform="rotate(20)"/>${box}`,
  'radial with a focus': `<radialGradient id="p" fx=".3" fy=".4" fr=".1">${stops}</radialGradient>${box}`,
  'radial and repeated': `<radialGradient id="p" r=".3" spreadMethod="repeat">${stops}</radialGradient>${box}`,
  'on a skewed stroke': `<radialGradient id="p">${stops}</radialGradient>
    <path d="M30 40C200 0 150 200 40 150" fill="none" stroke="url(#p)" stroke-width="30" transform="skewX(10)"/>`,
  pattern: `<pattern id="p" width="40" height="40" x="5" patternUnits="userSpaceOnUse" patternTransform="rotate(30)">${tile}</pattern>${box}`,
  'pattern with a view box, a clip and a gradient': `<linearGradient id="g">${stops}</linearGradient>
    <clipPath id="c"><circle cx="20" cy="20" r="18"/></clipPath>
    <pattern id="p" width=".5" height=".5" viewBox="0 0 40 40" preserveAspectRatio="xMinYMax slice">
    ${tile}<rect y="20" width="40" height="20" fill="url(#g)" clip-path="url(#c)"/></pattern>${box}`,
  'pattern with gaps, over another shape': `<circle cx="100" cy="100" r="90" fill="navy"/>
    <pattern id="p" width=".25" height=".25"><rect width="20" height="20" fill="gold"/></pattern>${box}`,
  image: `<image href="${photo}" x="40" y="10" width="150" height="100" preserveAspectRatio="xMidYMax slice" transform="rotate(15)"/>`,
  'image in a pattern': `<pattern id="p" width="140" height="140" patternUnits="userSpaceOnUse">
    <rect width="140" height="140" fill="red"/><image href="${photo}"/></pattern>${box}`,
};

/** Runs in the page. The share of pixels that lie outside the colours round them in the browser's picture. */
async function mismatch(svg, glb, side) {
  const { document, Image } = globalThis;
  const three = await import('three');
  const { GLTFLoader } = await import('/examples/jsm/loaders/GLTFLoader.js');
  const pixelsOf = (source) => {
    const pen = Object.assign(document.createElement('canvas'), { width: side, height: side }).getContext('2d');
    pen.fillStyle = 'white';
    pen.fillRect(0, 0, side, side);
    pen.drawImage(source, 0, 0);
    return pen.getImageData(0, 0, side, side).data;
  };
  const drawing = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await drawing.decode();
  const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, '');
  // Mipmaps would blur a hard edge, whatever was baked.
  scene.traverse(({ material }) => material?.map && (material.map.minFilter = three.LinearFilter));
  globalThis.renderer ??= new three.WebGLRenderer();
  const { renderer } = globalThis;
  renderer.setSize(side, side);
  renderer.setClearColor('white');
  renderer.render(scene, new three.OrthographicCamera(0, side / 100, 0, -side / 100, -2, 2));
  const [ours, theirs] = [renderer.domElement, drawing].map(pixelsOf);

  let wrong = 0;
  for (let pixel = side + 1; pixel < side * (side - 1) - 1; ++pixel) {
    const isOff = (channel) => {
      const near = [-side, 0, side].flatMap((row) => [-1, 0, 1].map((column) => theirs[4 * (pixel + row + column) + channel]));
      const [least, most, own] = [Math.min(...near), Math.max(...near), ours[4 * pixel + channel]];
      // The two smooth an edge differently.
      return most - least < 64 && (own < least - 8 || own > most + 8);
    };
    if ([0, 1, 2].some(isOff)) ++wrong;
  }
  return wrong / side / side;
}

const browser = await launch(['--enable-unsafe-swiftshader']);
try {
  const page = await browser.newPage();
  await page.setRequestInterception(true);
  page.on('request', (request) => {
    const { protocol, pathname } = new URL(request.url());
    if (protocol !== 'http:') return request.continue();
    if (pathname.endsWith('.js')) {
      return request.respond({ contentType: 'text/javascript', body: readFileSync(join(root, 'tests/node_modules/three', pathname)) });
    }
    const imports = { three: '/build/three.module.js' };
    return request.respond({ contentType: 'text/html', body: `<script type="importmap">${JSON.stringify({ imports })}</script>` });
  });
  await page.goto('http://127.0.0.1/', { timeout: 0 });

  for (const [name, body] of Object.entries(cases)) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${SIDE}" height="${SIDE}">${body}</svg>`;
    const level = join(scratch, 'paint.svg');
    writeFileSync(level, svg);
    const share = (...flags) => page.evaluate(mismatch, svg, [...readFileSync(bake(level, 'paint.glb', '--unlit', ...flags))], SIDE);
    const [painted, flat] = [await share('--strict'), await share('--flat-paint')];
    assert.ok(painted < 0.005, `${name}: ${painted} of the pixels differ`);
    assert.ok(flat > 0.05, `${name}: flat colours would pass too`);
  }
} finally {
  await browser.close();
}
