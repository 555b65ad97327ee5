import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { assertHas } from './support/expect.js';
import { MATE } from './support/games.js';
import { member, newAdmin } from './support/people.js';
import { temporaryFolder } from './support/processes.js';
import { BINARY, qiguan } from './support/server.js';
import { withServer } from './support/suite.js';
import { startBattle } from './support/table.js';

// Two sound games, one of them in an inner archive; a broken game with a GBK name; a readme and Finder's leavings.
const COLLECTION = fileURLToPath(new URL('../fuzz/seeds/zip/collection.zip', import.meta.url));
const fromGbk = (bytes) => new TextDecoder('gbk', { fatal: true }).decode(bytes);

async function playedBattle(server) {
  const table = await startBattle(server, {}, [await server.guest('吕钦😀'), await server.guest('Bo')]);
  await table.play(...MATE);
  return { player: table.red, battle: { battle_id: table.battleId }, endedAt: (await table.replay()).ended_at };
}

it('convert and library import read a zip archive, and name the entry that fails', async () => {
  const converted = await qiguan(['convert', '-', '--to', 'json'], { input: readFileSync(COLLECTION) }).ended();
  assertHas(JSON.parse(converted.stdout).games, [{ moves: ['h2e2', 'h9g7'] }, { moves: ['g3g4', 'g6g5'] }]);
  const imported = await qiguan(['library', 'import', COLLECTION, '--data', temporaryFolder()]).ended();
  assert.match(imported.stdout, /^2 imported, .* 1 failed/);
  for (const { status, stderr } of [converted, imported]) {
    assert.equal(status, 1);
    assert.match(stderr, /^.*: 残局\.pgn: game 1, line 1: ply 1 .*\n$/);
  }
});

it('an upload may be a zip archive', () =>
  withServer({}, async (server) => {
    const [ann, bytes] = [await member(server), readFileSync(COLLECTION)];
    const { upload_id } = await ann.call('library.upload', { size: bytes.length });
    await ann.call('library.chunk', { upload_id, offset: 0, data: bytes.toString('base64') });
    const report = await ann.call('library.import', { upload_id });
    assertHas(report, { imported: 2, failed: 1 });
    assert.match(report.failures[0].message, /^残局\.pgn: game 1/);
  }));

it('pgn-gbk is GBK in files, and text in messages', () =>
  withServer({}, async (server) => {
    const converted = execFileSync(BINARY, ['convert', '-', '--to', 'pgn-gbk'], { input: 'h2e2 h9g7' });
    assert.match(fromGbk(converted), /^1\. 炮二平五 马８进７$/m);

    const { player, battle } = await playedBattle(server);
    const file = await player.call('replay.export', { ...battle, format: 'pgn-gbk' });
    assert.match(file.media_type, /; charset=gbk$/);
    assert.match(file.text, /\[Red "吕钦&#128512;"\]/);
    const { code } = await player.call('replay.share', battle);
    const download = await fetch(`${server.nodes[0].url}/api/shared/${code}/download?format=pgn-gbk`);
    assert.equal(download.headers.get('content-type'), file.media_type);
    assert.equal(fromGbk(await download.arrayBuffer()), file.text);
  }));

// At any hour, one of the first two is on another day than UTC.
for (const [zone, options] of [
  ['Pacific/Kiritimati', { settings: { 'site.time_zone': 'Pacific/Kiritimati' }, env: { TZ: 'Etc/GMT+12' } }],
  ['Etc/GMT+12', { env: { TZ: 'Etc/GMT+12' } }],
  ['Australia/Sydney', { settings: { 'site.time_zone': 'Australia/Sydney' } }],
]) {
  it(`records and results are dated in ${zone}`, () =>
    withServer(options, async (server) => {
      const { player, battle, endedAt } = await playedBattle(server);
      const local = new Date(endedAt).toLocaleString('sv', { timeZone: zone });
      const { text } = await player.call('replay.export', battle);
      assert.equal(/\[Date "(.*)"\]/.exec(text)[1], local.slice(0, 10).replaceAll('-', '.'));

      const admin = await newAdmin(server);
      const csv = await admin.call('admin.export', { game: 'xiangqi', from: 0, to: endedAt + 1, format: 'csv' });
      const [header, row] = csv.text.split('\r\n').map((line) => line.split(','));
      assert.deepEqual([header.at(-1), row.at(-1)], ['ended_local', local]);
      assert.equal(Date.parse(`${row[0]}Z`), endedAt - (endedAt % 1000));
    }));
}

it('a time zone that IANA does not list stops the start', async () => {
  for (const zone of ['Asia/Beijing', 'CST', 'GMT+8', 'Etc/Unknown']) {
    const args = ['serve', '--listen', '127.0.0.1:0', '--data', temporaryFolder(), '--set', `site.time_zone=${zone}`];
    const { status, stderr } = await qiguan(args).ended();
    assert.ok(status > 0);
    assert.match(stderr, /site\.time_zone is wrong: it must be an IANA name/);
  }
});
