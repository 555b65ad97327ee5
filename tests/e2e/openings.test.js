import assert from 'node:assert/strict';
import { playBot, QUICK_COMPUTER, reviewOf } from './support/bots.js';
import { assertBetween, assertHas } from './support/expect.js';
import { SWAPPED_FIVE } from './support/games.js';
import { members, statsOf } from './support/people.js';
import { until } from './support/processes.js';
import { qiguan } from './support/server.js';
import { onBothStores } from './support/suite.js';
import { guests, startBattle } from './support/table.js';
import { createTournament } from './support/tournaments.js';

const under = (opening, more) => ({ game: 'gomoku', opening, ...more });
const split = (moves) => moves.split(' ');
const TEN_OFFERS = split('a1 a2 a3 a4 a5 a6 a7 a8 a9 a10').map((point) => `offer:${point}`);

function tests({ shared, alone }) {
  // A rated or tournament battle keeps the engine off its position for all at that address, so those have own servers.
  alone(
    'after a swap, the five, the rating, the replay, the review and the SGF go to the right person',
    {},
    async (server) => {
      const [opener, chooser] = await members(server, 2);
      const table = await startBattle(server, under('swap2', { rated: true, private: true }), [opener, chooser]);
      const watcher = await table.watcher();
      assertHas(await table.get(), {
        rule: 'standard',
        opening: 'swap2',
        battle: { prompt: { task: 'place', stone: 1 } },
      });
      await table.play(...SWAPPED_FIVE);
      assertHas(await watcher.event('battle.moved', { ply: 3 }), { move: 'swap', swapped: true, turn: 0 });
      assertHas(await watcher.event('battle.ended'), { result: '0-1', reason: 'five_in_a_row' });
      const battle = { battle_id: table.battleId };
      await chooser.event('battle.rated', battle);
      assertHas(await statsOf(chooser, 'gomoku'), { wins: 1, losses: 0 });
      assertHas(await statsOf(opener, 'gomoku'), { wins: 0, losses: 1 });

      const seats = [0, 0, 0, 1, 0, 1, 0, 1, 0, 1];
      const snapshots = SWAPPED_FIVE.map((move, ply) => ({ move, seat: seats[ply] }));
      assertHas(await table.replay(), { opening: 'swap2', swapped: true, result: '0-1', snapshots });
      assertHas((await opener.call('replay.list')).battles, [{ opening: 'swap2', swapped: true }]);

      const { text } = await opener.call('replay.export', battle);
      const [{ moves, tags }] = JSON.parse(
        (await qiguan(['convert', '-', '--to', 'json'], { input: text }).ended()).stdout,
      ).games;
      assert.deepEqual(
        moves,
        SWAPPED_FIVE.filter((move) => move !== 'swap'),
      );
      assertHas(tags, {
        Black: chooser.user.name,
        White: opener.user.name,
        Result: '1-0',
        OpeningMoves: 'h8 a1 i8 swap',
      });
      // A private opponent's name is kept from the public, whichever colour they ended with.
      const saved = await opener.call('library.save', { ...battle, private: false });
      const shown = JSON.stringify(await watcher.call('library.get', { record_id: saved.record_id }));
      assert.ok(shown.includes(opener.user.name) && !shown.includes(chooser.user.name));

      const review = await reviewOf(opener, battle);
      assert.deepEqual(
        review.moves.map(({ seat }) => seat),
        seats,
      );
      assert.equal(review.moves.filter(({ opening }) => opening).length, 4);
      assert.equal(review.positions.at(-1).chance, 100);
    },
  );

  alone('an opening goes on through an undo and a restart, up to a draw by passing', {}, async (server) => {
    const table = await startBattle(server, under('soosyrv8'));
    const refusal = async (move) => (await table.mover.refused('illegal_move', 'battle.move', table.next(move))).detail;
    assert.equal(await refusal('h9'), 'outside_square');
    await table.play('h8');
    await table.black.refused('not_your_turn', 'battle.move', table.next('h9'));
    await table.play('h9', 'h10', 'swap');
    await table.red.refused('wrong_state', 'battle.offer', { ...table.at, kind: 'undo' });
    const undone = await table.undo();
    assert.ok(!undone.swapped && undone.legal.includes('swap'));
    await table.play('swap', 'h7', 'declare:2', 'offer:i8');
    await table.black.call('battle.move', { ...table.at, ply: 6, move: 'offer:i8' });
    await server.restart();

    const prompt = { task: 'offer', stone: 5, count: 2, offered: ['i8'] };
    const battle = { turn: 1, swapped: true, prompt, movers: [0, 0, 0, 1, 0, 0, 1], undos_left: [3, 2] };
    assertHas(await table.resumeBoth(), { opening: 'soosyrv8', rule: 'renju', battle });
    assert.equal(await refusal('offer:g8'), 'symmetrical');
    assert.deepEqual((await table.play('offer:i9')).legal, ['i8', 'i9']);
    await table.play('i9', 'pass', 'a1', 'pass', 'pass');
    assertHas(await table.red.event('battle.ended'), { result: '1/2-1/2', reason: 'both_passed' });
    const at = { battle_id: table.battleId };
    assert.match((await table.red.call('replay.export', at)).text, /;B\[ig\];W\[\];B\[ao\]\)/);
    const [saver] = await members(server, 1);
    assertHas(await reviewOf(saver, at), { total: 14 });
  });

  shared('the clock that runs is that of whoever must act, with one increment a turn', async (server) => {
    const clock = { total_ms: 600_000, increment_ms: 100_000 };
    const table = await startBattle(server, under('taraguchi10', { clock }));
    await table.play(...split('h8 swap h9 h10 swap h7 declare:10'));
    const { clocks_ms: clocks, turn } = await table.play(...TEN_OFFERS);
    assert.equal(turn, 1);
    // Seat 0 has ended four turns, and seat 1 three.
    assertBetween(clocks[0], 950_000, 1_000_000);
    assertBetween(clocks[1], 850_000, 900_000);
  });

  shared('running out of time loses for that seat, once both have acted', async (server) => {
    const terms = under('swap2', { clock: { total_ms: 600_000, move_ms: 5000 } });
    const ending = async (moves) => {
      const table = await startBattle(server, terms);
      await table.play(...split(moves));
      return table.red.event('battle.ended');
    };
    assertHas(await Promise.all([ending('h8 a1 i8'), ending('h8 a1 i8 swap')]), [
      { result: '*', reason: 'aborted' },
      { result: '0-1', reason: 'timeout' },
    ]);
  });

  // Quick join would take a seat at another test's table.
  alone('quick join and the queue pair only those who ask for the same opening', {}, async (server) => {
    const [plain, other, first, second] = await guests(server, 4);
    const quick = async (client, terms) => (await client.call('room.quick', terms)).room;
    const rooms = [await quick(plain, { game: 'gomoku', rule: 'renju' }), await quick(other, under('soosyrv8'))];
    rooms.push(await quick(first, under('taraguchi10')));
    assert.equal(new Set(rooms.map(({ id }) => id)).size, 3);
    assertHas(await quick(second, under('taraguchi10')), { id: rooms[2].id, opening: 'taraguchi10' });

    const seekers = await guests(server, 3);
    await seekers[0].call('match.join', { game: 'gomoku', rule: 'standard' });
    for (const seeker of seekers.slice(1)) await seeker.call('match.join', under('swap2'));
    const { room_id: id } = await seekers[1].event('match.found');
    await seekers[2].event('match.found', { room_id: id });
    assertHas((await seekers[1].call('room.get', { room_id: id })).room, { opening: 'swap2' });
  });

  alone('a tournament credits the seat that swapped and won, and its file names the colours', {}, async (server) => {
    const swiss = await createTournament(server, 2, under('swap2', { rounds: 1 }));
    const [board] = (await swiss.start()).boards;
    const [opener, chooser] = await swiss.seated(board);
    for (const [ply, move] of SWAPPED_FIVE.entries())
      await (ply > 2 && ply % 2 === 1 ? chooser : opener).call('battle.move', { room_id: board.room_id, ply, move });
    assertHas((await swiss.untilOver(1)).boards, [{ result: '0-1' }]);
    assertHas((await swiss.call('standings')).standings[0], { user: { id: chooser.user.id } });
    const { body } = await server.get(`/api/tournaments/${swiss.id}/games?round=1`);
    assert.ok(body.includes(`PB[${chooser.user.name}]`) && body.includes('RE[B+]'), body);
  });

  shared('terms that do not fit an opening are refused, and its moves elsewhere', async (server) => {
    const guest = await server.guest();
    const fen = '15/15/15/15/15/15/15/7x7/15/15/15/15/15/15/15 o';
    for (const misfit of [{ opening: 'swap3' }, { rule: 'renju' }, { game: 'xiangqi' }, { fen }])
      await guest.refused('bad_request', 'room.create', under('swap2', misfit));
    const table = await startBattle(server, { game: 'gomoku', rule: 'renju' });
    await table.red.refused('bad_request', 'battle.move', table.next('pass'));
    const position = await guest.call('position.get', under('swap2', { moves: split('h8 a1 i8 extend b2 c3') }));
    assertHas(position, { turn: 0, legal: ['swap', 'stay'], prompt: { task: 'choose' } });
  });

  shared(
    'a bot plays each opening from either seat, hints at it, and gives back all since one’s move',
    async (server) => {
      const play = async (opening, seat) => {
        const table = await playBot(await server.guest(), under(opening, { level: 4, seat }));
        const ownTurn = () =>
          until('the bot', async () => {
            const { battle } = await table.get();
            return battle.turn === seat && battle;
          });
        let ply;
        do {
          await ownTurn();
          ply = await table.move((await table.person.call('bot.hint', table.at)).analysis.line[0]);
        } while ((await ownTurn()).prompt);
        await table.offer('undo');
        assert.equal((await table.get()).battle.moves.length, ply);
      };
      for (const opening of ['swap2', 'soosyrv8', 'taraguchi10'])
        await Promise.all([play(opening, 0), play(opening, 1)]);
    },
  );
}

onBothStores('gomoku openings', tests, QUICK_COMPUTER);
