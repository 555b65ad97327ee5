import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CHINESE_PHONE, openSite, QUICK_COMPUTER } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { INK } from './support/tab.js';

test('gomoku openings', async (t) => {
  const site = await openSite(t, { ...QUICK_COMPUTER, 'computer.review_ms': 5 });

  await t.test('Soosõrv-8 on a phone: each step is named and marked, through a swap and a reload', async () => {
    const room = { game: 'gomoku', opening: 'soosyrv8' };
    const { tab, board, answer } = await site.battle({ room, ...CHINESE_PHONE });
    const place = async (point, request) => {
      await tab.sees(request);
      await board.tap(point);
      await board.tap(point);
    };
    await place('h8', '请下第 1 手（黑），限标记处');
    await board.shows('g7', INK.hint);
    assert.equal(await board.has('f6', INK.hint), false);
    await board.tap('f6');
    await tab.sees('这一手须下在标记处。');
    await place('h9', '请下第 2 手（白）');
    await board.shows('f6', INK.hint);
    await checkScreen(tab, 'opening-square');
    await place('h10', '请下第 3 手（黑）');
    await answer(3, 'swap');
    await tab.sees('白方', '.player.bottom');
    await place('h7', '请下第 4 手（白）');
    await tab.sees('请指定黑方第五手的打点数');
    await checkScreen(tab, 'opening-declare');
    await tab.press('2');
    await answer(6, 'swap');

    await place('i8', '请下第五手打点（1/2）');
    await tab.sees('请下第五手打点（2/2）');
    await tab.page.reload();
    await board.shows('g8', INK.alarm);
    await tab.sees('黑方', '.player.bottom');
    await checkScreen(tab, 'opening-offer');
    await place('i9', '请下第五手打点（2/2）');
    await tab.sees('等待白方选点');
    await answer(9, 'i9');
    await answer(10, 'pass');
    await tab.sees('对方弃着');
    await tab.use('更多');
    await tab.pick('弃着');
    await tab.sees('双方连续弃着');
    await tab.listsMoves('h8 h9 h10 ⇄ h7 ⇄ i9 弃着 弃着');
  });

  await t.test(
    'Swap2: who takes Black and wins is shown so to a watcher, in the replay and in the review',
    async () => {
      const { tab, board, answer, roomId } = await site.battle({ seat: 1, room: { game: 'gomoku', opening: 'swap2' } });
      const watcher = await site.visit(`/watch/${roomId}`);
      for (const [ply, move] of ['h8', 'a1', 'i8'].entries()) await answer(ply, move);
      await tab.sees('Place stone 4 (white), or:');
      await checkScreen(tab, 'opening-swap');
      await tab.press('Take Black');
      for (const [round, move] of ['j8', 'k8', 'l8'].entries()) {
        await answer(4 + 2 * round, `a${3 + 2 * round}`);
        await board.shows(`a${3 + 2 * round}`, INK.lastMove);
        await board.tap(move);
      }
      await tab.sees('You won');
      await watcher.sees('Black won');
      await watcher.sees('White', '.player:has-text("Rival")');

      await tab.use('Replay');
      await tab.sees('Black won');
      await tab.sees('White', '.player.bottom');
      for (let ply = 0; ply < 4; ply++) await tab.press('Next move');
      await tab.sees('Swap colours');
      await tab.sees('Black', '.player.bottom');
      await checkScreen(tab, 'opening-replay');
      await tab.use('Review');
      await tab.sees('White', 'th:has-text("Rival")');
    },
  );

  await t.test('the form offers the openings of the chosen rule, and the computer plays one', async () => {
    const tab = await site.visit('/create?game=gomoku&rule=standard', CHINESE_PHONE);
    const opening = tab.page.getByLabel('开局规则');
    await opening.selectOption('Swap2');
    await tab.tap(tab.page.getByRole('radio', { name: '有禁手' }));
    assert.deepEqual(await opening.locator('option').allTextContents(), ['自由开局', '索索夫-8', '塔拉山口-10']);
    await opening.selectOption('塔拉山口-10');
    await tab.tap(tab.page.getByRole('radio', { name: '白方' }));
    await checkScreen(tab, 'opening-form');
    await tab.press('创建');
    await tab.use('更多');
    await tab.pick('和电脑下');
    await tab.tap(tab.dialog.getByRole('button', { name: /3/ }));
    await tab.sees('请下第 2 手（白），限标记处，或：');
    await checkScreen(tab, 'opening-choice');
    await tab.press('交换，改执黑');
    await tab.sees('请下第 3 手（黑）');
  });
});
