import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { openSite } from './support/browser.js';
import { INK } from './support/tab.js';

/** The ESR of Debian's main suite lacks commands that Playwright sends; the one of its security updates has them. */
const OLD_ESR = 140;
const version = () => parseInt(/\d+/.exec(execFileSync('firefox-esr', ['--version'], { encoding: 'utf8' })), 10);

test('Firefox: from the lobby to a mate by click and drag, with chat and a restart of the server', async (t) => {
  if (version() <= OLD_ESR) return t.skip(`Playwright needs a Firefox newer than ${OLD_ESR}`);
  const site = await openSite(t);
  let rival = await site.server.guest('Rival');
  const at = { room_id: (await rival.call('room.create', { game: 'xiangqi', seat: 1 })).room.id };
  await rival.call('room.ready', { ...at, ready: true });
  const tab = await site.visit('/', { engine: 'firefox' });
  const board = tab.board('xiangqi');
  const answer = async (ply, move) => {
    await rival.event('battle.moved', { ply: ply - 1 });
    await rival.call('battle.move', { ...at, ply, move });
    await board.shows(move.slice(2), INK.lastMove);
  };
  await tab.press('Xiangqi Play now');
  await tab.press("I'm ready");
  await board.play('h2e2');
  await answer(1, 'i6i5');
  await board.drag('e2', 'e6');
  await answer(3, 'a6a5');

  await site.server.kill();
  await tab.sees('Reconnecting');
  await site.server.start();
  rival = await site.server.resume(rival);
  await tab.page.getByText('Reconnecting').waitFor({ state: 'detached' });
  await tab.say('你好');
  await rival.event('chat.message', { text: '你好' });
  await board.play('b2b4');
  await answer(5, 'c6c5');
  await board.play('b4e4');
  await tab.sees('You won Checkmate');
});
