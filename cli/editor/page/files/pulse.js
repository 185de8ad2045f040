// A worker that ticks. The timers of a tab in the background are slowed down, and those of its workers are not.

setInterval(() => postMessage(null), 500);
