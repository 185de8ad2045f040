// Seeded gestures with the mouse and the keys. For a long run, set the number of seeds in SPLINEBAKE_CASES.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { start } from './editor.mjs';
import { commentsOf, levelFile, parseWithComments, randomOf } from './support.mjs';

const SEEDS = Number(process.env.SPLINEBAKE_CASES ?? 2);
const GESTURES = 30;

const LEVEL = `// The level
{"groups": {/* on a group */ "hill": {"depth": 2.0}},
 "prefabs": {"post": {"lines": [/* in a prefab */ {"points": [[0, 0], [0, 0.5]]}]}},
 "lines": [
  // Walls
  {"name": "west", "color": "red", "points": [
    // Foot
    [0, 0], [0.50, 2], // knee
    {"position": [0, 4], /* handle */ "tangent1": [0.5, -0.5]}, [1, 6]]},
  {"name": "east", /* blue */ "color": "blue", "points": [[9, 0], /* bend */ [8, 3], [9, 6]]}, // far side

  /* The hill */
  {"name": "mound", "group": "hill", "closed": true, "points": [[2, 0], [6, 0], /* top */ [5, 2.5], [3, 2.5]]},
  // Unseen
  {"name": "cave", "group": "hill", "_hidden": true, "points": [[3.5, 0.5], [4, 1.5], [4.5, 0.5]]},
  {"name": "sky", "role": "decor", "_locked": true, "points": [[2, 6], [7, 6]]}
  // No more lines
 ],
 "instances": [
  // Posts
  {"name": "near", "prefab": "post", "position": [3, 4]}, {"name": "far", "prefab": "post", "position": [6, 4]}],
 "markers": [/* Markers */ {"name": "gold", "position": [7, 1.5], "radius": 0.250} // the only one
 ]}`;

const KINDS = ['lines', 'instances', 'markers'];
const membersOf = (level) => KINDS.flatMap((kind) => level[kind] ?? []);
const positionOf = (point) => point.position ?? point;
const placesOf = (member) => member.points?.map(positionOf) ?? [member.position];
const isSeen = (member) => !member._hidden && !member._locked;

const stemOf = ({ name = '' }) => name.replace(/-\d+$/, '');

async function clickRows(editor, first, ...more) {
  await editor.clickRow(first);
  for (const name of more) await editor.holding('Control', () => editor.clickRow(name));
}

/** Each selects something. */
const CHOICES = {
  point: (editor, { pick }, level) => editor.click(pick(placesOf(pick(membersOf(level).filter(isSeen))))),
  async box(editor, { below }) {
    const places = await editor.page.evaluate(async () => (await import('./views/framing.js')).placesOfLevel());
    await editor.drag([Math.min(...places.map(([x]) => x)) - 0.3, 1 + below(2)], [1 + below(8), 3 + below(4)]);
  },
  async rows(editor, { pick, below }) {
    const rows = (await editor.outline()).slice(0, 20).map((row) => row.trim());
    await clickRows(editor, ...Array.from({ length: 1 + below(2) }, () => pick(rows)));
  },
};

/** For the acts that a choice at random seldom suits. */
const CHOICES_FOR = {
  async split(editor, { pick }, { lines }) {
    const inner = lines.filter(isSeen).flatMap((line) => placesOf(line).slice(1, -1));
    if (inner.length > 0) await editor.click(pick(inner));
  },
  async join(editor, { pick }, { lines }) {
    const open = lines.filter((line) => isSeen(line) && !line.closed);
    const pairs = open.flatMap((a, i) =>
      open.slice(0, i).flatMap((b) => (stemOf(a) === stemOf(b) ? [[a.name, b.name]] : [])),
    );
    if (pairs.length > 0) await clickRows(editor, ...pick(pairs));
  },
  async ungroup(editor, { pick }, { groups }) {
    if (groups) await editor.clickRow(pick(Object.keys(groups)));
  },
};

const keys =
  (...chords) =>
  (editor) =>
    editor.keys(...chords);

/** Those that are listed in KEEP_OTHER_POINTS must also leave alone the points of a line that are not selected. */
const ACTS = {
  nudge: keys('ArrowUp'),
  curve: keys('c'),
  remove: keys('Delete'),
  cut: keys('Control+x'),
  duplicate: keys('Control+d'),
  paste: keys('Control+c', 'Control+v'),
  split: keys('Shift+B'),
  join: keys('Control+j'),
  close: keys('Shift+C'),
  group: keys('Control+g'),
  ungroup: keys('Control+Shift+G'),
  raise: keys('PageUp'),
  async drag(editor, { below }, place) {
    if (place) await editor.drag(place, [place[0] + 0.5 - below(2), place[1] + 0.5 - below(2)]);
  },
  async prefab(editor) {
    await editor.keys('k');
    await editor.sees('dialog', 'Name the prefab');
    await editor.keys('Enter');
  },
  async type(editor, { below }) {
    if ((await editor.count('[name="Depth"]')) === 0) return;
    await editor.typeIn('Depth', `${1 + below(9)}${below(2) ? '\n' : '\t'}`);
    await editor.spaceDrag([4, 3], [4, 3]);
  },
};
const KEEP_OTHER_POINTS = ['nudge', 'curve', 'remove', 'cut', 'duplicate', 'paste', 'drag', 'type'];

/** For each member in the order of the file: whether it is selected, and which of its points are. */
const selectionOf = (editor) =>
  editor.page.evaluate(async () => {
    const [{ selectedAnchors, editing }, { body }, { membersOf }] = await Promise.all(
      ['./state/selection.js', './state/document.js', './model/groups.js'].map((name) => import(name)),
    );
    return membersOf(body()).map((member) => {
      const points = selectedAnchors().flatMap(({ path, index }) => (path.line === member ? [index] : []));
      return { isSelected: points.length > 0 || editing.selection.has(member), points };
    });
  });

/** Whether some values are all among others, in the same order. */
function areAmong(wanted, all) {
  const texts = all.map((each) => JSON.stringify(each));
  let at = 0;
  return wanted.every((each) => (at = texts.indexOf(JSON.stringify(each), at) + 1) > 0);
}

function assertOnlySelectionChanged(before, after, selection, act) {
  const members = membersOf(before);
  if (act === 'drag' && after.lines.length < before.lines.length) {
    // An end was dropped on one of a line like it, which is then a part of the gesture.
    const [dragged, ...more] = members.filter((_, i) => selection[i].isSelected);
    assert.deepEqual(more, []);
    const alike = members.map((member) => ({ isSelected: stemOf(member) === stemOf(dragged) }));
    return assertOnlySelectionChanged(before, after, alike, 'join');
  }
  assert.ok(
    areAmong(
      members.filter((_, i) => !selection[i].isSelected),
      membersOf(after),
    ),
    'another member changed',
  );
  for (const [name, prefab] of Object.entries(before.prefabs)) assert.deepEqual(after.prefabs[name], prefab);
  assert.equal(after.defaults, undefined);
  if (!KEEP_OTHER_POINTS.includes(act)) return;
  members.forEach(({ name, points = [] }, i) => {
    const others = points.filter((_, index) => !selection[i].points.includes(index));
    if (others.length > 1)
      assert.ok(areAmong(others, after.lines.find((line) => line.name === name).points), `${name} changed`);
  });
}

test('random gestures change only what is selected, lose no comment, and can be undone', async (t) => {
  const effective = new Set();
  for (let seed = 0; seed < SEEDS; seed++) {
    const [editor, random] = [await start(t, levelFile(`random-${seed}.json`, LEVEL)), randomOf(seed)];
    const acts = Object.keys(ACTS);
    let text = LEVEL;
    for (let step = 0; step < GESTURES; step++) {
      const [choice, act] = [random.pick(Object.keys(CHOICES)), acts[(step + seed) % acts.length]];
      const before = parseWithComments(text);
      await editor.keys('Escape', 'f');
      await editor.settle();
      await (CHOICES_FOR[act] ?? CHOICES[choice])(editor, random, before);
      const where = `seed ${seed}, step ${step}: ${choice}, ${act}`;
      assert.equal(await editor.settle(), text, `selecting changed the level at ${where}`);
      const selection = await selectionOf(editor);
      if (!selection.some(({ isSelected }) => isSelected)) continue;
      const places = membersOf(before).flatMap((member, i) =>
        isSeen(member) && selection[i].isSelected ? [placesOf(member)[selection[i].points[0] ?? 0]] : [],
      );
      await ACTS[act](editor, random, random.pick(places));
      const edited = await editor.settle();
      const after = parseWithComments(edited);
      try {
        assert.deepEqual(commentsOf(edited), commentsOf(LEVEL));
        assertOnlySelectionChanged(before, after, selection, act);
      } catch (cause) {
        throw new Error(`${where}: ${cause.message}\n${text}\n${edited}`, { cause });
      }
      if (edited === text) continue;
      effective.add(act);
      // Undo reads the text anew, so edits are tried both on a fresh level and on top of each other.
      if (random.below(3) === 0 || membersOf(after).filter(isSeen).length < 4) {
        await editor.keys('Control+z');
        assert.equal(await editor.settle(), text, `undo after ${where}`);
      } else text = edited;
    }
    await editor.close();
    await editor.server.stop();
  }
  assert.deepEqual(effective, new Set(Object.keys(ACTS)));
});
