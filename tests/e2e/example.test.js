import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { QUICK_COMPUTER } from './support/bots.js';
import { freePort, PATIENCE_MS, Program } from './support/processes.js';
import { startServer } from './support/server.js';

const EXAMPLE = fileURLToPath(new URL('../../examples/play-computer.js', import.meta.url));

function runExample(port, game) {
  return new Program(process.execPath, [EXAMPLE, `ws://127.0.0.1:${port}/ws`, game]).ended(4 * PATIENCE_MS);
}

describe('the example client', () => {
  let server;
  before(async () => (server = await startServer({ settings: QUICK_COMPUTER })));
  after(() => server?.stop());

  for (const game of ['xiangqi', 'gomoku']) {
    it(`plays ${game} to the end, and prints what the replay holds`, async () => {
      const { status, stdout, stderr } = await runExample(server.port, game);
      assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
      const lines = stdout.trimEnd().split('\n');
      const battleId = lines.at(-1).split(' ').at(-1);
      const { replay } = await (await server.guest()).call('replay.get', { battle_id: battleId });
      assert.deepEqual([replay.game, replay.players[0].guest, replay.players[1].bot], [game, true, true]);
      assert.notEqual(replay.result, '*');
      assert.deepEqual(lines, [
        ...replay.snapshots.map(({ ply, move, notation }) => `${ply + 1}. ${move} ${notation}`),
        `${replay.result} (${replay.reason}) in battle ${battleId}`,
      ]);
    });
  }

  it('fails with the cause of a refusal', async () => {
    const { status, stderr } = await runExample(server.port, 'chess');
    assert.equal(status, 1);
    assert.match(stderr, /^bot\.play was refused: game must be/);
  });

  it('fails with the address where no server listens', async () => {
    const port = await freePort();
    const { status, stderr } = await runExample(port, 'xiangqi');
    assert.equal(status, 1);
    assert.ok(stderr.startsWith(`No connection to ws://127.0.0.1:${port}/ws`), stderr);
  });
});
