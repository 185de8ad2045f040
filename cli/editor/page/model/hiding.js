// What is hidden is still baked, checked and played. Only the pictures leave it out.
import { KINDS, markTest, membersOfKind } from './groups.js';
import { write } from './json_writer.js';
import { get, set, setValue } from './keys.js';

/** @import {Source} from './json_source.js' */
/** @import {Body, Level, Member} from './types.js' */

/** @param {Member} member */
function withHiddenProperty(member) {
  const copy = { ...member };
  set(copy, 'properties', { ...get(member, 'properties'), 'splinebake-hidden': true });
  return copy;
}

/** A shallow copy. @param {Body} body */
function withHiddenProperties(body) {
  const [copy, isHidden] = [{ ...body }, markTest(body, '_hidden')];
  for (const kind of KINDS.filter((each) => get(body, each))) {
    const members = membersOfKind(body, kind).map((member) => (isHidden(member) ? withHiddenProperty(member) : member));
    setValue(copy, kind, members);
  }
  return copy;
}

/** The level for the live layers, with the property that live_levels.hpp describes. It is never saved.
 * @param {Source<Level>} source */
export function markedAsHidden(source) {
  /** @type {Level} */
  const root = withHiddenProperties(source.root);
  const prefabs = Object.entries(get(root, 'prefabs') ?? {});
  const marked = prefabs.map(([name, prefab]) => [name, prefab && withHiddenProperties(prefab)]);
  if (marked.length > 0) set(root, 'prefabs', Object.fromEntries(marked));
  return write({ ...source, root });
}
