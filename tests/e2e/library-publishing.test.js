import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { FIVE, MATE } from './support/games.js';
import { deedsOf, HOUR_MS, member, members, newAdmin, who } from './support/people.js';
import { onBothStores } from './support/suite.js';
import { startBattle } from './support/table.js';

async function paste(client, title, fields) {
  const text = `[Title "${title}"]\n[Red "${client.user.id} ${title}"]\n1. h2e2 h9g7`;
  return { record_id: (await client.call('library.paste', { text, ...fields })).record_ids[0] };
}

async function endedBattle(server, terms, moves) {
  const table = await startBattle(server, terms, await members(server, 2));
  await table.play(...moves);
  return { ann: table.red, bo: table.black, battle: { battle_id: table.battleId } };
}

/** Whether the reader can learn by any way that this player is in the record. */
async function isNamed(reader, { record_id }, player) {
  const { name } = player.user;
  const { records } = await reader.call('library.search', { player: name });
  const replies = await Promise.all(['get', 'export'].map((type) => reader.call(`library.${type}`, { record_id })));
  const listed = (await reader.call('library.search')).records.find(({ id }) => id === record_id);
  const ways = [records.some(({ id }) => id === record_id), ...[...replies, listed].map((reply) => JSON.stringify(reply).includes(name))];
  assert.equal(new Set(ways).size, 1, `The ways disagree: ${ways}`);
  return ways[0];
}

onBothStores('publishing in the library', ({ shared }) => {
  shared('a muted user keeps games, but publishes nothing', async (server) => {
    const [admin, { ann, battle }] = [await newAdmin(server), await endedBattle(server, {}, MATE)];
    const shown = await paste(ann, 'Shown');
    await admin.call('admin.mute', { ...who(ann), duration_ms: HOUR_MS });
    const hidden = await paste(ann, 'Hidden', { private: true });
    const { upload_id } = await ann.call('library.upload', { size: 4 });
    await ann.call('library.chunk', { upload_id, offset: 0, data: btoa('a0a1') });

    await ann.refused('muted', 'library.paste', { text: 'a0a2' });
    await ann.refused('muted', 'library.import', { upload_id });
    await ann.refused('muted', 'library.save', battle);
    await ann.refused('muted', 'library.set_private', { ...hidden, private: false });
    await ann.refused('muted', 'library.rename', { ...shown, title: 'Hear me' });

    assertHas(await ann.call('library.import', { upload_id, private: true }), { imported: 1 });
    await ann.call('library.rename', { ...hidden, title: 'A note' });
    await ann.call('library.set_private', { ...shown, private: true });
    await admin.call('admin.mute', { ...who(ann), duration_ms: 0 });
    await ann.call('library.set_private', { ...hidden, private: false });
  });

  shared('a private battle names the opponent only while they publish it too', async (server) => {
    const { ann, bo, battle } = await endedBattle(server, { game: 'gomoku', private: true }, FIVE);
    const reader = await server.guest();
    const saved = await ann.call('library.save', battle);
    await ann.call('library.set_private', { record_id: saved.record_id, private: false });
    assert.deepEqual([await isNamed(reader, saved, ann), await isNamed(reader, saved, bo)], [true, false]);
    assert.equal(await isNamed(ann, saved, bo), true);
    await ann.call('library.save', { ...battle, private: false });
    await bo.call('library.save', battle);
    assert.equal(await isNamed(reader, saved, bo), false);

    assertHas(await bo.call('library.save', { ...battle, private: false }), { record_id: saved.record_id });
    assert.equal(await isNamed(reader, saved, bo), true);
    await bo.call('library.save', { ...battle, private: true });
    assert.equal(await isNamed(reader, saved, bo), false);
  });

  shared('saving a battle again sets who may see it, if that is said', async (server) => {
    const { ann, bo, battle } = await endedBattle(server, {}, MATE);
    const saved = await ann.call('library.save', battle);
    const id = { record_id: saved.record_id };
    assert.equal(await isNamed(await server.guest(), saved, bo), true);
    assertHas(await ann.call('library.save', { ...battle, private: true }), { ...id, duplicate: true });
    await ann.call('library.save', battle);
    await bo.refused('not_found', 'library.get', id);
    await ann.call('library.save', { ...battle, private: false });
    await bo.call('library.get', id);
  });

  shared('an admin sees who holds what, and clears it', async (server) => {
    const [admin, ann, bo] = [await newAdmin(server), await member(server), await member(server)];
    const [shown, hidden] = [await paste(ann, 'Shown'), await paste(ann, 'Hidden', { private: true })];
    await paste(ann, 'Hidden too', { private: true });
    const others = await paste(bo, 'Hidden', { private: true });
    const holders = async () =>
      (await admin.call('admin.library')).owners.filter(({ user }) => [ann.user.id, bo.user.id].includes(user.id));
    assertHas(await holders(), [{ user: { name: ann.user.name }, games: 3, private_games: 2 }, { games: 1 }]);

    const clear = (fields) => admin.call('admin.clear_library', { ...who(ann), ...fields });
    assertHas(await clear({ only_private: true, reason: 'Junk' }), { deleted: 2 });
    await ann.refused('not_found', 'library.get', hidden);
    await ann.call('library.get', shown);
    assertHas([await clear(), await clear()], [{ deleted: 1 }, { deleted: 0 }]);
    assertHas(await holders(), [{ user: { id: bo.user.id } }]);
    await bo.call('library.get', others);
    const entry = { action: 'admin.clear_library', target: ann.user.id };
    assertHas(await deedsOf(admin), [{ ...entry, note: '2 private games: Junk' }, entry]);
    await admin.refused('bad_request', 'admin.clear_library', { user_id: '' });
  });

  shared('uploads that are tiny or never arrive keep nobody out', async (server) => {
    const [ann, ...others] = await members(server, 10);
    for (const size of [1, 16 * 1024 * 1024]) {
      for (const other of others) {
        const { upload_id } = await other.call('library.upload', { size });
        await other.call('library.chunk', { upload_id, offset: 0, data: btoa('x') });
      }
      await ann.call('library.upload', { size: 16 * 1024 * 1024 });
    }
  });
});
