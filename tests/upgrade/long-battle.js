// A rated battle that lasts the whole upgrade, and remembers every move that was acknowledged.
import assert from 'node:assert/strict';
import { insist, playThrough, roomOf } from '../e2e/support/cluster.js';
import { queryDatabase } from '../e2e/support/contents.js';
import { assertHas } from '../e2e/support/expect.js';
import { members, statsOf, who } from '../e2e/support/people.js';
import { until } from '../e2e/support/processes.js';
import { startBattle } from '../e2e/support/table.js';

const CLOCK = { total_ms: 3_600_000 };

export class LongBattle {
  moves = [];

  static async open(owner, game) {
    const table = await startBattle(owner.server, { game, rated: true, clock: CLOCK }, await members(owner, 2));
    return Object.assign(new LongBattle(), { table, game });
  }

  /** Connects the first player to one node and the second to another, and makes a move for each. */
  async playOn(...nodes) {
    const { table } = this;
    for (const [seat, former] of table.players.entries()) {
      const client = await nodes.at(-seat).connect();
      const { user } = await insist(client, 'auth.resume', { token: former.token });
      table.players[seat] = Object.assign(client, { user, token: former.token });
      former.drop();
    }
    await this.play();
  }

  /** The same on the connections that they have. Both must hear each move. */
  async play() {
    const { table, moves } = this;
    for (let count = 0; count < 2; count++) {
      const { battle } = await roomOf(table, table.mover);
      assertHas(battle, { id: table.battleId, result: '*', moves });
      const move = battle.legal.sort()[(37 * table.ply + 11) % battle.legal.length];
      await playThrough(table, move);
      moves.push(move);
      for (const player of table.players) await player.event('battle.moved', { ply: table.ply - 1, move });
    }
  }

  /** The second player resigns. */
  async finish() {
    await this.table.resign(this.table.black);
    for (const player of this.table.players) await player.event('battle.rated', { battle_id: this.table.battleId });
  }

  async assertSettledOnce(node) {
    const { table, game, moves } = this;
    const plies = `SELECT plies FROM battles WHERE id = '${table.battleId}' AND ended_at > 0`;
    await until('its end in the archive', async () => Number(await queryDatabase(node.server, plies)) === moves.length);
    await until(
      'an empty backlog',
      async () => Number(await node.server.redis.command('HLEN', 'qiguan:backlog')) === 0,
    );
    for (const [seat, former] of table.players.entries()) {
      const player = await node.resume(former);
      const { result, ratings, snapshots } = await table.replay(player);
      assert.deepEqual([result, snapshots.map(({ move }) => move)], ['1-0', moves]);
      assert.equal(Math.sign(ratings[seat].change), seat === 0 ? 1 : -1);
      assertHas(await statsOf(player, game), { wins: 1 - seat, losses: seat, rating: 1500 + ratings[seat].change });
      assertHas((await player.call('replay.list', who(player))).battles, [{ battle_id: table.battleId }]);
      assert.equal(former.events.filter(({ type }) => type === 'battle.rated').length, 1);
    }
  }
}
