import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { assertTokenEnded, BANNED, from, HOUR_MS, logIn, member, newAdmin, register, who } from './support/people.js';
import { onBothStores } from './support/suite.js';
import { createRoom } from './support/table.js';

const LIMITED = { 'limits.enabled': true };

onBothStores('ways round the hall’s rules', ({ shared, alone }) => {
  shared('a guest’s token does not open the account that they register', async (server) => {
    const client = await server.guest();
    const { token } = client;
    await register(client);
    await assertTokenEnded(server, { token });
    await client.call('account.get');
  });

  shared('a kick or a mute tells an outsider nothing of the room', async (server) => {
    const [host, outsider] = [await server.guest(), await server.guest()];
    const { id } = await createRoom(host, { private: true });
    await host.call('watch.mute', { room_id: id, ...who(outsider), muted: true });
    await host.call('watch.kick', { room_id: id, ...who(outsider) });
    await outsider.call('ping');
    assert.deepEqual(outsider.events, []);
  });

  alone('a banned user whose socket lingers is not paired', {}, async (server) => {
    const node = server.nodes.at(-1);
    const [admin, banned, other] = [await newAdmin(server), await node.guest(), await server.nodes[0].guest()];
    const tab = await node.resume(banned);
    await banned.call('match.join', { game: 'xiangqi' });
    banned.socket.pause();
    await admin.call('admin.ban', { ...who(banned), duration_ms: HOUR_MS });
    assert.equal(await tab.closed(), BANNED); // So their node has heard of the ban.
    await other.call('match.join', { game: 'xiangqi' });
    const { users } = await other.call('lobby.online');
    assert.equal(users.find(({ id }) => id === other.user.id).activity, 'seeking');
  });

  alone('guesses can’t be charged to another address', LIMITED, async (server) => {
    const [owner, stranger] = [await member(server, from(5)), await server.connect(from(6))];
    const guess = { account: `${owner.user.id} by 127.0.0.5`, password: 'a guess' };
    for (let count = 0; count < 11; count++) await stranger.request('auth.login', guess);
    assertHas((await logIn(server, owner, from(5))).user, owner.user);
  });

  alone('reconnecting gives no fresh allowance for chat', LIMITED, async (server) => {
    let client = await server.guest();
    const { id } = await createRoom(client);
    const say = () => client.request('chat.send', { room_id: id, text: 'hi' });
    const burst = () => Promise.all(Array.from({ length: 10 }, say));
    await burst();
    await client.close();
    client = await server.resume(client);
    assert.ok((await burst()).some((reply) => reply.error?.code === 'rate_limited'));
  });
});
