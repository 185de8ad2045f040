// Requests to splinebake, which does all the geometry.
import { asSentence, Refusal } from './refusals.js';

/** @import {Vec} from '../base/vectors.js' */
/** @import {Diagnostic, Excerpt, Layers, Replies} from './replies.js' */
/** @typedef {{revision?: string, patience?: number}} RequestOptions The patience is in milliseconds. */

const LARGEST_REQUEST = 32 << 20;
/** Milliseconds that input waits for an answer. */
export const PATIENCE = 10_000;

/** A 409 is an answer; other failures throw.
 * @param {string} action @param {string} body @param {RequestOptions} options */
export async function post(action, body = '', { revision = '', patience } = {}) {
  const signal = patience ? AbortSignal.timeout(patience) : null;
  const response = await fetch(action, { method: 'POST', body, headers: { 'X-Revision': revision }, signal }).catch(
    () => {
      throw new Error(
        body.length > LARGEST_REQUEST
          ? "The level is past the editor's limit of 32 MiB. Split it."
          : "splinebake has stopped. Start it again on this page's port and open its new URL, or download a copy.",
      );
    },
  );
  if (response.ok || response.status === 409) return response;
  if (response.status === 403)
    throw new Error('splinebake has been started again. Open its new URL, where your work is offered.');
  /** @type {{error: string, diagnostic?: Diagnostic, excerpt?: Excerpt}} */
  const { error, diagnostic, excerpt } = await response.json();
  throw diagnostic ? new Refusal(diagnostic, excerpt) : new Error(asSentence(error));
}

/** @template {keyof Replies} Action
 * @param {Action} action @param {string} [body] @param {RequestOptions} [options]
 * @returns {Promise<Replies[Action]>} */
export const call = async (action, body, options) => (await post(action, body, options)).json();

/** The format is described in live_layers.hpp. @param {Response} response @returns {Promise<Layers>} */
export async function unpack(response) {
  const bytes = await response.arrayBuffer();
  const floats = new Float32Array(bytes, 0, new Uint32Array(bytes.slice(-4))[0]);
  const layers = JSON.parse(new TextDecoder().decode(bytes.slice(floats.byteLength, -4)));
  let at = 0;
  for (const shape of layers.shapes) {
    shape.rings = shape.rings.map((/** @type {number} */ size) => floats.subarray(at, (at += 2 * size)));
  }
  return layers;
}

/** Bakes a level. @param {string} text */
export const layersOf = async (text) => unpack(await post('layers', text));

/** Reads text as the baker does, or throws a Refusal. @param {string} text @param {string} key A setting. */
export const typedValue = async (text, key) => (await call('value', `${key}\n${text}`, { patience: PATIENCE })).value;

/** @param {string} text */
export const typedNumber = async (text) => Number(await typedValue(text, ''));

/** @param {Float32Array} ring Of a shape. @returns {Vec[]} */
export const pointsOfRing = (ring) => Array.from({ length: ring.length / 2 }, (_, i) => [ring[2 * i], ring[2 * i + 1]]);
