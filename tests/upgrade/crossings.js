// What the release can do, done between two nodes. Rooms open on `here`; the other person is on `there`.
import assert from 'node:assert/strict';
import { playBot } from '../e2e/support/bots.js';
import { watcherOn } from '../e2e/support/cluster.js';
import { assertBetween, assertHas } from '../e2e/support/expect.js';
import { MATE, OPENING } from '../e2e/support/games.js';
import { BANNED, HOUR_MS, LOGGED_OUT, logIn, member, statsOf, who } from '../e2e/support/people.js';
import { until } from '../e2e/support/processes.js';
import { createRoom, startBattle } from '../e2e/support/table.js';

let clocks = 0;
/** A clock that no other table or seeker has. */
export const newClock = () => ({ total_ms: 600_000 + 1000 * ++clocks });

export const guestsOn = (...nodes) => Promise.all(nodes.map((node) => node.guest()));
export const battleAcross = async (here, there, terms) => startBattle(here.server, terms, await guestsOn(here, there));

export async function leave(roomId, players) {
  for (const player of players) await player.call('room.leave', { room_id: roomId });
}

export const CROSSINGS = {
  async 'moves, an undo, a draw and a rematch'({ here, there }) {
    const table = await battleAcross(here, there);
    const { red, black } = table;
    await table.play(...OPENING.slice(0, 3));
    await table.undo();
    await table.play(...OPENING.slice(2, 4));
    await red.call('battle.answer', { ...(await table.offer(black, 'draw')), accept: true });
    for (const player of table.players) await player.event('battle.ended', { result: '1/2-1/2', reason: 'agreement' });
    await table.start();
    assert.equal(table.red, black);
    assertHas(await black.refused('illegal_move', 'battle.move', table.next('b0d1')), { detail: 'horse_leg' });
    await table.play(...MATE);
    for (const player of table.players) await player.event('battle.ended', { result: '1-0', reason: 'checkmate' });
    await leave(table.id, table.players);
  },

  async 'a rated result'({ here, there }) {
    const table = await startBattle(here.server, { rated: true }, [await member(here), await member(there)]);
    await table.play(...MATE);
    for (const [seat, player] of table.players.entries()) {
      const { ratings } = await player.event('battle.rated');
      assertHas(await statsOf(player), { wins: 1 - seat, losses: seat, rating: 1500 + ratings[seat].change });
      assertBetween((await table.replay(player)).ended_at, Date.now() - HOUR_MS, Date.now() + HOUR_MS);
    }
    await leave(table.id, table.players);
  },

  async 'watchers and chat'({ here, there }) {
    const table = await battleAcross(here, there);
    const watchers = [await watcherOn(here, table), await watcherOn(there, table)];
    for (const player of table.players) await player.event('room.watchers', { watchers: 2 });
    await table.play('h2e2');
    for (const watcher of watchers) await watcher.event('battle.moved', { move: 'h2e2' });
    await table.black.call('chat.send', { ...table.at, text: '好棋' });
    for (const hearer of [table.red, ...watchers]) await hearer.event('chat.message', { text: '好棋' });
    assertHas(await watchers[0].call('chat.history', table.at), { messages: [{ text: '好棋' }] });

    const far = watchers[1];
    await table.red.call('watch.mute', { ...table.at, ...who(far), muted: true });
    await far.event('watch.muted', { muted: true });
    await far.refused('muted', 'chat.send', { ...table.at, text: 'hello' });
    await table.red.call('watch.kick', { ...table.at, ...who(far) });
    await far.event('room.removed', { reason: 'kicked' });
    await leave(table.id, table.players);
  },

  async 'an invite, a kick, and the lists'({ here, there }) {
    const [host, friend] = await guestsOn(here, there);
    const at = { room_id: (await createRoom(host)).id };
    const lists = async (type, field, id) =>
      (await friend.call(type, { limit: 200 }))[field].some((entry) => entry.id === id);
    await until('the table to be listed', () => lists('lobby.tables', 'rooms', at.room_id));
    await until('the host to be listed', () => lists('lobby.online', 'users', host.user.id));
    await host.call('invite.send', { ...at, ...who(friend) });
    const { invite_id } = await friend.event('invite.received', { from: { id: host.user.id } });
    await friend.call('invite.answer', { invite_id, accept: true });
    await host.event('invite.answered', { accepted: true });
    await host.call('room.kick', { ...at, ...who(friend) });
    await friend.event('room.removed', { reason: 'kicked' });
    await leave(at.room_id, [host]);
  },

  async matchmaking({ here, there }) {
    const [seekers, clock] = [await guestsOn(here, there), newClock()];
    for (const seeker of seekers) await seeker.call('match.join', { game: 'xiangqi', clock });
    const [first, second] = await Promise.all(seekers.map((seeker) => seeker.event('match.found')));
    assert.equal(first.room_id, second.room_id);
    for (const seeker of seekers) await seeker.room({ status: 'BATTLE', clock });
    await leave(first.room_id, seekers);
  },

  async 'quick join'({ here, there }) {
    const players = await guestsOn(here, there);
    const { room } = await players[0].call('room.quick', { game: 'gomoku' });
    assertHas(await players[1].call('room.quick', { game: 'gomoku' }), { room: { id: room.id } });
    await players[0].room({ seats: (seats) => seats.every(Boolean) });
    await leave(room.id, players);
  },

  async 'a player who drops and comes back'({ here, there }) {
    const table = await battleAcross(here, there);
    table.black.drop();
    await table.red.room({ seats: { 1: { online: false } } });
    table.players[1] = await there.resume(table.black);
    await table.red.room({ seats: { 1: { online: true } } });
    await leave(table.id, table.players);
  },

  async 'a battle against the computer, watched from the other node'({ here, there }) {
    const table = await playBot(await here.guest());
    const watcher = await watcherOn(there, table);
    await table.exchange();
    await watcher.event('battle.moved', { ply: 1 });
    await leave(table.id, [table.person]);
  },

  async 'a record in the library'({ here, there }) {
    const [owner, reader] = [await member(here), await there.guest()];
    const text = `[Red "${owner.account}"]\n[Format "ICCS"]\n\n1. H2-E2 H9-G7 *`;
    const [id] = (await owner.call('library.paste', { text })).record_ids;
    const query = { game: 'xiangqi', moves: ['h2e2'] };
    const isFound = async () => (await reader.call('library.search', query)).records.some((record) => record.id === id);
    await until('the record to be found', isFound, { everyMs: 100 });
    await owner.call('library.delete', { record_id: id });
    await until('the record to be gone', async () => !(await isFound()), { everyMs: 100 });
  },

  async 'a login and a logout'({ here, there }) {
    const user = await member(here);
    await (await logIn(there, user)).call('auth.logout', { everywhere: true });
    assert.equal(await user.closed(), LOGGED_OUT);
  },

  async "an admin's announcement, abort, mute and ban"({ here, there, adminAccount }) {
    const [admin, table] = [await logIn(there, adminAccount), await battleAcross(here, there)];
    await admin.call('admin.announce', { text: 'Upgrading' });
    await table.red.event('site.announcement', { text: 'Upgrading' });
    await table.play('h2e2');
    await admin.call('admin.abort', { ...table.at, reason: 'A test' });
    for (const player of table.players) await player.event('battle.ended', { reason: 'aborted' });
    await admin.call('admin.mute', { ...who(table.red), duration_ms: HOUR_MS });
    const speak = () => table.red.request('chat.send', { ...table.at, text: 'hello' });
    await until('the mute', async () => (await speak()).error?.code === 'muted');
    await leave(table.id, table.players);
    await admin.call('admin.ban', { ...who(table.red), duration_ms: HOUR_MS, reason: 'A test' });
    assert.equal(await table.red.closed(), BANNED);
    assertHas((await admin.call('admin.audit', { limit: 1 })).entries, [{ action: 'admin.ban' }]);
  },
};
