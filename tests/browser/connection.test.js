import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSite } from './support/browser.js';
import { eventually, INK } from './support/tab.js';
import { Wire } from './support/wire.js';

const LOST = 'Connection lost. Reconnecting…';
const losing = (type) => (frame) => (frame.type === type ? null : frame);

async function wiredBattle(t, options) {
  const wire = new Wire();
  return { wire, ...(await (await openSite(t)).battle({ prepare: wire.prepare, ...options })) };
}

test('a killed server costs no move, not even one made while it was down', async (t) => {
  const site = await openSite(t);
  const { tab, board, rival, roomId, answer } = await site.battle();
  const watcher = await site.visit(`/watch/${roomId}`);
  await board.play('h2e2');
  await answer(1, 'h9g7');
  for (const each of [tab, watcher]) await each.listsMoves('炮二平五 马8进7');

  await site.server.kill();
  await tab.sees(LOST);
  await board.move('h0g2');
  await board.shows('g2', INK.redPiece);
  await site.server.start();
  await tab.listsMoves('炮二平五 马8进7 马二进三');
  await tab.page.getByText(LOST).waitFor({ state: 'hidden' });
  await tab.sees(/Offline 1:\d\d/, '.player.top');

  await (await site.server.resume(rival)).call('battle.move', { room_id: roomId, ply: 3, move: 'i9h9' });
  for (const each of [tab, watcher]) await each.listsMoves('炮二平五 马8进7 马二进三 车9平8');
  await tab.sees('1 watching');
});

test('a move lost with its socket is sent again, as it was', async (t) => {
  const { wire, tab, board, rival } = await wiredBattle(t);
  wire.toServer = losing('battle.move');
  await board.play('h2e2');
  await tab.listsMoves('');
  wire.mend();
  await wire.cut();
  await tab.listsMoves('炮二平五');
  const [first, second] = wire.sent.filter(({ type }) => type === 'battle.move');
  assert.equal(typeof first.after_seq, 'number');
  assert.deepEqual({ ...second, id: first.id }, first);
  assert.equal((await rival.settle('battle.moved')).length, 1);
});

test('a move that is shown and then refused is taken back', async (t) => {
  const { wire, tab, board } = await wiredBattle(t);
  wire.toServer = (frame) => (frame.type === 'battle.move' ? { ...frame, ply: 4 } : frame);
  await board.move('h2e2');
  await tab.sees('The position has changed.');
  await board.shows('h2', INK.redPiece);
  await board.lacks('e2', INK.redPiece);
});

test('a lost event is found by the next one, or by a ping', async (t) => {
  const { wire, tab, board, rival, roomId, answer } = await wiredBattle(t, { seat: 1 });
  wire.toPage = losing('battle.moved');
  wire.toServer = losing('ping');
  await answer(0, 'h2e2');
  await rival.call('battle.offer', { room_id: roomId, kind: 'draw' });
  await tab.sees('Red offers a draw.');
  await tab.listsMoves('炮二平五');

  wire.toServer = (frame) => frame;
  await board.play('h9g7');
  await answer(2, 'h0g2');
  await tab.page.clock.fastForward(5000);
  await tab.listsMoves('炮二平五 马8进7 马二进三');
  assert.equal(wire.sockets, 1);
});

test('a socket that falls silent is replaced', async (t) => {
  const { wire, tab, answer } = await wiredBattle(t, { seat: 1 });
  wire.toPage = (frame) => (wire.sockets > 1 ? frame : null);
  await answer(0, 'h2e2');
  await eventually('a second socket opens', async () => {
    if (wire.sockets === 1) await tab.page.clock.fastForward(5000);
    return wire.sockets > 1;
  });
  await tab.listsMoves('炮二平五');
});

test('a login that fails for a moment keeps the user; a token that is not known makes a new guest', async (t) => {
  const { wire, tab } = await wiredBattle(t);
  const busy = { ok: false, error: { code: 'unavailable' } };
  wire.toPage = (frame) => (wire.sockets === 2 && frame.user ? { id: frame.id, ...busy } : frame);
  await tab.page.reload();
  await tab.sees('Your turn');
  assert.equal(wire.sockets, 3);

  await tab.page.evaluate(() => localStorage.setItem('qiguan.token', 'from-another-server'));
  await tab.page.reload();
  await tab.sees('Both seats are taken, so you are watching.');
});
