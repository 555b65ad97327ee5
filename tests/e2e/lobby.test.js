import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { MATE } from './support/games.js';
import { members, who } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, guests, pages, seatTwo, startBattle } from './support/table.js';

let queues = 0;
/** A queue that no other test uses. */
const newQueue = (terms) => ({ game: 'xiangqi', clock: { total_ms: 600_000 + 1000 * ++queues }, ...terms });
const idsOf = (clients) => clients.map((client) => client.user.id);
const seatedIn = (room) => room.seats.map((seat) => seat?.user.id);

async function joinInTurn(clients, queue) {
  for (const client of clients) await client.call('match.join', queue);
}

/** Both must have been told of one room, where they sit. Resolves to it. */
async function matchOf(...pair) {
  const [{ room }, other] = await Promise.all(pair.map((client) => client.event('match.found')));
  assert.equal(other.room_id, room.id);
  assert.deepEqual(seatedIn(room).sort(), idsOf(pair).sort());
  return room;
}

onBothStores('finding an opponent', ({ shared, alone }) => {
  alone('the lists show public tables, and what each user is doing', {}, async (server) => {
    const [first, second, hidden, seeker, idle] = await guests(server, 5);
    const rooms = [await createRoom(first), await createRoom(second, { game: 'gomoku' })];
    await createRoom(hidden, { private: true });
    const [battle, full] = [await startBattle(server), await seatTwo(server)];
    const watcher = await battle.watcher();
    await seeker.call('match.join', newQueue());
    await until('the seeker to be listed', async () => (await idle.call('lobby.queue')).seekers.length > 0);
    await server.resume(idle);

    const list = async (type, field, fields) => (await pages(idle, type, fields)).flatMap((page) => page[field]);
    assertHas(await list('lobby.tables', 'rooms', { limit: 1 }), [{ id: rooms[0].id }, { id: rooms[1].id }]);
    assertHas(await list('lobby.tables', 'rooms', { game: 'gomoku' }), [{ id: rooms[1].id }]);

    const expected = [
      [first, 'waiting', rooms[0].id],
      [second, 'waiting', rooms[1].id],
      [hidden, 'waiting', null],
      [seeker, 'seeking', null],
      [idle, 'idle', null],
      [watcher, 'watching', battle.id],
      ...battle.players.map((player) => [player, 'playing', battle.id]),
      ...full.players.map((player) => [player, 'waiting', full.id]),
    ];
    const online = () => list('lobby.online', 'users', { limit: 3 });
    assert.deepEqual(
      (await online()).map((user) => [user.id, user.activity, user.room_id]).sort(),
      expected.map(([client, ...doing]) => [client.user.id, ...doing]).sort(),
    );
    await first.close();
    await until('the list to lose them', async () => (await online()).every((user) => user.id !== first.user.id));
  });

  shared('two in one queue are seated and ready, and their battle starts', async (server) => {
    const [pair, queue] = [await members(server, 2), newQueue({ game: 'gomoku', rated: true })];
    await joinInTurn(pair, queue);
    const room = await matchOf(...pair);
    assertHas(room, { ...queue, seats: [{ ready: true }, { ready: true }] });
    await until('the battle', async () => (await pair[0].call('room.get', { room_id: room.id })).room.battle);
    await pair[0].refused('conflict', 'match.join', queue);
  });

  shared('another game, clock or ratedness is another queue, and nobody meets themselves', async (server) => {
    const [[one, other, ...elsewhere], queue] = [await members(server, 5), newQueue()];
    await elsewhere[0].call('match.join', { ...queue, game: 'gomoku' });
    await elsewhere[1].call('match.join', { ...queue, rated: true });
    await joinInTurn([elsewhere[2]], queue);
    await joinInTurn([elsewhere[2]], newQueue());
    await joinInTurn([one, await server.resume(one), other], queue);
    await matchOf(one, other);
  });

  shared('whoever leaves, goes offline or takes a seat is out of the queue', async (server) => {
    const [[one, other, leaver, sitter, gone], queue] = [await guests(server, 5), newQueue()];
    await leaver.call('match.join', queue);
    await leaver.call('match.leave');
    await sitter.call('match.join', queue);
    await sitter.call('room.leave', { room_id: (await createRoom(sitter)).id });
    await gone.call('match.join', queue);
    gone.drop();
    await until('the server to notice', async () => !(await one.call('user.get', who(gone))).online);
    await joinInTurn([one, other], queue);
    await matchOf(one, other);
  });

  shared('a block keeps two apart, whoever came first', async (server) => {
    const [blocker, blocked, ...others] = await guests(server, 4);
    await blocker.call('user.block', { ...who(blocked), blocked: true });
    const queue = newQueue();
    await joinInTurn([blocker, blocked, blocker, ...others], queue);
    const found = await Promise.all([blocker, blocked].map((client) => client.event('match.found')));
    assert.notEqual(found[0].room_id, found[1].room_id);
  });

  shared('near ratings meet at once, far ones after a wait, and sides even out', async (server) => {
    const play = async () => {
      const table = await startBattle(server, { rated: true }, await members(server, 2));
      await table.play(...MATE);
      await table.red.event('battle.rated');
      return table;
    };
    const [one, other] = await Promise.all([play(), play()]);
    const queue = newQueue({ rated: true });
    // The winners are 324 points above the losers.
    const waitingSince = performance.now();
    await Promise.all([one.red, one.black, other.red].map((client) => client.call('match.join', queue)));
    await matchOf(one.red, other.red);

    const far = await play();
    await far.red.call('match.join', queue);
    assert.deepEqual(seatedIn(await matchOf(one.black, far.red)), idsOf([one.black, far.red]));
    assert.ok(performance.now() - waitingSince >= 2400);
  });

  shared('a crowd that joins at once is paired off, each in one room', async (server) => {
    const [crowd, queue] = [await guests(server, 20), newQueue()];
    await Promise.all(crowd.map((client) => client.call('match.join', queue)));
    const found = await Promise.all(crowd.map((client) => client.event('match.found')));
    const rooms = new Map(found.map(({ room }) => [room.id, room]));
    assert.deepEqual([...rooms.values()].flatMap(seatedIn).sort(), idsOf(crowd).sort());
  });

  shared('a user who races for a match, an invite and two tables holds one seat', async (server) => {
    for (let round = 0; round < 8; round++) {
      const [[racer, seeker, inviter, host], queue] = [await guests(server, 4), newQueue()];
      const tabs = await Promise.all(Array.from({ length: 4 }, () => server.resume(racer)));
      const [invited, open] = [await createRoom(inviter, { private: true }), await createRoom(host, { private: true })];
      const invite = await inviter.call('invite.send', { room_id: invited.id, ...who(racer) });
      await seeker.call('match.join', queue);
      const requests = [
        ['match.join', queue],
        ['invite.answer', { invite_id: invite.invite_id, accept: true }],
        ['room.join', { room_id: open.id }],
        ['room.create', { game: 'gomoku', private: true }],
      ];
      const replies = await Promise.all(tabs.map((tab, index) => tab.request(...requests[(index + round) % 4])));
      for (const reply of replies) assert.ok(reply.ok || reply.error.code === 'conflict', JSON.stringify(reply));

      const held = await until('a seat', async () => (await server.resume(racer)).resumedRoom);
      const others = await Promise.all([seeker, inviter, host].map((client) => server.resume(client)));
      const rooms = [...others.map((client) => client.resumedRoom), ...replies.map((reply) => reply.room)];
      for (const room of rooms.filter((each) => each && each.id !== held.id)) {
        assert.ok(!seatedIn(room).includes(racer.user.id), `A second seat in round ${round}`);
      }
    }
  });
});
