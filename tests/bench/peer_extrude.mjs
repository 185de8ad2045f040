// Sweeps the section of a JSON level's first line with three.js: node peer_extrude.mjs in.json out.glb STEPS
// It writes a render mesh and a collider, as we do, and prints how many triangles they have.
import { readFileSync, writeFileSync } from 'node:fs';
import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';

const [input, output, steps] = process.argv.slice(2);

globalThis.FileReader = class {
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }
};

const [{ points, crossSection }] = JSON.parse(readFileSync(input, 'utf8')).lines;
const vector = (values) => new THREE.Vector3(...values);
const path = new THREE.CurvePath();
for (let index = 1; index < points.length; ++index) {
  const [from, to] = [points[index - 1], points[index]];
  const [start, end] = [vector(from.position), vector(to.position)];
  path.add(new THREE.CubicBezierCurve3(start, vector(from.tangent2).add(start), vector(to.tangent1).add(end), end));
}
const shape = new THREE.Shape(crossSection.map(([left, up]) => new THREE.Vector2(left, up)));
const seen = new THREE.ExtrudeGeometry(shape, { extrudePath: path, steps: path.curves.length * Number(steps) });
const solid = new THREE.BufferGeometry().setAttribute('position', seen.attributes.position);

const scene = new THREE.Scene();
for (const geometry of [seen, solid]) scene.add(new THREE.Mesh(geometry, new THREE.MeshBasicMaterial()));
writeFileSync(output, Buffer.from(await new GLTFExporter().parseAsync(scene, { binary: true })));
console.log((2 * seen.attributes.position.count) / 3);
