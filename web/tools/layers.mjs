// Which of the client's folders may import which. ESLint enforces it.
import { dirname, resolve } from 'node:path';

/** Each may import only those before it. */
const LAYERS = ['protocol', 'texts', 'services', 'boards', 'components', 'study', 'screens', 'app'];

/** A screen may import no other screen but these. */
const SCREENS_USED_BY = {
  admin: ['account'],
  board: ['review'],
  clubs: ['puzzles'],
  embed: ['tournament'],
  library: ['account', 'board', 'review'],
  profile: ['admin', 'history'],
  puzzles: ['account', 'library'],
  replay: ['review'],
  site: ['account'],
  room: ['online', 'settings'],
  studies: ['board'],
};

const folderOf = (path) => /\/web\/src\/([^/]+)\/(?:([^/]+)\/)?/.exec(path)?.slice(1) ?? [];

function objection(from, to) {
  const [[layer, screen], [usedLayer, usedScreen]] = [folderOf(from), folderOf(to)];
  if (layer === undefined) return null; // an entry point, such as main.tsx
  if (!LAYERS.includes(layer)) return `${layer}/ has no place among the layers`;
  if (!LAYERS.slice(0, LAYERS.indexOf(layer) + 1).includes(usedLayer)) {
    return `${layer}/ may not import from ${usedLayer ?? 'web/src'}/`;
  }
  const isOtherScreen = usedLayer === 'screens' && screen !== undefined && usedScreen !== screen;
  if (!isOtherScreen || SCREENS_USED_BY[screen]?.includes(usedScreen)) return null;
  return `screens/${screen}/ may not import from screens/${usedScreen ? `${usedScreen}/` : ''}`;
}

export const layersRule = {
  create(context) {
    const check = ({ source }) => {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const message = objection(context.filename, resolve(dirname(context.filename), source.value));
      if (message) context.report({ node: source, message: `${message}; see web/tools/layers.mjs.` });
    };
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
