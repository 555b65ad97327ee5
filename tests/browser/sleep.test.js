// What a player finds on coming back to a phone that has slept, and what phones' browsers withhold.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { member } from '../e2e/support/people.js';
import { CHINESE_PHONE, openSite, PHONE, QUICK_COMPUTER } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK, Tab } from './support/tab.js';
import { Wire } from './support/wire.js';

const tokenOf = ({ page }) => page.evaluate(() => localStorage['qiguan.token']);

/** A battle of one round, whose end the page's player is about to miss. */
async function openedBattle(site, options) {
  const battle = await site.battle({ seat: 1, ...options });
  await battle.answer(0, 'h2e2');
  await battle.board.play('h9g7');
  await battle.rival.event('battle.moved', { ply: 1 });
  return battle;
}

async function showsFinalPosition(tab) {
  const board = tab.board('xiangqi', 1, tab.dialog);
  await board.shows('e2', INK.redPiece);
  await board.shows('g7', INK.blackPiece);
}

test('the result and the final position show after a sleep, though the opponent has left the table', async (t) => {
  const wire = new Wire();
  const { tab, rival, roomId } = await openedBattle(await openSite(t), { ...CHINESE_PHONE, prepare: wire.prepare });
  await wire.sleep();
  await rival.call('room.leave', { room_id: roomId });
  await wire.wake();
  await tab.sees('你赢了 对方认输', '[role=dialog]');
  await showsFinalPosition(tab);
  await checkScreen(tab, 'missed-result');
  await tab.pick('知道了');
  await tab.dialog.waitFor({ state: 'detached' });
  await tab.page.reload();
  await tab.press('离开');
  await tab.control('创建房间').waitFor();
  assert.equal(await tab.dialog.count(), 0);
});

test('they show when the page and the room are both gone, and on a device that never saw the battle', async (t) => {
  const site = await openSite(t, { 'rooms.grace_ms': 1000, 'rooms.empty_ms': 1000 });
  const { tab, rival, roomId } = await openedBattle(site, PHONE);
  const token = await tokenOf(tab);
  await tab.page.goto('about:blank');
  await rival.call('battle.move', { room_id: roomId, ply: 2, move: 'h0g2' });
  await rival.event('battle.ended', { reason: 'abandoned' });
  await rival.call('room.leave', { room_id: roomId });
  await eventually('the room is closed', () => rival.call('watch.join', { room_id: roomId }).then(() => false, Boolean));

  await tab.page.goto(`/room/${roomId}`);
  for (const each of [tab, await site.visit('/', { token })]) {
    await each.sees('You lost', '[role=dialog]');
    await showsFinalPosition(each);
    await each.pick('Replay');
    await each.listsMoves('C2.5 H8+7 H2+3');
    assert.equal(await each.dialog.count(), 0);
  }
});

test('a player who is away from a battle with the computer has no countdown', async (t) => {
  const site = await openSite(t, QUICK_COMPUTER);
  const player = await site.server.guest('Sleeper');
  const { room } = await player.call('bot.play', { game: 'xiangqi', level: 1, seat: 0 });
  const watcher = await site.visit(`/watch/${room.id}`);
  await watcher.sees('Red to move');
  player.drop();
  await watcher.sees(/^Offline$/, '.player.bottom');
});

test('screens that need no login connect for whoever has one, and make no guest of anyone else', async (t) => {
  const site = await openSite(t);
  const { tab } = await site.battle({ token: (await member(site.server)).token });
  for (const path of ['/settings', '/s/00000000000000', '/nowhere']) {
    await tab.page.goto(path);
    await tab.sees('Your turn', '.strip');
    await tab.control('My account').waitFor();
  }

  const wire = new Wire();
  const stranger = await site.visit('/settings', { prepare: wire.prepare });
  await stranger.aimAt(stranger.control('Log in'));
  assert.equal(wire.sockets, 0);
});

test('the clocks stand still while the server is down, and run on when it is back', async (t) => {
  const site = await openSite(t);
  const { tab } = await site.battle({ room: { clock: { total_ms: 3_000_000 } }, prepare: (page) => page.clock.install() });
  const clock = () => tab.page.locator('.player.bottom .clock').textContent();
  await site.server.kill();
  await tab.sees('Reconnecting');
  await tab.page.clock.runFor(1000);
  const stopped = await clock();
  await tab.page.clock.fastForward(120_000);
  await tab.page.clock.runFor(1000);
  assert.equal(await clock(), stopped);

  await site.server.start();
  await tab.page.getByText('Reconnecting').waitFor({ state: 'detached' });
  await eventually('the clock runs on', async () => (await clock()) < stopped);
});

test('a wake lock that was refused or ended is asked for again at the next tap', async (t) => {
  const site = await openSite(t);
  const tab = await site.visit(site.server.url, PHONE);
  await tab.page.evaluate(() => {
    window.locks = [];
    navigator.wakeLock.request = async () => {
      if (!window.allowed) throw new DOMException('No gesture', 'NotAllowedError');
      window.locks.push({});
      return window.locks.at(-1);
    };
  });
  const locks = () => tab.page.evaluate(() => window.locks.length);
  await tab.press('Xiangqi Play now');
  await tab.sees('Waiting for an opponent'); // The lobby has a "More" too.
  await tab.press('More');
  await tab.page.evaluate(() => (window.allowed = true));
  await tab.closeDialog();
  await tab.press('More');
  assert.equal(await locks(), 1);
  await tab.page.evaluate(() => window.locks[0].onrelease());
  await tab.closeDialog();
  assert.equal(await locks(), 2);
});

test('no tone is kept for later while the audio is suspended', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      window.tones = [];
      window.AudioContext = class extends AudioContext {
        constructor() {
          window.audio = super();
        }

        createOscillator() {
          window.tones.push(this.state);
          return super.createOscillator();
        }
      };
    });
  const { tab, board, answer } = await (await openSite(t)).battle({ seat: 1, prepare });
  await tab.page.evaluate(() => window.audio.suspend().then(() => (window.tones = [])));
  await answer(0, 'h2e2');
  await board.shows('e2', INK.lastMove);
  await board.tap('h9');
  await tab.page.waitForFunction(() => window.audio.state === 'running');
  await board.tap('g7');
  await tab.page.waitForFunction(() => window.tones.includes('running'));
  assert.deepEqual(await tab.page.evaluate(() => [...new Set(window.tones)]), ['running']);
});

test("a guest outlasts the erasing of the browser's storage, and another tab's guest does not take their place", async (t) => {
  const first = await (await openSite(t)).visit('/');
  const context = first.page.context();
  await first.rename('Keeper');
  await eventually('the cookie is set', async () => (await context.cookies()).length === 1);
  const second = new Tab(await context.newPage());
  await second.page.goto('/?guest=new');
  await second.rename('Other');

  await first.page.evaluate(() => localStorage.clear());
  for (const tab of [second, first]) await tab.page.reload();
  await second.sees('Other', 'section:has-text("Playing as a guest")');
  await first.sees('Keeper', 'section:has-text("Playing as a guest")');
});

test('the cookie follows a login, and keeps none that was ended', async (t) => {
  const site = await openSite(t);
  const user = await member(site.server);
  const tab = await site.visit('/', { token: user.token });
  const erase = async () => {
    const token = await tokenOf(tab);
    await eventually('the cookie is set', async () => (await tab.page.context().cookies())[0]?.value === token);
    await tab.page.evaluate(() => localStorage.clear());
  };
  await erase();
  await tab.page.goto('/settings');
  await tab.press('My account');
  await tab.tap(tab.page.getByRole('button', { name: /^Log out/ }));
  await tab.pick('Log out');
  await tab.control('Log in').first().waitFor();
  await erase();
  await tab.page.goto('/');
  await tab.sees('Playing as a guest');
});
