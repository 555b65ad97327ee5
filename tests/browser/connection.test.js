import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOUR_MS, member, newAdmin } from '../e2e/support/people.js';
import { openSite, PHONE } from './support/browser.js';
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
  const { tab, board, rival, roomId, answer } = await site.battle(PHONE);
  const watcher = await site.visit(`/watch/${roomId}`);
  await board.play('h2e2');
  await answer(1, 'h9g7');
  for (const each of [tab, watcher]) await each.listsMoves('C2.5 H8+7');

  await site.server.kill();
  await tab.sees(LOST);
  await board.move('h0g2');
  await board.shows('g2', INK.redPiece);
  await tab.sees('Your move is on its way');
  await site.server.start();
  await tab.listsMoves('C2.5 H8+7 H2+3');
  await tab.page.getByText(LOST).waitFor({ state: 'hidden' });
  await tab.sees(/Offline 1:\d\d/, '.player.top');

  await (await site.server.resume(rival)).call('battle.move', { room_id: roomId, ply: 3, move: 'i9h9' });
  for (const each of [tab, watcher]) await each.listsMoves('C2.5 H8+7 H2+3 R9.8');
  await tab.sees('1 watching');
});

test('a move lost with its socket is sent again, as it was', async (t) => {
  const { wire, tab, board, rival } = await wiredBattle(t);
  wire.toServer = losing('battle.move');
  await board.play('h2e2');
  await tab.listsMoves('');
  wire.mend();
  await wire.cut();
  await tab.listsMoves('C2.5');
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
  await tab.listsMoves('C2.5');

  wire.toServer = (frame) => frame;
  await board.play('h9g7');
  await answer(2, 'h0g2');
  const pings = () => wire.sent.filter(({ type }) => type === 'ping').length;
  const before = pings();
  await eventually('the quiet socket is pinged', async () => {
    await tab.page.clock.runFor(1000);
    return pings() > before;
  });
  await tab.listsMoves('C2.5 H8+7 H2+3');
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
  await tab.listsMoves('C2.5');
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

test("after a sleep the clock is the server's, and the returning network is tried at once", async (t) => {
  const { wire, tab } = await wiredBattle(t, { room: { clock: { total_ms: 50 * 60_000 } } });
  const { page } = tab;
  await page.clock.setSystemTime((await page.evaluate(() => Date.now())) + 20 * 60_000);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await eventually('the room is fetched', () => wire.sent.some(({ type }) => type === 'room.get'));
  await tab.sees(/^4\d:\d\d$/, '.player.bottom .clock');

  await tab.stopTime();
  await wire.cut();
  await tab.sees(LOST);
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await page.getByText(LOST).waitFor({ state: 'detached' });
});

test('a place in the queue is taken again after a reconnect', async (t) => {
  const [site, wire] = [await openSite(t), new Wire()];
  const tab = await site.visit('/', { prepare: wire.prepare });
  const joins = () => wire.sent.filter(({ type }) => type === 'match.join');
  await tab.press('Find an equal opponent');
  await tab.pick('Start looking');
  await eventually('the queue is entered', () => joins().length === 1);
  await wire.cut();
  await eventually('it is entered again', () => joins().length === 2);
  await (await site.server.guest('Rival')).call('match.join', { game: 'xiangqi', clock: joins()[0].clock });
  await tab.sees('Rival', '.player.top');
});

test('a banned user is told so and stays who they are, and may still log in as another', async (t) => {
  const site = await openSite(t);
  const [admin, user] = [await newAdmin(site.server), await member(site.server)];
  const tab = await site.visit('/', { token: user.token });
  await tab.sees(`Welcome, ${user.account}.`);
  await admin.call('admin.ban', { user_id: user.user.id, duration_ms: HOUR_MS });
  await tab.sees('You are banned from this site');
  assert.equal(await tab.page.evaluate(() => localStorage['qiguan.token']), user.token);
  await tab.press('Log in', tab.page.locator('main'));
  await tab.page.locator('input[type=password]').waitFor();
});

test('a login that is ended elsewhere is said to have ended', async (t) => {
  const site = await openSite(t);
  const user = await member(site.server);
  const tab = await site.visit('/', { token: user.token });
  await tab.sees(`Welcome, ${user.account}.`);
  await user.call('auth.logout', { everywhere: true });
  await tab.sees('Your login has ended');
  await tab.sees('Playing as a guest');
});
