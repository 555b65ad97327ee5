// Quick join, switching tables and the queue keep to the terms that were asked for.
import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { members, who } from './support/people.js';
import { onBothStores } from './support/suite.js';
import { createRoom, guests, seatTwo } from './support/table.js';

const MINUTE_MS = 60_000;
const RENJU = { game: 'gomoku', rule: 'renju' };
let clocks = 0;
/** A clock that no other test uses. */
const newClock = () => ({ total_ms: 10 * MINUTE_MS + 1000 * ++clocks });
const quick = async (client, terms) => (await client.call('room.quick', terms)).room;

onBothStores('finding a table by its terms', ({ shared, alone }) => {
  alone('quick join keeps to the rule, and to the clock if it names one', {}, async (server) => {
    const [host, plain, picky, same, easy] = await guests(server, 5);
    const waiting = await createRoom(host, { ...RENJU, clock: newClock() });
    assertHas(await quick(plain, { game: 'gomoku' }), { status: 'WAIT', rule: 'freestyle' });
    const terms = { ...RENJU, clock: newClock() };
    const opened = await quick(picky, terms);
    assertHas(opened, { ...terms, status: 'WAIT' });
    assert.equal((await quick(same, terms)).id, opened.id);
    await easy.refused('bad_request', 'room.quick', { game: 'xiangqi', rule: 'renju' });
    assert.equal((await quick(easy, RENJU)).id, waiting.id);
  });

  alone('rated quick join takes a table of over 30 minutes only if asked to', {}, async (server) => {
    const [slow, endless, brisk, first, second] = await members(server, 5);
    const rated = { game: 'xiangqi', rated: true };
    const clock = { total_ms: 31 * MINUTE_MS };
    const long = await createRoom(slow, { ...rated, clock });
    await createRoom(endless, { ...rated, clock: { total_ms: MINUTE_MS, byoyomi_ms: 600 * MINUTE_MS } });
    const short = await createRoom(brisk, { ...rated, clock: { total_ms: 30 * MINUTE_MS, increment_ms: 10_000 } });
    assert.equal((await quick(first, rated)).id, short.id);
    assert.equal((await quick(second, { ...rated, clock })).id, long.id);
  });

  shared('switching keeps the rule, the clock and privacy', async (server) => {
    const terms = { ...RENJU, clock: newClock() };
    await createRoom(await server.guest(), { ...RENJU, clock: newClock() });
    const open = await seatTwo(server, terms);
    const { room } = await open.black.call('room.switch', open.at);
    assertHas(room, { ...terms, private: false, status: 'WAIT' });
    const hidden = await seatTwo(server, { ...terms, private: true });
    assertHas((await hidden.black.call('room.switch', hidden.at)).room, { ...terms, private: true, status: 'WAIT' });
    assert.equal((await open.red.call('room.switch', open.at)).room.id, room.id);
  });

  shared('each rule has its own queue', async (server) => {
    const [[one, plain, other], clock] = [await guests(server, 3), newClock()];
    await one.call('match.join', { ...RENJU, clock });
    await plain.call('match.join', { game: 'gomoku', clock });
    await other.call('match.join', { ...RENJU, clock });
    const [{ room }, { room_id }] = await Promise.all([one, other].map((client) => client.event('match.found')));
    assertHas(room, { id: room_id, rule: 'renju' });
  });

  for (const queueFirst of [true, false]) {
    shared(`quick join and the queue meet, ${queueFirst ? 'the queue' : 'quick join'} first`, async (server) => {
      const [[sitter, blocked, seeker], terms] = [await guests(server, 3), { ...RENJU, clock: newClock() }];
      await sitter.call('user.block', { ...who(blocked), blocked: true });
      await seeker.call('user.block', { ...who(blocked), blocked: true });
      await blocked.call('match.join', terms);
      if (queueFirst) await seeker.call('match.join', terms);
      const { id } = await quick(sitter, terms);
      if (!queueFirst) await seeker.call('match.join', terms);
      assertHas((await seeker.event('match.found')).room, { id, origin: 'match' });
      await sitter.call('room.ready', { room_id: id, ready: true });
      await seeker.room({ id, status: 'BATTLE' });
    });
  }
});
