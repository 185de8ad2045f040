// The level's file: loading, saving and baking it, and noticing when it changes on disk.
import { button, element } from '../base/dom.js';
import { ask, notify } from '../base/messages.js';
import { oneAtATime } from '../base/queues.js';
import { store } from '../base/store.js';
import { awaitTurn } from '../base/turns.js';
import { set } from '../model/keys.js';
import { adviceFor, reasonFor, Refusal } from '../server/refusals.js';
import { call, post } from '../server/requests.js';
import { doc, root } from '../state/document.js';
import { beginStep, finish, replaceText, textToKeep } from '../state/history.js';
import { sendDraft } from './drafts.js';

/** @import {Conflict, Diagnostic, Replies} from '../server/replies.js' */

export const NO_FILE = 'none';
/** Stands for a drawing as it was at some import before this tab was opened. */
const EARLIER_DRAWING = 'earlier';

export const file = store({
  name: '',
  /** The SVG that the level is imported from. */
  source: '',
  /** How that is imported, as in the survey. */
  page: '',
  flags: '',
  /** The level is an import which has not been saved. */
  isImport: false,
  /** Of the drawing, when the user last saw it. */
  drawingRevision: NO_FILE,
  /** Of the file that the edits started from. */
  revision: NO_FILE,
  /** Of a change on disk that the user chose not to load. */
  declinedRevision: '',
  /** The level with no work of this tab's in it, or null if the user has chosen to keep all of it. */
  text: /** @type {string | null} */ (null),
  /** What the import left out. */
  warnings: /** @type {Diagnostic[]} */ ([]),
});

/** Otherwise our own save could pass for a change on disk. */
const inOrder = oneAtATime();
let drafted = '';

export const isUnsaved = () => doc.text !== file.text || file.isImport;

function download() {
  const href = URL.createObjectURL(new Blob([doc.text], { type: 'application/json' }));
  element('a', { href, download: file.name }).click();
  URL.revokeObjectURL(href);
}

/** @param {string} message */
const offerCopy = (message) => notify(message, button('Download a copy', download));

/** Brings this tab's draft up to date. Resolves to whether splinebake has it. */
export async function keepDraft(time = Date.now()) {
  const [text, { revision, drawingRevision, page, flags }] = [textToKeep(), file];
  const signature = text === file.text ? '' : revision + drawingRevision + text;
  if (signature === drafted) return true;
  drafted = signature;
  return sendDraft(signature ? { time, revision, drawingRevision, page, flags, text } : { time }).then(
    () => true,
    (error) => (offerCopy(`${error instanceof Refusal ? 'No draft is kept. ' : ''}${reasonFor(error)}`), false),
  );
}

/** @param {Partial<typeof file>} changes */
function update(changes) {
  Object.assign(file, changes);
  keepDraft();
}

/** @param {'level' | 'drawing'} wanted */
export async function load(wanted) {
  const { text, revision, drawing, drawingRevision, sourceHasChanged, warnings } = await call('open', wanted);
  await awaitTurn(() => {
    Object.assign(file, { text, revision, warnings, isImport: drawing !== '', declinedRevision: '' });
    file.drawingRevision = sourceHasChanged ? EARLIER_DRAWING : drawingRevision;
    return replaceText(text);
  });
  update({});
}

/** Records in the level that it need not be imported again, so that no later tab asks. @param {string} sourceHash */
const acceptDrawing = (sourceHash) =>
  awaitTurn(() => {
    beginStep();
    return finish(() => set(root(), '_sourceHash', sourceHash));
  });

/** Resolves to whether the user goes on with what is here. @param {Replies['revision']} onDisk */
async function settleDrawing({ drawingRevision, sourceHash }) {
  if ([file.drawingRevision, NO_FILE].includes(drawingRevision)) return true;
  const choice = await ask(
    `${file.source} changed on disk`,
    'Import it again, with the flags that the editor was started with? Undo brings back what you have here.',
    ['Keep mine', 'Import again'],
  );
  if (choice === 'Import again') return load('drawing').then(() => false);
  // With no answer, the question comes again.
  if (!choice) return false;
  await acceptDrawing(sourceHash);
  update({ drawingRevision });
  return true;
}

/** @param {string} revision */
async function settleLevel(revision) {
  if (file.isImport || [file.revision, file.declinedRevision].includes(revision)) return;
  if (revision === NO_FILE) {
    update({ text: null, revision });
    return void notify(`${file.name} is no longer on disk. Save writes it again.`);
  }
  const choice = await ask(`${file.name} changed on disk`, 'Load it? Undo brings back what you have here.', [
    'Keep mine',
    'Load from disk',
  ]);
  if (choice === 'Load from disk') await load('level');
  else if (choice) update({ text: null, declinedRevision: revision });
}

export const noticeChangesOnDisk = () =>
  inOrder(async () => {
    const onDisk = await call('revision');
    await settleDrawing(onDisk);
    await settleLevel(onDisk.revision);
  }).catch((error) => offerCopy(reasonFor(error)));

/** @param {Conflict} conflict */
async function mayOverwrite({ revision, changed, readOnly }) {
  /** @param {string} title @param {string} question @param {string[]} more */
  async function agrees(title, question, more = []) {
    const choice = await ask(title, question, ['Cancel', ...more, 'Overwrite']);
    if (choice === 'Load from disk') await load('level');
    return choice === 'Overwrite';
  }
  if (changed && revision !== NO_FILE) {
    const isAgreed = file.isImport
      ? await agrees(`${file.name} already exists`, `Replace it with this import of ${file.source}?`)
      : await agrees(`${file.name} changed on disk`, 'Overwriting loses those changes. Loading can be undone.', [
          'Load from disk',
        ]);
    if (!isAgreed) return false;
  }
  return !readOnly || agrees(`${file.name} is read-only`, 'Replace it all the same?');
}

/** @param {string} revision @returns {Promise<boolean>} */
async function saveOver(revision) {
  const text = textToKeep();
  const response = await post('save', text, { revision });
  /** @type {Conflict} */
  const answer = await response.json();
  if (!response.ok) return (await mayOverwrite(answer)) && saveOver(answer.revision);
  update({ text, revision: answer.revision, isImport: false, declinedRevision: '' });
  return true;
}

/** Resolves to whether the level is saved, and tells the user either way. */
export const save = () =>
  inOrder(async () => {
    // An edit that asked for this has to end first.
    await awaitTurn(() => {});
    const isCurrent = !file.isImport || (await settleDrawing(await call('revision')));
    const isSaved = isCurrent && (await saveOver(file.revision));
    notify(isSaved ? `Saved ${file.name}.` : `${file.name} was not saved.`);
    return isSaved;
  }).catch((error) => (offerCopy(`${file.name} was not saved. ${reasonFor(error, 'A value in it')}`), false));

export async function bake() {
  if (!(await save())) return;
  const { baked, name, diagnostics } = await call('bake');
  const fault = diagnostics.find((each) => each.severity === 'error') ?? diagnostics[0];
  notify(baked ? `Baked ${name}.` : `Saved, but not baked: ${adviceFor(fault)}`);
}
