import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSite } from './support/browser.js';
import { eventually } from './support/tab.js';
import { openInWebKit } from './support/webkit.js';

test('WebKit: from the lobby to a mate by click and drag, with chat, a restart and erased storage', async (t) => {
  const { server } = await openSite(t);
  let rival = await server.guest('Rival');
  const at = { room_id: (await rival.call('room.create', { game: 'xiangqi', seat: 1 })).room.id };
  await rival.call('room.ready', { ...at, ready: true });
  const tab = await openInWebKit(t, server.url);
  const answer = async (ply, move, notation) => {
    await rival.event('battle.moved', { ply: ply - 1 });
    await rival.call('battle.move', { ...at, ply, move });
    await tab.sees(notation);
  };
  await tab.press('Xiangqi Play now');
  await tab.press("I'm ready");
  await tab.play('h2e2');
  await answer(1, 'i6i5', 'P9+1');

  await tab.evaluate(() => localStorage.clear());
  await tab.send('/refresh', {});
  await tab.evaluate(() => {
    window.faults = [];
    addEventListener('error', ({ message }) => window.faults.push(message));
    addEventListener('unhandledrejection', ({ reason }) => window.faults.push(String(reason)));
  });
  await tab.play('e2e6', { drag: true });
  await answer(3, 'a6a5', 'P1+1');

  await server.kill();
  await tab.sees('Reconnecting');
  await server.start();
  rival = await server.resume(rival);
  await eventually('it has reconnected', async () => !(await tab.shows('Reconnecting')));
  await tab.press('Chat');
  await tab.type('input[placeholder=Message]', 'Good luck');
  await tab.press('Send');
  await rival.event('chat.message', { text: 'Good luck' });
  await tab.press('Close');
  await tab.play('b2b4');
  await answer(5, 'c6c5', 'P3+1');
  await tab.play('b4e4');
  await tab.sees('You won Checkmate');
  assert.deepEqual(await tab.evaluate(() => window.faults), []);
});
