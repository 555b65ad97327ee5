import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MATE } from '../e2e/support/games.js';
import { members, newAdmin, who } from '../e2e/support/people.js';
import { finishedBattle, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';

/** Ids and account names have a digit, and the site's own name is no English. */
async function assertNoEnglish({ page }) {
  const text = await page.locator('main').innerText();
  assert.deepEqual(text.replace(/\w*\d\w*|qiguan/g, '').match(/[a-z]{3,}/gi), null, text);
}

test('what the server writes shows in Chinese on a Chinese page', async (t) => {
  const { server, visit } = await openSite(t);
  const [admin, players] = [await newAdmin(server), await members(server, 2)];
  const tab = await visit('/', { ...SIZES.desktop, locale: 'zh-CN', token: admin.token });

  const { battleId } = await finishedBattle(server, MATE, { players });
  const saved = await players[0].call('library.save', { battle_id: battleId });
  const { records } = await admin.call('library.search', { event: 'standard openings' });
  for (const id of [records[0].id, saved.record_id]) {
    await t.test(`a library game, ${id === saved.record_id ? 'from a battle' : 'among the openings'}`, async () => {
      await tab.page.goto(`/library/${id}`);
      await tab.page.getByText('详细信息').click();
      await assertNoEnglish(tab);
    });
  }

  await t.test('the audit log', async () => {
    const accounts = players.map(({ account }) => account);
    const { room } = await admin.call('admin.open_table', { game: 'xiangqi', accounts, private: true });
    const pest = { room_id: room.id, ...who(await server.guest()) };
    await admin.call('watch.mute', { ...pest, muted: true });
    await admin.call('watch.mute', { room_id: room.id, muted: false });
    await admin.call('watch.kick', pest);
    await tab.page.goto('/admin/audit');
    await tab.sees('请出观众');
    await assertNoEnglish(tab);
  });
});
