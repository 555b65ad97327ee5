import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CHINESE_PHONE, DESKTOP, openSite, PHONE } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK, withSettings } from './support/tab.js';

const KINDS = { a: 'advisor', b: 'elephant', n: 'horse', r: 'chariot', c: 'cannon', p: 'soldier' };

const tally = (tab, name) => tab.page.getByRole('img', { name }).waitFor();

/** For `prepare`: counts the pieces that turn over. */
async function countTurns(page) {
  await page.clock.install();
  await page.addInitScript(() => {
    const { animate } = Element.prototype;
    window.turns = 0;
    Element.prototype.animate = function (frames, options) {
      if (options.direction === 'reverse') window.turns++;
      return animate.call(this, frames, options);
    };
  });
}

test('jieqi: pieces turn over, and a covered capture shows to its captor, and to all at the end', async (t) => {
  const site = await openSite(t);
  const rival = await site.server.guest('Hei');
  const { room } = await rival.call('room.create', { game: 'jieqi', seat: 1 });
  const at = { room_id: room.id };
  await rival.call('room.ready', { ...at, ready: true });
  const tab = await site.visit('/', { ...PHONE, prepare: countTurns });
  await tab.sees('Jieqi');
  await checkScreen(tab, 'jieqi-lobby');
  await tab.press('Jieqi Play now');
  await tab.press("I'm ready");
  const board = tab.board('jieqi');
  await board.shows('h2', INK.redBack);
  await tally(tab, /^Black, unseen: Black chariot × 2.* Black soldier × 5$/);

  const turned = (count) =>
    eventually(`${count} have turned`, async () => (await tab.page.evaluate(() => window.turns)) === count);
  // A timer or the next move ends a turn, even one that late frames have not yet brought halfway.
  await tab.inAnInstant(async () => {
    await board.move('a3a4');
    await turned(1);
    await rival.call('battle.move', { ...at, ply: 1, move: 'a6a5' });
    await turned(2);
  });
  await board.shows('a5', INK.lastMove);
  await board.lacks('a4', INK.redBack);
  await board.play('h2h9');
  await tab.listsMoves('P9+1 P1+1 C2+7');
  await tab.sees('Black, unseen 13');
  const taken = await tab.page.getByRole('img', { name: /^Captured/ }).getAttribute('aria-label');

  const watcher = await site.visit(`/watch/${room.id}`, DESKTOP);
  await tally(watcher, 'Captured: Black covered piece × 1');
  await watcher.sees('Black, unseen 14');
  await checkScreen(watcher, 'jieqi-watching');
  await tally(tab, taken);
  await tab.page.reload();
  await tally(tab, taken);
  await checkScreen(tab, 'jieqi-battle');
  await watcher.press('Previous move');
  await watcher.board('jieqi').shows('h9', INK.blackBack);
  await watcher.board('jieqi').shows('a5', INK.blackPiece);
  await watcher.press('Back to live (2/3)');

  await rival.call('battle.resign', at);
  const { battle } = await rival.room({ status: 'BATTLE_OVER' });
  assert.equal(taken, `Captured: Black ${KINDS[battle.captured[2]]} × 1`);
  await tally(watcher, taken);

  const { code } = await rival.call('replay.share', { battle_id: battle.id });
  for (const skin of ['paper', 'night', 'pictures']) {
    const reader = await site.visit(`/s/${code}?ply=3`, { ...CHINESE_PHONE, prepare: withSettings({ skin }) });
    await reader.sees('黑方未见的子 13');
    await checkScreen(reader, `jieqi-replay-${skin}`);
  }
});
