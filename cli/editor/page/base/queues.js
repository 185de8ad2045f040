// Keeps pieces of asynchronous work from overlapping.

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

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
