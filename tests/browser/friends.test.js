import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FULL_BATTLE, OPENING } from '../e2e/support/games.js';
import { members, newAdmin, statsOf, who } from '../e2e/support/people.js';
import { establish, ratedWin } from '../e2e/support/ratings.js';
import { createRoom, startBattle } from '../e2e/support/table.js';
import { arrives, MARKUP, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';

const CHINESE = { ...SIZES.phone, locale: 'zh-CN' };

test('a friend is found, followed, watched and challenged, and invites outlast a reload', async (t) => {
  const site = await openSite(t);
  const [me, friend, rival] = await members(site.server, 3);
  await friend.call('user.rename', { name: MARKUP });
  const tab = await site.visit('/', { ...CHINESE, token: me.token });
  await tab.press('我的棋友');
  await tab.page.getByLabel('按昵称找棋友').fill('<IMG');
  await tab.press('查找');
  await tab.tap(tab.page.getByRole('link', { name: MARKUP }));
  await tab.press('关注');
  await tab.control('取消关注').waitFor();

  const table = await startBattle(site.server, {}, [friend, rival]);
  await tab.page.goBack();
  await tab.page.getByLabel('谁可以邀请我').selectOption('我关注的人');
  await tab.sees('已保存');
  assert.equal((await rival.call('friend.get', who(me))).takes_invites, false);
  await checkScreen(tab, 'friends');
  await tab.tap(tab.control('观战').last());
  await arrives(tab, `/watch/${table.id}`);
  for (const player of table.players) await player.call('room.leave', table.at);

  await tab.page.goto(`/user/${friend.user.id}`);
  await tab.press('邀请');
  for (const choice of ['比赛规则', '黑方', '计分']) await tab.dialog.getByLabel(choice).check();
  await checkScreen(tab, 'challenge');
  await tab.pick('邀请');
  const invite = await friend.event('invite.received');
  assert.deepEqual([invite.rule, invite.seat, invite.rated], ['wxf', 0, true]);
  await tab.page.reload();
  await tab.sees(`正在等${MARKUP}回应邀请`);
  await me.call('room.leave', { room_id: invite.room_id });

  await tab.page.goto('/');
  const { id } = await createRoom(friend, { private: true, rated: true });
  await friend.call('invite.send', { room_id: id, ...who(me) });
  await tab.page.reload();
  await tab.sees('你是黑方');
  await checkScreen(tab, 'invite');
  await friend.call('room.leave', { room_id: id });
  await tab.control('同意').waitFor({ state: 'detached' });
});

test('one tap meets someone in the queue, and one more repeats that game', async (t) => {
  const site = await openSite(t);
  const rival = await site.server.guest('老张');
  const terms = { game: 'gomoku', rule: 'renju', clock: { total_ms: 300_000, increment_ms: 3000 } };
  await rival.call('match.join', terms);
  const tab = await site.visit('/', CHINESE);
  await tab.tap(tab.page.getByRole('button', { name: /老张.*应战/ }));
  const { id } = await rival.room({ status: 'BATTLE' });
  await tab.page.locator('.clock.running').waitFor();
  await rival.call('room.leave', { room_id: id });
  await tab.page.locator('.clock.running').waitFor({ state: 'detached' }); // Or the lobby would show the missed result.

  await rival.call('match.join', terms);
  await tab.page.goto('/');
  const usual = tab.page.getByRole('button', { name: /^照常来一盘.*有禁手/ });
  await tab.sees('应战');
  await checkScreen(tab, 'lobby-usual');
  await tab.tap(usual);
  await rival.event('match.found', { room_id: (roomId) => roomId !== id });
});

test("a profile shows a player's results, and an admin weighs the evidence and refunds", async (t) => {
  const site = await openSite(t, { 'limits.enabled': true, 'computer.review_ms': 2 });
  const [[suspect, victim], admin] = [await members(site.server, 2), await newAdmin(site.server)];
  await establish(site.server, { 1620: suspect });
  await ratedWin(site.server, suspect, victim, [...FULL_BATTLE, 'b2a2']);
  await ratedWin(site.server, admin, suspect, OPENING);
  const tab = await site.visit(`/user/${suspect.user.id}`, { ...CHINESE, token: admin.token });
  await tab.sees(/业\d-\d/);
  await tab.page.getByRole('img', { name: /^等级分从 1620 到/ }).waitFor();
  for (const name of ['与你交手 0 0 1 0%', '中炮 · 红方 1 0 0 100%']) await tab.page.getByRole('row', { name }).waitFor();
  await checkScreen(tab, 'profile-top');
  await tab.page.getByRole('row', { name: /^中炮 · 黑方/ }).scrollIntoViewIfNeeded();
  await checkScreen(tab, 'profile-results');

  await tab.press('公平性核查');
  await tab.sees('同一地址');
  await tab.press('再分析 1 局');
  await tab.page.getByRole('row', { name: /^与引擎首选一致 \d+%/ }).waitFor();
  await checkScreen(tab, 'fair-play');
  await tab.press('返还对手积分');
  await tab.pick('返还对手积分');
  await tab.sees('已向 1 位棋友返还');
  assert.equal((await statsOf(victim)).rating, 1500);

  await tab.page.goto('/leaderboard');
  await tab.page.getByRole('link', { name: /^2 .*定级中.* 1500\?$/ }).waitFor();
  await checkScreen(tab, 'leaderboard-provisional');
});
