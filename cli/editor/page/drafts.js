// Unsaved work. Each tab has a draft of its own, which waits in the browser's storage until splinebake has it.
import { oneAtATime, post } from './server.js';

/**
 * @typedef {object} Draft
 * @property {number} time Of the last edit.
 * @property {string} [text] Without it, the draft is dropped.
 * @property {string} [revision] Of the file that the edits started from.
 * @property {string} [drawingRevision] Of the drawing, when the user last saw it.
 * @typedef {Draft & {tab: string, text: string, revision: string}} FoundDraft
 */

/** Milliseconds that a tab gets to finish closing. */
const CLOSING_TIME = 1000;

const ownTab = crypto.randomUUID().replaceAll('-', '');
/** Names the level. */
let key = '';
/** By tab. @type {Map<string, Draft>} */
const unsent = new Map();
const inOrder = oneAtATime();

/** Storage can be full or turned off. @template T @param {() => T} use */
function unlessRefused(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** This tab, before it was reloaded. */
export const previousTab = unlessRefused(() => sessionStorage.getItem('tab'));
unlessRefused(() => sessionStorage.setItem('tab', ownTab));

/** The lock tells other tabs that this one is still at work. */
let retire = () => {};
navigator.locks.request(ownTab, () => new Promise((resolve) => (retire = () => resolve(null)))).catch(() => {});

async function sendAll() {
  for (const [tab, draft] of [...unsent]) {
    const content = JSON.stringify(draft);
    await post('tab-draft', `${tab}\n${draft.text === undefined ? '' : content}`);
    if (unsent.get(tab) === draft) unsent.delete(tab);
    unlessRefused(() => localStorage.getItem(key + tab) === content && localStorage.removeItem(key + tab));
  }
}

/** Rejects if splinebake did not get it. @param {Draft} draft */
export function keep(draft, tab = ownTab) {
  unsent.set(tab, draft);
  unlessRefused(() => localStorage.setItem(key + tab, JSON.stringify(draft)));
  return inOrder(sendAll).catch((error) => {
    retire();
    throw error;
  });
}

export const isOwnDraftSent = () => !unsent.has(ownTab);

/** Drops the draft of another tab, unless that is still at work. @param {FoundDraft} draft */
export async function drop({ tab }) {
  await navigator.locks
    .request(tab, { signal: AbortSignal.timeout(CLOSING_TIME) }, () => keep({ time: Date.now() }, tab))
    .catch(() => {});
}

/** All unsaved work on a level, the newest first. What only the browser has is sent on.
 * @param {string} levelKey @param {[string, string][]} onServer Each tab, and its draft. @returns {FoundDraft[]} */
export function findDrafts(levelKey, onServer) {
  key = levelKey;
  const inBrowser = (unlessRefused(() => Object.entries(localStorage)) ?? [])
    .filter(([name]) => name.startsWith(key))
    .map(([name, content]) => [name.slice(key.length), content]);
  /** @type {Map<string, Draft>} */
  const newest = new Map();
  for (const [tab, content] of [...onServer, ...inBrowser]) {
    const draft = unlessRefused(() => JSON.parse(content));
    if (draft?.time >= (newest.get(tab)?.time ?? 0)) newest.set(tab, draft);
  }
  for (const [tab] of inBrowser) keep(newest.get(tab) ?? { time: 0 }, tab).catch(() => {});
  return [...newest]
    .flatMap(([tab, draft]) => (draft.text ? [/** @type {FoundDraft} */ ({ ...draft, tab })] : []))
    .sort((a, b) => b.time - a.time);
}
