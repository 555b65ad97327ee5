// One site through a rolling upgrade, step by step. Each step goes on from the one before.
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, it } from 'node:test';
import { battlesRunBy, insist, roomOf } from '../e2e/support/cluster.js';
import { linesOf, queryDatabase, untilPacked } from '../e2e/support/contents.js';
import { assertHas } from '../e2e/support/expect.js';
import { newAdmin } from '../e2e/support/people.js';
import { until } from '../e2e/support/processes.js';
import { ADDITIONS } from './additions.js';
import { battleAcross, CROSSINGS, leave } from './crossings.js';
import { LongBattle } from './long-battle.js';
import { newComplaints, start, startOldCluster, stopGently, upgrade, whileFrozen } from './nodes.js';

describe('a rolling upgrade', () => {
  // `first` is upgraded first, and `second` last.
  let server, first, second, adminAccount;
  const [running, finished] = [[], []];

  const open = async (node, ...games) =>
    running.push(...(await Promise.all(games.map((game) => LongBattle.open(node, game)))));
  const playOn = (...nodes) => Promise.all(running.map((battle) => battle.playOn(...nodes)));
  const untilAllRunBy = (node) =>
    until('the battles to be taken over', async () => (await battlesRunBy(node)) >= running.length, { everyMs: 100 });

  async function finishOldest() {
    finished.push(running.shift());
    await finished.at(-1).finish();
  }

  function crossBothWays(title) {
    describe(title, () => {
      for (const [name, cross] of Object.entries(CROSSINGS)) {
        it(`${name}, from the old node`, () => cross({ here: second, there: first, adminAccount }));
        it(`${name}, from the new node`, () => cross({ here: first, there: second, adminAccount }));
      }
    });
  }

  before(async () => {
    server = await startOldCluster();
    [first, second] = server.nodes;
    adminAccount = await newAdmin(server);
  });
  afterEach(() => assert.deepEqual(newComplaints(), []));
  after(() => server?.stop());

  it('starts with battles on two old nodes', async () => {
    await open(first, 'xiangqi', 'gomoku');
    await open(second, 'xiangqi', 'gomoku');
    await playOn(first, second);
  });

  it('upgrades one node, which migrates the database under the other', async () => {
    await stopGently(first);
    await playOn(second);
    await upgrade(first);
    await open(first, 'xiangqi', 'gomoku');
    await playOn(first, second);
    await playOn(second, first);
    await finishOldest();
  });

  crossBothWays('with the old node as the leader');

  it('hands rooms from the new node to the old one', async () => {
    const table = await battleAcross(first, second);
    await table.play('h2e2');
    await stopGently(first);
    await playOn(second);
    await start(first);
    table.players[0] = await first.resume(table.red);
    await insist(table.black, 'battle.move', table.next('h9g7'));
    assertHas(await roomOf(table), { battle: { moves: ['h2e2', 'h9g7'] } });
    await leave(table.id, table.players);
  });

  it('loses no move when the new node is killed', async () => {
    await open(first, 'xiangqi');
    await playOn(first, second);
    await first.kill();
    await playOn(second);
    await start(first);
    await playOn(second, first);
    await finishOldest();
  });

  it('moves rooms from the old node to the new one while the old one still runs', async () => {
    await playOn(first, second);
    await whileFrozen(second, () => untilAllRunBy(first));
    await playOn(first, second);
    assert.equal(await battlesRunBy(second), 0);
    await finishOldest();
  });

  crossBothWays('with the new node as the leader');

  describe('with what the release lacks', () => {
    for (const [name, use] of Object.entries(ADDITIONS))
      it(name, () => use({ old: second, fresh: first, adminAccount }));
  });

  it('lets no further old node start', async () => {
    const late = await server.addNode();
    await assert.rejects(start(late, second.binary), /newer/);
    await late.kill();
  });

  it('upgrades the last node', async () => {
    await open(second, 'gomoku');
    await playOn(second, first);
    await stopGently(second);
    await playOn(first);
    await upgrade(second);
    await playOn(second, first);
  });

  it('then opens the rooms that the release lacks', async () => {
    const terms = { keep_sides: true, undo: false };
    const table = await battleAcross(first, second, terms);
    assertHas(await roomOf(table, table.black), terms);
    await leave(table.id, table.players);
  });

  it('then opens jieqi, whose secrets cross the nodes', async () => {
    const table = await battleAcross(first, second, { game: 'jieqi' });
    await table.play('a3a4', 'h7h0');
    assert.match((await table.black.event('battle.captured', { ply: 1 })).captured, /^[RACPNB]$/);
    await leave(table.id, table.players);
  });

  it('then packs the ended battles', () => untilPacked(server));

  it('has archived every move, and rated every battle once', async () => {
    while (running.length > 0) await finishOldest();
    for (const battle of finished) await battle.assertSettledOnce(second);
  });

  it('ranks the players whom old nodes rated', async () => {
    const reader = await second.guest();
    const rated = await queryDatabase(server, "SELECT points FROM stats WHERE game = 'xiangqi' AND points IS NOT NULL");
    const expected = linesOf(rated).map(Number).sort((one, other) => other - one);
    assert.ok(expected.length > 0);
    await until('the rebuild', async () => {
      const { entries } = await reader.call('leaderboard.get', { game: 'xiangqi', limit: 200 });
      return entries.map(({ rating }) => rating).join() === expected.join();
    }, { everyMs: 200 });
  });
});
