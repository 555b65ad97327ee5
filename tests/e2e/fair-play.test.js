import assert from 'node:assert/strict';
import { QUICK_COMPUTER, reviewOf } from './support/bots.js';
import { assertHas } from './support/expect.js';
import { FULL_BATTLE, OPENING } from './support/games.js';
import { from, logIn, member, newAdmin, PASSWORD, who } from './support/people.js';
import { until } from './support/processes.js';
import { establish, ratedWin } from './support/ratings.js';
import { onBothStores } from './support/suite.js';
import { createRoom, startBattle } from './support/table.js';
import { createTournament } from './support/tournaments.js';

const LONGER = [...FULL_BATTLE, 'b2a2', 'a9b9', 'a3a4', 'i6i5'];

const analyse = (client, position) => client.request('position.analyse', { game: 'xiangqi', effort: 1, ...position });
const refusalOf = async (reply) => (await reply).error?.detail;
const mirrored = (move) => move.replace(/[a-i]/g, (file) => 'ihgfedcba'['abcdefghi'.indexOf(file)]);

onBothStores(
  'fair play',
  ({ shared }) => {
    shared("the engine keeps off a rated battle for those at a player's address, until it ends", async (server) => {
      const players = [await member(server, from(11)), await member(server, from(12))];
      const [beside, far] = [await server.guest(undefined, from(11)), await server.guest(undefined, from(13))];
      const table = await startBattle(server, { rated: true, private: true }, players);
      await table.play(...OPENING.slice(0, 3));
      assert.equal(await refusalOf(analyse(beside, { moves: OPENING.slice(0, 3) })), 'battle_at_address');
      assertHas(await analyse(beside, { moves: OPENING }), { ok: true });

      const { fen } = await table.play(...FULL_BATTLE.slice(3));
      const ahead = (await far.call('position.get', { game: 'xiangqi', moves: LONGER.slice(0, 12) })).fen;
      for (const position of [{ fen }, { fen: ahead }, { moves: LONGER }, { moves: FULL_BATTLE.map(mirrored) }]) {
        assert.equal(await refusalOf(analyse(beside, position)), 'battle_at_address', JSON.stringify(position));
      }
      const { id } = await createRoom(beside, { fen });
      await beside.refused('forbidden', 'bot.add', { room_id: id, level: 8 });
      await beside.call('room.leave', { room_id: id });
      for (const type of ['bot.play', 'bot.duel']) {
        assert.equal(await refusalOf(beside.request(type, { game: 'xiangqi', fen, level: 8 })), 'battle_at_address');
      }
      const second = await member(server, from(12));
      const { record_ids: ids } = await second.call('library.paste', { text: FULL_BATTLE.join(' '), private: true });
      assert.equal(await refusalOf(second.request('review.start', { record_id: ids[0] })), 'battle_at_address');
      assertHas(await second.call('review.get', { record_id: ids[0] }), { review: { status: 'none' } });
      assertHas(await analyse(beside, { moves: ['c3c4'] }), { ok: true });
      assertHas(await analyse(far, { fen }), { ok: true });

      await (await server.resume(table.red, from(13))).close();
      await until('the new address to count', async () => !(await analyse(far, { fen })).ok);
      await table.resign(table.red);
      await until('the battle to be over', async () => (await analyse(beside, { fen })).ok);
    });

    shared('a casual battle may be analysed next door, but not one of an unrated tournament', async (server) => {
      const table = await startBattle(server, {}, [await member(server, from(14)), await member(server, from(14))]);
      const { fen } = await table.play(...FULL_BATTLE);
      const neighbour = await member(server, from(14));
      assertHas(await analyse(neighbour, { fen }), { ok: true });

      await table.resign(table.red);
      const tournament = await createTournament(server, table.players, { rounds: 1, rated: false });
      await tournament.play((await tournament.start()).boards[0], FULL_BATTLE);
      await until('the last move to be everywhere', async () => !(await analyse(neighbour, { fen })).ok);
      const { set } = await neighbour.call('puzzle_set.create', { name: 'Probe' });
      const puzzle = { set_id: set.id, game: 'xiangqi', fen };
      assert.equal(await refusalOf(neighbour.request('puzzle_set.add', puzzle)), 'battle_at_address');
    });

    shared('an admin sees the moves against peers, the sources of wins, and who shares an address', async (server) => {
      const [suspect, twin] = [await member(server, from(21)), await member(server, from(21))];
      const [peer, stranger] = [await member(server, from(22)), await member(server, from(23))];
      const admin = await newAdmin(server);
      await establish(server, { 1700: suspect, 1720: peer });
      await ratedWin(server, peer, stranger, LONGER);
      const gains = [];
      for (const moves of [OPENING, FULL_BATTLE]) gains.push((await ratedWin(server, suspect, twin, moves))[0].change);
      await ratedWin(server, suspect, stranger, LONGER);

      const evidence = () => admin.call('admin.fair_play', { ...who(suspect), game: 'xiangqi' });
      const first = await evidence();
      const sample = { players: 1, battles: 1, timed_moves: 2, reviewed_moves: 0, agreement: null };
      assertHas(first, {
        own: sample,
        peers: sample,
        wins: 3,
        beaten: [
          { user: twin.user, wins: 2, short_wins: 1, points: gains[0] + gains[1], shares_address: true },
          { user: stranger.user, wins: 1, short_wins: 0, provisional: true, shares_address: false },
        ],
        neighbours: [{ user: twin.user, addresses: 1 }],
      });

      const battle = { battle_id: first.own.unreviewed[0] };
      const { positions } = await reviewOf(admin, battle);
      const agreeing = [10, 12].filter((ply) => positions[ply].line[0] === LONGER[ply]);
      const { snapshots } = (await admin.call('replay.get', battle)).replay;
      const times = [10, 12].map((ply) => snapshots[ply - 1].clocks_ms[0] - snapshots[ply].clocks_ms[0]);
      assertHas((await evidence()).own, {
        unreviewed: [],
        reviewed_moves: 2,
        agreement: 50 * agreeing.length,
        median_ms: Math.max(...times),
      });

      await twin.call('account.delete', { password: PASSWORD });
      await logIn(server, stranger, from(21));
      await until('the login to show', async () => (await evidence()).neighbours.length > 0);
      assertHas((await evidence()).neighbours, [{ user: stranger.user }]);
    });
  },
  QUICK_COMPUTER,
);
