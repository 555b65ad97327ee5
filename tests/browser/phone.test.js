import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSite, PHONE } from './support/browser.js';
import { INK } from './support/tab.js';

const CHINESE_PHONE = { ...PHONE, locale: 'zh-CN' };

async function assertFits({ page }, selectors) {
  const { width, height } = PHONE.viewport;
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  for (const selector of selectors) {
    const box = await page.locator(selector).first().boundingBox();
    assert.ok(box.y >= 0 && box.y + box.height <= height, `${selector} is off the screen: ${JSON.stringify(box)}`);
  }
  for (const control of await page.locator('button, a.button').all()) {
    const box = await control.boundingBox();
    assert.ok(Math.min(box.width, box.height) >= 44, `"${await control.textContent()}" is too small for a finger`);
  }
}

test('xiangqi is played by touch, in Chinese, without scrolling', async (t) => {
  const site = await openSite(t);
  const { tab, board, rival, roomId, answer } = await site.battle({ seat: 1, name: '棋'.repeat(40), ...CHINESE_PHONE });
  await assertFits(tab, ['.player.top', '.board', '.player.bottom', '.panel']);
  const pixelsPerPoint = await board.canvas.evaluate((canvas) => canvas.width / canvas.getBoundingClientRect().width);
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
  await tab.press('复盘');
  await tab.press('下一步');
  await assertFits(tab, ['.board', '.panel .icon']);
  await tab.press('大厅');
  await tab.sees('认输', '.battles');
  await assertFits(tab, ['.quick']);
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
