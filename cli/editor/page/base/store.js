// State that announces its own changes: whatever has read a field of a store is woken when that field is next set.

/** Wakes the work that is reading now. @type {(() => void) | null} */
let reader = null;

/** A value is replaced, and never changed in place, since only that can be noticed.
 * @template {object} Fields @param {Fields} fields @returns {Fields} */
export function store(fields) {
  for (let [key, value] of Object.entries(fields)) {
    /** @type {Set<() => void>} */
    const readers = new Set();
    Object.defineProperty(fields, key, {
      get() {
        if (reader) readers.add(reader);
        return value;
      },
      set(next) {
        if (Object.is(next, value)) return;
        value = next;
        readers.forEach((wake) => wake());
        readers.clear();
      },
    });
  }
  return fields;
}

/** For a module that alone may set its store. @template Fields @param {Fields} fields @returns {Readonly<Fields>} */
export const readOnly = (fields) => fields;

/** @template Result @param {(() => void) | null} wake @param {() => Result} work */
function readingFor(wake, work) {
  const outer = reader;
  reader = wake;
  try {
    return work();
  } finally {
    reader = outer;
  }
}

/** Runs some work now, and again whenever a field that it read has been set.
 * @param {() => unknown} work @param {(run: () => void) => unknown} [schedule] Changes until then count as one. */
export function keepCurrent(work, schedule = (run) => queueMicrotask(run)) {
  let isDue = false;
  function run() {
    isDue = false;
    readingFor(wake, work);
  }
  function wake() {
    if (!isDue) schedule(run);
    isDue = true;
  }
  run();
}

/** Calls a listener whenever one of some values has changed.
 * @param {() => unknown[]} read @param {() => unknown} listener */
export function watch(read, listener) {
  /** @type {unknown[] | undefined} */
  let known;
  keepCurrent(() => {
    const [before, now] = [known, read()];
    known = now;
    if (before?.some((value, index) => !Object.is(value, now[index]))) readingFor(null, listener);
  });
}
