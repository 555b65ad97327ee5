import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { PERPETUAL } from './support/games.js';
import { onBothStores } from './support/suite.js';
import { startBattle } from './support/table.js';

const { fen, moves, again } = PERPETUAL;

function assertWarned(view) {
  assertHas(view.warnings, [{ move: again, reason: 'perpetual_check', points: ['e9'] }]);
  assert.ok(view.legal.includes(again));
}

async function assertRefused(table, view) {
  assert.ok(!view.legal.includes(again) && view.legal.includes('a8a7'));
  const error = await table.red.refused('illegal_move', 'battle.move', table.next(again));
  assert.equal(error.detail, 'perpetual_check');
}

onBothStores('repetition', ({ shared, alone }) => {
  shared('perpetual check is warned of one round ahead, then refused', async (server) => {
    const table = await startBattle(server, { fen });
    assert.equal((await table.play(...moves.slice(0, 2))).warnings, undefined);
    assertWarned(await table.play(...moves.slice(2, 4)));
    await assertRefused(table, await table.play(...moves.slice(4)));
    await table.play('a8a7');
  });

  shared('under wxf it is played, and loses', async (server) => {
    const table = await startBattle(server, { fen, rule: 'wxf' });
    await table.play(...moves, again);
    assertHas(await table.black.event('battle.ended'), { result: '0-1', reason: 'perpetual_check' });
    assertHas(await table.replay(), { rule: 'wxf', reason: 'perpetual_check' });
  });

  shared('a harmless repetition is a draw', async (server) => {
    const table = await startBattle(server);
    const round = ['h0g2', 'h9g7', 'g2h0', 'g7h9'];
    await table.play(...round, ...round);
    assertHas(await table.red.event('battle.ended'), { result: '1/2-1/2', reason: 'repetition' });
  });

  shared('an undo neither adds to the count nor clears it', async (server) => {
    const table = await startBattle(server, { fen });
    await table.play(...moves.slice(0, 4));
    for (let round = 0; round < 2; round++) {
      await table.play(again);
      assertWarned(await table.undo());
    }
    await table.play(...moves.slice(4), 'a8a7');
    await assertRefused(table, await table.undo());
  });

  alone('a restart keeps the count', {}, async (server) => {
    const table = await startBattle(server, { fen });
    await table.play(...moves.slice(0, 4));
    await server.restart();
    assertWarned((await table.resumeBoth()).battle);
    await table.play(...moves.slice(4));
    await server.restart();
    await assertRefused(table, (await table.resumeBoth()).battle);
  });
});
