import assert from 'node:assert/strict';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { assertHas } from './support/expect.js';
import { PASSWORD } from './support/people.js';
import { freePort, temporaryFolder, until } from './support/processes.js';
import { qiguan } from './support/server.js';
import { onBothStores, withServer } from './support/suite.js';
import { seatTwo } from './support/table.js';

async function heard(table, text) {
  await table.red.call('chat.send', { ...table.at, text });
  return (await table.black.event('chat.message')).text;
}

onBothStores('the built-in word list', ({ shared }) => {
  shared('abuse is starred in chat and its history', async (server) => {
    const table = await seatTwo(server);
    const text = '你这个* *, ****! Scunthorpe 好棋';
    assert.equal(await heard(table, '你这个傻 逼, ＳｈＩｔ! Scunthorpe 好棋'), text);
    assertHas((await table.black.call('chat.history', table.at)).messages, [{ text }]);
  });

  shared('abuse is refused in names', async (server) => {
    const client = await server.guest('Matsushita');
    for (const [type, fields] of [
      ['auth.guest', { name: '大傻\u200B逼' }],
      ['user.rename', { name: 'HolyShit' }],
      ['auth.register', { account: 'shit_99', password: PASSWORD }],
    ]) {
      assert.equal((await client.refused('bad_request', type, fields)).detail, 'name_not_allowed');
    }
  });
});

it('a list of 50,000 words is replaced by one in GBK while the server runs, and outlives its file', async () => {
  const file = join(temporaryFolder(), 'words.txt');
  writeFileSync(file, `\uFEFF${Array.from({ length: 50_000 }, (_, index) => `词${index}号\r\n\r\n`).join('')}`);
  await withServer({ settings: { 'chat.words_file': file } }, async (server) => {
    const table = await seatTwo(server);
    const text = '词0号 词49999号 词50000号 笨蛋 shit';
    assert.equal(await heard(table, text), '*** ******* 词50000号 笨蛋 shit');

    writeFileSync(`${file}.new`, Buffer.from('b1bfb5b00d0a', 'hex'));
    renameSync(`${file}.new`, file);
    const anew = '词0号 词49999号 词50000号 ** shit';
    await until('the new list', async () => (await heard(table, text)) === anew, { everyMs: 100 });

    rmSync(file);
    await server.program.until('it missed the file', () => server.program.output.includes('No such file'));
    assert.equal(await heard(table, text), anew);
  });
});

it('a word list that is missing stops the start, with its name', async () => {
  const folder = temporaryFolder();
  const flags = ['--listen', `127.0.0.1:${await freePort()}`, '--data', folder];
  const { status, stderr } = await qiguan(['serve', ...flags, '--set', `chat.words_file=${folder}/lost.txt`]).ended();
  assert.equal(status, 1);
  assert.match(stderr, /lost\.txt.*No such file/);
});
