import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { program } from '../consumers/support.mjs';
import { start } from './editor.mjs';
import { assertNear, levelFile, textOf } from './support.mjs';

const curved = (position, [x, y], z = []) => ({
  position,
  tangent1: [-x, -y, ...z.map((rise) => -rise)],
  tangent2: [x, y, ...z],
});

const levelOf = (points, more) => JSON.stringify({ lines: [{ name: 'road', role: 'floor', points, ...more }] });

/** The z of each handle, but for the two that an open line does not use. */
const risesOf = (points) =>
  points.flatMap(({ tangent1, tangent2 }) => [tangent1?.[2] ?? 0, tangent2?.[2] ?? 0]).slice(1, -1);

/** The line must climb as the baker makes it when the same heights are listed in `pointHeights`. */
async function assertEven(editor) {
  const [{ points }] = (await editor.level()).lines;
  const pointHeights = points.map((point) => (point.position ?? point)[2] ?? 0);
  const [listed, converted] = [levelFile('listed.json', levelOf(points, { pointHeights })), levelFile('even.json')];
  execFileSync(program, ['convert', listed, '-o', converted], { stdio: 'pipe' });
  const wanted = risesOf(JSON.parse(textOf(converted)).lines[0].points);
  assert.ok(wanted.some((rise) => rise > 0.1));
  assertNear(risesOf(points), wanted, 0.002);
}

test('a curve climbs evenly through the heights of its points, also after it is reshaped', async (t) => {
  const text = levelOf([curved([0, 0], [1, 0]), curved([3, 2], [1, 0]), curved([6, 0], [1, 0]), [9, 0], [9, 3]]);
  const editor = await start(t, levelFile('climb.json', text), '--plane', 'xz');
  await editor.click([3, 2]);
  await editor.fill('Z', '1');
  await editor.click([6, 0]);
  await editor.fill('Z', '3');
  await assertEven(editor);
  await editor.drag([3, 2], [2, 3]);
  await assertEven(editor);
  await editor.drag([3, 3], [4, 3]);
  await assertEven(editor);
  await editor.click([9, 0]);
  await editor.keys('c');
  await assertEven(editor);
  await editor.keys('Delete');
  await assertEven(editor);
  await editor.keys(...Array(6).fill('Control+z'));
  assert.equal(await editor.settle(), text);
});

test("slopes that are the user's own survive a move, a new point, a split and a join", async (t) => {
  const text = levelOf([curved([0, 0, 0], [2, 0], [2]), curved([6, 0, 1], [2, 0], [-1])]);
  const editor = await start(t, levelFile('hump.json', text), '--plane', 'xz');
  const points = async () => (await editor.level()).lines[0].points;
  await editor.click([6, 0]);
  await editor.keys('ArrowUp', 'ArrowDown');
  assert.equal(await editor.settle(), text);
  await editor.keys('Escape');
  await editor.doubleClick([3, 0]);
  const halves = await points();
  assertNear([halves[1].position[2], ...risesOf(halves)], [1.625, 1, -0.125, 0.125, 0.5], 0.02);
  await editor.keys('Shift+B', 'Control+a', 'Control+j');
  assert.deepEqual(await points(), halves);
});
