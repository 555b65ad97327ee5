import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { MATE, START_FEN } from './support/games.js';
import { qiguan } from './support/server.js';
import { onBothStores } from './support/suite.js';
import { pages, startBattle } from './support/table.js';

async function finishedBattle(server, terms, players) {
  const table = await startBattle(server, terms, players);
  await table.play(...MATE);
  return Object.assign(table, { battle: { battle_id: table.battleId } });
}

async function listed(client, fields) {
  return (await client.call('replay.list', fields)).battles.map((battle) => battle.battle_id);
}

onBothStores('replays', ({ shared, alone }) => {
  shared('a replay has a snapshot a move, from the moment the battle ends', async (server) => {
    const table = await startBattle(server, { clock: { total_ms: 60_000 } });
    const reader = await server.guest();
    const reading = table.black.event('battle.ended').then(() => table.replay(reader));
    await table.play(...MATE);
    const replay = await reading;
    assertHas(replay, { battle_id: table.battleId, game: 'xiangqi', rule: 'wxf-refuse', clock: { total_ms: 60_000 } });
    assertHas(replay, { players: [table.red.user, table.black.user], start_fen: START_FEN });
    assertHas(replay, { result: '1-0', reason: 'checkmate' });
    assert.ok(Math.abs(new Date(replay.ended_at) - Date.now()) < 60_000, `ended_at is ${replay.ended_at}`);
    const moves = await table.red.settle('battle.moved');
    assertHas(
      replay.snapshots,
      moves.map(({ ply, move, notation, fen }) => ({ ply, move, notation, fen })),
    );
    assertHas(replay.snapshots.slice(0, 2), [{ wxf: 'C2.5' }, { wxf: 'P1+1' }]);
    for (const { ply, clocks_ms: clocks } of moves) {
      assert.equal(replay.snapshots[ply].clocks_ms[ply % 2], clocks[ply % 2]);
    }
  });

  shared('undone moves are left out', async (server) => {
    const table = await startBattle(server);
    await table.play('h2e2', 'h9g7');
    await table.undo();
    await table.play('b9c7', 'h0g2');
    await table.undo();
    await table.resign(table.red);
    assertHas((await table.replay()).snapshots, [{ move: 'h2e2' }, { move: 'b9c7' }]);
  });

  shared('a running or unknown battle has none', async (server) => {
    const table = await startBattle(server);
    assert.equal((await table.red.request('replay.get', { battle_id: table.battleId })).ok, false);
    assert.deepEqual(await listed(table.red), []);
    await table.red.refused('not_found', 'replay.get', { battle_id: "1' OR '1'='1" });
    await table.red.refused('not_found', 'replay.share', { battle_id: '0' });
  });

  shared("a user's battles are listed newest first, page by page, to anyone", async (server) => {
    const table = await finishedBattle(server);
    const ids = [table.battleId];
    for (let rematch = 0; rematch < 4; rematch++) {
      await table.start();
      await table.play(...MATE);
      ids.unshift(table.battleId);
    }
    const replies = await pages(table.red, 'replay.list', { limit: 2 });
    const paged = replies.map((reply) => reply.battles.map((battle) => battle.battle_id));
    assert.deepEqual(paged, [ids.slice(0, 2), ids.slice(2, 4), ids.slice(4)]);
    const stranger = await server.guest();
    assert.deepEqual(await listed(stranger, { user_id: table.black.user.id }), ids);
    assert.deepEqual(await listed(stranger), []);
  });

  shared("a private battle is its players' own, until one shares it", async (server) => {
    const table = await finishedBattle(server, { private: true });
    assert.ok(table.id.length >= 11, 'A private id is too short for 64 random bits');
    const stranger = await server.guest();
    for (const type of ['replay.get', 'replay.share', 'replay.export']) {
      await stranger.refused('not_found', type, table.battle);
    }
    assert.deepEqual(await listed(stranger, { user_id: table.red.user.id }), []);
    assert.deepEqual(await listed(table.black), [table.battleId]);

    const { code } = await table.black.call('replay.share', table.battle);
    const { body } = await server.get(`/api/shared/${code}`);
    assert.equal(JSON.parse(body).replay.snapshots.length, MATE.length);
    const download = await server.get(`/api/shared/${code}/download`);
    const shown = [body, download, await table.replay(), await table.red.call('replay.list')];
    assert.ok(!JSON.stringify(shown).includes(table.id), "The private room's id is given away");
    await stranger.refused('not_found', 'replay.get', table.battle);
  });

  shared('a share code opens the replay and its page without login', async (server) => {
    const table = await finishedBattle(server);
    const { code, url } = await (await server.nodes[0].guest()).call('replay.share', table.battle);
    assert.match(code, /^[\w-]{11,}$/);
    assert.equal(url, `${server.url}/s/${code}`);
    const api = await server.get(`/api/shared/${code}`);
    assert.match(api.headers['content-type'], /^application\/json/);
    assert.deepEqual(JSON.parse(api.body).replay, await table.replay());
    const page = await server.get(`/s/${code}`);
    assert.equal(page.status, 200);
    assert.match(page.headers['content-type'], /^text\/html/);
    for (const wrong of [code.slice(1), table.battleId, `${code}0`]) {
      assert.equal((await server.get(`/api/shared/${wrong}`)).status, 404);
    }
  });

  shared('a replay marks the positions in check', async (server) => {
    const { snapshots } = await (await finishedBattle(server)).replay();
    assert.deepEqual([snapshots[0].check, snapshots.at(-1).check], [undefined, true]);
  });

  shared('the share page tells link previews who played and won, as text', async (server) => {
    const table = await finishedBattle(server, {}, [await server.guest('"><b>红'), await server.guest('黑方')]);
    const { code } = await table.red.call('replay.share', table.battle);
    const { body } = await server.get(`/s/${code}`);
    assert.match(body, /<title>&#34;&#62;&#60;b&#62;红 vs 黑方 /);
    assert.match(body, /"og:description" content="[^"<]+红 胜 won · \d+ /);
  });

  alone('links start with the public address', { 'server.public_url': 'https://qiguan.example/' }, async (server) => {
    const table = await finishedBattle(server);
    const { code, url } = await table.red.call('replay.share', table.battle);
    assert.equal(url, `https://qiguan.example/s/${code}`);
  });

  shared('a replay downloads as PGN that reads back, whatever the names', async (server) => {
    const table = await finishedBattle(server, {}, [await server.guest('"] 1. \\'), await server.guest('{黑方}')]);
    const record = await table.red.call('replay.export', table.battle);
    assert.match(record.filename, /^[\w.-]+\.pgn$/);
    assert.match(record.text, /\[Result "1-0"\]/);
    const { stdout } = await qiguan(['convert', '-', '--to', 'json'], { input: record.text }).ended();
    assertHas(JSON.parse(stdout), { game: 'xiangqi', games: [{ fen: START_FEN, moves: MATE }] });
    await table.red.refused('bad_request', 'replay.export', { ...table.battle, format: 'docx' });

    const { code } = await table.red.call('replay.share', table.battle);
    const download = await server.get(`/api/shared/${code}/download?format=pgn`);
    assertHas(download, { status: 200, body: record.text });
    assert.ok(download.headers['content-type'].startsWith(record.media_type));
    assert.ok(download.headers['content-disposition'].includes(record.filename));
    assert.equal((await server.get(`/api/shared/${code}/download?format=docx`)).status, 400);
  });
});
