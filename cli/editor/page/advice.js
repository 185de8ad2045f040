// The baker words its advice for the command line. Here, what cannot be done in the editor is left out.

/** @type {Record<string, string>} */
const OWN_ADVICE = {
  'small-level': 'draw it larger, or lower its Depth',
  'upright-floor':
    'for a track, start the editor with --plane xz; for the ground of a platformer, choose the role wall',
};

/** @param {import('./live.js').Diagnostic} diagnostic */
export function adviceFor({ code, message, cause, remedies = [] }) {
  if (!remedies.some(({ flag }) => flag)) return message;
  const possible = remedies.filter(({ flag }) => !flag).map(({ text }) => text);
  return [cause, OWN_ADVICE[code] ?? possible.join(', or ')].filter(Boolean).join('; ');
}
