// An edit is not over until splinebake has read it. Input that comes meanwhile waits, so that all happens in order.

/** @type {(() => unknown)[]} */
const waiting = [];

async function runAll() {
  for (; waiting.length > 0; waiting.shift()) {
    try {
      const result = waiting[0]();
      if (result instanceof Promise) await result;
    } catch (error) {
      reportError(error);
    }
  }
}

/** Runs an action at once, or else after those before it. It must not wait for a later one.
 * @param {() => unknown} action */
export function inTurn(action) {
  if (waiting.push(action) === 1) runAll();
}

/** Resolves once the action has had its turn. @param {() => unknown} action @returns {Promise<unknown>} */
export const awaitTurn = (action) => new Promise((resolve) => inTurn(async () => resolve(await action())));

export const isIdle = () => waiting.length === 0;
