import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertHas } from './support/expect.js';
import { member } from './support/people.js';
import { removeFolder, temporaryFolder } from './support/processes.js';
import { onBothStores } from './support/suite.js';

const CUT = '1. i0i1 i9i8 (1... a9a8 2. a0a9) 2. i1h1';

async function upload(client, content, filename) {
  const bytes = Buffer.from(content);
  const { upload_id } = await client.call('library.upload', { size: bytes.length });
  await client.call('library.chunk', { upload_id, offset: 0, data: bytes.toString('base64') });
  return client.call('library.import', { upload_id, filename, private: true });
}

async function titles(client, fields) {
  const { records } = await client.call('library.search', { mine: true, ...fields });
  return records.map(({ title }) => title).reverse();
}

onBothStores('names in the library', ({ shared }) => {
  shared('a search finds either Chinese script by the other', async (server) => {
    const ann = await member(server);
    const game = (title, red) => `[Title "${title}"]\n[Red "${red}"]\n1. h2e2 h9g7 *\n\n`;
    await upload(ann, game('全國賽', '呂欽') + game('全国赛', '许银川'));
    assert.deepEqual(await titles(ann, { player: '吕钦' }), ['全國賽']);
    assert.deepEqual(await titles(ann, { player: '銀川' }), ['全国赛']);
    assert.deepEqual(await titles(ann, { event: '国賽' }), ['全國賽', '全国赛']);
  });

  shared('an untitled game is called by its file, and its owner renames it', async (server) => {
    const [ann, bo] = [await member(server), await member(server)];
    const { record_ids } = await upload(ann, '1. a0a1 *\n\n1. a0a2 *\n\n[Red "Lan"]\n1. a0a1 *\n', '七星聚会.v2.pgn');
    assert.deepEqual(await titles(ann), ['七星聚会.v2', '七星聚会.v2 (2)', '']);

    const id = { record_id: record_ids[0] };
    await ann.call('library.set_private', { ...id, private: false });
    await bo.call('library.get', id);
    await ann.call('library.rename', { ...id, title: ' 野马操田 "shit" ' });
    assert.deepEqual(await titles(ann, { event: '野馬' }), ['野马操田 "shit"']);
    assert.deepEqual(await titles(ann, { event: '七星' }), ['七星聚会.v2 (2)']);
    assert.match((await bo.call('library.export', id)).text, /Title "野马操田 \\"\*{4}\\""/);
    await bo.refused('forbidden', 'library.rename', { ...id, title: 'Mine' });
    for (const title of ['a\nb', '长'.repeat(101)]) await ann.refused('bad_request', 'library.rename', { ...id, title });
    assertHas(await upload(ann, '1. a0a1 *', 'again.pgn'), { duplicates: 1 });
  });

  shared('a cut variation is reported, by an upload and by the command', async (server) => {
    const ann = await member(server);
    const report = await upload(ann, CUT);
    assertHas(report, { imported: 1, failed: 0, warned: 1, warnings: [{ game: 1, detail: 'cut_variation', ply: 3 }] });

    const [folder, bo] = [temporaryFolder(), await member(server)];
    writeFileSync(join(folder, '残局.pgn'), CUT);
    const run = await server.command('library', 'import', folder, '--owner', bo.account, '--private');
    removeFolder(folder);
    assertHas(run, { status: 0, stdout: '1 imported, 0 duplicates skipped, 0 failed\n' });
    assert.match(run.stderr, /残局\.pgn: warning: game 1: .*a0a9/);
    assert.deepEqual(await titles(bo), ['残局']);
  });
});
