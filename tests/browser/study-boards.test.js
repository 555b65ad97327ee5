// The ways from the editor, the free board, a replay and a record to a board of another kind.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FIVE } from '../e2e/support/games.js';
import { checkDesk, finishedBattle, SIZES } from './hall-scenes.js';
import { openSite, QUICK_COMPUTER } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { INK } from './support/tab.js';

const ENDGAME = `/board?game=xiangqi&fen=${encodeURIComponent('3k5/9/9/r8/9/9/9/9/9/4K4 b')}`;

test('a position that was set up is played against the computer, and again on the same side', async (t) => {
  const tab = await (await openSite(t, QUICK_COMPUTER)).visit(`${ENDGAME}&edit=1`, SIZES.phone);
  await checkDesk(tab, 'editor-with-computer');
  await tab.press('Play computer');
  await checkScreen(tab, 'play-computer');
  await tab.pick('2 Novice');
  for (const round of ['first', 'second']) {
    await tab.sees('Your turn');
    await tab.sees('Black', '.player.bottom');
    await tab.board('xiangqi', 1).shows('a6', INK.blackPiece);
    if (round === 'second') break;
    await tab.press('Resign');
    await tab.pick('Resign');
    await tab.press('Play again');
  }
});

test('the free board hands its position to the computer, on the side that is chosen', async (t) => {
  const tab = await (await openSite(t, QUICK_COMPUTER)).visit('/board?game=xiangqi&moves=h2e2', SIZES.phone);
  await tab.press('Play computer');
  await tab.dialog.getByLabel('Red').check();
  await tab.pick('1 Child');
  await tab.sees('Red', '.player.bottom');
  await tab.sees('Your turn');
  await tab.board('xiangqi').shows('e2', INK.redPiece);
});

test('trying moves keeps the rule, and leaves the free board’s own game alone', async (t) => {
  const site = await openSite(t, QUICK_COMPUTER);
  const { battleId, red } = await finishedBattle(site.server, FIVE, { terms: { game: 'gomoku', rule: 'renju' } });
  const { code } = await red.call('replay.share', { battle_id: battleId });
  const { record_id } = await red.call('library.save', { battle_id: battleId });
  const tab = await site.visit('/board?game=xiangqi&moves=h2e2', SIZES.phone);
  await tab.listsMoves('C2.5');
  const record = `/library/${record_id}?ply=2`;
  for (const path of [`/s/${code.toUpperCase()}?ply=2`, record, `${record}&review=1`]) {
    await tab.page.goto(path);
    await tab.press('Try moves');
    await tab.sees('Gomoku · Renju');
    await tab.press('Set up');
    await tab.press('Play here');
    await tab.sees('Black to move');
    await tab.page.goto('/board');
    await tab.listsMoves('C2.5');
  }
});

test('a review marks the losing move of a side that was behind, and shows the best for a good move', async (t) => {
  const site = await openSite(t, QUICK_COMPUTER);
  const moves = 'h8 i8 g9 h7 j9 i7 i9 c3 h9 m3 f9'.split(' ');
  const { battleId } = await finishedBattle(site.server, moves, { terms: { game: 'gomoku' } });
  const tab = await site.visit(`/replay/${battleId}?review=1&ply=8`, SIZES.phone);
  await tab.sees('Accuracy');
  await tab.sees(/c3\s*Blunder/);
  await tab.sees('Better');
  await checkDesk(tab, 'review-losing-move');
  await tab.page.getByRole('slider').fill('10');
  await tab.sees(/m3\s*Good/);
  assert.ok(await tab.page.getByRole('group', { name: 'The computer’s line' }).isVisible());
  await checkDesk(tab, 'review-good-move');
});
