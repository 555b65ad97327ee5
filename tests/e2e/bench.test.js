// The benchmarks still work. Nothing here looks at a time.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { ON_SQLITE, SOCKET_IO, withContenders, WS } from '../bench/harness/contenders.js';
import { OPENING } from './support/games.js';
import { run } from './support/processes.js';
import { startBattle } from './support/table.js';

const MAIN = fileURLToPath(new URL('../bench/main.js', import.meta.url));

for (const contender of [SOCKET_IO, WS, ON_SQLITE]) {
  it(`the load generator plays 300 plies before watchers on ${contender.name}`, () =>
    withContenders([contender], async ({ load }) => {
      const [players, watchers] = [load(), load()];
      await watchers.watch(await players.open(1), 5);
      assert.equal((await players.play(300)).heardAfterUs.length, 300);
      assert.equal((await watchers.untilWatched(300)).movesHeard, 5 * 300);
    }));
}

it('the load generator goes on to a new battle when one is settled', () =>
  withContenders([ON_SQLITE], async ({ load }) => {
    const players = load({ plies: 4 });
    await players.open(1, { rated: true });
    assert.equal((await players.play(9)).battlesFinished, 2);
  }));

it('the load generator fails on a move that it did not expect', async () => {
  const watchAnotherGame = async ({ load, server }) => {
    const [table, watchers] = [await startBattle(server), load()];
    await watchers.watch(table.at.room_id, 1);
    await table.play(...OPENING);
    await assert.rejects(watchers.untilWatched(OPENING.length), /failed at "watched"/);
  };
  await assert.rejects(withContenders([ON_SQLITE], watchAnotherGame), /a move or its position is wrong/);
});

it('a small crowd of the benchmark plays on when a node is killed', async () => {
  const report = await run(process.execPath, [MAIN, '--small', 'failover']);
  assert.match(report, /^\| After \| 100 \|/m);
});

it('a small site of the benchmark plays, watches and follows the lobby', async () => {
  const report = await run(process.execPath, [MAIN, '--small', 'site']);
  assert.match(report, /^\| battle\.step \|/m);
});
