// Starts the browser that SPLINEBAKE_BROWSER names.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import puppeteer from 'puppeteer-core';

const browserName = process.env.SPLINEBAKE_BROWSER ?? 'chromium';
export const isFirefox = browserName.startsWith('firefox');

/** Neither browser may look up a host, so that neither calls home. */
export function launch(chromiumFlags = []) {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, browserName))
    .find(existsSync);
  assert.ok(executablePath, `${browserName} is not on the PATH; install it`);
  const common = { executablePath, defaultViewport: { width: 1280, height: 800 } };
  if (isFirefox) {
    return puppeteer.launch({ ...common, browser: 'firefox', extraPrefsFirefox: { 'network.dns.disabled': true } });
  }
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--disable-gpu', ...chromiumFlags];
  return puppeteer.launch({ ...common, args: [...args, ...(process.getuid() === 0 ? ['--no-sandbox'] : [])] });
}
