// Shows why the level's file cannot be read, and waits for it to change.
import { button, byId, element } from '../base/dom.js';
import { notify } from '../base/messages.js';
import { pause } from '../base/queues.js';
import { reasonFor } from '../server/refusals.js';
import { call } from '../server/requests.js';

/** @import {Refusal} from '../server/refusals.js' */
/** @import {Excerpt} from '../server/replies.js' */

/** Milliseconds between looks at the disk. */
const POLL_TIME = 250;
const LINES_AROUND = 3;

/** Resolves to the next stamp of the level's files. @param {string} stamp @returns {Promise<string>} */
export async function changeOnDisk(stamp) {
  for (;;) {
    const now = (await call('stamp')).stamp;
    if (now !== stamp) return now;
    await pause(POLL_TIME);
  }
}

/** @param {Excerpt} excerpt @param {number} line The number of the one at fault. */
function listing({ before, after }, line) {
  const [above, below] = [before, after].map((text) => text.split(/\r\n?|\n/));
  const [start, [culprit = ' ', ...rest]] = [above.pop() ?? '', below.shift() ?? ''];
  const shownAbove = above.slice(-LINES_AROUND);
  const rows = [
    ...shownAbove.map((text) => [text]),
    [start, element('mark', {}, culprit), rest.join('')],
    ...below.slice(0, LINES_AROUND).map((text) => [text]),
  ];
  const cells = rows.flatMap((parts, index) => [
    element('span', {}, `${line - shownAbove.length + index}`),
    element('code', { className: index === shownAbove.length ? 'at-fault' : '' }, ...parts),
  ]);
  return element('div', { className: 'listing' }, ...cells);
}

/** @param {Refusal} refusal @param {string} name The level's. */
export function showFault({ diagnostic: { message, file, line = 0, column }, excerpt }, name) {
  const where = [file?.split('/').at(-1) || name, line && `line ${line}`, column && `column ${column}`];
  byId('fault').replaceChildren(
    element('h2', {}, where.filter(Boolean).join(', ')),
    element('div', {}, message.endsWith('?') ? message : `${message}.`),
    ...(excerpt ? [listing(excerpt, line)] : []),
    element('p', {}, 'Mend the file and save it. This page then loads it.'),
  );
  byId('fault').hidden = false;
}

export const hideFault = () => void (byId('fault').hidden = true);

/** For what the page cannot go on after. @param {unknown} error */
export const offerReload = (error) =>
  notify(
    reasonFor(error),
    button('Try again', () => location.reload()),
  );
