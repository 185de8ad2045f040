// The manual's example in Box2D 2.4.
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fixture, program, run, scratch } from '../consumers/support.mjs';
import { checks, judge } from './checks.mjs';

const outline = join(scratch, 'proving.json');
run(program, ['check', fixture('proving.svg'), '--outline', outline, '--strict']);
const input = JSON.stringify(checks.map(({ trial }) => trial));
const played = JSON.parse(run(join(dirname(program), 'tests/engines/box2d_trials'), [outline], { input }));
checks.forEach((check, index) => test(`Box2D: ${check.name}`, (t) => t.diagnostic(judge(check, played[index]))));
