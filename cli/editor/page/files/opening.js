// Decides what a new tab shows: unsaved work, the level's file, or an import of its drawing.
import { button, element } from '../base/dom.js';
import { ask, notify } from '../base/messages.js';
import { watch } from '../base/store.js';
import { reasonFor } from '../server/refusals.js';
import { call } from '../server/requests.js';
import { doc } from '../state/document.js';
import { committedText, replaceText, textToKeep } from '../state/history.js';
import { unstored } from '../widgets/typing.js';
import { dropDraft, findDrafts, isOwnDraftSafe, keepSayingOpen, previousTab } from './drafts.js';
import { file, keepDraft, load, NO_FILE, noticeChangesOnDisk } from './file.js';
import { thumbnailOf } from './thumbnail.js';

/** @import {Survey} from '../server/replies.js' */
/** @import {FoundDraft} from './drafts.js' */

/** Those of this page of the drawing that differ from the file and from each other.
 * @param {FoundDraft[]} found @param {Survey} survey */
async function worthwhileDrafts(found, { startsFromDrawing, page }) {
  const ours = found
    .filter((draft) => !startsFromDrawing || (draft.page ?? '') === page)
    .sort((a, b) => Number(b.tab === previousTab) - Number(a.tab === previousTab));
  const saved = ours.length > 0 ? await call('open', 'level').catch(() => undefined) : undefined;
  const seen = new Set([saved?.text]);
  return ours.filter((draft) => {
    if (!seen.has(draft.text)) return seen.add(draft.text);
    dropDraft(draft);
    return false;
  });
}

/** Why a draft may not be what the user expects, if it may not. @param {FoundDraft} draft @param {Survey} survey */
function doubtAbout(draft, { name, source, revision, flags, startsFromDrawing }) {
  if (draft.revision !== revision) return `${name} has changed since that tab opened it.`;
  const isOtherImport = startsFromDrawing && revision === NO_FILE && (draft.flags ?? flags) !== flags;
  return isOtherImport ? `It imported ${source} with other flags, or another version of splinebake.` : '';
}

/** Asks only where there is doubt. @param {FoundDraft[]} drafts @param {Survey} survey */
async function chooseDraft(drafts, survey) {
  const [first] = drafts;
  if (first?.tab === previousTab || (drafts.length === 1 && !doubtAbout(first, survey))) return first;
  for (const [index, draft] of drafts.entries()) {
    const when = new Date(draft.time).toLocaleString();
    const words = `A tab was closed with changes from ${when} that were never saved. ${doubtAbout(draft, survey)}`;
    const choice = await ask(
      `Unsaved work on ${survey.name}${drafts.length > 1 ? `, ${index + 1} of ${drafts.length}` : ''}`,
      element('div', { className: 'draft' }, thumbnailOf(draft.text), words),
      ['Keep for later', 'Discard', 'Restore'],
    );
    if (choice === 'Restore') return Object.assign(draft, { isChosen: true });
    if (choice === 'Discard') dropDraft(draft);
  }
  return undefined;
}

/** @param {Survey} survey @returns {Promise<'level' | 'drawing'>} */
async function chooseFile({ name, source, revision, imports, startsFromDrawing }) {
  if (revision === NO_FILE && startsFromDrawing) return 'drawing';
  if (!imports) return 'level';
  const choices = [`Open ${name}`, `Import ${source}`];
  const choice = await ask(`${name} already exists`, 'Open it, or start again from the drawing?', choices);
  return choice === choices[1] ? 'drawing' : 'level';
}

/** Undo then leads to what the draft started from, or to the file that took its place.
 * @param {FoundDraft & {isChosen?: boolean}} draft @param {Survey} survey @param {boolean} hasOthers */
async function restoreDraft(draft, { startsFromDrawing }, hasOthers) {
  const base = draft.revision === NO_FILE && startsFromDrawing ? 'drawing' : 'level';
  await load(base);
  // The question has told of the change on disk.
  if (draft.isChosen) file.declinedRevision = file.revision;
  file.revision = draft.revision;
  if (draft.drawingRevision && draft.drawingRevision !== NO_FILE) file.drawingRevision = draft.drawingRevision;
  await replaceText(draft.text);
  keepDraft(draft.time).then((isKept) => void (isKept && dropDraft(draft)));
  const others = hasOthers ? " Another tab's is kept, and is offered when you next open the level." : '';
  const withdraw = notify(
    `Your unsaved work is restored.${others}`,
    button('Discard it', () => load(base).then(noticeChangesOnDisk, (error) => notify(reasonFor(error)))),
  );
  // After that, the button would discard more than it says.
  watch(() => [doc.text, file.text], withdraw);
}

/** @param {Survey} survey */
export async function openLevel(survey) {
  const { name, source, page, flags } = survey;
  Object.assign(file, { name, source, page, flags });
  const { left, isOpenElsewhere } = await findDrafts(survey);
  const drafts = await worthwhileDrafts(left, survey);
  const draft = await chooseDraft(drafts, survey);
  if (draft) await restoreDraft(draft, survey, drafts.length > 1);
  else {
    await load(await chooseFile(survey));
    if (isOpenElsewhere) notify(`Another tab is open with changes to ${name} that are not saved, and not shown here.`);
    else if (file.isImport) notify(`Imported ${source}. Saving writes ${name} and leaves the drawing as it is.`);
  }
  noticeChangesOnDisk();
  keepSayingOpen();
  watch(() => [textToKeep()], keepDraft);
  addEventListener('focus', noticeChangesOnDisk);
  addEventListener('beforeunload', (event) => {
    if (!isOwnDraftSafe() || doc.text !== committedText() || unstored.size > 0) event.preventDefault();
  });
}
