// A Vite plug-in: import level from './level.svg?bake'.
import { readFileSync } from 'node:fs';
import { basename, dirname, extname, relative, resolve, sep } from 'node:path';

import { BakeError, bake, describe } from './bake.js';

/** @typedef {import('./bake.js').Diagnostic} Diagnostic */

const FORMS = ['', 'world', 'url', '2d'];
const REQUEST = /^([^?]*)\?(?:.*&)?bake(?:=([^&]*))?(?:&|$)/;
// A module of our own, whose name ends in .js so that Vite's plug-ins for JSON and assets pass it by.
const MODULE = /^\0splinebake:/;

const slashed = (/** @type {string} */ path) => path.split(sep).join('/');
const base64 = (/** @type {Uint8Array} */ bytes) => Buffer.from(bytes).toString('base64');

const DECODER = `function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  return bytes;
}`;

/** @param {string} path */
function readIfThere(path) {
  try {
    return readFileSync(path);
  } catch (error) {
    if (/^(ENOENT|ENOTDIR|EISDIR)$/.test(/** @type {NodeJS.ErrnoException} */ (error).code ?? '')) return undefined;
    throw error;
  }
}

/**
 * What Vite's overlay shows: every fault, and the source of the first.
 * @param {Diagnostic[]} faults
 * @param {string} root
 */
function failure(faults, root) {
  const [{ file, line, column = 1 }] = faults;
  const path = resolve(root, file);
  const text = line ? readIfThere(path)?.toString().split('\n')[line - 1] : undefined;
  const place = text ? { loc: { file: path, line, column }, frame: `${line} | ${text.slice(column - 1, column + 99)}` } : {};
  return Object.assign(new Error(faults.map(describe).join('\n')), { id: path, stack: '', ...place });
}

/**
 * @param {import('./flags.js').Flags | ((file: string) => import('./flags.js').Flags)} options The flags of the command
 *   line in camel case, or a function that gives them for a level's path. Paths start from Vite's root.
 * @returns {import('vite').Plugin}
 */
export default function splinebake(options = {}) {
  let root = '';
  let isServing = false;
  /**
   * Each module's level, and its files, found or not: a missing import may turn up.
   * @type {Map<string, {file: string, form: string, files: Set<string>}>}
   */
  const modules = new Map();
  /** @type {(path: string) => void} */
  let watch = () => {};

  /**
   * Throws for a level that cannot be read or fails a check.
   * @param {string} file
   * @param {boolean} is2d
   * @param {(path: string) => void} use
   */
  async function bakeFile(file, is2d, use) {
    const name = slashed(relative(root, file));
    const flags = typeof options === 'function' ? options(name) : options;
    const readFile = (/** @type {string} */ path) => {
      use(resolve(root, path));
      return readIfThere(resolve(root, path));
    };
    use(file);
    const { glb, world, level2d, diagnostics } = await bake(readFileSync(file), { ...flags, name, readFile, level2d: is2d }).catch((error) => {
      throw error instanceof BakeError ? failure(error.diagnostics.slice(-1), root) : error;
    });
    if (glb && world) return { outputs: { glb, world }, level2d, diagnostics };
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    throw failure(errors.length > 0 ? errors : diagnostics, root);
  }

  return {
    name: 'splinebake',
    enforce: 'pre',

    // A build bundles each worker with plug-ins of its own.
    config: () => ({ worker: { plugins: () => [splinebake(options)] } }),

    configResolved(config) {
      root = config.root;
      isServing = config.command === 'serve';
    },

    configureServer(server) {
      watch = (path) => server.watcher.add(path);
      server.watcher.on('all', (event, path) => {
        const stale = [...modules].filter(([, { files }]) => files.has(slashed(path)));
        for (const module of stale.map(([id]) => server.moduleGraph.getModuleById(id))) {
          if (module) server.moduleGraph.invalidateModule(module);
        }
        if (stale.length > 0) server.ws.send({ type: 'full-reload' });
      });
    },

    async resolveId(source, importer) {
      // Only an import makes a module known, so the server bakes no file that a mere request names.
      if (MODULE.test(source)) return modules.has(source) ? source : null;
      const [, path, form = ''] = REQUEST.exec(source) ?? [];
      // Vite names the page as the importer of a request.
      if (!path || !importer || importer.endsWith('.html')) return null;
      if (!FORMS.includes(form)) throw new Error(`${source}: use ?bake, ?bake=2d, ?bake=world or ?bake=url`);
      const found = await this.resolve(path, importer, { skipSelf: true });
      const file = found?.id.replace(/\?.*/, '') ?? resolve(dirname(importer), path);
      // The id becomes a URL, in which a browser would resolve each "..".
      const id = `\0splinebake:${form}:${slashed(relative(root, file)).replaceAll('~', '~~').replaceAll('../', '~/')}.js`;
      if (!modules.has(id)) modules.set(id, { file, form, files: new Set() });
      return id;
    },

    async load(id) {
      const module = modules.get(id);
      if (!module) return null;
      const { file, form, files } = module;
      const { outputs, level2d, diagnostics } = await bakeFile(file, form === '2d', (path) => {
        files.add(slashed(path));
        if (isServing) watch(path);
        else this.addWatchFile(path);
      });
      for (const diagnostic of diagnostics) this.warn(describe(diagnostic));

      /** @type {(suffix: string, bytes: Uint8Array) => string} */
      const expression = (suffix, source) => {
        if (form !== 'url') return `bytesOf('${base64(source)}')`;
        if (isServing) return `'data:application/octet-stream;base64,${base64(source)}'`;
        const asset = this.emitFile({ type: 'asset', name: `${basename(file, extname(file))}.${suffix}`, source });
        return `import.meta.ROLLUP_FILE_URL_${asset}`;
      };
      const members = Object.entries(outputs)
        .filter(([suffix]) => form === '' || form === 'url' || suffix === 'world')
        .map(([suffix, bytes]) => `${suffix}: ${expression(suffix, bytes)}, `);
      if (level2d) members.push(`level2d: ${JSON.stringify(level2d)}, `);
      const code = `${DECODER}\nexport default { ${members.join('')}diagnostics: ${JSON.stringify(diagnostics)} };\n`;
      return { code, map: { mappings: '' } };
    },
  };
}

export { splinebake };
