// 揭棋: draws are made once, and a covered capture is its captor's secret until the battle ends.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { playBot, QUICK_COMPUTER } from './support/bots.js';
import { battleOn, onCluster, playThrough, roomOf, untilArchived } from './support/cluster.js';
import { assertHas } from './support/expect.js';
import { member, members, newAdmin, statsOf, who } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { guests, startBattle } from './support/table.js';
import { createTournament } from './support/tournaments.js';

const game = 'jieqi';
const START = 'xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/9/X1X1X1X1X/1X5X1/9/XXXXKXXXX w R2A2C2P5N2B2r2a2c2p5n2b2 0 1';
/** Legal whatever the pieces turn out to be. Red takes a covered piece at ply 2. */
const RAID = ['a3a4', 'a6a5', 'h2h9'];
/** Black's covered pieces are a chariot and a soldier, so taking one settles the other. */
const SMALL = { fen: '3k4x/9/9/x8/9/9/9/9/R8/4K4 w r1p1', raid: 'a1a6' };

/** All that a connection receives from now on, as text. */
function overhear(client) {
  const frames = [];
  client.socket.on('message', (data) => frames.push(String(data)));
  return frames;
}

/** A move must be a word of its own, as one random id in a thousand ends like one. */
function assertKeepsSecret(frames) {
  for (const frame of frames) assert.doesNotMatch(frame, /captured|\b[a-i]\d[a-i]\d[racpnb]{1,2}"/i);
}

const recorded = ({ move, revealed = '', captured = '' }) => move + revealed + captured;

onBothStores(
  'jieqi',
  ({ shared, alone }) => {
    shared('only the captor learns a covered capture, until the battle ends', async (server) => {
      const table = await startBattle(server, { game, rated: true }, await members(server, 2));
      const { red, black, at } = table;
      const [watcher, admin] = [await table.watcher(), await newAdmin(server)];
      const others = [black, watcher, admin];
      const heard = others.map(overhear);
      assertHas(await table.get(), { undo: false, battle: { fen: START, undos_left: [0, 0] } });
      await red.refused('bad_request', 'battle.move', table.next('a3a4R'));

      const moved = await table.play(...RAID);
      const { captured } = await red.event('battle.captured', { ...at, ply: 2, seq: undefined });
      assert.match(moved.revealed + captured, /^[RACPNB][racpnb]$/);
      for (const other of [black, watcher]) assert.deepEqual(await other.event('battle.moved', { ply: 2 }), moved);
      const { battle } = await table.get();
      assert.deepEqual(battle.captured, [null, null, captured]);
      assert.equal((await red.refused('forbidden', 'battle.offer', { ...at, kind: 'undo' })).detail, 'no_undo');

      // All that the others were shown follows from the moves and the pieces that these revealed.
      const moves = RAID.map((move, ply) => move + battle.revealed[ply]);
      const { fen, legal, notation } = await red.call('position.get', { game, moves });
      assertHas(battle, { fen, legal, notation });

      await red.call('battle.move', { ...at, ply: 2, move: RAID[2] });
      assertHas(await table.get(), { battle: { fen, captured: battle.captured } });
      assert.equal((await red.settle('battle.captured')).length, 1);

      const ofBattle = { battle_id: table.battleId };
      const everything = { game, from: 0, to: Date.now() + 60_000, format: 'pgn' };
      await admin.call('watch.join', at);
      await admin.call('admin.export', everything);
      for (const other of others) {
        for (const type of ['room.get', 'watch.join', 'bot.hint', 'chat.history']) await other.request(type, at);
        for (const type of ['watch.list', 'room.list', 'admin.rooms']) await other.request(type);
        for (const type of ['user.get', 'replay.list']) await other.call(type, who(red));
        for (const type of ['replay.get', 'replay.export', 'replay.share', 'review.start', 'library.save'])
          await other.refused('not_found', type, ofBattle);
      }
      const back = await table.resume(1);
      assertHas(await table.resume(0), { battle: { captured: battle.captured } });
      await table.red.event('battle.captured', { ...at, ply: 2, captured });
      await table.black.call('ping');
      for (const other of others) await other.call('ping');
      assertKeepsSecret([...heard.flat(), JSON.stringify([back, table.black.events])]);

      await table.resign(table.black);
      assertHas(await watcher.room({ status: 'BATTLE_OVER' }), { battle: { captured: battle.captured } });
      assertHas((await table.replay(watcher)).snapshots[2], { move: RAID[2], revealed: moved.revealed, captured, fen });
      await red.event('battle.rated', ofBattle);
      assert.ok((await statsOf(red, game)).rating > (await statsOf(red, 'xiangqi')).rating);
      assert.equal((await red.refused('bad_request', 'review.start', ofBattle)).detail, 'no_review');
    });

    shared('a battle is shared, exported and imported with its letters', async (server) => {
      const table = await startBattle(server, { game });
      await table.play(...RAID);
      await table.resign(table.black);
      const [{ red }, ofBattle] = [table, { battle_id: table.battleId }];
      const { snapshots } = await table.replay();
      const { code } = await red.call('replay.share', ofBattle);
      assert.deepEqual(JSON.parse((await server.get(`/api/shared/${code}`)).body).replay.snapshots, snapshots);
      await red.refused('bad_request', 'replay.export', { ...ofBattle, format: 'dhtmlxq' });

      for (const format of ['pgn', 'json']) {
        const { text } = await red.call('replay.export', { ...ofBattle, format });
        const reader = await member(server);
        const { record_ids: ids } = await reader.call('library.paste', { text, private: true });
        const { record, nodes } = await reader.call('library.get', { record_id: ids[0] });
        assertHas(record, { game, players: ['Red', 'Black'], result: '1-0' });
        assertHas(
          nodes.slice(1),
          snapshots.map((each) => ({ move: recorded(each), fen: each.fen, notation: each.notation })),
        );
        const found = await reader.call('library.moves', { game, mine: true });
        assertHas(found, { moves: [{ move: recorded(snapshots[0]) }] });
      }
      const refusal = await red.refused('illegal_move', 'position.get', { game, moves: ['a3a4'] });
      assert.equal(refusal.detail, 'bad_reveal');
    });

    // Quick join would take a seat at another test's table.
    alone('quick join and matchmaking seat players at it', {}, async (server) => {
      const [ann, bo, cy, di] = await guests(server, 4);
      const { room } = await ann.call('room.quick', { game });
      assertHas(await bo.call('room.quick', { game }), { room: { id: room.id, game } });
      for (const seeker of [cy, di]) await seeker.call('match.join', { game });
      assertHas(await cy.room({ status: 'BATTLE' }), { game, battle: { fen: START } });
    });

    shared("a tournament's feed and file keep the secret until the board ends", async (server) => {
      const tournament = await createTournament(server, 2, { game, rounds: 1 });
      const follower = await server.guest();
      const heard = overhear(follower);
      await tournament.call('follow', {}, follower);
      const [board] = (await tournament.start()).boards;
      await tournament.play(board, RAID);
      await follower.event('tournament.board', { ply: 3 });
      await tournament.call('round', { round: 1 }, follower);
      const file = async () => String((await server.get(`/api/tournaments/${tournament.id}/games`)).body);
      assert.doesNotMatch(await file(), /h2h9/);
      assertKeepsSecret(heard);

      await tournament.resign(board, 1);
      await tournament.untilOver(1);
      assert.match(await file(), /h2h9[RACPNB][racpnb]/);
    });

    // The other tests' rated battles could keep the engine off a position.
    alone('the computer plays, hints and takes back, and keeps its captures to itself', {}, async (server) => {
      const person = await server.guest();
      const heard = overhear(person);
      const fen = '3k5/9/9/9/9/8r/9/9/9/4K3X b P1N1';
      const table = await playBot(person, { game, level: 8, fen });
      assertHas(await table.atPly(1), { moves: ['i4i0'], revealed: [null] });
      const { analysis } = await person.call('bot.hint', table.at);
      await table.exchange(analysis.line[0]);
      assertKeepsSecret(heard);

      const fresh = await playBot(await server.guest(), { game, level: 3 });
      assert.equal((await fresh.person.call('bot.hint', fresh.at)).analysis.notation.length, 1);
      await fresh.exchange('h2h9');
      await fresh.offer('undo');
      const { battle } = await fresh.get();
      assertHas(battle, { fen: START, revealed: [], captured: undefined });
    });

    alone('a restart draws nothing again', {}, async (server) => {
      const table = await startBattle(server, { game });
      await table.play(...RAID);
      const { fen, revealed, captured } = (await table.get()).battle;
      await server.restart();
      await until('the room to be back', () => table.resume(0).catch(() => null));
      assertHas(await roomOf(table), { battle: { fen, revealed, captured } });
      await table.red.event('battle.captured', { ply: 2, captured: captured[2] });
    });
  },
  QUICK_COMPUTER,
);

describe('jieqi across nodes', () => {
  onCluster('neither a failover nor the loss of Redis forgets what was drawn', {}, async (server, owner, other) => {
    const table = await battleOn(owner, [other], { game, fen: SMALL.fen });
    for (const player of table.players) player.seqMayJump = true;
    await table.play(SMALL.raid);
    const { captured } = await table.red.event('battle.captured');
    await untilArchived(table, [SMALL.raid + captured]);

    await owner.kill();
    await playThrough(table, 'i9i8');
    const revealed = [null, captured === 'r' ? 'p' : 'r'];
    assertHas(await roomOf(table), { battle: { revealed, captured: [captured, null] } });

    await untilArchived(table, [SMALL.raid + captured, `i9i8${revealed[1]}`]);
    await other.kill();
    await server.redis.command('FLUSHALL');
    await other.start();
    await until('the battle to come back', () => table.resume(0).catch(() => null), { everyMs: 200 });
    assertHas(await roomOf(table), { battle: { revealed, captured: [captured, null] } });
  });
});
