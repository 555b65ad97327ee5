// Nothing hides what a player must know: not another screen, not a sheet, and not a message.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newAdmin } from '../e2e/support/people.js';
import { CHINESE_PHONE, DESKTOP, openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';

async function assertInView({ page }, selector) {
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const { y, height } = await page.locator(selector).boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${selector} is out of view`);
}

test('other screens tell of an opponent, the turn, an offer and the end', async (t) => {
  const site = await openSite(t);
  const rival = await site.server.guest('老张');
  const tab = await site.visit('/', CHINESE_PHONE);
  await tab.press('象棋 快速开始');
  await tab.sees('等待对手入座');
  const at = { room_id: tab.path.split('/').pop() };
  await tab.page.goto('/board');
  await tab.page.locator('.desk').waitFor();
  const { room } = await rival.call('room.join', at);
  await tab.sees('对手已入座', '.strip');
  await checkScreen(tab, 'call-at-board');
  await rival.call('room.ready', { ...at, ready: true });
  await tab.sees('对手已准备', '.strip');
  await tab.press('回到棋桌');
  await tab.press('准备');
  await rival.room({ status: 'BATTLE' });
  await tab.control('认输').waitFor(); // The start would call the page back from the lobby.

  await tab.press('大厅');
  if (room.seats[0].user.id === rival.user.id) await rival.call('battle.move', { ...at, ply: 0, move: 'h2e2' });
  await tab.sees('轮到你了', 'h2 [role=status]');
  await assertInView(tab, 'h2 [role=status]');
  await checkScreen(tab, 'call-in-lobby');
  await tab.page.goto('/room/999');
  await tab.sees('轮到你了', '.notice');
  await tab.press('返回大厅');
  await tab.press('更多');
  await tab.press('设置');
  await rival.call('battle.offer', { ...at, kind: 'draw' });
  await tab.sees('对手提议和棋', '.strip');
  await assertInView(tab, '.strip');
  await checkScreen(tab, 'call-in-settings');
  await rival.call('battle.resign', at);
  await tab.sees('你的对局已结束');
  await tab.pick('回到棋桌');
  await tab.control('再来一局').waitFor();
  assert.equal(await tab.dialog.count(), 0);
});

test("the chat sheet shows the player's clock, and an offer is answered in it", async (t) => {
  const { tab, rival, roomId } = await (await openSite(t)).battle(CHINESE_PHONE);
  await tab.use('聊天');
  await tab.sees(/^14:\d\d$/, '[role=dialog] .clock.running');
  await tab.page.getByPlaceholder('说点什么').fill('你好');
  await rival.call('battle.offer', { room_id: roomId, kind: 'draw' });
  await tab.sees('黑方提议和棋。', '[role=dialog]');
  await checkScreen(tab, 'chat-offer');
  await tab.pick('拒绝');
  await tab.pick('发送');
  await rival.event('battle.offer_closed', { outcome: 'declined' });
  await rival.event('chat.message', { text: '你好' });
});

const LANDSCAPE = { ...CHINESE_PHONE, viewport: { width: 640, height: 360 } };

for (const options of [CHINESE_PHONE, LANDSCAPE, { ...DESKTOP, locale: 'zh-CN' }]) {
  test(`${options.viewport.width} px: invites and announcements leave the board and the way back clear`, async (t) => {
    const site = await openSite(t);
    const user = await site.server.guest('小王');
    const tab = await site.visit('/board', { ...options, token: user.token });
    const assertClear = async (name) => {
      const call = await tab.page.locator('.call:visible').boundingBox();
      const desk = await tab.page.locator('.desk').boundingBox();
      const back = await tab.page.locator('.masthead > :visible').first().boundingBox();
      assert.ok(call.y + call.height <= desk.y && call.x >= back.x + back.width, JSON.stringify({ call, desk, back }));
      await checkScreen(tab, name);
    };
    await tab.page.locator('.desk').waitFor();
    const text = '第二轮比赛八点开始，请各位棋手准时入座。'.repeat(5);
    await (await newAdmin(site.server)).call('admin.announce', { text });
    await tab.sees(text, '.call');
    await assertClear('announcement');
    for (const name of ['老张', '棋'.repeat(40)]) {
      const host = await site.server.guest(name);
      const { room } = await host.call('room.create', { game: 'gomoku' });
      await host.call('invite.send', { room_id: room.id, user_id: user.user.id });
      await tab.sees(name, '.call');
    }
    await assertClear('invite');
    await tab.press('拒绝');
    await tab.sees('老张', '.call');
    await tab.press('拒绝');
    await tab.press(`公告 ${text}`);
    await tab.sees(text, '[role=dialog]');
    await tab.pick('关闭');
    await tab.page.locator('.call').waitFor({ state: 'detached' });
  });
}
