// What the release lacks, used while one of its nodes still runs. docs/operators/upgrading.md tells operators the same.
import assert from 'node:assert/strict';
import { queryDatabase } from '../e2e/support/contents.js';
import { assertHas } from '../e2e/support/expect.js';
import { logIn, member, who } from '../e2e/support/people.js';
import { createRoom, seatTwo } from '../e2e/support/table.js';
import { battleAcross, guestsOn, leave, newClock } from './crossings.js';

export const ADDITIONS = {
  async 'a new node opens no room that an old one would run wrongly'({ fresh }) {
    const host = await fresh.guest();
    for (const terms of [{ undo: false }, { keep_sides: true }]) {
      const refusal = await host.refused('unavailable', 'room.create', { game: 'xiangqi', ...terms });
      assert.equal(refusal.detail, 'upgrading');
    }
  },

  async 'jieqi is closed by every way in, and no old node is harmed'({ old, fresh }) {
    const [near, far] = [await member(fresh), await old.guest()];
    const level = 1;
    const ways = { 'room.create': {}, 'room.quick': {}, 'match.join': {}, 'bot.play': { level }, 'bot.duel': { level } };
    for (const [type, fields] of Object.entries(ways)) {
      assert.equal((await near.refused('unavailable', type, { game: 'jieqi', ...fields })).detail, 'upgrading');
      await far.refused('bad_request', type, { game: 'jieqi', ...fields });
    }
    const pasted = await near.call('library.paste', { text: 'a3a4R a6a5c' });
    assertHas(pasted, { imported: 0, failures: [{ detail: 'upgrading' }] });
    await far.call('library.search');
  },

  async 'an opening rule waits until every node knows it'({ fresh }) {
    const guest = await fresh.guest();
    for (const type of ['room.create', 'room.quick', 'match.join', 'bot.play']) {
      const terms = { game: 'gomoku', opening: 'swap2', ...(type === 'bot.play' && { level: 1 }) };
      assert.equal((await guest.refused('unavailable', type, terms)).detail, 'upgrading');
    }
  },

  // The new node leads, and has had the ended battles of all the steps before to pack.
  async 'no battle is packed, as an old node could not replay it'({ old, fresh }) {
    const table = await battleAcross(old, fresh);
    await table.play('h2e2', 'h9g7');
    await leave(table.id, table.players);
    assertHas(await table.replay(await old.guest()), { snapshots: [{ move: 'h2e2' }, { move: 'h9g7' }] });
    assert.equal(Number(await queryDatabase(old.server, 'SELECT COUNT(*) FROM packed_snapshots')), 0);
  },

  async 'an old node ignores the new terms in room.create'({ old, fresh }) {
    const table = await battleAcross(old, fresh, { keep_sides: true, undo: false });
    assertHas(await table.get(table.black), { keep_sides: false, undo: true, origin: 'casual' });
    await leave(table.id, table.players);
  },

  async 'a table that a new node arranges allows no kick from an old one'({ old, fresh, adminAccount }) {
    const [admin, players] = [await logIn(fresh, adminAccount), [await member(old), await member(old)]];
    const accounts = players.map(({ account }) => account);
    const { room } = await admin.call('admin.open_table', { game: 'xiangqi', accounts });
    for (const player of players) await player.event('table.opened', { room_id: room.id });
    const [host, other] = players[0].user.id === room.host_id ? players : players.reverse();
    const refusal = await host.refused('forbidden', 'room.kick', { room_id: room.id, ...who(other) });
    assert.equal(refusal.detail, 'arranged');
    await leave(room.id, players);
  },

  async 'a table that an old node arranges is arranged to a new one'({ old, fresh, adminAccount }) {
    const [admin, players] = [await logIn(old, adminAccount), [await member(fresh), await member(fresh)]];
    const accounts = players.map(({ account }) => account);
    const { room } = await admin.call('admin.open_table', { game: 'xiangqi', accounts });
    for (const player of players) assertHas((await player.event('table.opened')).room, { origin: 'arranged' });
    await leave(room.id, players);
  },

  async 'a new leader seats a seeker from an old node at a quick join'({ old, fresh }) {
    const [seeker, sitter] = await guestsOn(old, fresh);
    const terms = { game: 'xiangqi', clock: newClock() };
    const { room } = await sitter.call('room.quick', terms);
    await seeker.call('match.join', terms);
    await seeker.event('match.found', { room_id: room.id });
    await leave(room.id, [sitter, seeker]);
  },

  async "closing an old node's table is refused, and never ends a battle"({ old, fresh, adminAccount }) {
    const admin = await logIn(fresh, adminAccount);
    const table = await seatTwo(old.server, {}, await guestsOn(old, fresh));
    const close = () => admin.request('admin.close_table', { ...table.at, reason: 'A test' });
    assertHas(await close(), { error: { detail: 'upgrading' } });
    await table.start();
    assertHas(await close(), { error: { detail: 'upgrading' } });
    await table.play('h2e2');
    await leave(table.id, table.players);
  },

  async 'a watch link works on the new node, for a room of either'({ old, fresh }) {
    for (const owner of [old, fresh]) {
      const [host, friend, near, far] = await guestsOn(owner, fresh, fresh, old);
      const at = { room_id: (await createRoom(host, { private: true })).id };
      await friend.call('room.join', at);
      const link = { room_id: (await friend.call('watch.link', at)).watch_id };
      await near.call('watch.join', link);
      await far.refused('not_found', 'watch.join', link);
      await host.call('chat.send', { ...at, text: 'hello' });
      await near.event('chat.message', { ...link, text: 'hello' });
      await leave(at.room_id, [host, friend]);
    }
  },
};
