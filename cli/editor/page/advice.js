// The baker words its advice for the command line. Here, what cannot be done in the editor is left out.

/** @type {Record<string, string>} */
const OWN_ADVICE = {
  'small-level': 'draw it larger, or lower its Depth',
  'upright-floor':
    'for a track, start the editor with --plane xz; for the ground of a platformer, choose the role wall',
};
const FLAG = /(?:^|\s)--[a-z]/;

/** A message is what is wrong, a semicolon, and remedies joined by "or".
 * @param {import('./live.js').Diagnostic} diagnostic */
export function adviceFor({ code, message }) {
  const end = message.lastIndexOf('; ');
  const [fault, advice] = [message.slice(0, end), message.slice(end + 2)];
  if (end < 0 || !FLAG.test(advice)) return message;
  const remedies = advice.split(/,? or /).filter((remedy) => !FLAG.test(remedy));
  return [fault, OWN_ADVICE[code] ?? remedies.join(', or ')].filter(Boolean).join('; ');
}
