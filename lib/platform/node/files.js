// Mends Emscripten's direct file system (NODERAWFS) for pipes, for devices and for Windows.
import fs from 'node:fs';

import { pause } from './host.js';

/** Emscripten's numbers, which are those of WASI. */
const ERRNO = { EAGAIN: 6, EINVAL: 28, EIO: 29 };
const TAKE_PATHS = { lookupPath: 1, mkdir: 1, rename: 2, rmdir: 1, readdir: 1, unlink: 1, readlink: 1, stat: 1, chmod: 1, utime: 1, open: 1 };

// The program holds C:\a as /C:/a, and \\server\a as /UNC:/server/a. See use_windows_paths().
const toWindows = (/** @type {string} */ path) =>
  /\/nul$/i.test(path) ? '\\\\.\\nul' : path.replace(/^\/UNC:/, '/').replace(/^\/([a-z]:)\/?/i, '$1/');
const fromWindows = (/** @type {string} */ path) =>
  path.replaceAll('\\', '/').replace(/^\/\//, '/UNC:/').replace(/^[a-z]:/i, '/$&');

/**
 * @param {any} FS
 * @param {string} name
 * @param {(original: Function, ...values: any[]) => unknown} instead
 */
function wrap(FS, name, instead) {
  const original = FS[name];
  FS[name] = (/** @type {any[]} */ ...values) => instead(original, ...values);
}

/** @param {any} FS */
function mendForWindows(FS) {
  wrap(FS, 'cwd', (cwd) => fromWindows(cwd()));
  // realpath() asks this of each part of a path, and goes on only if told that the part is no link.
  wrap(FS, 'readlink', (readlink, path) => {
    if (/^\/(\/[^/]*)?$/.test(path) || !FS.isLink(FS.stat(path, true).mode)) throw new FS.ErrnoError(ERRNO.EINVAL);
    return fromWindows(readlink(path));
  });
  for (const [name, paths] of Object.entries(TAKE_PATHS)) {
    wrap(FS, name, (original, ...values) => original(...values.map((value, at) => (at < paths ? toWindows(value) : value))));
  }
}

/** @param {any} FS */
export function mendFiles(FS) {
  // A file's number can pass 2^53, as on NTFS. Rounded, two files would pass for one.
  wrap(FS, 'stat', (stat, path, isOfLink) => {
    const found = stat(path, isOfLink);
    if (found.ino <= Number.MAX_SAFE_INTEGER) return found;
    const exact = (isOfLink ? fs.lstatSync : fs.statSync)(path, { bigint: true, throwIfNoEntry: false });
    return Object.assign(found, { ino: exact?.ino ?? found.ino });
  });
  // Emscripten would name a position in each read and write, which a pipe refuses.
  wrap(FS, 'open', (open, ...values) => {
    const stream = open(...values);
    const kind = fs.fstatSync(stream.nfd);
    return Object.assign(stream, { seekable: kind.isFile() || kind.isDirectory() });
  });
  // A pipe that is shared with another Node program does not block.
  for (const name of ['read', 'write']) {
    wrap(FS, name, (transfer, ...values) => {
      for (let tries = 0; ; pause(Math.min(++tries / 10, 20))) {
        try {
          return transfer(...values);
        } catch (error) {
          const { name: kind, errno } = /** @type {any} */ (error);
          // Windows ends a pipe with the error EOF, for which Emscripten has no number.
          if (kind === 'ErrnoError' && errno === undefined && name === 'read') return 0;
          if (errno !== ERRNO.EAGAIN) throw error;
        }
      }
    });
  }
  if (process.platform === 'win32') mendForWindows(FS);
  // Likewise for UNKNOWN, and an error with no number would pass for success.
  for (const name of [...Object.keys(TAKE_PATHS), 'write', 'close']) {
    wrap(FS, name, (original, ...values) => {
      try {
        return original(...values);
      } catch (error) {
        /** @type {any} */ (error).errno ??= ERRNO.EIO;
        throw error;
      }
    });
  }
}
