// All tests that need a browser, in one process so that they share it. Pick some with --test-name-pattern.
import { after } from 'node:test';

import { closeBrowser } from './editor.mjs';

import './drawing.mjs';
import './drafts.mjs';
import './files.mjs';
import './fields.mjs';
import './gestures.mjs';
import './checks.mjs';
import './settings.mjs';
import './shaping.mjs';
import './slopes.mjs';
import './outline.mjs';
import './play.mjs';
import './ball.mjs';
import './models.mjs';
import './following.mjs';
import './whole_levels.mjs';
import './keyboard.mjs';
import './unsaved_work.mjs';
import './comments.mjs';
import './joins.mjs';
import './groups.mjs';
import './reach.mjs';
import './new_things.mjs';
import './random_gestures.mjs';

after(closeBrowser);
