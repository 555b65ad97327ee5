import assert from 'node:assert/strict';
import { test } from 'node:test';
import { members } from '../e2e/support/people.js';
import { openSite, PHONE } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK, withSettings } from './support/tab.js';

const MATE = ['h2e2', 'i6i5', 'e2e6', 'a6a5', 'b2b4', 'c6c5', 'b4e4'];

test('two pages play to mate while a third watches; the battle is played again', async (t) => {
  const site = await openSite(t);
  const red = await site.visit('/');
  await red.rename('Hong');
  await red.press('Create a room');
  await red.page.getByLabel('Red', { exact: true }).check();
  await red.press('Create');
  const black = await site.visit(await red.invitationLink());
  await red.press("I'm ready");
  await black.sees('Your opponent is ready');
  await black.press("I'm ready");
  await red.sees('Your turn');
  const boards = [red.board('xiangqi', 0), black.board('xiangqi', 1)];
  for (const board of boards) await board.shows('e0', INK.redPiece);

  await boards[0].tap('h2');
  await boards[0].shows('e2', INK.hint);
  await boards[0].shows('h9', INK.caution);
  assert.equal(await boards[0].has('h9', INK.hint), false);
  assert.equal(await boards[0].has('h8', INK.hint), false);
  await boards[0].drag('h2', 'e2');
  await boards[1].shows('e2', INK.lastMove);

  const watcher = await site.visit('/');
  await watcher.page.getByRole('link', { name: /Hong/ }).click();
  await watcher.listsMoves('C2.5');
  await red.sees('1 watching');
  for (const [ply, move] of MATE.entries()) if (ply > 0) await boards[ply % 2].play(move);
  await red.sees('You won Checkmate');
  await black.sees('You lost Checkmate');
  await watcher.sees('Red won Checkmate');
  await watcher.board('xiangqi').shows('e9', INK.alarm);

  await red.page.getByRole('img', { name: 'Captured: Black soldier × 1' }).waitFor();

  await t.test('the result stays while a rematch is arranged, which swaps the sides', async () => {
    await black.press('Rematch');
    await red.sees('Your opponent wants a rematch');
    await red.sees('You won');
    await boards[0].shows('e4', INK.redPiece);
    await red.press('Rematch');
    await black.board('xiangqi', 0).play('b0c2');
    await red.board('xiangqi', 1).shows('c2', INK.redPiece);
    await red.listsMoves('H8+7');
  });
});

test('offers are declined and accepted, and resigning takes a confirmation', async (t) => {
  const { tab, board, rival, roomId } = await (await openSite(t)).battle();
  const answerOffer = async (accept) => {
    const { offer_id } = await rival.event('battle.offered', { seat: 0 });
    await rival.call('battle.answer', { room_id: roomId, offer_id, accept });
  };
  assert.equal(await tab.control('Undo (3)').isDisabled(), true);
  await board.play('h2e2');
  await tab.press('Undo (3)');
  await tab.sees('You asked to take back your move');
  await answerOffer(true);
  await board.shows('h2', INK.redPiece);
  await tab.sees('Undo (2)');

  await board.play('b2e2');
  await rival.event('battle.moved', { move: 'b2e2' });
  await rival.call('battle.move', { room_id: roomId, ply: 1, move: 'h9g7' });
  await tab.listsMoves('C8.5 H8+7');
  await tab.press('Draw');
  await answerOffer(false);
  await tab.sees('Your opponent declined the draw.');

  await rival.call('battle.offer', { room_id: roomId, kind: 'undo' });
  await tab.sees('Black asks to take back a move.');
  await checkScreen(tab, 'offer');
  await tab.press('Decline');
  await rival.event('battle.offer_closed', { outcome: 'declined' });

  await tab.press('Resign');
  await tab.pick('Cancel');
  await board.play('b0c2');
  await tab.press('Resign');
  await tab.sees('Resign this battle?');
  await tab.pick('Resign');
  await tab.sees('You lost Resignation');
});

test('an accepted draw ends the battle, and its result outlasts the opponent', async (t) => {
  const { tab, rival, roomId } = await (await openSite(t)).battle();
  await rival.call('battle.offer', { room_id: roomId, kind: 'draw' });
  await tab.press('Accept');
  await tab.sees('Draw By agreement');
  await rival.call('room.leave', { room_id: roomId });
  await tab.sees('Your opponent has left');
  await tab.sees('Draw By agreement');
});

test('the clock goes into byoyomi, and a flag fall ends the battle', async (t) => {
  const site = await openSite(t);
  const [slow, flagged] = await Promise.all([
    site.battle({ room: { clock: { total_ms: 1000, byoyomi_ms: 18_000 } } }),
    site.battle({ room: { clock: { total_ms: 1000 } } }),
  ]);
  await slow.tab.sees('byoyomi', '.player.bottom .clock.low');
  await flagged.tab.sees('No result');
  await flagged.tab.sees('0:00', '.player.bottom');
});

test('a background tab rings and changes its title when the turn comes', async (t) => {
  const { tab, answer } = await (await openSite(t)).battle({ seat: 1 });
  const setHidden = (hidden) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  await tab.page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...args) {
      window.rang = this.context.state;
      start.apply(this, args);
    };
  });
  await setHidden(true);
  assert.match(await tab.page.title(), /The battle starts/);
  await answer(0, 'h2e2');
  await eventually('the title calls', async () => /Your turn/.test(await tab.page.title()));
  assert.equal(await tab.page.evaluate(() => window.rang), 'running');
  await setHidden(false);
  assert.match(await tab.page.title(), /^Room \d+ · qiguan$/);
});

test('a rated battle shows both ratings, and afterwards the change, which a reload keeps', async (t) => {
  const site = await openSite(t);
  const [own, other] = await members(site.server, 2);
  const { tab, board, rival, roomId, answer } = await site.battle({
    ...PHONE,
    token: own.token,
    rival: other,
    room: { rated: true },
  });
  await tab.sees('1500', '.player.top');
  await board.play('h2e2');
  await answer(1, 'h9g7');
  await rival.call('battle.resign', { room_id: roomId });
  const [{ rating, change }] = (await rival.event('battle.rated')).ratings;
  await tab.sees('You won Opponent resigned');
  await tab.sees(`Rating ${rating} (+${change})`);
  await tab.sees(String(rating), '.player.bottom');
  await tab.page.reload();
  await tab.sees(`Rating ${rating} (+${change})`);
  await checkScreen(tab, 'rated-result');
});

test('a move marked in advance is played when the turn comes, unless it is illegal by then', async (t) => {
  const { tab, board, answer } = await (
    await openSite(t)
  ).battle({ seat: 1, prepare: withSettings({ premoves: true }) });
  await board.move('h9g7');
  await board.shows('g7', INK.lastMove);
  await answer(0, 'h2e2');
  await tab.listsMoves('C2.5 H8+7');
  await board.move('b7b0');
  await board.shows('b4', INK.lastMove);
  await answer(2, 'b2a2');
  await tab.listsMoves('C2.5 H8+7 C8.9');
  await board.lacks('b4', INK.lastMove);
  await board.play('i9h9');
  await tab.listsMoves('C2.5 H8+7 C8.9 R9.8');
});
