// Opening, saving, baking, and the drafts that keep unsaved work.
import { ask, button, dialog, element, notify } from './dom.js';
import { call, messageOf, newestWins, post } from './server.js';
import { announce, on, replaceText, state } from './state.js';

/** @import {Diagnostic} from './live.js' */
/** @typedef {{time: number, revision: string, text?: string}} Draft One with no text overrules older ones. */

const NO_FILE = 'none';

export const file = {
  name: '',
  /** The SVG that was imported, until the first save. */
  drawing: '',
  key: '',
  /** Of the drawing, as it was imported. */
  drawingRevision: '',
  /** Of the file that the edits started from. */
  revision: NO_FILE,
  text: '',
  /** What the import left out. */
  warnings: /** @type {Diagnostic[]} */ ([]),
};

let isDraftOnServer = true;
let draftedText = '';
let isSaving = false;
let declinedRevision = '';

export const isUnsaved = () => state.text !== file.text || file.drawing !== '';

/** @param {string} text */
const draftOf = (text) =>
  JSON.stringify({ time: Date.now(), revision: file.revision, text: text === file.text ? undefined : text });

/** The browser's storage can be full or turned off; the server's draft then serves alone.
 * @param {(storage: Storage) => string | null | void} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** @param {(string | null | void)[]} texts @returns {Draft | undefined} */
function newestDraft(texts) {
  const drafts = texts.flatMap((text) => {
    try {
      return [JSON.parse(text || '')];
    } catch {
      return [];
    }
  });
  return drafts.sort((a, b) => b.time - a.time)[0];
}

function download() {
  const href = URL.createObjectURL(new Blob([state.text], { type: 'application/json' }));
  element('a', { href, download: file.name }).click();
  URL.revokeObjectURL(href);
}

/** @param {unknown} error */
const offerCopy = (error) => notify(messageOf(error), button('Download a copy', download));

const sendDraft = newestWins(async () => {
  const { text } = state;
  await post('draft', draftOf(text)).then(() => void (isDraftOnServer = text === state.text), offerCopy);
});

function keepDraft() {
  draftedText = state.text;
  isDraftOnServer = false;
  withStorage((storage) => storage.setItem(file.key, draftOf(state.text)));
  sendDraft();
}

/** @returns {Promise<string>} The server's draft. */
async function load() {
  const { draft, ...opened } = await call('open');
  Object.assign(file, opened);
  replaceText(file.text);
  return draft;
}

export async function open() {
  const draft = newestDraft([await load(), withStorage((storage) => storage.getItem(file.key))]);
  if (draft?.text && draft.text !== file.text) {
    file.revision = draft.revision;
    replaceText(draft.text);
    notify('Your unsaved work is restored.', button('Discard it', load));
  } else if (file.drawing)
    notify(`Imported ${file.drawing}. Saving writes ${file.name} and leaves the drawing as it is.`);
  draftedText = state.text;
  on(['step'], () => state.text !== draftedText && keepDraft());
  addEventListener('focus', () => noticeChangeOnDisk().catch(offerCopy));
  addEventListener('beforeunload', (event) => {
    if (state.text === file.text) return;
    // Another tab may have left a newer draft since.
    withStorage((storage) => storage.setItem(file.key, draftOf(state.text)));
    if (!isDraftOnServer) event.preventDefault();
  });
}

/** Resolves to whether the drawing was imported again. */
async function noticeChangedDrawing() {
  const { drawingRevision } = await call('revision');
  if (dialog.open || [file.drawingRevision, NO_FILE].includes(drawingRevision)) return false;
  file.drawingRevision = drawingRevision;
  const choice = await ask(`${file.drawing} changed on disk`, 'Import it again? Undo brings back what you have here.', [
    'Keep mine',
    'Import again',
  ]);
  if (choice === 'Import again') await load();
  return choice === 'Import again';
}

async function noticeChangeOnDisk() {
  if (file.drawing) return void (await noticeChangedDrawing());
  const known = file.revision;
  const { revision } = await call('revision');
  if (isSaving || dialog.open || [known, file.revision, declinedRevision, NO_FILE].includes(revision)) return;
  declinedRevision = revision;
  const choice = await ask(`${file.name} changed on disk`, 'Load it? Undo brings back what you have here.', [
    'Keep mine',
    'Load from disk',
  ]);
  if (choice === 'Load from disk') await load();
}

async function mayOverwrite() {
  const choice = file.drawing
    ? await ask(`${file.name} already exists`, `Replace it with this import of ${file.drawing}?`, [
        'Cancel',
        'Overwrite',
      ])
    : await ask(`${file.name} changed on disk`, 'Overwriting loses those changes. Loading can be undone.', [
        'Cancel',
        'Load from disk',
        'Overwrite',
      ]);
  if (choice === 'Load from disk') await load();
  return choice === 'Overwrite';
}

/** @param {string} revision @returns {Promise<boolean>} */
async function saveOver(revision) {
  if (file.drawing && (await noticeChangedDrawing())) return false;
  const { text } = state;
  const response = await post('save', text, revision);
  const answer = await response.json();
  if (!response.ok) return (await mayOverwrite()) && saveOver(answer.revision);
  const wasEdited = text !== file.text;
  Object.assign(file, answer, { text, drawing: '' });
  // Otherwise the draft is not this tab's to drop.
  if (wasEdited) keepDraft();
  announce('file');
  notify(`Saved ${file.name}.`);
  return true;
}

/** Resolves to whether the level is saved. */
export async function save() {
  if (isSaving) return false;
  isSaving = true;
  const saved = await saveOver(file.revision).catch(offerCopy);
  isSaving = false;
  return saved === true;
}

export async function bake() {
  if (!(await save())) return;
  /** @type {{baked: boolean, name: string, diagnostics: Diagnostic[]}} */
  const { baked, name, diagnostics } = await call('bake');
  const fault = diagnostics.find((each) => each.severity === 'error') ?? diagnostics[0];
  notify(baked ? `Baked ${name}.` : `Saved, but not baked: ${fault.message}`);
}
