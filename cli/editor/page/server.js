// Requests to splinebake, which does all the geometry.

/** A 409 is an answer; other failures throw. @param {string} action @param {string} body @param {string} revision */
export async function post(action, body = '', revision = '') {
  const response = await fetch(action, { method: 'POST', body, headers: { 'X-Revision': revision } }).catch(() => {
    throw new Error(
      body.length > 32 << 20
        ? "The level is past the editor's limit of 32 MiB. Split it."
        : "splinebake has stopped. Start it again on this page's port and open its new URL, or download a copy.",
    );
  });
  if (!response.ok && response.status !== 409) throw new Error((await response.json()).error);
  return response;
}

/** @param {string} action @param {string} [body] @returns {Promise<any>} */
export const call = async (action, body) => (await post(action, body)).json();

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

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
