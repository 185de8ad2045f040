// Unsaved work. Each tab has a draft of its own, which waits in the browser's storage until splinebake has it.
// While a tab is open it keeps saying so, and no other takes its draft, not even one of another splinebake.
import { newestWins, oneAtATime, pause } from '../base/queues.js';
import { call, post } from '../server/requests.js';

/** @import {Survey} from '../server/replies.js' */
/**
 * @typedef {object} Draft
 * @property {number} time Of the last edit.
 * @property {string} [text] Without it, the draft is dropped.
 * @property {string} [revision] Of the file that the edits started from.
 * @property {string} [drawingRevision] Of the drawing, when the user last saw it.
 * @property {string} [page] As in the survey that its tab had.
 * @property {string} [flags] Likewise.
 * @typedef {Draft & {tab: string, text: string, revision: string}} FoundDraft
 */

/** Milliseconds of silence after which a tab counts as closed. It speaks four times as often. */
const LONGEST_SILENCE = 2000;
const LISTENING_STEP = 100;

const ownTab = crypto.randomUUID().replaceAll('-', '');
/** Names the level. */
let key = '';
/** By tab. @type {Map<string, Draft>} */
const unsent = new Map();
const inOrder = oneAtATime();
/** @type {Draft | undefined} */
let ownDraft;
/** splinebake had this tab's draft when it was last asked. */
let isConfirmed = true;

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

async function sendAll() {
  for (const [tab, draft] of [...unsent]) {
    const content = JSON.stringify(draft);
    await post('tab-draft', `${tab}\n${draft.text === undefined ? '' : content}`);
    if (unsent.get(tab) === draft) unsent.delete(tab);
    if (tab === ownTab) isConfirmed = true;
    unlessRefused(() => localStorage.getItem(key + tab) === content && localStorage.removeItem(key + tab));
  }
}

/** Rejects if splinebake did not get it. @param {Draft} draft */
export function sendDraft(draft, tab = ownTab) {
  if (tab === ownTab) ownDraft = draft;
  unsent.set(tab, draft);
  unlessRefused(() => localStorage.setItem(key + tab, JSON.stringify(draft)));
  return inOrder(sendAll);
}

/** Whether this tab could close with nothing lost. */
export const isOwnDraftSafe = () => ownDraft?.text === undefined || (isConfirmed && !unsent.has(ownTab));

/** @param {FoundDraft} draft Of a tab that has closed. */
export const dropDraft = ({ tab }) => sendDraft({ time: Date.now() }, tab).catch(() => {});

/** Should this tab have been taken for closed, as when it was frozen, its draft is put back. */
const sayOpen = newestWins(async () => {
  if (ownDraft?.text === undefined || unsent.has(ownTab)) return;
  const reply = await call('tab-open', ownTab).catch(() => undefined);
  isConfirmed = reply?.hasDraft === true;
  if (reply && !isConfirmed) await sendDraft(ownDraft).catch(() => {});
});

export function keepSayingOpen() {
  const pulse = new Worker(new URL('pulse.js', import.meta.url));
  pulse.onmessage = sayOpen;
  addEventListener('pageshow', () => (pulse.onmessage = sayOpen));
  addEventListener('pagehide', () => {
    pulse.onmessage = null;
    navigator.sendBeacon('tab-closed', ownTab);
  });
}

/** Listens until each tab has either spoken or been silent too long. @param {string[]} tabs */
async function openAmong(tabs) {
  /** @type {Set<string>} */
  const heard = new Set();
  /** @type {Record<string, number>} */
  let before = {};
  for (let waited = 0; tabs.length > 0 && waited <= LONGEST_SILENCE; waited += LISTENING_STEP) {
    const now = await call('silences');
    tabs.forEach((tab) => now[tab] < before[tab] && heard.add(tab));
    tabs = tabs.filter((tab) => now[tab] < LONGEST_SILENCE && !heard.has(tab));
    before = now;
    if (tabs.length > 0) await pause(LISTENING_STEP);
  }
  return heard;
}

/** The unsaved work on a level: that of closed tabs, the newest first, and whether an open tab has any.
 * What only the browser has is sent on. @param {Survey} survey */
export async function findDrafts({ keys, drafts: onServer }) {
  [key] = keys;
  const inBrowser = (unlessRefused(() => Object.entries(localStorage)) ?? []).flatMap(([name, content]) => {
    const prefix = keys.find((each) => name.startsWith(each));
    return prefix ? [[name.slice(prefix.length), content, name]] : [];
  });
  /** @type {Map<string, Draft>} */
  const newest = new Map();
  for (const [tab, content] of [...onServer, ...inBrowser]) {
    const draft = unlessRefused(() => JSON.parse(content));
    if (draft?.time >= (newest.get(tab)?.time ?? 0)) newest.set(tab, draft);
  }
  const openTabs = await openAmong([...newest.keys()]);
  for (const [tab, , name] of inBrowser.filter(([each]) => !openTabs.has(each))) {
    localStorage.removeItem(name);
    sendDraft(newest.get(tab) ?? { time: 0 }, tab).catch(() => {});
  }
  const left = [...newest]
    .flatMap(([tab, draft]) =>
      draft.text && !openTabs.has(tab) ? [/** @type {FoundDraft} */ ({ ...draft, tab })] : [],
    )
    .sort((a, b) => b.time - a.time);
  return { left, isOpenElsewhere: openTabs.size > 0 };
}
