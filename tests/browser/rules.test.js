import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSite } from './support/browser.js';
import { INK } from './support/tab.js';

test('a move that is not legal is explained, in the language chosen', async (t) => {
  const { tab, board } = await (await openSite(t)).battle();
  await board.move('b0d1');
  await tab.sees("The horse's leg is blocked.");
  await board.shows('b0', INK.redPiece);
  await tab.press('中文');
  await board.drag('a3', 'b3');
  await tab.sees('兵卒不能后退，过河后才能横走。');
  await tab.page.reload();
  await board.play('h2e2');
  await tab.listsMoves('炮二平五');
  await board.move('b2b3');
  await tab.sees('还没轮到你。');
});

test('a perpetual check is warned of, then refused', async (t) => {
  const room = { fen: '3k5/9/9/9/9/9/9/9/9/R4K3 w' };
  const { tab, board, answer } = await (await openSite(t)).battle({ room });
  const rounds = [
    ['a0a9', 'd9d8'],
    ...Array(5)
      .fill([
        ['a9a8', 'd8d9'],
        ['a8a9', 'd9d8'],
      ])
      .flat(),
  ];
  const refusal = tab.page.getByText('Perpetual check is not allowed.');
  let warned = false;
  for (const [round, [check, escape]] of rounds.entries()) {
    if (await tab.page.getByText('You keep checking.').isVisible()) {
      await board.shows(check.slice(2), INK.caution);
      warned = true;
    }
    await board.move(check);
    await tab.page.locator('.player.top .clock.running').or(refusal).waitFor();
    if (await refusal.isVisible()) break;
    await answer(2 * round + 1, escape);
    await tab.page.locator('.player.bottom .clock.running').waitFor();
  }
  assert.ok(warned, 'No warning came before the refusal');
  assert.ok(await refusal.isVisible());
});

test('renju: a foul is marked and refused, and the winning line is marked', async (t) => {
  const { tab, board, answer } = await (await openSite(t)).battle({ room: { game: 'gomoku', rule: 'renju' } });
  let ply = 0;
  const playRounds = async (rounds) => {
    for (const [black, white] of rounds) {
      await board.play(black);
      await answer(ply + 1, white);
      await board.shows(white, INK.lastMove);
      ply += 2;
    }
  };
  await playRounds([
    ['h8', 'a1'],
    ['g8', 'c1'],
    ['i9', 'e1'],
  ]);
  assert.equal(await board.has('i8', INK.alarm), false);
  await playRounds([['i10', 'o15']]);
  await board.shows('i8', INK.alarm);
  await board.tap('i8');
  await tab.sees('Foul: Black may not make a double three.');
  await board.tap('a1');
  await tab.sees('That point is taken.');

  await playRounds([
    ['f8', 'a15'],
    ['e8', 'c15'],
  ]);
  await board.tap('d8');
  await tab.sees('You won Five in a row');
  for (const point of ['d8', 'e8', 'f8', 'g8', 'h8']) await board.shows(point, INK.alarm);
  assert.equal(await board.has('i10', INK.alarm), false);
});
