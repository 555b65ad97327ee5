import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { DOUBLE_THREE, FIVE, MATE, PERPETUAL, START_FEN } from './support/games.js';
import { onBothStores } from './support/suite.js';

const XIANGQI = { game: 'xiangqi' };

onBothStores('position.get', ({ shared }) => {
  shared('takes a position as files spell it', async (server) => {
    const client = await server.guest();
    const board = '3k5/9/9/9/9/9/9/9/9/2N1K4';
    for (const fen of [`${board}[] b`, `https://example.org/?${board}_b_-_-_0_1`, '局面：3将5/9/9/9/9/9/9/9/9/2傌1帅4 黑']) {
      assertHas(await client.call('position.get', { ...XIANGQI, fen }), { fen: `${board} b - - 0 1` });
    }
  });

  shared('gives the position, its moves and their names', async (server) => {
    const client = await server.guest();
    const start = await client.call('position.get', XIANGQI);
    assertHas(start, { fen: START_FEN, forbidden: [], result: '*', reason: 'none', notation: [], wxf: [] });
    assert.equal(new Set(start.legal).size, 44);
    const opened = await client.call('position.get', { ...XIANGQI, moves: ['h2e2'] });
    assertHas(opened, { notation: ['炮二平五'], wxf: ['C2.5'] });
    assertHas(await client.call('position.get', { ...XIANGQI, fen: opened.fen }), { legal: opened.legal });
  });

  shared('judges the end, by the rule asked for', async (server) => {
    const client = await server.guest();
    const mate = await client.call('position.get', { ...XIANGQI, moves: MATE });
    assertHas(mate, { result: '1-0', reason: 'checkmate', legal: [] });
    const perpetual = { ...XIANGQI, fen: PERPETUAL.fen, moves: [...PERPETUAL.moves, PERPETUAL.again] };
    assertHas(await client.call('position.get', { ...perpetual, rule: 'wxf' }), {
      result: '0-1',
      reason: 'perpetual_check',
    });
    await client.refused('illegal_move', 'position.get', perpetual);
  });

  shared('knows gomoku and its fouls', async (server) => {
    const client = await server.guest();
    const five = await client.call('position.get', { game: 'gomoku', moves: FIVE });
    assertHas(five, { result: '1-0', reason: 'five_in_a_row', notation: FIVE });
    const { moves, point } = DOUBLE_THREE;
    assertHas(await client.call('position.get', { game: 'gomoku', moves }), { forbidden: [] });
    assertHas(await client.call('position.get', { game: 'gomoku', rule: 'renju', moves }), { forbidden: [point] });
    await client.refused('illegal_move', 'position.get', { game: 'gomoku', rule: 'renju', moves: [...moves, point] });
  });

  shared('tells an illegal move from a bad request', async (server) => {
    const client = await server.guest();
    for (const moves of [['h2e3'], ['h2e2', 'h0g2'], [...MATE, 'e9e8']]) {
      await client.refused('illegal_move', 'position.get', { ...XIANGQI, moves });
    }
    const bad = [{ game: 'go' }, { rule: 'renju' }, { moves: 'h2e2' }, { moves: [7] }, { moves: ['z9z9'] }];
    bad.push({ moves: ['h2e3', 'h8'] }, { fen: START_FEN.slice(3) }, { fen: '4k4/9/9/9/9/9/9/9/9/K8 w - - 0 1' });
    for (const fields of bad) await client.refused('bad_request', 'position.get', { ...XIANGQI, ...fields });
  });
});
