// Requests to splinebake, which does all the geometry.


/** @param {string} sentence */
export const withFullStop = (sentence) => (sentence.endsWith('?') ? sentence : `${sentence}.`);

/** What splinebake will not take, and why. */
export class Refusal extends Error {
  /** @param {string} message @param {string} [reason] The message without its place in a file.
   * @param {{file?: string, line?: number, column?: number, path?: string,
   *   excerpt?: {before: string, after: string}}} [place] */
  constructor(message, reason = message, place = {}) {
    super(message);
    this.reason = reason;
    this.place = place;
  }

  /** The reason as a sentence for a user who sees no file. @param {string} subject */
  about(subject) {
    const start = `${this.place.path} `;
    const predicate = this.reason.startsWith(start) ? this.reason.slice(start.length) : this.reason;
    const hasSubject = predicate === this.reason && !predicate.startsWith('is ');
    return withFullStop(hasSubject ? `${predicate[0].toUpperCase()}${predicate.slice(1)}` : `${subject} ${predicate}`);
  }
}

/** @typedef {{revision?: string, patience?: number}} Options The patience is in milliseconds. */

/** A 409 is an answer; other failures throw. @param {string} action @param {string} body @param {Options} options */
export async function post(action, body = '', { revision = '', patience } = {}) {
  const signal = patience ? AbortSignal.timeout(patience) : null;
  const response = await fetch(action, { method: 'POST', body, headers: { 'X-Revision': revision }, signal }).catch(
    () => {
      throw new Error(
        body.length > 32 << 20
          ? "The level is past the editor's limit of 32 MiB. Split it."
          : "splinebake has stopped. Start it again on this page's port and open its new URL, or download a copy.",
      );
    },
  );
  if (response.ok || response.status === 409) return response;
  const { error, diagnostic, excerpt } = await response.json();
  throw diagnostic ? new Refusal(error, diagnostic.message, { ...diagnostic, excerpt }) : new Error(error);
}

/** @param {string} action @param {string} [body] @param {Options} [options] @returns {Promise<any>} */
export const call = async (action, body, options) => (await post(action, body, options)).json();

/** Runs one piece of work at a time. Calls that come meanwhile lead to one more run.
 * @param {() => Promise<void>} work */
export function newestWins(work) {
  let [isBusy, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isBusy = false;
    }
  };
}

/** Returns a function that runs each piece of work after those that it was given before. */
export function oneAtATime() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @template T @param {() => Promise<T>} work */
  return (work) => /** @type {Promise<T>} */ (last = last.then(work, work));
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
