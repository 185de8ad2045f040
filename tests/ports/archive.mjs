// The unpacked archive that SPLINEBAKE_ARCHIVE names is whole, needs nothing but its system, and can be linked with.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { fixture, root, run, scratch } from '../consumers/support.mjs';
import { build } from './support.mjs';

const archive = process.env.SPLINEBAKE_ARCHIVE;
const [system, processor] = archive.split('-').slice(-2);
const { files, given, target, link } = {
  windows: {
    files: ['bin/splinebake.exe', 'bin/splinebake.dll'],
    given: /^(api-ms-win-crt-.*|kernel32|shell32|shlwapi|ws2_32|advapi32)\.dll$/i,
    target: 'windows-gnu',
    link: 'lib/splinebake.lib',
  },
  linux: {
    files: ['bin/splinebake', 'lib/libsplinebake.so'],
    given: /^(lib(c|m|dl|pthread)|ld-linux-.*)\.so\.\d$/,
    target: 'linux-gnu.2.17',
  },
  macos: {
    files: ['bin/splinebake', 'lib/libsplinebake.dylib'],
    given: /^(\/usr\/lib\/libSystem\.B|@rpath\/libsplinebake\.0)\.dylib$/,
    target: 'macos.11.0',
  },
}[system];
const paths = files.map((name) => join(archive, name));
const llvm = (tool, ...words) => run(join(run('llvm-config', ['--bindir']).trim(), `llvm-${tool}`), words);
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

test('the program and the library are for this processor, and load only what the system has', () => {
  for (const path of paths) {
    const description = llvm('readobj', '--needed-libs', path);
    assert.match(description, new RegExp(`^Arch: ${processor}$`, 'm'));
    const needed = found(description, /^ {2}(\S+)$/gm);
    assert.notEqual(needed.length, 0);
    assert.deepEqual(needed.filter((name) => !given.test(name)), []);
  }
});

test("the library exports the functions of this machine's library, and no other", () => {
  const exported = system === 'windows'
    ? found(llvm('readobj', '--coff-exports', paths[1]), /Name: (\S+)/g)
    : found(llvm('nm', '--defined-only', system === 'linux' ? '-D' : '-g', paths[1]), / [TW] _?(\S+)/g);
  const expected = found(llvm('nm', '--defined-only', '-D', join(build, 'libsplinebake.so')), / T (\w+)/g);
  assert.ok(expected.includes('sb_bake'));
  // On macOS, libc++ shows its operators new and delete so that a program can replace them.
  assert.deepEqual(exported.filter((name) => system !== 'macos' || !/^_Z(n[wa]|d[la])/.test(name)).sort(), expected.sort());
});

test('a C program links with the headers and the library and, except on macOS, is run', () => {
  const source = join(root, 'docs/examples/bake_in_memory.c');
  const tools = run(join(root, '.ci/tool'), ['zig=0.15.2']).trim();
  const env = { ...process.env, ZIG_GLOBAL_CACHE_DIR: join(tools, 'cache'), ZIG_LOCAL_CACHE_DIR: scratch, LD_LIBRARY_PATH: join(archive, 'lib') };
  const game = join(archive, 'bin/game.exe');
  run(join(tools, 'bin/zig'), ['cc', '-target', `${processor}-${target}`, '-O2', '-s', source, '-I', join(archive, 'include'),
    join(archive, link ?? files[1]), '-o', game], { env });
  if (system === 'macos') return;
  const [command, ...words] = [process.env.SPLINEBAKE_EMULATOR, game, fixture('chevrons.png')].filter(Boolean);
  const said = run(command, words, { env });
  assert.match(said, /shows an image\/png/);
  assert.match(said, /a ball stops at x = 9\.50/);
});

test('each library that is linked in has its licence', () => {
  const own = { windows: ['mingw-w64'], linux: ['glibc'], macos: [] }[system];
  const names = ['cli11', 'cpp-httplib', 'fast-float', 'fmt', 'llvm', 'meshoptimizer', 'musl', 'nlohmann-json3', 'rapier', 'spdlog', 'stb',
    'three', 'tinygltf', 'tinyxml2', 'tomlplusplus', 'xxhash', 'zig', 'zlib', ...own];
  assert.deepEqual(readdirSync(join(archive, 'licences')).sort(), names.map((name) => `${name}.txt`).sort());
  for (const name of names) assert.match(readFileSync(join(archive, `licences/${name}.txt`), 'utf8'), /permission|permitted|license/i, name);
});
