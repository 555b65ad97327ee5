import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { assertHas } from './support/expect.js';
import { FIVE, MATE, START_FEN } from './support/games.js';
import { deedsOf, member, PASSWORD } from './support/people.js';
import { removeFolder, temporaryFolder } from './support/processes.js';
import { qiguan } from './support/server.js';
import { onBothStores } from './support/suite.js';
import { pages, startBattle } from './support/table.js';

const AFTER_CENTRAL_CANNON = 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1';

function command(server, ...args) {
  return qiguan([...args, '--data', server.folder, ...server.args]).ended();
}

function pgn(red, moves, result = '1-0', event = 'Club') {
  return `[Event "${event}"]\n[Red "${red}"]\n[Black "Bo"]\n[Result "${result}"]\n\n${moves} ${result}\n\n`;
}

async function paste(client, text, fields) {
  return { record_id: (await client.call('library.paste', { text, ...fields })).record_ids[0] };
}

async function total(client, fields) {
  return (await client.call('library.search', fields)).total;
}

onBothStores('the library', ({ shared, alone }) => {
  shared('a guest reads the openings, but imports nothing', async (server) => {
    const guest = await server.guest();
    const { records } = await guest.call('library.search', { event: 'standard openings' });
    assert.equal(records.length, 12);
    assertHas(records.at(-1), { game: 'xiangqi', owner_id: null, result: '*', private: false });
    const { nodes } = await guest.call('library.get', { record_id: records.at(-1).id });
    assertHas(nodes.slice(0, 2), [
      { id: 0, parent: null, fen: START_FEN },
      { parent: 0, move: 'h2e2', notation: '炮二平五', wxf: 'C2.5', fen: AFTER_CENTRAL_CANNON },
    ]);
    await guest.refused('forbidden', 'library.paste', { text: 'h2e2 h9g7' });
    await guest.refused('forbidden', 'library.upload', { size: 9 });
    await (await server.connect()).refused('unauthenticated', 'library.search');
  });

  shared('others read a public game through the word filter, and its owner reads it whole', async (server) => {
    const [ann, reader] = [await member(server), await server.guest()];
    const id = await paste(ann, '[Shit "x"]\n' + pgn('傻逼', '1. h2e2 {shit move} h9g7 (1... h7e7 {好棋})', '1-0', 'Filtered'));
    const sgf = await paste(ann, '(;GM[4]SZ[15];B[hh]LB[ih:shit])');
    const seenBy = async (client) => {
      const { record, nodes } = await client.call('library.get', id);
      const { records } = await client.call('library.search', { event: 'Filtered' });
      const { marks } = (await client.call('library.get', sgf)).nodes[1];
      return [record.players[0], records[0].players[0], nodes[1].comment, nodes[3].comment, marks[0].value];
    };
    assert.deepEqual(await seenBy(reader), ['**', '**', '**** move', '好棋', 'ih:****']);
    assert.doesNotMatch((await reader.call('library.export', id)).text, /shit|傻逼/i);
    assert.deepEqual(await seenBy(ann), ['傻逼', '傻逼', 'shit move', '好棋', 'ih:shit']);
  });

  shared('a paste says what came in, what was there and what failed', async (server) => {
    const ann = await member(server);
    const name = "<b>O'Neil</b> 🐘";
    const game = pgn(name, '1. 炮二平五 {中炮} 马8进7 (1... 炮8平5) 2. 马二进三');
    const report = await ann.call('library.paste', { text: game + pgn('Lan', '1. h2e2 h9h1') + game });
    assertHas(report, { imported: 1, duplicates: 1, failed: 1, failures: [{ game: 2 }] });
    assert.match(report.failures[0].message, /h9h1/);
    const id = { record_id: report.record_ids[0] };
    const { record, nodes } = await ann.call('library.get', id);
    assertHas(record, { players: [name, 'Bo'], result: '1-0', plies: 3, owner_id: ann.user.id });
    assertHas(nodes.slice(1), [{ comment: '中炮' }, {}, { move: 'h0g2' }, { move: 'h7e7', parent: nodes[1].id }]);

    const file = await ann.call('library.export', { ...id, format: 'dhtmlxq' });
    assertHas(await ann.call('library.paste', { text: file.text }), { imported: 0, record_ids: [id.record_id] });
    await ann.refused('bad_request', 'library.export', { ...id, format: 'sgf' });
    assertHas(await ann.call('library.paste', { text: 'hello' }), { imported: 0, failures: [{ game: 0 }] });
  });

  shared('a failure has a word to translate, and its line and ply where they are known', async (server) => {
    const ann = await member(server);
    const failures = [
      ['hello', 'no_game'],
      ['1. h2e2 h9g7\n2. h0h5', 'bad_move', 2, 3],
      ['(;GM[4];B[hh];W[hh])', 'bad_move', 1, 2],
      ['(;GM[4];B[hh]', 'malformed', 1],
      ['{"game":"xiangqi","games":[{"fen":"9/9 w","moves":[]}]}', 'bad_position', 1],
      [`1. ${'h0g2 h9g7 g2h0 g7h9 '.repeat(1001)}`, 'too_large'],
    ];
    for (const [text, detail, line, ply] of failures) {
      assertHas((await ann.call('library.paste', { text })).failures, [{ detail, line, ply }]);
    }
  });

  shared('an upload in UTF-16 comes in by chunks, while its sender plays on', async (server) => {
    const ann = await member(server);
    const table = await startBattle(server, {}, [ann, await server.guest()]);
    const games = Array.from({ length: 1500 }, (_, i) => pgn(`棋手${i}`, '1. 兵九进一 卒1进1', '0-1', '上传杯'));
    const bytes = Buffer.from(`\uFEFF${games.join('')}`, 'utf16le');
    const { upload_id: id, chunk_bytes: step } = await ann.call('library.upload', { size: bytes.length });
    await ann.refused('wrong_state', 'library.import', { upload_id: id });
    await ann.refused('bad_request', 'library.chunk', { upload_id: id, offset: 0, data: 'not base64!' });
    for (let offset = 0; offset < bytes.length; offset += step) {
      await ann.call('library.chunk', { upload_id: id, offset, data: bytes.toString('base64', offset, offset + step) });
    }
    const [report] = await Promise.all([ann.call('library.import', { upload_id: id }), table.play(...MATE)]);
    assertHas(report, { imported: 1500, duplicates: 0, failed: 0 });
    const found = await pages(ann, 'library.search', { event: '上传', limit: 200 });
    assert.deepEqual(
      found.flatMap((page) => page.records.map((record) => record.players[0])),
      games.map((_, i) => `棋手${1499 - i}`),
    );
    await ann.refused('not_found', 'library.import', { upload_id: id });
    await ann.refused('bad_request', 'library.upload', { size: 16 * 1024 * 1024 + 1 });
  });

  shared('a position gives its games and moves, by whatever order it arose', async (server) => {
    const ann = await member(server);
    const text = [
      pgn('A', 'i3i4 i6i5 a3a4 a6a5', '1-0'),
      pgn('B', 'a3a4 i6i5 i3i4 a6a5', '1/2-1/2'),
      pgn('C', 'a3a4 i6i5 i3i4 i5i4', '0-1'),
      pgn('D', 'a3a4 i6i5 i3i4', '*'),
    ].join('');
    await paste(ann, text);
    const position = { game: 'xiangqi', moves: ['i3i4', 'i6i5', 'a3a4'] };
    const reply = await ann.call('library.moves', position);
    assertHas(reply, { turn: 1, games: 4, wins: [1, 1], draws: 1 });
    assertHas(reply.moves, [
      { move: 'a6a5', notation: '卒1进1', games: 2, wins: [1, 0], draws: 1 },
      { move: 'i5i4', games: 1, wins: [0, 1], draws: 0 },
    ]);
    const found = await ann.call('library.search', { game: 'xiangqi', fen: reply.fen, player: 'ｃ' });
    assertHas(found.records, [{ players: ['C', 'Bo'], ply: 3 }]);
    for (const bad of [{ moves: ['h2h8'] }, { fen: '9/9' }, { game: null }, { game: 'gomoku' }]) {
      await ann.refused('bad_request', 'library.moves', { ...position, ...bad });
    }
    await ann.refused('bad_request', 'library.search', { cursor: 'later' });
  });

  shared('a private game does not exist for others, and only its owner or an admin deletes', async (server) => {
    const [ann, bo, admin] = await Promise.all([member(server), member(server), member(server)]);
    assert.equal((await command(server, 'admin', 'grant', admin.account)).status, 0);
    const id = await paste(ann, '(;GM[4]SZ[15]PB[Secret]RE[W+R];B[aa];W[bb])', { private: true });
    const position = { game: 'gomoku', moves: ['a15'] };
    assertHas(await ann.call('library.moves', position), { moves: [{ move: 'b14', wins: [0, 1] }] });
    assert.equal(await total(ann, { mine: true }), 1);
    for (const other of [bo, admin]) {
      assert.equal(await total(other, { player: 'secret' }), 0);
      assertHas(await other.call('library.moves', position), { games: 0, moves: [] });
      for (const type of ['get', 'export', 'delete', 'set_private']) {
        await other.refused('not_found', `library.${type}`, { ...id, private: false });
      }
    }
    await ann.call('library.set_private', { ...id, private: false });
    assert.deepEqual([await total(bo, position), await total(bo, { mine: true })], [1, 0]);
    await bo.refused('forbidden', 'library.set_private', { ...id, private: true });
    await bo.refused('forbidden', 'library.delete', id);
    await admin.call('library.delete', id);
    assert.equal((await deedsOf(admin))[0].action, 'library.delete');
    await ann.refused('not_found', 'library.get', id);
    assert.equal(await total(ann, position), 0);
  });

  shared('players save their battle, which keeps its privacy unless they say otherwise', async (server) => {
    const table = await startBattle(server, { game: 'gomoku', private: true });
    const battle = { battle_id: table.battleId };
    await table.red.refused('not_found', 'library.save', { battle_id: 'unknown' });
    await table.play(...FIVE);
    const saved = await table.red.call('library.save', battle);
    const { record } = await table.red.call('library.get', { record_id: saved.record_id });
    assertHas(record, { private: true, result: '1-0', players: [table.red.user.name, table.black.user.name] });
    assertHas(await table.red.call('library.save', battle), { record_id: saved.record_id, duplicate: true });
    assertHas(await table.black.call('library.save', { ...battle, private: false }), { duplicate: false });

    const open = await startBattle(server);
    await open.play(...MATE);
    await table.red.refused('forbidden', 'library.save', { battle_id: open.battleId });
  });

  alone('games outlast a restart, but not their owner', {}, async (server) => {
    const ann = await member(server);
    await paste(ann, pgn('Ann', 'a0a1 a9a8'));
    await server.restart();
    const [again, guest] = [await server.resume(ann), await server.guest()];
    assert.deepEqual([await total(guest), await total(guest, { game: 'xiangqi', moves: ['a0a1'] })], [13, 1]);
    await again.call('account.delete', { password: PASSWORD });
    assert.equal(await total(guest), 12);
  });

  shared('the command imports folders while the server runs', async (server) => {
    const ann = await member(server);
    const folder = temporaryFolder();
    mkdirSync(join(folder, '一九九九'));
    symlinkSync(folder, join(folder, 'loop'));
    writeFileSync(join(folder, '.DS_Store'), 'junk');
    writeFileSync(join(folder, 'a.pgn'), pgn('Folder', 'e3e4 e6e5') + pgn('Folder', 'e3e5'));
    writeFileSync(join(folder, '一九九九', 'copy.txt'), pgn('Folder', '1. 兵五进一 卒5进1'));
    writeFileSync(join(folder, '一九九九', 'five.sgf'), '(;GM[4]SZ[15]PB[Folder];B[oo];W[nn])');
    const run = (...args) => command(server, 'library', 'import', ...args);

    const first = await run(folder, join(folder, 'missing'), '--owner', ann.account.toUpperCase(), '--private');
    assertHas(first, { status: 1, stdout: '2 imported, 1 duplicates skipped, 2 failed\n' });
    assert.match(first.stderr, /^\S+a\.pgn: game 2.*e3e5.*\n\S+missing: cannot read it: No such file.*\n$/);
    const guest = await server.guest();
    assert.deepEqual([await total(ann, { player: 'folder' }), await total(guest, { player: 'folder' })], [2, 0]);

    assertHas(await run(join(folder, '一九九九')), { status: 0, stdout: '2 imported, 0 duplicates skipped, 0 failed\n' });
    assert.equal(await total(guest, { player: 'folder' }), 2);
    assert.match((await run(folder, '--private')).stderr, /--private needs --owner/);
    assert.match((await run(folder, '--owner', 'nobody')).stderr, /no account named nobody/);
    removeFolder(folder);
  });
});

it('the command imports before any server has run', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'a.pgn'), pgn('Ann', 'h2e2 h9g7'));
  const run = () => qiguan(['library', 'import', 'a.pgn', '--data', 'new'], { cwd: folder }).ended();
  assertHas(await run(), { status: 0, stdout: '1 imported, 0 duplicates skipped, 0 failed\n', stderr: '' });
  assertHas(await run(), { status: 0, stdout: '0 imported, 1 duplicates skipped, 0 failed\n' });
  removeFolder(folder);
});
