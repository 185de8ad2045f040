// What the baker makes of the level. The page asks, and keeps no copy of the rules.
import { readOnly, store } from '../base/store.js';
import { groupsAround, KINDS, membersOfKind } from '../model/groups.js';
import { write } from '../model/json_writer.js';
import { list, nameAt, set, valueAt } from '../model/keys.js';
import { Refusal } from '../server/refusals.js';
import { call, PATIENCE } from '../server/requests.js';
import { body, doc, prefabs, root } from './document.js';

/** @import {Body, Level, Line, Member, OutlineNode} from '../model/types.js' */
/** @import {Extent, InForce, Reading} from '../server/replies.js' */
/** @import {Scope} from './document.js' */
/** @typedef {OutlineNode | Body} Subject What has settings. The level or a prefab stands for its defaults. */

const own = store({
  settings: /** @type {Map<Subject, Record<string, InForce>>} */ (new Map()),
  extents: /** @type {Map<Line, Extent>} */ (new Map()),
  /** References to the skins of other files that the level imports or wears. */
  otherSkins: /** @type {string[]} */ ([]),
  /** The values of `scatterItem` that name a prefab, and not a type of marker. */
  scatteredPrefabs: /** @type {string[]} */ ([]),
});
export const reading = readOnly(own);

/** @type {{root?: Level, text?: string, scope?: Scope | null, fault?: Refusal}} */
let latest = {};

/** Unknown while splinebake is stopped, and for an empty group. @param {Subject} subject @param {string} key */
export const inForce = (subject, key) => own.settings.get(subject)?.[key];

/** Also of what the baker has not read yet, if it is its own. @param {Member} member @param {string} key */
export function textInForce(member, key) {
  const written = valueAt(member, key);
  return inForce(member, key)?.value ?? (Array.isArray(written) ? written.join(' ') : (nameAt(member, key) ?? ''));
}

/** A prefab that is edited on its own is given an instance, since only what is placed has settings. */
function request() {
  const { source, scope, text } = doc;
  if (!scope || scope.instances) return `${scope?.instances?.join(' ') ?? ''}\n${text}`;
  const [level, instances] = [{ ...root() }, list(root(), 'instances')];
  set(level, 'instances', [...instances, { prefab: scope.name }]);
  return `${instances.length}\n${write({ ...source, root: level })}`;
}

/** @param {Reading} reply */
function bind(reply) {
  /** @type {typeof own.settings} */
  const settings = new Map([[body(), reply.settings[reply.defaults]]]);
  for (const kind of KINDS)
    membersOfKind(body(), kind).forEach((member, index) => settings.set(member, reply.settings[reply[kind][index]]));
  for (const { kind, member, above, settings: index } of reply.groups)
    settings.set(groupsAround(body(), membersOfKind(body(), kind)[member])[above], reply.settings[index]);
  const extents = new Map(
    reply.extents.map((each) => [
      list(each.prefab === null ? root() : prefabs()[each.prefab], 'lines')[each.line],
      each,
    ]),
  );
  Object.assign(own, { settings, extents, otherSkins: reply.otherSkins, scatteredPrefabs: reply.scatteredPrefabs });
}

/** Resolves to why the baker cannot read the level as it is now, if it cannot. */
export async function refreshReading() {
  const { text, scope, isFollowed } = doc;
  if (isFollowed) return undefined;
  if (latest.root === root() && latest.text === text && latest.scope === scope) return latest.fault;
  latest = { root: root(), text, scope };
  await call('read', request(), { patience: PATIENCE }).then(bind, (error) => {
    if (error instanceof Refusal) latest.fault = error;
  });
  return latest.fault;
}
