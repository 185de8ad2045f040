// The level's file: loading, saving and baking it, and noticing when it changes on disk.
import { adviceFor } from './advice.js';
import { ask, button, element, notify } from './dom.js';
import { keep } from './drafts.js';
import { committedText, replaceText } from './history.js';
import { call, messageOf, oneAtATime, post } from './server.js';
import { announce, state } from './state.js';
import { awaitTurn } from './turns.js';

/** @import {Diagnostic} from './live.js' */

export const NO_FILE = 'none';

export const file = {
  name: '',
  /** The SVG that the editor was started with. */
  source: '',
  /** The level is an import of that which has not been saved. */
  isImport: false,
  /** Of the drawing, when the user last saw it. */
  drawingRevision: NO_FILE,
  /** Of the file that the edits started from. */
  revision: NO_FILE,
  /** Of a change on disk that the user chose not to load. */
  declinedRevision: '',
  /** What loading again would give, or null if that is not known. */
  text: /** @type {string | null} */ (null),
  /** What the import left out. */
  warnings: /** @type {Diagnostic[]} */ ([]),
};

/** Otherwise our own save could pass for a change on disk. */
const inOrder = oneAtATime();
let drafted = '';

export const isUnsaved = () => state.text !== file.text || file.isImport;

function download() {
  const href = URL.createObjectURL(new Blob([state.text], { type: 'application/json' }));
  element('a', { href, download: file.name }).click();
  URL.revokeObjectURL(href);
}

/** @param {unknown} error */
const offerCopy = (error) => notify(messageOf(error), button('Download a copy', download));

/** Brings this tab's draft up to date. Resolves to whether splinebake has it. */
export async function keepDraft(time = Date.now()) {
  const [text, { revision, drawingRevision }] = [committedText(), file];
  const signature = text === file.text ? '' : revision + drawingRevision + text;
  if (signature === drafted) return true;
  drafted = signature;
  return keep(signature ? { time, revision, drawingRevision, text } : { time }).then(
    () => true,
    (error) => (offerCopy(error), false),
  );
}

/** @param {Partial<typeof file>} changes */
function update(changes) {
  Object.assign(file, changes);
  keepDraft();
  announce('file');
}

/** @param {'level' | 'drawing'} wanted */
export async function load(wanted) {
  const { text, revision, drawing, drawingRevision, warnings } = await call('open', wanted);
  await awaitTurn(() => {
    Object.assign(file, { text, revision, warnings, isImport: drawing !== '', declinedRevision: '' });
    if (file.isImport) file.drawingRevision = drawingRevision;
    return replaceText(text);
  });
  update({});
}

/** Resolves to whether the user goes on with what is here. @param {string} drawingRevision */
async function settleDrawing(drawingRevision) {
  if ([file.drawingRevision, NO_FILE].includes(drawingRevision)) return true;
  const choice = await ask(`${file.source} changed on disk`, 'Import it again? Undo brings back what you have here.', [
    'Keep mine',
    'Import again',
  ]);
  if (choice === 'Import again') return load('drawing').then(() => false);
  if (file.isImport) update({ text: null });
  // With no answer, the question comes again.
  if (choice) update({ drawingRevision });
  return choice === 'Keep mine';
}

/** @param {string} revision */
async function settleLevel(revision) {
  if (file.isImport || [file.revision, file.declinedRevision].includes(revision)) return;
  if (revision === NO_FILE) {
    update({ text: null, revision });
    return notify(`${file.name} is no longer on disk. Save writes it again.`);
  }
  // From now on, this tab may hold the only copy of its text.
  update({ text: null, declinedRevision: revision });
  const choice = await ask(`${file.name} changed on disk`, 'Load it? Undo brings back what you have here.', [
    'Keep mine',
    'Load from disk',
  ]);
  if (choice === 'Load from disk') await load('level');
}

export const noticeChangesOnDisk = () =>
  inOrder(async () => {
    const { revision, drawingRevision } = await call('revision');
    await settleDrawing(drawingRevision);
    await settleLevel(revision);
  }).catch(offerCopy);

/** @param {{revision: string, changed: boolean, readOnly: boolean}} conflict */
async function mayOverwrite({ revision, changed, readOnly }) {
  const agrees = async (
    /** @type {string} */ title,
    /** @type {string} */ question,
    more = /** @type {string[]} */ ([]),
  ) => {
    const choice = await ask(title, question, ['Cancel', ...more, 'Overwrite']);
    if (choice === 'Load from disk') await load('level');
    return choice === 'Overwrite';
  };
  if (changed && revision !== NO_FILE) {
    if (!file.isImport) update({ text: null });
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
  const text = committedText();
  const response = await post('save', text, { revision });
  const answer = await response.json();
  if (!response.ok) return (await mayOverwrite(answer)) && saveOver(answer.revision);
  update({ text, revision: answer.revision, isImport: false, declinedRevision: '' });
  notify(`Saved ${file.name}.`);
  return true;
}

/** Resolves to whether the level is saved. */
export const save = () =>
  inOrder(async () => {
    if (file.isImport && !(await settleDrawing((await call('revision')).drawingRevision))) return false;
    return saveOver(file.revision);
  }).catch((error) => (offerCopy(error), false));

export async function bake() {
  if (!(await save())) return;
  /** @type {{baked: boolean, name: string, diagnostics: Diagnostic[]}} */
  const { baked, name, diagnostics } = await call('bake');
  const fault = diagnostics.find((each) => each.severity === 'error') ?? diagnostics[0];
  notify(baked ? `Baked ${name}.` : `Saved, but not baked: ${adviceFor(fault)}`);
}
