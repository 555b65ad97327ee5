import assert from 'node:assert/strict';
import { awaitReview, playBot, QUICK_COMPUTER, reviewOf, WIN_IN_ONE } from './support/bots.js';
import { assertHas } from './support/expect.js';
import { DOUBLE_THREE, FIVE, MATE, OPENING, PERPETUAL } from './support/games.js';
import { member } from './support/people.js';
import { onBothStores } from './support/suite.js';
import { startBattle } from './support/table.js';

async function endedBattle(server, moves, terms, players) {
  const table = await startBattle(server, terms, players);
  await table.play(...moves);
  await table.red.request('battle.resign', table.at); // refused if the moves ended it
  return { ...table, red: table.red, subject: { battle_id: table.battleId } };
}

async function pasted(owner, text, fields) {
  const report = await owner.call('library.paste', { text, ...fields });
  assertHas(report, { failures: [] });
  return { record_id: report.record_ids[0] };
}

const pgn = (moves, tags = '') => `[Game "Chinese Chess"]\n${tags}\n${moves.join(' ')} *\n`;
const shuffling = (plies) => Array.from({ length: plies }, (_, ply) => ['h0g2', 'h9g7', 'g2h0', 'g7h9'][ply % 4]);

onBothStores(
  'analysis and reviews',
  ({ shared, alone }) => {
    shared('any position is analysed, for seat 0 whoever moves', async (server) => {
      const asker = await server.guest();
      const analyse = async (fields) => (await asker.call('position.analyse', { game: 'xiangqi', ...fields })).analysis;
      assertHas(await analyse({ moves: MATE.slice(0, -1) }), {
        score: 30_000,
        chance: 100,
        ends_in: 1,
        line: ['b4e4'],
        notation: ['炮八平五'],
        engine: 'qiguan',
      });
      assertHas(await analyse({ moves: MATE }), { score: 30_000, ends_in: 0, line: [] });
      assertHas(await analyse({ fen: '3k5/9/9/9/9/9/9/1r7/r8/4K4 b - - 0 1' }), { score: -30_000, chance: 0 });
      assertHas(await analyse({ game: 'gomoku', moves: FIVE.slice(0, -1) }), { chance: 100, ends_in: 1 });
    });

    shared('several lines start with different moves, the best first', async (server) => {
      const asker = await server.guest();
      const analyse = (fields) => asker.call('position.analyse', { game: 'xiangqi', effort: 1, ...fields });
      for (const fields of [{ moves: ['h2e2'] }, { game: 'gomoku', moves: ['h8'] }]) {
        const { analysis, lines } = await analyse({ ...fields, lines: 5 });
        assert.deepEqual(analysis, lines[0]);
        assert.equal(new Set(lines.map(({ line }) => line[0])).size, 5);
        const scores = lines.map(({ score }) => score);
        assert.deepEqual(
          scores,
          [...scores].sort((a, b) => a - b),
        );
      }
      const onlyMove = await analyse({ fen: '3k5/9/9/9/9/9/9/9/R8/4K4 b', lines: 3 });
      assert.deepEqual(
        onlyMove.lines.map(({ line }) => line[0]),
        ['d9d8'],
      );
      assertHas((await analyse({ moves: MATE, lines: 3 })).lines, [{ line: [] }]);
      await asker.refused('bad_request', 'position.analyse', { game: 'xiangqi', lines: 6 });
    });

    shared('bad positions are refused by name', async (server) => {
      const asker = await server.guest();
      const refused = (code, fields) => asker.refused(code, 'position.analyse', { game: 'xiangqi', ...fields });
      assertHas(await refused('illegal_move', { moves: ['b0d1'] }), { detail: 'horse_leg' });
      assertHas(await refused('bad_request', { moves: ['h8'] }), { detail: 'malformed' });
      await refused('illegal_move', { moves: [...MATE, 'a8a7'] });
      const foul = [...DOUBLE_THREE.moves, DOUBLE_THREE.point];
      await refused('illegal_move', { game: 'gomoku', rule: 'renju', moves: foul });
      await refused('bad_request', { fen: '9/9' });
      await refused('bad_request', { effort: 4 });
      await refused('bad_request', { think_ms: 10_001 });
      await asker.refused('bad_request', 'review.get');
      await asker.refused('bad_request', 'review.get', { battle_id: 'a', record_id: '1' });
    });

    alone('a user waits for two analyses at most', {}, async (server) => {
      const asker = await server.guest();
      const ask = () => asker.request('position.analyse', { game: 'xiangqi', effort: 3 });
      const replies = await Promise.all([ask(), ask(), ask()]);
      assert.deepEqual(replies.map((reply) => reply.error?.detail ?? 'ok').sort(), ['analysis_running', 'ok', 'ok']);
      await asker.call('position.analyse', { game: 'xiangqi', fen: WIN_IN_ONE });
    });

    shared('a review finds the losing move and a better one', async (server) => {
      const { red, subject } = await endedBattle(server, MATE);
      assertHas((await red.call('review.get', subject)).review, { status: 'none', done: 0, total: 8, moves: [] });
      const review = await reviewOf(red, subject);
      assertHas(review, { done: 8, moves: MATE.map((move, ply) => ({ ply, seat: ply % 2, move })) });
      assertHas(review.moves.slice(5), [{ grade: 'blunder' }, { grade: 'best', loss: 0 }]);
      assertHas(review.positions.slice(6), [{ ends_in: 1 }, { ends_in: 0, chance: 100, line: [] }]);
      assert.ok(review.seats[1].blunders >= 1 && review.seats[1].accuracy < 100);

      const { line, notation } = review.positions[5];
      assert.notEqual(line[0], MATE[5]);
      const played = await red.call('position.get', { game: 'xiangqi', moves: [...MATE.slice(0, 5), ...line] });
      assert.deepEqual(notation, played.notation.slice(5));
    });

    shared('gomoku, a start with Black to move and a battle without moves are reviewed too', async (server) => {
      const gomoku = await endedBattle(server, FIVE, { game: 'gomoku', rule: 'renju' });
      assertHas((await reviewOf(gomoku.red, gomoku.subject)).positions.at(-1), { chance: 100, ends_in: 0 });
      const unplayed = await endedBattle(server, []);
      const seats = [{ accuracy: null }, { accuracy: null }];
      assertHas(await reviewOf(unplayed.red, unplayed.subject), { total: 1, seats });

      const table = await playBot(await server.guest(), { fen: '3k5/9/9/r8/9/9/9/9/9/4K4 b - - 0 1', seat: 1 });
      await table.move('a6a5');
      await table.person.call('battle.resign', table.at);
      assertHas((await reviewOf(table.person, { battle_id: table.battleId })).moves[0], { seat: 1, move: 'a6a5' });
    });

    shared('a running battle has no review, and a private one’s opens by its share code', async (server) => {
      const stranger = await server.guest();
      await stranger.refused('not_found', 'review.start', { battle_id: (await startBattle(server)).battleId });
      const { red, subject } = await endedBattle(server, ['h2e2'], { private: true });
      const review = await reviewOf(red, subject);
      await stranger.refused('not_found', 'review.get', subject);
      await stranger.refused('not_found', 'review.get', { code: 'none' });
      const { code } = await red.call('replay.share', subject);
      assert.deepEqual((await stranger.call('review.get', { code })).review, review);
      assert.equal((await server.get(`/s/${code.toUpperCase()}`)).status, 200);
    });

    shared('a library game’s review is as private as the game, and goes with it', async (server) => {
      const [owner, stranger] = [await member(server), await server.guest()];
      const subject = await pasted(owner, pgn(MATE), { private: true });
      assertHas((await reviewOf(owner, subject)).moves[5], { move: MATE[5], grade: 'blunder' });
      await stranger.refused('not_found', 'review.get', subject);
      await owner.call('library.set_private', { ...subject, private: false });
      assertHas((await stranger.call('review.get', subject)).review, { status: 'done' });
      await owner.call('library.delete', subject);
      await owner.refused('not_found', 'review.get', subject);
    });

    shared('records that were played under other rules are reviewed, up to a length', async (server) => {
      const owner = await member(server);
      const checks = [...PERPETUAL.moves, ...PERPETUAL.moves.slice(4), ...PERPETUAL.moves.slice(4)];
      const perpetual = await pasted(owner, pgn(checks, `[FEN "${PERPETUAL.fen}"]`));
      assertHas(await reviewOf(owner, perpetual), { done: checks.length + 1 });
      // Black's six in a row wins nothing here, so White moves again.
      const overline = 'B[ah];W[aa];B[bh];W[ca];B[ch];W[ea];B[eh];W[ga];B[fh];W[ia];B[dh];W[ka]';
      assertHas(await reviewOf(owner, await pasted(owner, `(;GM[4]SZ[15];${overline})`)), { done: 13 });
      const endless = await pasted(owner, pgn(shuffling(1001)));
      assertHas(await owner.refused('bad_request', 'review.start', endless), { detail: 'too_long' });
    });

    shared('nothing helps one who plays a person, in any tab, until the battle ends', async (server) => {
      const earlier = await endedBattle(server, OPENING);
      await reviewOf(earlier.red, earlier.subject);
      const table = await startBattle(server, {}, earlier.players);
      const tab = await server.resume(table.red);
      const help = [
        ['position.analyse', { game: 'gomoku', effort: 1 }],
        ['review.start', earlier.subject],
        ['review.get', earlier.subject],
        ['review.start', { record_id: '1' }],
        ['bot.duel', { game: 'xiangqi', level: 8, fen: WIN_IN_ONE }],
      ];
      for (const [type, fields] of [...help, ['bot.hint', table.at]]) {
        assertHas(await tab.refused('forbidden', type, fields), { detail: 'in_battle' });
      }
      await table.resign(table.red);
      for (const [type, fields] of help) await tab.call(type, fields);
    });

    alone('progress shows, and a review goes on after a crash', { 'computer.review_ms': 50 }, async (server) => {
      const owner = await member(server);
      const subjects = [];
      for (const plies of [120, 121, 122]) subjects.push(await pasted(owner, pgn(shuffling(plies))));
      assertHas((await owner.call('review.start', subjects[0])).review, { status: 'running', total: 121 });
      await owner.call('review.start', subjects[0]);
      await owner.call('review.start', subjects[1]);
      assertHas(await owner.refused('rate_limited', 'review.start', subjects[2]), { detail: 'review_running' });
      const part = await awaitReview(owner, subjects[0], (review) => review.done > 1);
      assert.equal(part.status, 'running');
      assert.equal(part.moves.length, part.done - 1);

      server.settings['computer.review_ms'] = 1;
      await server.restart();
      const whole = await awaitReview(await server.resume(owner), subjects[0]);
      assert.deepEqual(whole.positions.slice(0, part.done), part.positions);
      await server.restart();
      assert.deepEqual((await (await server.resume(owner)).call('review.get', subjects[0])).review, whole);
    });
  },
  QUICK_COMPUTER,
);
