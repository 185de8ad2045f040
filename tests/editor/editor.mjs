// Works the editor with a real mouse and real keys, in the browser that SPLINEBAKE_BROWSER names.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

import { isFirefox, launch } from './launch.mjs';
import { parseWithComments, serve } from './support.mjs';

const PATIENCE = 30_000;

export { isFirefox };
/** Firefox has none without a display. */
export const hasWebGl = !isFirefox;

let browser;

export const closeBrowser = async () => (await browser)?.close();

/** Resolves to the first truthy result. */
export async function eventually(check, wanted = check) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(10)) {
    const result = await check();
    if (result) return result;
  }
  assert.fail(`waited in vain for ${wanted}`);
}

/** Opens a tab on a URL, and leaves any question there unanswered. */
export async function newTab(t, url) {
  const page = await (await (browser ??= launch(['--enable-unsafe-swiftshader']))).newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('dialog', (dialog) => dialog.accept());
  t.after(async () => {
    if (!page.isClosed()) await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return new Editor(page);
}

export const openTab = async (t, url) => (await newTab(t, url)).ready();

/** Starts a server on a level, and opens a tab on it. */
export async function start(t, path, ...flags) {
  const server = await serve(t, path, ['--no-open', ...flags]);
  return Object.assign(await openTab(t, server.url), { server });
}

/** A tab of the editor. Places are in the level's metres. Scripts in the page only ever look. */
class Editor {
  constructor(page) {
    this.page = page;
  }

  async ready() {
    await this.sees('#area', 'problem');
    return this;
  }

  async visit(url) {
    await this.page.goto(url);
    return this.ready();
  }

  /** Closes the tab as a user does, once splinebake has its draft. */
  async close() {
    await this.settle();
    await eventually(() => this.page.evaluate(async () => (await import('./files/drafts.js')).isOwnDraftSafe()));
    await this.page.close({ runBeforeUnload: true });
    await eventually(() => this.page.isClosed());
  }

  /** Goes to another tab, does something meanwhile, and comes back. */
  async whileAway(act) {
    await this.settle();
    const other = await this.page.browser().newPage();
    await other.bringToFront();
    await act();
    await this.page.bringToFront();
    await other.close();
  }

  pixelOf(place) {
    return this.page.evaluate(async (where) => {
      const [x, y] = (await import('./state/view.js')).toScreen(where);
      const { left, top } = document.getElementById('stage').getBoundingClientRect();
      return [x + left, y + top].map(Math.round);
    }, place);
  }

  async moveTo(place, [right, down] = [0, 0]) {
    const [x, y] = await this.pixelOf(place);
    await this.page.mouse.move(x + right, y + down);
  }

  async click(...places) {
    for (const place of places) await this.drag(place);
  }

  async doubleClick(place) {
    await this.page.mouse.click(...(await this.pixelOf(place)), { count: 2 });
  }

  async drag(from, ...places) {
    await this.moveTo(from);
    await this.page.mouse.down();
    for (const place of places) await this.moveTo(place);
    await this.page.mouse.up();
  }

  /** Drags a grip of the selection by some pixels. Of several with one name, `index` picks. */
  async dragGrip(name, [right, down], index = 0) {
    await this.settle();
    const places = await this.page.evaluate(
      async (wanted) =>
        (await import('./tools/grips.js')).grips().flatMap((grip) => (grip.name === wanted ? [grip.place] : [])),
      name,
    );
    await this.moveTo(places[index]);
    await this.page.mouse.down();
    await this.moveTo(places[index], [right, down]);
    await this.page.mouse.up();
  }

  /** Pans by Space and a drag. */
  spaceDrag(from, to) {
    return this.holding(' ', async () => {
      const [start, end] = [await this.pixelOf(from), await this.pixelOf(to)];
      await this.page.mouse.move(...start);
      await this.page.mouse.down();
      await this.page.mouse.move(...end);
      await this.page.mouse.up();
    });
  }

  /** Whether the browser would ask before it closed the tab. */
  warnsOfClosing() {
    return this.page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  }

  async holding(key, act) {
    await this.page.keyboard.down(key);
    await act();
    await this.page.keyboard.up(key);
  }

  /** Each a key, or a chord such as "Control+z". */
  async keys(...chords) {
    for (const chord of chords) {
      const [key, ...rest] = chord.split('+');
      await (rest.length > 0 ? this.holding(key, () => this.keys(rest.join('+'))) : this.page.keyboard.press(key));
    }
  }

  /** A tab and a line break stand for their keys. */
  async type(text) {
    for (const letter of text) await this.page.keyboard.press({ '\t': 'Tab', '\n': 'Enter' }[letter] ?? letter);
  }

  /** Waits for an element on show whose text has, or with `isWhole` is, some text. Resolves to its middle. */
  sees(selector, text = '', isWhole = false) {
    const find = (selector, text, isWhole) => {
      const found = [...document.querySelectorAll(selector)].find(
        (each) => each.checkVisibility() && (isWhole ? each.textContent === text : each.textContent.includes(text)),
      );
      found?.scrollIntoView({ block: 'nearest' });
      const box = found?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    };
    return eventually(() => this.page.evaluate(find, selector, text, isWhole), `"${text}" in ${selector}`);
  }

  /** Input that still waits for its turn may move what is to be clicked. */
  async clickOn(...what) {
    const isCalm = async () => document.getElementById('dialog').open || (await import('./base/turns.js')).isIdle();
    await eventually(() => this.page.evaluate(isCalm), 'input to have its turn');
    await this.page.mouse.click(...(await this.sees(...what)));
  }

  /** A button or a checkbox. */
  press(name) {
    return this.clickOn('button:enabled, .pairs label', name, true);
  }

  /** Opens the tab that a control is on, unless one of its kind is on show. */
  async reveal(selector) {
    await this.settle();
    const tab = await this.page.$$eval(selector, (all) => {
      const usable = all.filter((each) => !each.closest('.field').hidden);
      return usable.some((each) => each.checkVisibility()) ? '' : usable[0]?.closest('[data-tab]').dataset.tab;
    });
    if (tab) await this.clickOn('.tabs button', tab, true);
  }

  async tick(label) {
    await this.reveal(`input[name="${label}"]`);
    await this.clickOn(`input[name="${label}"]`);
  }

  async typeIn(label, text) {
    await this.tick(label);
    await this.keys('Control+a', 'Backspace');
    await this.type(text);
  }

  /** Types a value, and leaves the keys to the canvas. */
  async fill(label, value) {
    await this.typeIn(label, value);
    await this.clickOn('#title');
  }

  /** Picks from a menu by mouse and keys. A driven Firefox cannot reach its open menus, so there it is by script. */
  async choose(label, choice, selector = `select[name="${label}"]`) {
    await this.reveal(selector);
    await this.sees(selector);
    const menu = await this.page.waitForFunction(
      (wanted) => [...document.querySelectorAll(wanted)].find((each) => each.checkVisibility()),
      {},
      selector,
    );
    if (isFirefox) {
      await menu.focus();
      return void (await menu.select(choice));
    }
    const changed = await menu.evaluateHandle((each) => [
      new Promise((resolve) => each.addEventListener('change', resolve)),
    ]);
    await this.clickOn(selector);
    await this.sees(`${selector}:open`);
    await this.type(`${choice}\n`);
    await changed.evaluate(([done]) => done.then(() => {}));
  }

  /** Takes one of the values that a text field suggests. */
  pick(label, choice) {
    return this.choose(label, choice, `select[aria-label="${label} picker"]`);
  }

  /** The rows of the outline, indented by their depth, with a star if they are selected. */
  async outline() {
    await this.settle();
    const describe = (row) => `${' '.repeat(row.ariaLevel - 1)}${row.title}${row.ariaSelected === 'true' ? '*' : ''}`;
    return this.page.evaluate(
      `[...document.querySelectorAll('#outline [role=treeitem]:not([hidden])')].map(${describe})`,
    );
  }

  /** A row of the outline, or its button of some name. */
  async clickRow(name, button) {
    await this.settle();
    await this.clickOn(`#outline [title="${name}"] ${button ? `[aria-label="${button}"]` : 'span'}`);
  }

  /** Drops a row some pixels below the middle of another. */
  async dragRow(name, onto, down = 0) {
    await this.settle();
    const [from, [x, y]] = [await this.sees('#outline span', name, true), await this.sees('#outline span', onto, true)];
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(x, y + down);
    await this.page.mouse.up();
  }

  /** Waits for the 3D view to show the level as it is. Resolves to how many of its pixels are plainly of each colour. */
  async solidColors() {
    await this.settle();
    const count = async () => {
      const [{ solid }, { live }] = await Promise.all([import('./solid/pane.js'), import('./state/live.js')]);
      if (solid.revision !== live.revision || solid.viewer.isDue) return undefined;
      const model = document.getElementById('model');
      const pen = new OffscreenCanvas(model.width, model.height).getContext('2d');
      pen.drawImage(model, 0, 0);
      const { data } = pen.getImageData(0, 0, model.width, model.height);
      const counts = { red: 0, green: 0, blue: 0 };
      for (let at = 0; at < data.length; at += 4) {
        const [most, next] = [0, 1, 2].sort((a, b) => data[at + b] - data[at + a]);
        if (data[at + most] > data[at + next] + 25) counts[['red', 'green', 'blue'][most]]++;
      }
      return counts;
    };
    return eventually(() => this.page.evaluate(count), 'the 3D view');
  }

  /** What fields show, each as "value" or "value (where it comes from)". */
  async shows(...labels) {
    await this.settle();
    const describe = (label) => {
      const control = document.querySelector(`#inspector .field:not([hidden]) [name="${label}"]`);
      const from = control.closest('.field').querySelector('small').textContent;
      return `${control.value || control.placeholder}${from && ` (${from})`}${control.disabled ? ', locked' : ''}`;
    };
    return Promise.all(labels.map((label) => this.page.evaluate(describe, label)));
  }

  async count(selector) {
    await this.settle();
    return this.page.$$eval(selector, (all) => all.filter((each) => each.checkVisibility()).length);
  }

  async textOf(selector) {
    await this.settle();
    return this.page.$eval(selector, (found) => found.textContent);
  }

  ball() {
    return this.page.evaluate(async () => ({ ...(await import('./play/ball.js')).ball }));
  }

  /** Starts the level anew with the ball, and paused, so that only `playUntil` lets time pass. */
  async startPaused() {
    await this.keys('y', ',', 'y');
    await this.settle();
    await eventually(async () => (await this.ball()).place, 'the ball');
  }

  /** Plays in tenths of a second until something is true of the ball. `keysFor` says which keys to hold meanwhile. */
  async playUntil(isDone, keysFor = () => [], seconds = 20) {
    let [held, ball] = [[], await this.ball()];
    const hold = async (keys) => {
      for (const key of held.filter((each) => !keys.includes(each))) await this.page.keyboard.up(key);
      for (const key of keys.filter((each) => !held.includes(each))) await this.page.keyboard.down(key);
      held = keys;
    };
    for (let velocity = [0, 0, 0], left = 10 * seconds; !(await isDone(ball, velocity)); left--) {
      assert.ok(left > 0 && ball.place, `${isDone} is still false of ${JSON.stringify(ball)}`);
      await hold(await keysFor(ball, velocity));
      await this.keys('.');
      const before = ball;
      ball = await eventually(() => this.ball().then((now) => now.steps > before.steps && now), 'a step');
      velocity = ball.place?.map((value, axis) => 10 * (value - before.place[axis]));
    }
    await hold([]);
    return ball;
  }

  /** Likewise for a time. */
  async playFor(seconds, ...keys) {
    const { steps } = await this.ball();
    return this.playUntil((ball) => ball.steps >= steps + 60 * seconds, () => keys, seconds + 1);
  }

  view() {
    return this.page.evaluate(async () => ({ ...(await import('./state/view.js')).view }));
  }

  /** Whether all these places are on the canvas. */
  async canSee(...places) {
    await this.settle();
    const { centre, pixelsPerMetre, width, height } = await this.view();
    const isInSight = (value, axis) => Math.abs(value - centre[axis]) * pixelsPerMetre < [width, height][axis] / 2;
    return places.every((place) => place.every(isInSight));
  }

  /** The red, green, blue and alpha of the baked layers at a place. */
  async colorAt(place) {
    await this.settle();
    return this.page.evaluate(async (where) => {
      const [x, y] = (await import('./state/view.js')).toScreen(where);
      return [...document.getElementById('layers').getContext('2d').getImageData(x, y, 1, 1).data];
    }, place);
  }

  /** Waits until all input has had its turn and the layers are drawn, and returns the level's text. */
  settle() {
    return this.page.evaluate(async () => {
      const [{ doc }, { live }, { isIdle }] = await Promise.all(
        ['./state/document.js', './state/live.js', './base/turns.js'].map((name) => import(name)),
      );
      const frame = () => new Promise(requestAnimationFrame);
      do await frame();
      while (!isIdle() || live.text !== doc.text);
      await frame();
      return doc.text;
    });
  }

  async level() {
    return parseWithComments(await this.settle());
  }

  async area() {
    return Number(/([\d.]+) m²/.exec(await this.textOf('#area'))?.[1] ?? 0);
  }

  async saved() {
    await eventually(async () => !(await this.textOf('#title')).includes('•'));
    await this.sees('#notice', 'Saved');
  }

  async save() {
    await this.keys('Control+s');
    await this.saved();
  }
}
