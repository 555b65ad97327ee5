import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const WEB = new URL('../../web/', import.meta.url);
const { buildSync } = createRequire(WEB)('esbuild');

/** Imports the exports of some of the client's TypeScript modules, as one. */
export function load(...modules) {
  const contents = modules.map((module) => `export * from './src/${module}';`).join('\n');
  const stdin = { contents, resolveDir: fileURLToPath(WEB) };
  const [bundle] = buildSync({ stdin, bundle: true, format: 'esm', write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
}
