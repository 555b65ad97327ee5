// Builds the client into a folder: content-hashed files under assets/, the rest beside it, and a .gz for each text.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { bundleAlone, bundleClient, routeTable, SOURCE } from './tools/bundles.mjs';
import { kaiSubset } from './tools/font.mjs';

const COPIED = ['manifest.webmanifest', 'app-icon.png'];
/** The packages that end up in the client, whose licences ask for their notices to go with it. */
const SHIPPED = ['preact', 'uqr', 'fflate', 'gifenc', '@fontsource/lxgw-wenkai'];

function noticeOf(name) {
  const folder = join(SOURCE, '../node_modules', name);
  const file = readdirSync(folder).find((entry) => entry.startsWith('LICENSE'));
  return `${name}\n\n${readFileSync(join(folder, file), 'utf8')}`;
}

/** Refuses a folder that holds anything but an earlier build, so a slip of the hand deletes nothing. */
function emptyOutDir(outDir, addresses) {
  const entries = existsSync(outDir) ? readdirSync(outDir) : [];
  const foreign = entries.find((name) => name !== 'assets' && !addresses.has(`/${name.replace(/\.gz$/, '')}`));
  if (foreign !== undefined) {
    throw new Error(`${outDir} holds "${foreign}", which is not from an earlier build; name another folder`);
  }
  for (const name of entries) rmSync(join(outDir, name), { recursive: true });
  mkdirSync(join(outDir, 'assets'), { recursive: true });
}

async function clientFiles() {
  const { files, firstScripts } = await bundleClient(kaiSubset());
  const find = (ending) => [...files.keys()].find((address) => address.endsWith(ending));
  const [js, ...scripts] = firstScripts;
  const parts = { js, css: find('.css'), svg: find('.svg'), font: find('.woff2') };
  const preloads = scripts.map((address) => `<link rel="modulepreload" href="${address}" />`).join('');
  const page = readFileSync(join(SOURCE, 'index.html'), 'utf8');
  const routes = await routeTable();
  const define = { SHELL: JSON.stringify(['/', ...Object.values(parts), ...scripts]) };

  files.set(
    '/index.html',
    page.replace(/{{(\w+)}}/g, (_, name) => ({ ...parts, preloads })[name]),
  );
  files.set('/screens.txt', routes.map(({ path }) => `${path.replace(':id', '*')}\n`).join(''));
  files.set('/build.json', JSON.stringify([parts.js, parts.css]));
  files.set('/sw.js', await bundleAlone('service-worker.ts', { format: 'iife', minify: true, define }));
  files.set('/qiguan-client.js', await bundleAlone('protocol/index.ts'));
  files.set('/licences.txt', SHIPPED.map(noticeOf).join('\n\n'));
  for (const name of COPIED) files.set(`/${name}`, readFileSync(join(SOURCE, name)));
  return files;
}

async function buildClient(outDir) {
  const files = await clientFiles();
  emptyOutDir(outDir, files);
  for (const [address, contents] of files) {
    const path = join(outDir, address);
    writeFileSync(path, contents);
    if (/\.(html|js|css|svg)$/.test(path)) writeFileSync(`${path}.gz`, gzipSync(contents, { level: 9 }));
  }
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
