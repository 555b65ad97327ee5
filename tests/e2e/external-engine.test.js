import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { FAIRY_STOCKFISH, playBot, QUICK_COMPUTER, reviewOf } from './support/bots.js';
import { assertHas } from './support/expect.js';
import { MATE, START_FEN } from './support/games.js';
import { withServer } from './support/suite.js';
import { startBattle } from './support/table.js';

const FAULTY = fileURLToPath(new URL('./support/faulty-engine.sh', import.meta.url));

/** Not the standard start, whose first moves the built-in engine plays. */
const TOP_LEVEL_MOVES_FIRST = { level: 8, seat: 1, fen: START_FEN.replace('p1p1p1p1p', 'p1p1p1p2') };

function withEngine(program, options, body) {
  const engine = { 'computer.engine': program, 'computer.engine_options': options, 'computer.threads': 1 };
  return withServer({ settings: { ...QUICK_COMPUTER, ...engine } }, body);
}

const untilLogged = ({ program }, pattern) => program.until(`it logged ${pattern}`, () => pattern.test(program.output));

describe('an external engine', { concurrency: 4 }, () => {
  it('Fairy-Stockfish plays and reviews xiangqi, and leaves gomoku alone', () => {
    assert.ok(existsSync(FAIRY_STOCKFISH), 'Install fairy-stockfish, or name it in QIGUAN_TEST_FAIRY_STOCKFISH');
    return withEngine(FAIRY_STOCKFISH, 'Hash=1', async (server) => {
      await untilLogged(server, /Fairy-Stockfish .* is ready/);
      const table = await playBot(await server.guest(), TOP_LEVEL_MOVES_FIRST);
      await table.atPly(1);
      for (let count = 0; count < 3; count++) await table.exchange();

      const ended = await startBattle(server);
      await ended.play(...MATE);
      const { positions } = await reviewOf(ended.red, { battle_id: ended.battleId });
      for (const { engine } of positions.slice(0, -1)) assert.match(engine, /^Fairy-Stockfish/);
      const { analysis } = await ended.red.call('position.analyse', { game: 'xiangqi', moves: MATE.slice(0, -1) });
      assertHas(analysis, { score: 30_000, ends_in: 1, line: ['b4e4'], notation: ['炮八平五'] });
      const { lines } = await ended.red.call('position.analyse', { game: 'xiangqi', lines: 3 });
      assert.equal(new Set(lines.map(({ line }) => line[0])).size, 3);

      const gomoku = await ended.red.call('position.analyse', { game: 'gomoku', effort: 1 });
      assert.equal(gomoku.analysis.engine, 'qiguan');
      assert.doesNotMatch(server.program.output, /stands in/);
    });
  });

  it('is the one that moves for level 8', () =>
    withEngine(FAULTY, '', async (server) => {
      await untilLogged(server, /Faulty is ready/);
      const table = await playBot(await server.guest(), TOP_LEVEL_MOVES_FIRST);
      assertHas(await table.atPly(1), { moves: ['a0a1'] });
    }));

  for (const [name, program, options, cause] of [
    ['crashes', FAULTY, 'Fault=crash', /stands in .* exited/],
    ['complains', FAULTY, 'Fault=complain', /stands in .* exited.*; it said: ERROR: no network file/],
    ['hangs', FAULTY, 'Fault=hang', /stands in .* in time/],
    ['moves illegally', FAULTY, 'Fault=illegal', /stands in .* illegal move/],
    ['is missing', '/no/such/engine', '', /stands in .* No such file/],
  ]) {
    it(`that ${name} is replaced, and the battle goes on`, () =>
      withEngine(program, options, async (server) => {
        // While it starts, a bot may move without it.
        await untilLogged(server, /Faulty is ready|stands in/);
        const table = await playBot(await server.guest(), TOP_LEVEL_MOVES_FIRST);
        await table.atPly(1);
        await untilLogged(server, cause);
        assertHas((await table.person.call('bot.hint', table.at)).analysis, { engine: 'qiguan' });
        assertHas(await table.exchange(), { turn: 1, reason: 'none' });
      }));
  }
});
