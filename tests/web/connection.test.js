// When the client pings, and when it gives a socket up, on a clock that the test turns.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.js';

const { Connection } = await load('protocol/connection');
const { Client } = await load('protocol/client');

function connected(t, stake) {
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval', 'Date'] });
  const handlers = {};
  const line = { alive: true, pings: 0, lostAt: null };
  const hear = (frame) => handlers.message({ data: JSON.stringify(frame) });
  const socket = {
    addEventListener: (type, handler) => (handlers[type] = handler),
    close() {},
    send(text) {
      const { id, type } = JSON.parse(text);
      if (type === 'ping') line.pings++;
      if (line.alive && type !== 'slow') hear({ id, ok: true, seqs: {} });
    },
  };
  const listener = {
    opened: async () => {},
    lost: () => (line.lostAt ??= Date.now()),
    stake: () => stake,
    timeJumped() {},
    event() {},
    pinged() {},
  };
  const connection = new Connection(() => socket, listener);
  connection.wake();
  handlers.open();
  hear({ type: 'hello' });
  const pass = (seconds, eachSecond) => {
    for (let second = 0; second < seconds; second++) {
      t.mock.timers.tick(1000);
      eachSecond?.();
    }
  };
  return { connection, line, pass, chatter: () => hear({ type: 'chat.message' }) };
}

for (const [stake, pings] of Object.entries({ battle: 66, room: 20, nothing: 5 })) {
  test(`with ${stake} at stake, ten quiet minutes take ${pings} pings, and busy ones none`, (t) => {
    const { line, pass, chatter } = connected(t, stake);
    pass(600);
    assert.equal(line.pings, pings);
    pass(600, chatter);
    assert.deepEqual([line.pings, line.lostAt], [pings, null]);
  });
}

test('in a battle, a dead line is given up within 15 s of its last frame', (t) => {
  const { line, pass } = connected(t, 'battle');
  line.alive = false;
  pass(15);
  assert.equal(line.lostAt, 14_000);
});

test('an idle page that wakes checks its line at once', (t) => {
  const { connection, line, pass } = connected(t, 'nothing');
  line.alive = false;
  connection.wake();
  pass(5);
  assert.deepEqual([line.pings, line.lostAt], [1, 5000]);
});

test('a slow request costs one ping, and an unanswered one the socket', async (t) => {
  const { connection, line, pass } = connected(t, 'nothing');
  const slow = connection.request('slow', {});
  pass(60);
  assert.deepEqual([line.pings, line.lostAt], [1, null]);
  line.alive = false;
  const lost = connection.request('site.get', {});
  pass(12);
  assert.equal(line.lostAt, 72_000);
  for (const request of [slow, lost]) await assert.rejects(request, { code: 'offline' });
});

test('a ping that is wanted for its reply is sent on a busy line too', (t) => {
  const { connection, line, pass, chatter } = connected(t, 'room');
  connection.pingSoon();
  pass(60, chatter);
  assert.equal(line.pings, 1);
});

test('a client that stays alert pings as one in a room does', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval', 'Date'] });
  const handlers = {};
  let pings = 0;
  const send = (text) => {
    const { id, type } = JSON.parse(text);
    if (type === 'ping') pings++;
    handlers.message({ data: JSON.stringify({ id, ok: true, seqs: {}, token: 't', user: { id: 'u' }, room: null }) });
  };
  const client = new Client(() => ({ addEventListener: (type, handler) => (handlers[type] = handler), close() {}, send }));
  client.wake();
  handlers.open();
  await client.state.until(({ link }) => link === 'online');
  const pingsInAMinute = () => {
    pings = 0;
    for (let second = 0; second < 60; second++) t.mock.timers.tick(1000);
    return pings;
  };
  const end = client.stayAlert(() => true);
  assert.equal(pingsInAMinute(), 2);
  end();
  assert.equal(pingsInAMinute(), 0);
});
