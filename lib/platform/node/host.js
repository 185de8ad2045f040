// What the program asks of Node where it would ask the operating system. See ../node_host.hpp.
import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { isatty } from 'node:tty';
import { fileURLToPath } from 'node:url';
import { MessageChannel, Worker, receiveMessageOnPort } from 'node:worker_threads';

/** @param {number} milliseconds */
export function pause(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/**
 * Windows's shells leave * and ? to the program. As in a POSIX shell, a word that matches nothing is kept.
 * @param {string} word
 */
function expand(word) {
  const [, folder, name] = /^(.*[/\\:]|)(.*)$/s.exec(word) ?? [];
  if (process.platform !== 'win32' || !/[*?]/.test(name)) return [word];
  const source = name.replace(/[^\w*?]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  const pattern = new RegExp(`^(?!\\.)${source.replaceAll('?', '.').replaceAll('*', '.*')}$`, 'iu');
  try {
    const matches = readdirSync(folder || '.').filter((each) => pattern.test(each));
    return matches.length > 0 ? matches.sort().map((each) => folder + each) : [word];
  } catch {
    return [word];
  }
}

/** @param {string} url */
function openInBrowser(url) {
  const [opener, ...words] = { win32: ['rundll32', 'url.dll,FileProtocolHandler'], darwin: ['open'] }[String(process.platform)] ?? ['xdg-open'];
  return spawn(opener, [...words, url], { stdio: 'ignore' }).on('error', () => {}).pid !== undefined;
}

/**
 * The program never returns to Node's event loop, so another thread listens. Null if the port cannot be had.
 * @param {string} address
 * @param {number} wanted
 * @param {Record<string, string>} headers For every reply.
 */
function listen(address, wanted, headers) {
  const { port1: channel, port2: theirs } = new MessageChannel();
  const posted = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { address, port: wanted, headers, channel: theirs, posted };
  new Worker(new URL('./listener.js', import.meta.url), { workerData, transferList: [theirs] });
  let taken = 0;
  function next() {
    while (Atomics.load(posted, 0) === taken) Atomics.wait(posted, 0, taken);
    taken = (taken + 1) | 0;
    return receiveMessageOnPort(channel)?.message;
  }
  const port = next();
  /** @type {(request: {id: number}, status: number, type: string, body: Uint8Array) => void} */
  const reply = ({ id }, status, type, body) => channel.postMessage({ id, status, type, body: body.slice() });
  const askForBody = (/** @type {{id: number}} */ { id }) => channel.postMessage({ id });
  return port === null ? null : { port, next, reply, askForBody };
}

export const host = {
  platform: process.platform,
  command: [process.execPath, fileURLToPath(new URL('./main.js', import.meta.url))],
  variable: (/** @type {string} */ name) => process.env[name] ?? '',
  isTerminal: isatty,
  pause,
  expand,
  openInBrowser,
  listen,
};
