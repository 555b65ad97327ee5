import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CHINESE_PHONE, openSite, PHONE } from './support/browser.js';
import { INK } from './support/tab.js';

async function assertFits({ page }, selectors) {
  const { width, height } = PHONE.viewport;
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  for (const selector of selectors) {
    const box = await page.locator(selector).first().boundingBox();
    assert.ok(box.y >= 0 && box.y + box.height <= height, `${selector} is off the screen: ${JSON.stringify(box)}`);
  }
  for (const control of await page.locator('button:visible, a.button:visible, nav a:visible').all()) {
    const box = await control.boundingBox();
    assert.ok(Math.min(box.width, box.height) >= 44, `"${await control.textContent()}" is too small for a finger`);
  }
}

test('xiangqi is played by touch, in Chinese, without scrolling', async (t) => {
  const site = await openSite(t);
  const { tab, board, rival, roomId, answer } = await site.battle({ seat: 1, name: '棋'.repeat(40), ...CHINESE_PHONE });
  await assertFits(tab, ['.player.top', '.board', '.player.bottom', '.panel']);
  const pixelsPerPoint = await board.frame
    .locator('canvas:first-child')
    .evaluate((canvas) => canvas.width / canvas.getBoundingClientRect().width);
  assert.ok(Math.abs(pixelsPerPoint - PHONE.deviceScaleFactor) < 0.01);

  await answer(0, 'h2e2');
  await board.play('h9g7');
  await answer(2, 'h0g2');
  await tab.sees('轮到你了');
  await board.shows('g2', INK.lastMove);
  await board.drag('b7', 'b3');
  await tab.listsMoves('炮二平五 马8进7 马二进三 炮2进4');
  await rival.call('battle.resign', { room_id: roomId });
  await tab.sees('你赢了');
  await assertFits(tab, ['.board', '.outcome', '.panel .primary']);
  await tab.press('大厅');
  await tab.sees('你已在一张象棋桌入座。');
  await assertFits(tab, ['role=button[name=/快速开始/]']);
});

test('a stone takes a second tap', async (t) => {
  const { tab, board } = await (await openSite(t)).battle({ room: { game: 'gomoku' }, ...CHINESE_PHONE });
  await assertFits(tab, ['.player.top', '.board', '.player.bottom', '.panel']);
  await board.tap('g7');
  await board.shows('g7', INK.hint);
  await board.tap('h8');
  await board.lacks('g7', INK.hint);
  await board.tap('h8');
  await tab.listsMoves('h8');
});

test('the Back key closes a dialog and keeps the screen', async (t) => {
  const tab = await (await openSite(t)).visit('/', PHONE);
  await tab.press('Xiangqi Play now');
  await tab.press('Invite a friend');
  await tab.dialog.waitFor();
  const { path } = tab;
  await tab.page.evaluate(() => history.back());
  await tab.dialog.waitFor({ state: 'detached' });
  assert.equal(tab.path, path);
  await tab.page.evaluate(() => history.back());
  await tab.sees('You have a seat at a xiangqi table.');
});

test('the screen is kept awake at a table: by a lock, or on plain http by a video', async (t) => {
  const site = await openSite(t);
  const plain = await site.visit('/', PHONE);
  await plain.press('Xiangqi Play now');
  await plain.page.waitForFunction(
    () => document.querySelector('video')?.readyState > 1 && !document.querySelector('video').paused,
  );
  await plain.press('Leave');
  await plain.page.locator('video').waitFor({ state: 'detached' });

  const secure = await site.visit(site.server.url, PHONE);
  await secure.page.evaluate(() => {
    navigator.wakeLock.request = async (kind) => ((window.lock = kind), { release: () => (window.lock = 'released') });
  });
  await secure.press('Xiangqi Play now');
  await secure.page.waitForFunction(() => window.lock === 'screen');
  await secure.press('Leave');
  await secure.page.waitForFunction(() => window.lock === 'released');
});
