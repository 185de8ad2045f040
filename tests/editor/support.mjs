import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';

import { program, scratch } from '../consumers/support.mjs';

export const room = (more = {}) =>
  JSON.stringify({
    lines: [
      {
        name: 'rim',
        role: 'arena',
        closed: true,
        points: [
          [0, 0],
          [8, 0],
          [8, 6],
          [0, 6],
        ],
      },
    ],
    ...more,
  });

/** A path in the scratch folder, with a file there if text is given. */
export function levelFile(name, text) {
  const path = join(scratch, name);
  if (text !== undefined) writeFileSync(path, text);
  return path;
}

export const textOf = (path) => readFileSync(path, 'utf8');

/** Starts the editor's server, until the test ends. */
export async function serve(t, path, flags = ['--no-open'], environment = {}) {
  const env = { ...process.env, SPLINEBAKE_CACHE: join(scratch, 'cache'), ...environment };
  const server = spawn(program, ['edit', path, ...flags], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let errors = '';
  server.stderr.on('data', (text) => (errors += text));
  const closed = once(server, 'close');
  const stop = async () => {
    server.kill();
    await closed;
  };
  t.after(stop);
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), closed]);
  assert.match(String(url), /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/, errors);
  return { url, stop };
}

export async function launchBrowser() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  assert.ok(executablePath, 'chromium is not on the PATH; install it');
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath,
    headless: false, // The flag below asks for the headless mode that Chromium still has.
    chromiumSandbox: process.getuid() !== 0,
    args: ['--headless=new', '--disable-background-networking'],
  });
}

/** A page of the editor, worked with mouse and keys. Places are in the level's metres. */
export class Editor {
  static async open(t, browser, url) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('dialog', (dialog) => dialog.accept());
    t.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });
    const editor = Object.assign(new Editor(), { page });
    await editor.visit(url);
    return editor;
  }

  async visit(url) {
    await this.page.goto(url);
    await this.page.locator('#area', { hasText: 'problem' }).waitFor();
    await this.page.locator('#toolbar button').first().waitFor();
  }

  async moveTo(place) {
    const pixel = await this.page.evaluate(async (where) => {
      const [x, y] = (await import('./view.js')).toScreen(where);
      const stage = document.getElementById('stage').getBoundingClientRect();
      return [x + stage.x, y + stage.y];
    }, place);
    await this.page.mouse.move(...pixel);
  }

  async click(...places) {
    for (const place of places) await this.drag(place);
  }

  async doubleClick(place) {
    await this.moveTo(place);
    for (const clickCount of [1, 2]) {
      await this.page.mouse.down({ clickCount });
      await this.page.mouse.up({ clickCount });
    }
  }

  async drag(from, ...places) {
    await this.moveTo(from);
    await this.page.mouse.down();
    for (const place of places) await this.moveTo(place);
    await this.page.mouse.up();
  }

  async holding(key, act) {
    await this.page.keyboard.down(key);
    await act();
    await this.page.keyboard.up(key);
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  press(name) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  async fill(label, value) {
    await this.settle();
    await this.page.getByLabel(label, { exact: true }).fill(value);
    await this.page.evaluate(() => document.activeElement.blur());
  }

  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  /** Waits until the layers are drawn for the level as it is now, and returns its text. */
  settle() {
    return this.page.evaluate(async () => {
      const [{ state }, { live }] = await Promise.all([import('./state.js'), import('./live.js')]);
      const frame = () => new Promise(requestAnimationFrame);
      do await frame();
      while (live.text !== state.text);
      await frame();
      return state.text;
    });
  }

  async level() {
    return JSON.parse(await this.settle());
  }

  async area() {
    await this.settle();
    return Number(/([\d.]+) m²/.exec(await this.page.textContent('#area'))?.[1] ?? 0);
  }

  async save() {
    await this.keys('Control+s');
    await this.page.locator('#title', { hasNotText: '•' }).waitFor();
    await this.sees('#notice', 'Saved');
  }
}
