import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSite, PHONE, QUICK_COMPUTER, VIEWPORTS } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK } from './support/tab.js';

function hasMoves({ page }, count) {
  return eventually(`${count} moves stand`, async () => (await page.locator('.move').count()) === count);
}

for (const [size, options] of VIEWPORTS) {
  test(`${size}: one tap starts a battle with the computer, with hints and undo, and one more the next`, async (t) => {
    const tab = await (await openSite(t, QUICK_COMPUTER)).visit('/', options);
    const board = tab.board('xiangqi');
    await tab.press('2 Novice');
    await tab.sees(/Level 2\s*computer/, '.player.top');
    await tab.sees('Your turn');
    await board.move('c3c4');
    await hasMoves(tab, 2);
    await tab.press('Undo');
    await hasMoves(tab, 0);
    await board.shows('c3', INK.redPiece);

    await tab.press('Hint');
    await tab.sees(/^Try [A-Z]\d[+.-]\d$/);
    await checkScreen(tab, 'hint');
    await tab.press('Resign');
    await tab.pick('Resign');
    assert.match(await tab.control('Review').getAttribute('href'), /^\/replay\/\w+\?review=1$/);
    await tab.press('Play again');
    await tab.sees('Black', '.player.bottom');
    await hasMoves(tab, 1);
  });
}

test('quick join offers the computer when nobody comes, and its level can be changed', async (t) => {
  const site = await openSite(t, QUICK_COMPUTER);
  const tab = await site.visit('/', { ...PHONE, prepare: (page) => page.clock.install() });
  await tab.press('Gomoku Play now');
  await tab.sees('Waiting for an opponent');
  await tab.page.clock.fastForward(10_000);
  await tab.sees('Nobody yet.');
  await checkScreen(tab, 'nobody-comes');
  await tab.press('1 Child');
  await tab.press('Resign');
  await tab.pick('Resign');
  await tab.sees('You lost');
  await tab.use('More');
  await tab.pick('Another level');
  await tab.pick('4 Steady');
  await tab.sees('Level 4', '.player.top');
  await tab.control('Resign').waitFor();
});

test('the computer plays itself for a watcher', async (t) => {
  const tab = await (await openSite(t, QUICK_COMPUTER)).visit('/');
  await tab.press('Watch the computer play itself');
  await tab.dialog.getByLabel('Red').selectOption('1 · Child');
  await tab.dialog.getByLabel('Black').selectOption('3 · Casual');
  await tab.pick('Watch');
  await tab.sees('Level 1', '.player.bottom');
  await tab.sees('Level 3', '.player.top');
  await tab.page.locator('.move').nth(3).waitFor();
});
