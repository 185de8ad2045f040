// Holds the files that repeat the tables of settings and flags to them. With --write, it brings them up to date.
// Usage: generated.mjs BUILD_FOLDER [--write]
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';

const [build, write] = process.argv.slice(2);
const settings = JSON.parse(readFileSync(`${build}/cli/packaging/settings.json`, 'utf8'));
const flags = JSON.parse(readFileSync(`${build}/cli/packaging/flags.json`, 'utf8'));

/** JSON with as much on each line as fits. */
function pretty(value, indent = '', taken = 0) {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const items = Object.entries(value).map(([key, item]) => {
    const lead = Array.isArray(value) ? '' : `${JSON.stringify(key)}: `;
    return lead + pretty(item, `${indent}  `, lead.length);
  });
  const row = open + items.join(', ') + close;
  if (!row.includes('\n') && indent.length + taken + row.length < 120) return row;
  return `${open}\n${items.map((item) => `${indent}  ${item}`).join(',\n')}\n${indent}${close}`;
}

function schemaOf({ key, type, range, choices, expects, meaning }, definitions) {
  const description = `${meaning}.`;
  if (key in definitions) return { description, $ref: `#/$defs/${key}` };
  if (choices) return { description, enum: choices };
  if (type === 'list') return { description, oneOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' } }] };
  if (type === 'numbers') return { description, type: 'array', items: { type: 'number', minimum: range[0], maximum: range[1] } };
  if (type === 'section') return { description, $ref: '#/$defs/section' };
  if (type !== 'number') return { description, type: type === 'word' ? 'string' : type };
  const least = range[0] > 0 && range[0] < 1e-300 ? { exclusiveMinimum: 0 } : { minimum: range[0] };
  return { description, type: expects.includes('whole') ? 'integer' : 'number', ...least, maximum: range[1] };
}

function withSchemaEntries(text) {
  const schema = JSON.parse(text);
  const entries = Object.fromEntries(settings.map((setting) => [setting.key, schemaOf(setting, schema.$defs)]));
  schema.$defs.settings.properties = { ...entries, properties: schema.$defs.settings.properties.properties };
  return `${pretty(schema)}\n`;
}

function withTable(text) {
  const rows = settings.map(({ key, attribute, flag, choices, meaning, fallback }) => {
    const values = choices ? `: ${choices.map((word) => `\`${word}\``).join(', ')}` : '';
    return `| \`${key}\` | \`${attribute}\` | ${flag ? `\`--${flag}\`` : ''} | ${fallback} | ${meaning}${values} |\n`;
  });
  const head = '| JSON and rules | SVG | Flag | Default | Meaning |\n|---|---|---|---|---|\n';
  const start = text.indexOf(head);
  assert.notEqual(start, -1, 'the table of settings is missing');
  return text.slice(0, start) + head + rows.join('') + text.slice(text.indexOf('\n\n', start) + 1);
}

function flagTypes() {
  const members = flags.map(({ name, type, repeats, help }) => {
    const known = { '': 'boolean', N: 'number', METRES: 'number', PIXELS: 'number', 'X,Y': 'string | [number, number]' };
    const choices = /^[a-z0-9-]+\|/.test(type) ? type.split('|').map((word) => `'${word}'`).join(' | ') : 'string | number';
    const one = known[type] ?? (repeats ? 'string' : choices);
    const key = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const keys = repeats ? [key, `${key}s`] : [key];
    return keys.map((each) => `  /** ${help} */\n  ${each}?: ${repeats ? `${one} | Array<${one}>` : one};\n`).join('');
  });
  return `// \`make generated\` writes this from the table of flags.\nexport interface Flags {\n${members.join('')}}\n`;
}

/** Fills in the lists of an Inkscape dialog. An entry is a word, or a value and its text. */
function withLists(lists) {
  const option = ([value, text = value]) => `    <option value="${value}">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</option>\n`;
  return (text) => text.replace(/(<param name="(\w+)".*"combo".*\n)(?: *<option.*\n)*/g, (_, head, name) =>
    head + lists(name).map((entry) => option([entry].flat())).join(''));
}

const settingEntries = settings.filter(({ key }) => key !== 'role').map(({ key, attribute, meaning, choices }) =>
  [attribute, `${key}: ${choices?.join(', ') ?? meaning.replace(/^./, (first) => first.toLowerCase()).replace(/[.;] .*/, '')}`]);

const updates = {
  'schemas/level.schema.json': withSchemaEntries,
  'docs/drawing.md': withTable,
  'lib/bindings/javascript/flags.d.ts': flagTypes,
  'cli/inkscape/save.inx': withLists((name) => ['usual', ...flags.find((flag) => flag.name === name).type.split('|')]),
  'cli/inkscape/role.inx': withLists(() => [...settings.find(({ key }) => key === 'role').choices, 'unset']),
  'cli/inkscape/setting.inx': withLists(() => [...settingEntries, ['property', 'A property for the game']]),
};
for (const [name, update] of Object.entries(updates)) {
  const path = new URL(`../../${name}`, import.meta.url);
  const text = readFileSync(path, 'utf8');
  if (write) writeFileSync(path, update(text));
  else assert.equal(text, update(text), `${name} is behind the tables of settings and flags; run make generated`);
}
