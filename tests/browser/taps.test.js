// No tap lands on what it was not aimed at.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CHINESE_PHONE, openSite, PHONE, QUICK_COMPUTER } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually } from './support/tab.js';
import { Wire } from './support/wire.js';

const sent = (wire, type) => wire.sent.filter((frame) => frame.type === type);

/** The second tap comes after `between` has seen the first take effect, as it does on a quick network. */
async function doubleTap(tab, control, between) {
  const spot = await tab.aimAt(control);
  await tab.inAnInstant(async () => {
    await tab.tapAt(spot);
    await between();
    await tab.tapAt(spot);
  });
}

test('an offer leaves the tools in place, and takes neither a tap on its way nor a double one', async (t) => {
  const wire = new Wire();
  const { tab, rival, roomId } = await (await openSite(t)).battle({ ...CHINESE_PHONE, prepare: wire.prepare });
  const chat = await tab.aimAt(tab.control('聊天'));
  await tab.inAnInstant(async () => {
    await rival.call('battle.offer', { room_id: roomId, kind: 'draw' });
    const { x, y, width, height } = await tab.control('同意').boundingBox();
    await tab.tapAt({ x: x + width / 2, y: y + height / 2 });
    await tab.tapAt(chat);
    await tab.dialog.waitFor();
  });
  await tab.pick('关闭');
  await checkScreen(tab, 'offer-zh');
  await doubleTap(tab, tab.control('拒绝'), () => tab.sees('轮到你了'));
  await tab.press('认输');
  await tab.pick('认输');
  await tab.sees('你输了');
  assert.deepEqual(
    sent(wire, 'battle.answer').map(({ accept }) => accept),
    [false],
  );
  assert.deepEqual(sent(wire, 'battle.offer'), []);
});

test('a double tap does not take back readiness or a rematch, and neither does a key pressed twice', async (t) => {
  const [site, wire] = [await openSite(t), new Wire()];
  const rival = await site.server.guest('Rival');
  const at = { room_id: (await rival.call('room.create', { game: 'xiangqi' })).room.id };
  const tab = await site.visit(`/room/${at.room_id}`, { ...PHONE, prepare: wire.prepare });
  const isReady = () => tab.control('Not yet').waitFor();
  await doubleTap(tab, tab.control("I'm ready"), isReady);
  await rival.call('room.ready', { ...at, ready: true });
  await rival.room({ status: 'BATTLE' });
  await rival.call('battle.resign', at);
  await doubleTap(tab, tab.control('Rematch'), isReady);
  await tab.aimAt(tab.control('Not yet'));
  await tab.inAnInstant(async () => {
    await tab.control('Not yet').press('Enter');
    await tab.control('Rematch').press('Enter');
  });
  await tab.press('Leave');
  await tab.sees('No sign-up needed.');
  assert.deepEqual(
    sent(wire, 'room.ready').map(({ ready }) => ready),
    [true, true, false],
  );
});

test('against the computer a double tap undoes once and places no stone, while steps count every tap', async (t) => {
  const wire = new Wire();
  const tab = await (await openSite(t, QUICK_COMPUTER)).visit('/', { prepare: wire.prepare });
  const hasMoves = (count) => eventually(`${count} moves`, async () => (await tab.page.locator('.move').count()) === count);
  await tab.press('Gomoku Play now');
  await tab.press('Play the computer');
  await tab.pick('1 Child');
  await tab.sees('Your turn');
  const opening = await tab.page.locator('.move').count();
  for (const [round, point] of ['a1', 'o15'].entries()) {
    await tab.board('gomoku').move(point);
    await hasMoves(opening + 2 * round + 2);
  }
  await doubleTap(tab, tab.control('Previous move'), () => tab.sees('Back to live'));
  await tab.press(`Back to live (${opening + 2}/${opening + 4})`);
  await doubleTap(tab, tab.control('Undo'), () => hasMoves(opening + 2));
  await tab.press('Resign');
  await doubleTap(tab, tab.control('Cancel'), () => tab.dialog.waitFor({ state: 'detached' }));
  await tab.press('Resign');
  await tab.pick('Resign');
  await tab.sees('You lost');
  assert.deepEqual([sent(wire, 'battle.offer').length, sent(wire, 'battle.move').length], [1, 2]);
});

test('a button takes no second tap while its request is unanswered', async (t) => {
  const wire = new Wire();
  const { tab } = await (await openSite(t)).battle({ ...PHONE, prepare: wire.prepare });
  await tab.press('About Rival');
  await tab.pick('Report');
  const spot = await tab.aimAt(tab.control('Send report'));
  wire.toPage = (frame) => (frame.report_id ? null : frame);
  await tab.tapAt(spot);
  await tab.page.clock.runFor(2000);
  await tab.tapAt(spot);
  await tab.closeDialog();
  assert.equal(sent(wire, 'report.send').length, 1);
});

test('a button that has just moved under the finger takes no tap', async (t) => {
  const [site, wire] = [await openSite(t), new Wire()];
  const tab = await site.visit('/', { prepare: wire.prepare });
  const control = tab.control('Create a room');
  const before = await tab.aimAt(control);
  const twin = await site.server.resume({ token: await tab.page.evaluate(() => localStorage['qiguan.token']) });
  await tab.inAnInstant(async () => {
    await twin.call('room.create', { game: 'xiangqi' });
    await tab.sees('You have a seat');
    const { x, y, width, height } = await control.boundingBox();
    assert.ok(y > before.y);
    await tab.tapAt({ x: x + width / 2, y: y + height / 2 });
  });
  assert.equal(tab.path, '/');
  await tab.press('Create a room');
  assert.equal(tab.path, '/create');
});
