// Decides what a new tab shows: unsaved work, the level's file, or an import of its drawing.
import { ask, button, notify } from './dom.js';
import { drop, findDrafts, isOwnDraftSent, previousTab } from './drafts.js';
import { hasUnstoredText } from './field.js';
import { file, keepDraft, load, NO_FILE, noticeChangesOnDisk } from './files.js';
import { committedText, replaceText } from './history.js';
import { call, messageOf } from './server.js';
import { on, state } from './state.js';

/** @import {FoundDraft} from './drafts.js' */
/**
 * @typedef {object} Survey What splinebake has for this level.
 * @property {string} name
 * @property {string} source
 * @property {string} key
 * @property {string} revision
 * @property {string} drawingRevision
 * @property {boolean} imports The drawing's level has not been saved since splinebake started.
 * @property {boolean} sourceIsNewer
 * @property {[string, string][]} drafts
 * @property {string} stamp Changes when the level's files do.
 */

/** Those that differ from the file and from each other. @param {Survey} survey */
async function worthwhileDrafts({ key, drafts }) {
  const found = findDrafts(key, drafts).sort((a, b) => Number(b.tab === previousTab) - Number(a.tab === previousTab));
  const saved = found.length > 0 ? await call('open', 'level').catch(() => ({})) : {};
  const seen = new Set([saved.text]);
  return found.filter((draft) => {
    if (!seen.has(draft.text)) return seen.add(draft.text);
    drop(draft);
    return false;
  });
}

/** Asks only where there is doubt. @param {FoundDraft[]} drafts @param {Survey} survey */
async function chooseDraft(drafts, { revision }) {
  const [first] = drafts;
  if (first?.tab === previousTab || (drafts.length === 1 && first.revision === revision)) return first;
  for (const [index, draft] of drafts.entries()) {
    const choice = await ask(
      drafts.length > 1 ? `Unsaved work, ${index + 1} of ${drafts.length}` : 'Unsaved work',
      `A tab has changes from ${new Date(draft.time).toLocaleString()} that were never saved.` +
        (draft.revision === revision ? '' : ` ${file.name} has changed since that tab opened it.`),
      ['Keep for later', 'Discard', 'Restore'],
    );
    if (choice === 'Restore') return Object.assign(draft, { isChosen: true });
    if (choice === 'Discard') drop(draft);
  }
  return undefined;
}

/** @param {Survey} survey @returns {Promise<'level' | 'drawing'>} */
async function chooseFile({ name, source, revision, imports, sourceIsNewer }) {
  if (revision === NO_FILE) return 'drawing';
  if (!imports) return 'level';
  const choice = await ask(
    `${name} already exists`,
    `Open it, or start again from the drawing?${sourceIsNewer ? ` ${source} has changed since ${name} was saved.` : ''}`,
    [`Open ${name}`, `Import ${source}`],
  );
  return choice === `Import ${source}` ? 'drawing' : 'level';
}

/** Undo then leads to what the draft started from, or to the file that took its place.
 * @param {FoundDraft & {isChosen?: boolean}} draft @param {boolean} hasOthers */
async function restore(draft, hasOthers) {
  const base = draft.revision === NO_FILE ? 'drawing' : 'level';
  await load(base);
  // The question has told of the change on disk.
  if (draft.isChosen) file.declinedRevision = file.revision;
  file.revision = draft.revision;
  if (draft.drawingRevision && draft.drawingRevision !== NO_FILE) file.drawingRevision = draft.drawingRevision;
  await replaceText(draft.text);
  keepDraft(draft.time).then((isKept) => void (isKept && drop(draft)));
  const others = hasOthers ? " Another tab's is kept, and is offered when you next open the level." : '';
  notify(
    `Your unsaved work is restored.${others}`,
    button('Discard it', () => load(base).catch((error) => notify(messageOf(error)))),
  );
}

/** @param {Survey} survey */
export async function open(survey) {
  const { name, source, drawingRevision } = survey;
  Object.assign(file, { name, source, drawingRevision });
  const drafts = await worthwhileDrafts(survey);
  const draft = await chooseDraft(drafts, survey);
  if (draft) {
    await restore(draft, drafts.length > 1);
    noticeChangesOnDisk();
  } else {
    await load(await chooseFile(survey));
    if (file.isImport) notify(`Imported ${source}. Saving writes ${name} and leaves the drawing as it is.`);
  }
  on(['step'], () => keepDraft());
  addEventListener('focus', noticeChangesOnDisk);
  addEventListener('beforeunload', (event) => {
    if (!isOwnDraftSent() || state.text !== committedText() || hasUnstoredText()) event.preventDefault();
  });
}
