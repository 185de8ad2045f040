// Keeps the baked layers and the probe's answers up to date with the level.
import { call, messageOf, newestWins, post } from './server.js';
import { announce, on, state } from './state.js';

/** @import {Vec} from './vectors.js' */
/**
 * @typedef {{code: string, severity: string, message: string, position?: Vec}} Diagnostic
 * @typedef {{layer: string, color: string, rings: Float32Array[]}} Shape
 */

export const live = {
  shapes: /** @type {Shape[]} */ ([]),
  markers: /** @type {{name: string, position: Vec, radius: number}[]} */ ([]),
  diagnostics: /** @type {Diagnostic[]} */ ([]),
  area: 0,
  /** The level that these come from. */
  text: '',
};

export const probe = {
  point: /** @type {Vec | null} */ (null),
  radius: 0.5,
  answer: /** @type {{inside: boolean, stuck: boolean, contacts: Vec[]} | null} */ (null),
};

/** The format is described in live_layers.hpp. @param {ArrayBuffer} bytes */
function unpack(bytes) {
  const floats = new Float32Array(bytes, 0, new Uint32Array(bytes.slice(-4))[0]);
  const layers = JSON.parse(new TextDecoder().decode(bytes.slice(floats.byteLength, -4)));
  let at = 0;
  for (const shape of layers.shapes) {
    shape.rings = shape.rings.map((/** @type {number} */ size) => floats.subarray(at, (at += 2 * size)));
  }
  return layers;
}

/** @param {string} op @param {object} [more] */
const askProbe = (op, more) => call('probe', JSON.stringify({ op, point: probe.point, radius: probe.radius, ...more }));

export const refreshProbe = newestWins(async () => {
  if (!probe.point) return;
  probe.answer = await Promise.all([askProbe('inside', { radius: 0 }), askProbe('stuck')]).then(
    ([inside, stuck]) => ({ contacts: [], ...inside, ...stuck }),
    () => null,
  );
  announce('probe');
});

export async function growProbe() {
  const { position, radius } = await askProbe('grow', { max: 100 });
  Object.assign(probe, { point: position, radius });
  await refreshProbe();
  announce('selection');
}

on(
  ['text'],
  newestWins(async () => {
    const { text } = state;
    try {
      Object.assign(live, unpack(await (await post('layers', text)).arrayBuffer()));
      refreshProbe();
    } catch (error) {
      live.diagnostics = [{ code: 'not baked', severity: 'error', message: messageOf(error) }];
    }
    live.text = text;
    announce('layers');
  }),
);
