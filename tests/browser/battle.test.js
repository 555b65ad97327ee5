import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSite } from './support/browser.js';
import { eventually, INK } from './support/tab.js';

const MATE = ['h2e2', 'i6i5', 'e2e6', 'a6a5', 'b2b4', 'c6c5', 'b4e4'];

test('two pages play to mate while a third watches; the battle is replayed, shared and played again', async (t) => {
  const site = await openSite(t);
  const red = await site.visit('/');
  await red.rename('Hong');
  await red.press('Create a room');
  await red.page.getByLabel('Red').check();
  await red.press('Create');
  const black = await site.visit(await red.page.getByLabel('Invitation link').inputValue());
  await red.press("I'm ready");
  await black.sees('Your opponent is ready');
  await black.press("I'm ready");
  await red.sees('Your turn');
  const boards = [red.board('xiangqi', 0), black.board('xiangqi', 1)];
  for (const board of boards) await board.shows('e0', INK.redPiece);

  await boards[0].tap('h2');
  await boards[0].shows('e2', INK.hint);
  await boards[0].shows('h9', INK.hint);
  assert.equal(await boards[0].has('h8', INK.hint), false);
  await boards[0].drag('h2', 'e2');
  await boards[1].shows('e2', INK.lastMove);

  const watcher = await site.visit('/');
  await watcher.page.getByRole('link', { name: /Hong/ }).click();
  await watcher.listsMoves('炮二平五');
  await red.sees('1 watching');
  for (const [ply, move] of MATE.entries()) if (ply > 0) await boards[ply % 2].play(move);
  await red.sees('You won Checkmate');
  await black.sees('You lost Checkmate');
  await watcher.sees('Red won Checkmate');
  await watcher.board('xiangqi').shows('e9', INK.alarm);

  await t.test('the replay steps by button, key, slider and move list', async () => {
    const board = watcher.board('xiangqi');
    await watcher.press('Replay');
    await red.sees('0 watching');
    await watcher.sees('0 / 7');
    await board.shows('h2', INK.redPiece);
    await watcher.press('Next move');
    await board.lacks('h2', INK.redPiece);
    await watcher.page.keyboard.press('End');
    await board.shows('e4', INK.redPiece);
    await watcher.page.keyboard.press('ArrowLeft');
    await board.shows('b4', INK.redPiece);
    await watcher.page.getByRole('slider').fill('3');
    await board.shows('e6', INK.lastMove);
    await watcher.press('炮二平五');
    await watcher.sees('1 / 7');
    await watcher.press('Flip');
    await watcher.board('xiangqi', 1).shows('e2', INK.redPiece);
  });

  await t.test('it downloads in the chosen format', async () => {
    assert.match((await watcher.download('Download')).text, /炮二平五/);
    await watcher.page.getByLabel('File format').selectOption('PGN (ICCS)');
    const { filename, text } = await watcher.download('Download');
    assert.match(filename, /\.pgn$/);
    assert.match(text, /h2-?e2/i);
  });

  await t.test('its share page needs no login', async () => {
    await watcher.press('Share');
    const sockets = [];
    const prepare = (page) => page.on('websocket', (socket) => sockets.push(socket));
    const stranger = await site.visit(await watcher.page.getByLabel('Share link').inputValue(), { prepare });
    await stranger.sees('Red won Checkmate');
    await stranger.press('To the end');
    await stranger.board('xiangqi').shows('e4', INK.redPiece);
    assert.match((await stranger.download('Download')).text, /Hong/);
    assert.deepEqual(sockets, []);
  });

  await t.test('the result stays while a rematch is arranged, which swaps the sides', async () => {
    await black.press('Rematch');
    await red.sees('Your opponent wants a rematch');
    await red.sees('You won');
    await boards[0].shows('e4', INK.redPiece);
    await red.press('Rematch');
    await black.board('xiangqi', 0).play('b0c2');
    await red.board('xiangqi', 1).shows('c2', INK.redPiece);
    await red.listsMoves('马八进七');
  });

  await t.test('the history leads to the replay', async () => {
    await black.page.goto('/history');
    await black.page.getByRole('link', { name: /Lost vs Hong Xiangqi · Checkmate · 7 moves/ }).click();
    await black.board('xiangqi', 1).shows('e9', INK.blackPiece);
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
  await tab.listsMoves('炮八平五 马8进7');
  await tab.press('Offer draw');
  await answerOffer(false);
  await tab.sees('Your opponent declined the draw.');

  await rival.call('battle.offer', { room_id: roomId, kind: 'undo' });
  await tab.sees('Black asks to take back a move.');
  await tab.press('Decline');
  await rival.event('battle.offer_closed', { outcome: 'declined' });

  await tab.press('Resign');
  await tab.press('Keep playing');
  await board.play('b0c2');
  await tab.press('Resign');
  await tab.sees('Resign this battle?');
  await tab.press('Resign');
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
  assert.equal(await tab.page.title(), 'qiguan');
});
