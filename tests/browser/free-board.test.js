import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FIVE } from '../e2e/support/games.js';
import { answer, arrives, checkDesk, fill, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { INK } from './support/tab.js';

for (const [size, options] of Object.entries(SIZES)) {
  test(`${size}: the free board`, async (t) => {
    const site = await openSite(t);
    const tab = await site.visit('/board', options);
    const board = tab.board('xiangqi');

    await t.test('two people play, are told what is illegal, undo, and find the game again later', async () => {
      await board.move('h2e2');
      await tab.listsMoves('C2.5');
      await board.move('h9f8');
      await tab.sees("The horse's leg is blocked.");
      await board.drag('h9', 'g7');
      await tab.listsMoves('C2.5 H8+7');
      await checkDesk(tab, 'free-board');
      await tab.press('Undo');
      await tab.sees('Black to move');
      await tab.press('Redo');
      await board.shows('g7', INK.blackPiece);
      await tab.press('Undo');
      await board.move('b9c7');
      await tab.listsMoves('C2.5 H8+7 H2+3');
      await tab.page.goto('/board');
      await tab.listsMoves('C2.5 H8+7 H2+3');
      await board.shows('c7', INK.blackPiece);
    });

    await t.test('a position is set up, judged and played on', async () => {
      await tab.press('Set up');
      await tab.press('Clear');
      await tab.sees('The generals may not face each other.');
      assert.equal(await tab.control('Play here').isDisabled(), true);
      await board.move('e9d9');
      await tab.page.getByRole('button', { name: /^Red chariot$/i }).click();
      await board.move('a7b7');
      await checkDesk(tab, 'free-board-editor');
      await tab.press('Remove pieces');
      await board.tap('b7');
      await board.lacks('b7', INK.redPiece);
      assert.equal(await tab.page.getByLabel('Position as text').inputValue(), '3k5/9/R8/9/9/9/9/9/9/4K4 w');
      await tab.press('Play here');
      await tab.sees('Red to move');
      await board.move('a7a8');
      await tab.sees('Stalemate');
    });

    await t.test('a pasted position goes to a new room', async () => {
      await tab.press('Set up');
      await fill(tab, { 'Position as text (FEN)': 'https://example.org/?3将5/9/9/9/9/9/9/9/9/2傌1帅4_b' });
      await board.shows('c0', INK.redPiece);
      await arrives(tab, /fen=3k5.*2N1K4\+b/);
      await fill(tab, { 'Position as text (FEN)': '[FEN "3k5/9/9/9/9/9/9/9/4H4/4K4 b - - 0 1"]' });
      await board.shows('e1', INK.redPiece);
      await tab.press('Play online');
      await arrives(tab, /^\/create\?game=xiangqi.*fen=3k5.*4N4%2F4K4\+b/);
    });

    await t.test('gomoku is played to five in a row, and a broken link says so', async () => {
      await tab.page.goto('/board?game=xiangqi&moves=h2h8');
      await tab.sees('This link holds a game that cannot be played.');
      await tab.press('New game');
      await tab.sees('Red to move');
      await tab.press('New game');
      await tab.page.getByLabel('Gomoku').check();
      await answer(tab, 'Start');
      await tab.sees('Black to move');
      for (const [ply, point] of FIVE.entries()) {
        await tab.board('gomoku').move(point.repeat(tab.touch ? 2 : 1));
        await tab.listsMoves(FIVE.slice(0, ply + 1).join(' '));
      }
      await tab.sees('Five in a row');
    });
  });
}
