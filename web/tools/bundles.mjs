// The client's scripts and styles, through esbuild.
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

export const SOURCE = fileURLToPath(new URL('../src', import.meta.url));
/** A visitor is soon on these, so they come with the page. */
const FIRST_SCREENS = ['screens/lobby/lobby-screen', 'screens/room/room-screens'];
/** Imported first, so that a CSS module's rule wins over a global one of the same weight. */
const GLOBAL_STYLES = 'styles/index.css';
const TARGET = ['es2020', 'chrome87', 'safari14.1', 'firefox90'];
const COMMON = { absWorkingDir: SOURCE, bundle: true, charset: 'utf8', format: 'esm', target: TARGET, write: false };

/**
 * esbuild makes a file for each set of entries that share some code: dozens, and each costs a round trip.
 * So every entry is made to import all that comes with the page, which then stays one file.
 */
const oneFirstChunk = {
  name: 'one-first-chunk',
  setup(bundler) {
    const first = [GLOBAL_STYLES, ...FIRST_SCREENS, 'main'].map((path) => `import './${path}';`).join('');
    bundler.onResolve({ filter: /^(\.|main$)/ }, ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import' && path !== 'main') return undefined;
      return { path: relative(SOURCE, join(resolveDir, path)), namespace: 'entry' };
    });
    bundler.onLoad({ filter: /./, namespace: 'entry' }, ({ path }) => ({
      contents: `${first} export * from './${path}';`,
      resolveDir: SOURCE,
    }));
  },
};

const providing = (name, contents) => ({
  name,
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^${name}$`) }, ({ path }) => ({ path, namespace: name }));
    bundler.onLoad({ filter: /./, namespace: name }, async () => ({ contents: await contents, loader: 'file' }));
  },
});

const withoutScreens = {
  name: 'without-screens',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : undefined));
  },
};

/** Gives the files by their addresses, and the scripts that come with the page, the one to run first. */
export async function bundleClient(font) {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    entryPoints: { main: 'main', icon: 'icon.svg' },
    entryNames: 'assets/[name]-[hash]',
    chunkNames: 'assets/[name]-[hash]',
    assetNames: 'assets/[name]-[hash]',
    loader: { '.svg': 'copy' },
    outdir: '.',
    splitting: true,
    minify: true,
    metafile: true,
    logOverride: { 'import-is-undefined': 'error' },
    plugins: [oneFirstChunk, providing('kai.woff2', font)],
  });
  const outputOf = (entry) =>
    Object.keys(metafile.outputs).find((path) => metafile.outputs[path].entryPoint === `entry:${entry}`);
  const needs = (path) => [
    `/${path}`,
    ...metafile.outputs[path].imports
      .filter(({ kind }) => kind === 'import-statement')
      .flatMap((each) => needs(each.path)),
  ];
  // The stylesheet of the main script covers all that it may load later, so the screens' own are left out.
  const stylesheet = metafile.outputs[outputOf('main')].cssBundle;
  const served = outputFiles.filter(({ path }) => !path.endsWith('.css') || path.endsWith(stylesheet));
  return {
    files: new Map(served.map(({ path, contents }) => [path.slice(SOURCE.length), contents])),
    firstScripts: [...new Set(['main', ...FIRST_SCREENS].map(outputOf).flatMap(needs))],
  };
}

export async function bundleAlone(entry, options) {
  const { outputFiles } = await build({ ...COMMON, entryPoints: [entry], ...options });
  return outputFiles[0].text;
}

export async function routeTable() {
  const code = await bundleAlone('screens/routes.ts', { plugins: [withoutScreens] });
  return (await import(`data:text/javascript,${encodeURIComponent(code)}`)).ROUTES;
}
