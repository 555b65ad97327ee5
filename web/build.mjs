// Builds the client into a folder: index.html, content-hashed files under assets/, and a .gz beside each.
import { readFileSync, readdirSync, mkdirSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, transform } from 'esbuild';

const webDir = dirname(fileURLToPath(import.meta.url));

/** Refuses a folder that holds anything but an earlier build, so a slip of the hand deletes nothing. */
function emptyOutDir(outDir) {
  const entries = existsSync(outDir) ? readdirSync(outDir) : [];
  const foreign = entries.find((name) => !['assets', 'index.html', 'index.html.gz', 'screens.txt'].includes(name));
  if (foreign !== undefined) {
    throw new Error(`${outDir} holds "${foreign}", which is not from an earlier build; name another folder`);
  }
  for (const name of entries) rmSync(join(outDir, name), { recursive: true });
  mkdirSync(join(outDir, 'assets'), { recursive: true });
}

function writeWithGzip(path, contents) {
  writeFileSync(path, contents);
  writeFileSync(`${path}.gz`, gzipSync(contents, { level: 9 }));
}

const TARGET = ['es2020', 'chrome87', 'safari14.1', 'firefox90'];

/** Lets a stylesheet travel inside the script that imports it, so that a screen never shows unstyled. */
const stylesInScripts = {
  name: 'styles-in-scripts',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      if (dirname(path) === join(webDir, 'src', 'styles')) return undefined;
      const { code } = await transform(readFileSync(path), { loader: 'css', minify: true, target: TARGET });
      const contents = `import { addStyles } from './app/add-styles'; addStyles(${JSON.stringify(code)});`;
      return { contents, resolveDir: join(webDir, 'src') };
    });
  },
};

async function buildClient(outDir) {
  const { outputFiles } = await build({
    absWorkingDir: webDir,
    entryPoints: { main: 'src/main.tsx', style: 'src/styles/index.css', icon: 'src/icon.svg' },
    entryNames: 'assets/[name]-[hash]',
    chunkNames: 'assets/[name]-[hash]',
    splitting: true,
    plugins: [stylesInScripts],
    loader: { '.svg': 'copy' },
    outdir: outDir,
    bundle: true,
    minify: true,
    charset: 'utf8',
    format: 'esm',
    target: TARGET,
    write: false,
  });
  emptyOutDir(outDir);
  let page = readFileSync(join(webDir, 'src/index.html'), 'utf8');
  for (const file of outputFiles) {
    writeWithGzip(file.path, file.contents);
    const url = `/${relative(outDir, file.path).split(sep).join('/')}`;
    if (/^\/assets\/(main|style|icon)-/.test(url)) page = page.replace(`{{${extname(file.path).slice(1)}}}`, url);
  }
  writeWithGzip(join(outDir, 'index.html'), page);
  const tables = ['routes.ts', 'hall-routes.ts'].map((name) => readFileSync(join(webDir, 'src/screens', name), 'utf8'));
  const screens = [...tables.join().matchAll(/path: '(.*?)'/g)].map(([, path]) => path.replace(':id', '*'));
  writeFileSync(join(outDir, 'screens.txt'), screens.join('\n') + '\n');
}

if (process.argv.length !== 3) {
  console.error('usage: node build.mjs OUTDIR');
  process.exit(2);
}
try {
  await buildClient(resolve(process.argv[2]));
} catch (error) {
  console.error(`cannot build the client: ${error.message}`);
  process.exit(1);
}
