// A .tscn in Godot 4, with no script of ours.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { bake, fixture, levelFile, root, scratch } from '../consumers/support.mjs';
import { checks, judge } from './checks.mjs';
import { play, printedBy, project } from './godot_support.mjs';
import { matchWithFront, meadow, openPage, views } from './pictures.mjs';

const folder = project('2d', 'trials_2d.gd', '[physics]\n2d/default_linear_damp=0\n2d/default_angular_damp=0');
bake(fixture('proving.svg'), '2d/proving.tscn', '--strict');
for (const fps of new Set(checks.map((check) => check.trial.fps))) {
  const due = checks.filter((check) => check.trial.fps === fps);
  const played = play(folder, due.map((check) => check.trial), fps);
  due.forEach((check, index) => test(`2D: ${check.name}`, (t) => t.diagnostic(judge(check, played[index]))));
}

const odd = 'a"b\\c\n[node name="x"]/.:@% é';
const properties = { [odd]: [odd, { deep: 1e-7 }], size: 2.5 };
const room = {
  lines: [
    { name: odd, properties, role: 'arena', closed: true, points: [[0, 0], [10, 0], [10, -6], [0, -6]] },
    { name: 'screen', points: [[5, 0], [5, -4]] },
    { name: 'arc', role: 'route', points: [{ position: [1, -5], tangent2: [0, 1] }, { position: [3, -5], tangent1: [0, 1] }] },
  ],
};
const onArc = (t) => [200 * (3 * t * t - 2 * t ** 3), 300 * t * (1 - t)];
const lengthOfArc = Array.from({ length: 999 }, (_, step) => [onArc(step / 999), onArc((step + 1) / 999)])
  .reduce((sum, [from, to]) => sum + Math.hypot(to[0] - from[0], to[1] - from[1]), 0);
const gallery = project('gallery', 'inspect_2d.gd');
bake(levelFile(room), 'gallery/room.tscn', '--navmesh', '--agent-radius', '0.25');
bake(meadow, 'gallery/meadow.tscn');
const seen = play(gallery, [{ level: 'room.tscn', view: views[0] }, ...views.map((view) => ({ level: 'meadow.tscn', view }))], 60, []);
const nodeOf = (wanted) => seen[0].nodes.find(({ type }) => type === wanted);

test("a designer's text stays text", () => assert.deepEqual(nodeOf('StaticBody2D'), { type: 'StaticBody2D', name: odd, properties }));
test('a route keeps its curve', () => assert.ok(Math.abs(nodeOf('Path2D').length - lengthOfArc) < 0.2, nodeOf('Path2D').length));
test("Godot's own search goes round a wall", () => {
  const { way } = nodeOf('NavigationRegion2D');
  assert.deepEqual(way.at(-1).map(Math.round), [900, 100]);
  assert.ok(way.some(([, y]) => y > 420));
});

const page = await openPage();
after(() => page.browser().close());
views.forEach((view, index) =>
  test(`the meadow from ${view.left} m looks as its glTF does from the front`, async (t) => {
    const share = await matchWithFront(page, bake(meadow, 'level.glb'), seen[index + 1].picture, view, `godot-${view.left}`);
    t.diagnostic(share);
    assert.ok(share >= 0.99, `${share}`);
  }));

test("the tutorial's ball rolls to the exit", () => {
  const game = join(scratch, 'tutorial');
  cpSync(join(root, 'docs/examples/godot-ball'), game, { recursive: true });
  cpSync(fixture('skins'), join(game, 'skins'), { recursive: true });
  cpSync(join(root, 'docs/examples/rolling-ball/level.svg'), join(game, 'level.svg'));
  cpSync(join(root, 'tests/engines/godot'), game, { recursive: true });
  appendFileSync(join(game, 'project.godot'), '[autoload]\nKeys="*res://hold_right.gd"\n');
  bake(join(game, 'level.svg'), 'tutorial/level.tscn', '--strict');
  assert.match(printedBy(game, '--headless', '--fixed-fps', '60', '--quit-after', '900').join('\n'), /Reached trigger-exit/);
});
