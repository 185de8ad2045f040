// Builds, lints and runs the C# binding outside the checkout. It takes the built Unity package if SPLINEBAKE_UNITY is set,
// or else the sources with this machine's library.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { root, run, scratch } from '../consumers/support.mjs';
import { build, copyLevels, jsonLines, native, parsedLines, queriesOfHeader, requestsFor, version } from './support.mjs';

const tools = run(join(root, '.ci/tool'), ['dotnet-sdk=8']).trim();
const env = { ...process.env, DOTNET_CLI_HOME: scratch, DOTNET_CLI_TELEMETRY_OPTOUT: '1', DOTNET_NOLOGO: '1', DOTNET_ROOT: join(tools, 'lib/dotnet'),
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: '1', DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1', MSBUILDDISABLENODEREUSE: '1' };
const dotnet = (words, input) => run(join(tools, 'lib/dotnet/dotnet'), words, { cwd: scratch, env, input });

if (process.env.SPLINEBAKE_UNITY) {
  run('tar', ['-xf', join(build, `dist/com.splinebake.runtime-${version}.tgz`), '-C', scratch]);
  const assets = readdirSync(join(scratch, 'package'), { recursive: true }).filter((name) => !/~|\.meta$/.test(name));
  test('each asset has a .meta file with a GUID of its own, without which Unity passes over it', () => {
    const guids = assets.map((name) => readFileSync(join(scratch, 'package', `${name}.meta`), 'utf8').match(/^guid: ([\da-f]{32})$/m)[1]);
    assert.equal(new Set(guids).size, assets.length);
    assert.equal(assets.filter((name) => /^Plugins.*\.(dll|so|dylib)$/.test(name)).length, 3);
  });
} else {
  cpSync(join(root, 'lib/bindings/csharp'), join(scratch, 'package'), { recursive: true });
  cpSync(join(build, 'libsplinebake.so'), join(scratch, 'package/Plugins/Linux/libsplinebake.so'), { dereference: true });
}
cpSync(join(root, 'tests/ports/csharp'), join(scratch, 'tests'), { recursive: true });
writeFileSync(join(scratch, 'nuget.config'), '<configuration><packageSources><clear /></packageSources></configuration>');
dotnet(['build', 'tests', '-c', 'Release', '-warnaserror', '-p:EnableNETAnalyzers=true', '--disable-build-servers']);
const program = 'tests/bin/Release/net8.0/Tests.dll';

const levels = copyLevels();
spawnSync(native, [levels, '-o', 'baked', '--no-check', '--world', 'baked', '--outline', 'baked'], { cwd: scratch });

test('every level gives the native answers', (t) => {
  const worlds = readdirSync(join(scratch, 'baked'), { recursive: true }).filter((name) => name.endsWith('.world'));
  for (const world of worlds.map((name) => join(scratch, 'baked', name))) {
    const input = jsonLines(requestsFor(JSON.parse(readFileSync(world.replace(/world$/, 'outline.json'))), 50));
    const expected = spawnSync(native, ['query', world], { input, encoding: 'utf8' }).stdout;
    assert.deepEqual(parsedLines(dotnet([program, 'answer', world], input)), parsedLines(expected), world);
  }
  assert.ok(worlds.length >= 4);
  t.diagnostic(`${worlds.length} levels`);
});

test('the library is found when the binding is loaded from memory', () => {
  const [built, bare] = [join(scratch, 'tests/bin/Release/net8.0'), join(scratch, 'bare')];
  cpSync(built, bare, { recursive: true, filter: (path) => !path.endsWith('.so') });
  assert.equal(dotnet([join(bare, 'Tests.dll'), 'memory', 'baked/fixtures/iceberg-arena.world', built]), 'World\n');
});

test('queries allocate nothing and share a world, faults throw, and the scripts for Unity do their job', () => {
  run(native, [join(root, 'fixtures/proving.svg'), '-o', join(scratch, 'proving.glb'), '--engine', 'unity']);
  for (const name of ['proving', 'skins/hill']) run(native, [join(root, `fixtures/${name}.svg`), '-o', scratch, '--as', 'level2d']);
  assert.equal(dotnet([program, 'check', 'baked/fixtures/iceberg-arena.world']), 'ok\n');
});

test('every query of the C header is bound', () => {
  const source = readFileSync(join(scratch, 'package/Runtime/Native.cs'), 'utf8');
  assert.deepEqual(queriesOfHeader().filter((name) => !new RegExp(` sb_(world|navigator)_${name}\\(`).test(source)), []);
});

test('dotnet format has nothing to change', () => {
  for (const project of ['package/DotNet~', 'tests']) dotnet(['format', project, '--no-restore', '--verify-no-changes']);
});
