import assert from 'node:assert/strict';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { FAIRY_STOCKFISH } from './support/bots.js';
import { MATE } from './support/games.js';
import { member, who } from './support/people.js';
import { Program, until } from './support/processes.js';
import { onBothStores, withServer } from './support/suite.js';
import { startBattle } from './support/table.js';

const GAME = { game: 'xiangqi' };

async function botAccount(server) {
  const bot = await member(server);
  assert.equal((await bot.call('account.declare_bot')).user.declared_bot, true);
  return bot;
}

onBothStores('a bot account', ({ alone }) => {
  alone('is marked everywhere and for good, and stays out of queues and rankings', {}, async (server) => {
    const [bot, person] = [await member(server), await member(server)];
    const first = await startBattle(server, { rated: true }, [bot, person]);
    await first.play(...MATE);
    const ranked = async () => (await person.call('leaderboard.get', GAME)).entries.map(({ user }) => user.id);
    assert.ok((await ranked()).includes(bot.user.id));
    for (const player of first.players) await player.call('room.leave', first.at);

    await bot.call('account.declare_bot');
    assert.deepEqual(await ranked(), [person.user.id]);
    assert.equal((await bot.refused('forbidden', 'user.avatar', { avatar: 'builtin:1' })).detail, 'declared_bot');
    for (const type of ['match.join', 'room.quick']) {
      assert.equal((await bot.refused('forbidden', type, GAME)).detail, 'declared_bot');
    }
    const { room: botsTable } = await bot.call('room.create', GAME);
    const { room: found } = await person.call('room.quick', GAME);
    assert.notEqual(found.id, botsTable.id);
    await person.call('room.leave', { room_id: found.id });
    await bot.call('room.leave', { room_id: botsTable.id });

    const table = await startBattle(server, { rated: true }, [bot, person]);
    const { seats } = await table.get(person);
    await table.play(...MATE);
    const shown = [
      seats[0].user,
      (await table.replay(person)).players[0],
      (await person.call('user.get', who(bot))).user,
    ];
    assert.deepEqual(
      shown.map((user) => user.declared_bot),
      [true, true, true],
    );
    assert.deepEqual(await ranked(), [person.user.id]);
  });
});

it('the Python example plays a battle with Fairy-Stockfish', () =>
  withServer({}, async (server) => {
    const { token } = await (await botAccount(server)).call('token.create', { name: 'Engine', scopes: ['play'] });
    const script = fileURLToPath(new URL('../../examples/uci_bot.py', import.meta.url));
    const args = [script, FAIRY_STOCKFISH, '--url', `${server.url.replace('http', 'ws')}/ws`, '--think-ms', '20'];
    const example = new Program('/usr/bin/python3', args, { env: { QIGUAN_TOKEN: token } });
    await example.until('it sat down', () => example.stdout.includes('\n'));
    const at = { room_id: /At table (\d+)/.exec(example.stdout)[1] };

    // A person who always plays the first legal move is soon mated.
    const person = await server.guest();
    await person.call('room.join', at);
    await person.call('room.ready', { ...at, ready: true });
    await until('the end of the battle', async () => {
      const { status, battle } = (await person.call('room.get', at)).room;
      if (status === 'BATTLE' && battle.players[battle.turn].id === person.user.id) {
        await person.request('battle.move', { ...at, ply: battle.moves.length, move: battle.legal[0] });
      }
      return person.events.some(({ type }) => type === 'battle.ended');
    });
    const { status, stdout, stderr } = await example.ended();
    assert.deepEqual([status, stderr], [0, '']);
    const { result, reason } = await person.event('battle.ended');
    assert.ok(['checkmate', 'stalemate'].includes(reason), reason);
    assert.ok(stdout.endsWith(`${result} ${reason}\n`), stdout);
  }));
