import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FIVE, MATE } from '../e2e/support/games.js';
import { seatTwo } from '../e2e/support/table.js';
import { arrives, checkDesk, finishedBattle, MARKUP, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { INK } from './support/tab.js';

const QUICK_COMPUTER = { 'computer.pace_ms': 0, 'computer.think_ms': 50, 'computer.review_ms': 20 };
const BEFORE_MATE = `/board?game=xiangqi&moves=${MATE.slice(0, -1).join('+')}`;

for (const [size, options] of Object.entries(SIZES)) {
  test(`${size}: a review marks the losing move and shows a better line`, async (t) => {
    const site = await openSite(t, QUICK_COMPUTER);
    const players = [await site.server.guest(MARKUP), await site.server.guest('Bo')];
    const { battleId } = await finishedBattle(site.server, MATE, { players });
    const tab = await site.visit(`/replay/${battleId}`, options);
    const board = tab.board('xiangqi');
    await tab.press('Review');
    await tab.sees(MARKUP, 'table');
    const { review } = await players[0].call('review.get', { battle_id: battleId });
    await tab.sees(`${review.seats[1].accuracy}%`, 'table');

    const faults = review.moves.filter(({ grade }) => grade !== 'best' && grade !== 'good');
    assert.equal(await tab.page.locator('.moves').getByRole('img').count(), faults.length);
    await tab.press('Next mistake');
    await arrives(tab, new RegExp(`ply=${faults[0].ply + 1}`));
    const { ply, move } = faults.findLast(({ seat }) => seat === 1);
    await tab.page.getByRole('slider').fill(String(ply + 1));
    await board.shows(move.slice(2), INK.blackPiece);
    await checkDesk(tab, 'review');
    await tab.page.getByRole('group', { name: 'The computer’s line' }).getByRole('button').first().click();
    await tab.sees('Showing the better line');
    await board.shows(review.positions[ply].line[0].slice(2), INK.blackPiece);
    await board.lacks(review.positions[ply].line[0].slice(0, 2), INK.blackPiece);
    await tab.press('Leave review');
    await tab.sees(`${ply + 1} / 7`);
  });

  test(`${size}: the free board gives a hint and an analysis`, async (t) => {
    const site = await openSite(t, QUICK_COMPUTER);
    const tab = await site.visit(BEFORE_MATE, options);
    await tab.press('Hint');
    await tab.sees('The computer would play C8.5');
    await tab.press('Analysis');
    await tab.sees('Red wins in 1');
    await checkDesk(tab, 'free-board-analysis');
    await tab.press('C8.5');
    await tab.sees('Checkmate');
  });
}

test('a shared replay and a library game are reviewed, but not by someone in a battle', async (t) => {
  const site = await openSite(t, QUICK_COMPUTER);
  const { battleId, red, black } = await finishedBattle(site.server, FIVE, { terms: { game: 'gomoku' } });
  const { code } = await red.call('replay.share', { battle_id: battleId });
  const { record_id } = await red.call('library.save', { battle_id: battleId });
  const tab = await site.visit(`/s/${code}`, SIZES.phone);
  for (const path of [`/s/${code}`, `/library/${record_id}`]) {
    await tab.page.goto(path);
    await tab.press('Review');
    await tab.sees('Accuracy');
    await tab.press('Next mistake');
    await tab.sees('Better');
  }

  await (await seatTwo(site.server, {}, [red, black])).start();
  const player = await site.visit(`/library/${record_id}?review=1`, { token: red.token });
  await player.sees('The computer gives no help while you are in a battle');
});

test('the computer is marked in the history and the replay', async (t) => {
  const site = await openSite(t, QUICK_COMPUTER);
  const player = await site.server.guest();
  const { room } = await player.call('bot.play', { game: 'xiangqi', level: 2, seat: 0 });
  await player.room({ status: 'BATTLE' });
  await player.call('battle.move', { room_id: room.id, ply: 0, move: 'h2e2' });
  await player.event('battle.moved', { ply: 1 });
  await player.call('room.leave', { room_id: room.id });
  const tab = await site.visit('/history', { ...SIZES.phone, token: player.token });
  await tab.page.locator('.list .tag', { hasText: 'computer' }).tap();
  await tab.sees('computer', '.player.top .tag');
});
