// The client's scripts and styles, through esbuild.
import { readFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';

export const SOURCE = fileURLToPath(new URL('../src', import.meta.url));
/** A visitor is soon on these, so they come with the page. */
const FIRST_SCREENS = ['screens/lobby/lobby-screen', 'screens/room/room-screens'];
const TARGET = ['es2020', 'chrome87', 'safari14.1', 'firefox90'];
const COMMON = { absWorkingDir: SOURCE, bundle: true, charset: 'utf8', format: 'esm', target: TARGET, write: false };

/** Lets a stylesheet travel inside the script that imports it, so that a screen never shows unstyled. */
const stylesInScripts = {
  name: 'styles-in-scripts',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      if (dirname(path) === join(SOURCE, 'styles')) return undefined;
      const options = { loader: 'css', minify: true, charset: 'utf8', target: TARGET, sourcefile: path };
      const { code } = await transform(await readFile(path), options);
      const contents = `import { addStyles } from './services/add-styles'; addStyles(${JSON.stringify(code)});`;
      return { contents, resolveDir: SOURCE };
    });
  },
};

/**
 * esbuild makes a file for each set of entries that share some code: dozens, and each costs a round trip.
 * So every entry is made to import all that comes with the page, which then stays one file.
 */
const oneFirstChunk = {
  name: 'one-first-chunk',
  setup(bundler) {
    const first = [...FIRST_SCREENS, 'main'].map((path) => `import './${path}';`).join('');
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
    entryPoints: { main: 'main', style: 'styles/index.css', icon: 'icon.svg' },
    entryNames: 'assets/[name]-[hash]',
    chunkNames: 'assets/[name]-[hash]',
    assetNames: 'assets/[name]-[hash]',
    loader: { '.svg': 'copy' },
    outdir: '.',
    splitting: true,
    minify: true,
    metafile: true,
    plugins: [oneFirstChunk, stylesInScripts, providing('kai.woff2', font)],
  });
  const outputOf = (entry) =>
    Object.keys(metafile.outputs).find((path) => metafile.outputs[path].entryPoint === `entry:${entry}`);
  const needs = (path) => [
    `/${path}`,
    ...metafile.outputs[path].imports
      .filter(({ kind }) => kind === 'import-statement')
      .flatMap((each) => needs(each.path)),
  ];
  return {
    files: new Map(outputFiles.map(({ path, contents }) => [path.slice(SOURCE.length), contents])),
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
