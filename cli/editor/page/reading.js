// What the baker makes of the level and of typed text. The page asks, and keeps no copy of the rules.
import { groupsAround } from './groups.js';
import { write } from './json_source.js';
import { get, KINDS, list, set } from './level.js';
import { call, Refusal } from './server.js';
import { table } from './settings_table.js';
import { body, prefabs, state } from './state.js';

/** @import {Json} from './level.js' */
/** @typedef {{value: string, from: string, name: string, locked: boolean}} InForce As described in reading.hpp. */

/** Milliseconds that input waits for an answer. */
const PATIENCE = 10_000;

/** By line, instance and marker; and by level or prefab, for its defaults. @type {WeakMap<Json, Record<string, InForce>>} */
const settings = new WeakMap();
/** @type {Map<string, Record<string, InForce>>} */
const groupSettings = new Map();
/** @type {WeakMap<Json, CanvasFillRule | 'all'>} */
let areas = new WeakMap();
/** @type {{root?: Json, text?: string, scope?: unknown, fault?: Refusal}} */
let latest = {};

/** Unknown while splinebake is stopped, and for an empty group. @param {Json} thing @param {string} key */
export const inForce = (thing, key) =>
  (typeof thing === 'string' ? groupSettings.get(thing) : settings.get(thing))?.[key];

/** How a line is solid within, if it is. @param {Json} line */
export const areaRuleOf = (line) => areas.get(line);

/** Lines with equal results have one role. @param {Json} line */
export const roleOf = (line) => inForce(line, 'role')?.value ?? JSON.stringify([get(line, 'role'), get(line, 'group')]);

/** A prefab that is edited on its own is given an instance, since only what is placed has settings. */
function request() {
  const { source, scope, text } = state;
  if (!scope || scope.instances) return `${scope?.instances?.join(' ') ?? ''}\n${text}`;
  const [root, instances] = [{ ...source.root }, list(source.root, 'instances')];
  set(root, 'instances', [...instances, { prefab: scope.name }]);
  return `${instances.length}\n${write({ ...source, root })}`;
}

/** @param {any} reading */
function bind(reading) {
  settings.set(body(), reading.settings[reading.defaults]);
  for (const kind of KINDS) {
    list(body(), kind).forEach((thing, index) => settings.set(thing, reading.settings[reading[kind][index]]));
  }
  table.otherSkins = reading.otherSkins;
  groupSettings.clear();
  for (const { kind, member, above, settings: index } of reading.groups) {
    groupSettings.set(groupsAround(body(), list(body(), kind)[member])[above], reading.settings[index]);
  }
  areas = new WeakMap();
  for (const { prefab, line, rule } of reading.areas) {
    const owner = list(prefab === null ? state.source.root : prefabs()[prefab], 'lines')[line];
    if (owner) areas.set(owner, rule);
  }
}

/** Resolves to why the baker cannot read the level as it is now, if it cannot. */
export async function refreshReading() {
  const { source, text, scope, follows } = state;
  if (follows) return undefined;
  if (latest.root === source.root && latest.text === text && latest.scope === scope) return latest.fault;
  latest = { root: source.root, text, scope };
  await call('read', request(), { patience: PATIENCE }).then(bind, (error) => {
    if (error instanceof Refusal) latest.fault = error;
  });
  return latest.fault;
}

/** Reads text as the baker does. Throws a Refusal whose message follows the name of the field.
 * @param {string} text @param {string} [key] A setting; without it, any number. @returns {Promise<Json>} */
export const typedValue = async (text, key = '') =>
  (await call('value', `${key}\n${text}`, { patience: PATIENCE })).value;
