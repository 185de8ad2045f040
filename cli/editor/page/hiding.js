// What is hidden is still baked, checked and played. Only the pictures leave it out.
import { markTest } from './groups.js';
import { write } from './json_source.js';
import { get, KINDS, list, set } from './level.js';
import { prefabs, state } from './state.js';

/** @import {Json} from './level.js' */

/** @param {Json} member */
function withHiddenProperty(member) {
  const copy = { ...member };
  set(copy, 'properties', { ...get(member, 'properties'), 'splinebake-hidden': true });
  return copy;
}

/** A shallow copy. @param {Json} body The level or a prefab. */
function withHiddenProperties(body) {
  const [copy, isHidden] = [{ ...body }, markTest(body, '_hidden')];
  for (const kind of KINDS.filter((each) => get(body, each))) {
    const members = list(body, kind).map((member) => (isHidden(member) ? withHiddenProperty(member) : member));
    set(copy, kind, members);
  }
  return copy;
}

/** The level for the live layers, with the property that live_levels.hpp describes. It is never saved. */
export function textToShow() {
  if (!state.text.includes('"_hidden"')) return state.text;
  const root = withHiddenProperties(state.source.root);
  const marked = Object.entries(prefabs()).map(([name, prefab]) => [name, prefab && withHiddenProperties(prefab)]);
  if (marked.length > 0) set(root, 'prefabs', Object.fromEntries(marked));
  return write({ ...state.source, root });
}
