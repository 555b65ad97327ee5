import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Linter } from 'eslint';
import { layersRule } from '../../web/tools/layers.mjs';

const CONFIG = { plugins: { qiguan: { rules: { layers: layersRule } } }, rules: { 'qiguan/layers': 'error' } };

function complaints(file, code) {
  const messages = new Linter({ cwd: '/' }).verify(code, CONFIG, `/web/src/${file}.js`);
  return messages.map(({ message }) => message.split(';')[0]);
}

test('a folder of the client imports only the layers below it, and a screen only the screens listed for it', () => {
  for (const [file, code, ...expected] of [
    ['components/link', "import '../services/router'; import './icon'; import 'preact';"],
    ['screens/routes', "import('./room/room-screens');"],
    ['screens/replay/view', "import '../review/graph'; import '../../study/tools';"],
    ['texts/zh', "import '../boards/games';", 'texts/ may not import from boards/'],
    ['services/client', "export * from '../app/app';", 'services/ may not import from app/'],
    ['screens/review/graph', "import('../replay/view');", 'screens/review/ may not import from screens/replay/'],
    ['novelty/file', "import './other';", 'novelty/ has no place among the layers'],
  ]) {
    assert.deepEqual(complaints(file, code), expected, file);
  }
});
