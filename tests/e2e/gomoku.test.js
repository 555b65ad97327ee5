import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { DOUBLE_THREE, FIVE } from './support/games.js';
import { qiguan } from './support/server.js';
import { onBothStores } from './support/suite.js';
import { startBattle } from './support/table.js';

const GOMOKU = { game: 'gomoku' };

onBothStores('gomoku', ({ shared, alone }) => {
  shared('five in a row wins, before a watcher, and is replayed, shared and exported', async (server) => {
    const table = await startBattle(server, GOMOKU);
    const watcher = await table.watcher();
    assert.equal((await table.get()).rule, 'freestyle');
    assert.equal((await table.play(FIVE[0])).legal.length, 224);
    await table.play(...FIVE.slice(1));
    const { line } = await watcher.event('battle.moved', { ply: 8 });
    assert.deepEqual(line.sort(), ['h8', 'i8', 'j8', 'k8', 'l8']);
    assertHas(await watcher.event('battle.ended'), { result: '1-0', reason: 'five_in_a_row' });

    const battle = { battle_id: table.battleId };
    const { code } = await watcher.call('replay.share', battle);
    const { replay } = JSON.parse((await server.get(`/api/shared/${code}`)).body);
    assertHas(replay, { ...GOMOKU, rule: 'freestyle', snapshots: FIVE.map((move, ply) => ({ ply, move })) });
    const record = await watcher.call('replay.export', battle);
    assert.match(record.filename, /\.sgf$/);
    const { stdout } = await qiguan(['convert', '-', '--to', 'json'], { input: record.text }).ended();
    assertHas(JSON.parse(stdout), { ...GOMOKU, games: [{ moves: FIVE }] });
    await watcher.refused('bad_request', 'replay.export', { ...battle, format: 'pgn' });
  });

  shared('a taken point is illegal, and one off the board is malformed', async (server) => {
    const table = await startBattle(server, GOMOKU);
    await table.play('o15');
    await table.black.refused('illegal_move', 'battle.move', table.next('o15'));
    for (const move of ['p1', 'a0', 'a16', 'h2e2'])
      await table.black.refused('bad_request', 'battle.move', table.next(move));
  });

  shared('six in a row wins in freestyle but not in standard', async (server) => {
    const six = ['h8', 'a1', 'i8', 'a3', 'j8', 'a5', 'l8', 'a7', 'm8', 'a9', 'k8'];
    for (const [rule, result] of Object.entries({ freestyle: '1-0', standard: '*' })) {
      const table = await startBattle(server, { ...GOMOKU, rule });
      await table.play(...six);
      assert.equal((await table.get()).battle.result, result);
    }
  });

  alone('a renju foul is marked and refused, also after an undo and a restart', {}, async (server) => {
    const { moves, point } = DOUBLE_THREE;
    const table = await startBattle(server, { ...GOMOKU, rule: 'renju' });
    const assertFoul = async (view) => {
      assert.deepEqual(view.forbidden, [point]);
      assert.ok(!view.legal.includes(point) && view.legal.includes('o1'));
      await table.red.refused('illegal_move', 'battle.move', table.next(point));
    };
    await assertFoul(await table.play(...moves));
    assert.ok((await table.play('o1')).legal.includes(point));
    await assertFoul(await table.undo());
    await server.restart();
    const room = await table.resumeBoth();
    assertHas(room, { ...GOMOKU, rule: 'renju', battle: { moves } });
    await assertFoul(room.battle);
  });
});
