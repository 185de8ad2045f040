// Keeps the baked layers and the probe's answers up to date with the level.
import { textToShow } from './hiding.js';
import { messageOf, newestWins, post, Refusal } from './server.js';
import { announce, on, state } from './state.js';

/** @import {Vec} from './vectors.js' */
/**
 * @typedef {{code: string, severity: string, message: string, position?: Vec, size?: number, line?: number,
 *   cause?: string, remedies?: {text: string, flag?: string}[]}} Diagnostic
 * @typedef {{layer: string, color: string, rings: Float32Array[]}} Shape
 */

/** Metres: as far as a level can reach. */
const LARGEST_PROBE = 100_000;

export const live = {
  shapes: /** @type {Shape[]} */ ([]),
  markers:
    /** @type {{name: string, position: Vec, radius: number, isSpawn?: boolean, isScattered?: boolean}[]} */ ([]),
  navmesh: /** @type {Shape[]} */ ([]),
  diagnostics: /** @type {Diagnostic[]} */ ([]),
  area: 0,
  hasArena: false,
  /** The level that these come from. */
  text: '',
  /** Of the last level that could be baked, which the probe asks about. */
  revision: '',
  bakedText: '',
  /** Why the level as it is now cannot be baked. */
  refusal: /** @type {Refusal | null} */ (null),
};

export const probe = {
  point: /** @type {Vec | null} */ (null),
  radius: 0.5,
  answer: /** @type {{inside: boolean, stuck: boolean, contacts: Vec[]} | null} */ (null),
};

/** The format is described in live_layers.hpp. @param {ArrayBuffer} bytes */
export function unpack(bytes) {
  const floats = new Float32Array(bytes, 0, new Uint32Array(bytes.slice(-4))[0]);
  const layers = JSON.parse(new TextDecoder().decode(bytes.slice(floats.byteLength, -4)));
  let at = 0;
  for (const shape of layers.shapes) {
    shape.rings = shape.rings.map((/** @type {number} */ size) => floats.subarray(at, (at += 2 * size)));
  }
  return layers;
}

/** @param {string} text */
const layersOf = async (text) => unpack(await (await post('layers', text)).arrayBuffer());

/** splinebake keeps only its latest bakes, which may be other tabs'. @param {string} action */
export async function askAboutLayers(action, body = '') {
  for (let { revision } = live; ;) {
    const response = await post(action, body, { revision });
    if (response.ok) return response;
    ({ revision } = await layersOf(live.bakedText));
  }
}

/** @param {string} op @param {object} [more] @returns {Promise<any>} */
const askProbe = async (op, more) =>
  (await askAboutLayers('probe', JSON.stringify({ op, point: probe.point, radius: probe.radius, ...more }))).json();

export const refreshProbe = newestWins(async () => {
  if (!probe.point || state.tool !== 'probe') return;
  try {
    probe.answer = { ...(await askProbe('inside', { radius: 0 })), ...(await askProbe('stuck')) };
  } catch {
    probe.answer = null;
  }
  announce('probe');
});

export async function growProbe() {
  const { position, radius } = await askProbe('grow', { max: LARGEST_PROBE });
  if (radius >= LARGEST_PROBE) throw new Error('Nothing here would stop the probe. Put it inside the play area.');
  Object.assign(probe, { point: position, radius });
  announce('selection');
}

export const refreshLayers = newestWins(async () => {
  const [{ text }, bakedText] = [state, textToShow()];
  try {
    Object.assign(live, await layersOf(bakedText), { bakedText, refusal: null });
  } catch (error) {
    live.refusal = error instanceof Refusal ? error : null;
    const message = live.refusal?.reason ?? messageOf(error);
    live.diagnostics = [{ code: 'not baked', severity: 'error', message, line: live.refusal?.place.line }];
  }
  live.text = text;
  announce('layers');
});

on(['layers', 'selection'], refreshProbe);
on(['text'], refreshLayers);
