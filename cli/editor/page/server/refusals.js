// What splinebake will not take, and how that is put to a user who sees neither a file nor a command line.

/** @import {Diagnostic, Excerpt} from './replies.js' */

/** In place of remedies that name a flag. @type {Record<string, string>} */
const OWN_ADVICE = {
  'small-level': 'draw it larger, or lower its Depth',
  'upright-floor': 'for a track, choose the Plane xz; for the ground of a platformer, choose the role wall',
};

/** What cannot be done in the editor is left out. @param {Diagnostic} diagnostic */
export function adviceFor({ code, message, cause, remedies }) {
  if (!remedies.some(({ flag }) => flag)) return message;
  const possible = remedies.filter(({ flag }) => !flag).map(({ text }) => text);
  return [cause, OWN_ADVICE[code] ?? possible.join(', or ')].filter(Boolean).join('; ');
}

/** @param {string} words */
export const asSentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}${words.endsWith('?') ? '' : '.'}`;

/** @param {string} code @param {string} cause @returns {Diagnostic} */
export const errorDiagnostic = (code, cause) => ({ code, severity: 'error', message: cause, cause, remedies: [] });

export class Refusal extends Error {
  /** @param {Diagnostic} diagnostic @param {Excerpt} [excerpt] */
  constructor(diagnostic, excerpt) {
    super(asSentence(adviceFor(diagnostic)));
    this.diagnostic = diagnostic;
    this.excerpt = excerpt;
  }

  /** Of a typed value, by the page itself. @param {string} predicate Such as "is zero". */
  static ofValue(predicate) {
    return new Refusal({ ...errorDiagnostic('setting', `value ${predicate}`), path: 'value' });
  }
}

/** @param {unknown} error @param {string} subject What the user would call the value at fault, in place of its path. */
export function reasonFor(error, subject = 'That') {
  if (!(error instanceof Refusal)) return error instanceof Error ? error.message : String(error);
  const [{ path, cause }, advice] = [error.diagnostic, adviceFor(error.diagnostic)];
  return path && cause.startsWith(`${path} `) ? asSentence(subject + advice.slice(path.length)) : error.message;
}
