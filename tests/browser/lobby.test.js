import assert from 'node:assert/strict';
import { test } from 'node:test';
import { member, members, newAdmin } from '../e2e/support/people.js';
import { createRoom, startBattle } from '../e2e/support/table.js';
import { arrives } from './hall-scenes.js';
import { openSite, PHONE, VIEWPORTS } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK } from './support/tab.js';
import { Wire } from './support/wire.js';

const MARKUP = '<img src=x><b>Bo';

async function staysText(tab, within) {
  await tab.sees(MARKUP, within);
  assert.equal(await tab.page.locator('img, b').count(), 0);
}

for (const [size, options] of VIEWPORTS) {
  test(`${size}: a waiting table, a match, and a handicap room`, async (t) => {
    const site = await openSite(t);
    const rival = await site.server.guest(MARKUP);
    const { room } = await rival.call('room.create', { game: 'gomoku' });
    const tab = await site.visit('/', options);
    await staysText(tab, 'role=link[name=/Sit down/]');
    await checkScreen(tab, 'lobby');
    await tab.page.getByRole('link', { name: /Gomoku · Freestyle.*Sit down/ }).click();
    await tab.sees('Your opponent is here');
    await checkScreen(tab, 'table');
    await tab.press('Leave');
    // Each push of the list moves the buttons below it, and would take them from under a tap.
    await tab.sees(MARKUP, '.list');
    await rival.call('room.leave', { room_id: room.id });
    await tab.sees('Nobody is waiting.');

    await tab.press('Find an equal opponent');
    await tab.pick('Start looking');
    await tab.press('Cancel');
    await rival.call('match.join', { game: 'xiangqi', clock: { total_ms: 180_000, increment_ms: 2000 } });
    await tab.sees(MARKUP, '.list');
    await tab.press('Find an equal opponent');
    await tab.dialog.getByLabel('Clock').selectOption('3 min · +2 s a move');
    await tab.pick('Start looking');
    await staysText(tab, '.player.top');
    await tab.press('Resign');
    await tab.pick('Resign');
    await tab.press('Leave');

    await tab.press('Create a room');
    await tab.page.getByLabel('Start position').selectOption('Red gives both horses');
    await tab.page.getByLabel('Red', { exact: true }).check();
    await checkScreen(tab, 'create');
    await tab.press('Create');
    await rival.call('room.join', { room_id: (await tab.invitationLink()).split('/').pop() });
    await rival.call('room.ready', { room_id: tab.path.split('/').pop(), ready: true });
    await tab.press("I'm ready");
    await tab.sees('Your turn');
    await tab.board('xiangqi').shows('a0', INK.redPiece);
    for (const point of ['b0', 'h0']) await tab.board('xiangqi').lacks(point, INK.redPiece);
  });

  test(`${size}: invites are sent, declined and accepted, and an announcement shows`, async (t) => {
    const site = await openSite(t);
    const rival = await site.server.guest(MARKUP);
    const tab = await site.visit('/online', options);
    await staysText(tab, '.list');
    await checkScreen(tab, 'online');
    await tab.press('Invite');
    await tab.pick('Invite');
    const { invite_id, from } = await rival.event('invite.received');
    await rival.call('invite.answer', { invite_id, accept: false });
    await tab.sees(`${MARKUP} declined your invite.`);
    await tab.press('Invite a friend');
    await tab.pick('Invite');
    await checkScreen(tab, 'invitation');
    await rival.call('invite.answer', { invite_id: (await rival.event('invite.received')).invite_id, accept: true });
    await tab.dialog.waitFor({ state: 'detached' });
    await tab.press('Leave');

    const invite = { room_id: (await rival.room({ status: 'WAIT' })).id, user_id: from.id };
    await rival.call('invite.send', invite);
    await tab.press('Decline');
    await rival.event('invite.answered', { accepted: false });
    await tab.press('Gomoku Play now');
    await tab.sees('Waiting for an opponent');
    await rival.call('invite.send', invite);
    await staysText(tab, '.call');
    await tab.press('Accept');
    await arrives(tab, `/room/${invite.room_id}`);
    await tab.sees('Your opponent is here');

    await (await newAdmin(site.server)).call('admin.announce', { text: MARKUP });
    await staysText(tab, '.call');
    await tab.press('Close');
    await tab.page.locator('.call').waitFor({ state: 'detached' });
  });
}

test("an account's quick join is rated unless switched off, and a guest is told why they cannot sit there", async (t) => {
  const site = await openSite(t);
  const tab = await site.visit('/', { token: (await member(site.server)).token });
  await tab.press('Xiangqi Play now');
  await tab.sees('Rated', '.on-board');
  const guest = await site.visit(tab.path, PHONE);
  await guest.sees('That needs a registered account.');
  await guest.press('Watch instead');
  await guest.sees('Waiting for the players');

  await tab.press('Leave');
  await tab.page.getByLabel('Play for rating').uncheck();
  await tab.press('Xiangqi Play now');
  await tab.sees('Friendly', '.on-board');
  assert.equal(await tab.page.getByText('Rated').count(), 0);
});

test('a position in the address is played from, and a bad one is refused by its cause', async (t) => {
  const site = await openSite(t);
  const address = (fen) => `/create?${new URLSearchParams({ game: 'xiangqi', rule: 'wxf', fen })}`;
  const tab = await site.visit(address('9/9/9/9/9/9/9/9/9/R4K3 w'));
  await tab.press('Create');
  await tab.sees('Each side needs its general.');

  await tab.page.goto(address('3k5/9/9/9/9/9/9/9/9/R4K3 w'));
  await tab.page.getByLabel('Red', { exact: true }).check();
  await tab.press('Create');
  await tab.sees(/Tournament.*Special start/, '.on-board');
  await tab.board('xiangqi').shows('f0', INK.redPiece);
  await tab.board('xiangqi').lacks('h2', INK.redPiece);
  const rival = await site.server.guest('Rival');
  const at = { room_id: tab.path.split('/').pop() };
  await rival.call('room.join', at);
  await rival.call('room.ready', { ...at, ready: true });
  await tab.press("I'm ready");
  assert.match((await rival.room({ status: 'BATTLE' })).battle.fen, /^3k5(\/9){8}\/R4K3 w/);
});

test('a table that an admin opens calls its player there, and other screens lead back to it', async (t) => {
  const site = await openSite(t);
  const players = await members(site.server, 2);
  const tab = await site.visit('/more', { ...PHONE, token: players[0].token });
  await tab.control('My profile').waitFor();
  await checkScreen(tab, 'more');
  const admin = await newAdmin(site.server);
  await admin.call('admin.open_table', { game: 'xiangqi', accounts: players.map(({ account }) => account) });
  await tab.sees(players[1].account, '.player.top');
  await tab.page.goBack();
  await tab.press('Return to your table');
  await tab.control("I'm ready").waitFor();
});

const setHidden = ({ page }, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);

test('the lobby is pushed while it is in view, and a watcher gets lean moves', async (t) => {
  const [site, wire] = [await openSite(t), new Wire()];
  const [sent, heard] = [() => wire.sent.map(({ type }) => type), new Set()];
  wire.toPage = (frame) => heard.add(frame.type) && frame;
  const tab = await site.visit('/', { prepare: wire.prepare });
  await eventually('the lobby is followed', () => sent().includes('lobby.follow'));
  const table = await startBattle(site.server);
  await tab.sees('Black', 'role=link[name=/Red/]');
  await createRoom(await site.server.guest('Early'));
  await tab.sees('Early');

  await setHidden(tab, true);
  await eventually('it is let go', () => sent().includes('lobby.unfollow'));
  await createRoom(await site.server.guest('Late'));
  await setHidden(tab, false);
  await tab.sees('Late');
  await wire.cut();
  await createRoom(await site.server.guest('Last'));
  await tab.sees('Last');
  for (const poll of ['lobby.tables', 'lobby.queue', 'watch.list']) assert.ok(!sent().includes(poll), poll);

  await tab.tap(tab.page.locator(`a[href="/watch/${table.id}"]`));
  await tab.sees('Red to move');
  await table.play('h2e2');
  await tab.board('xiangqi').shows('e2', INK.redPiece);
  await tab.board('xiangqi').lacks('h2', INK.redPiece);
  assert.deepEqual([heard.has('battle.step'), heard.has('battle.moved')], [true, false]);
});

test('a pushed list has more pages, and is asked for from a node that does not push', async (t) => {
  const [site, wire] = [await openSite(t), new Wire()];
  for (let host = 1; host <= 7; host++) await createRoom(await site.server.guest(`Host ${host}`));
  const tab = await site.visit('/', { prepare: wire.prepare });
  const tables = tab.page.getByRole('link', { name: /Sit down/ });
  await eventually('a page of tables shows', async () => (await tables.count()) === 6);
  await tab.tap(tab.page.locator('ul.list + button'));
  await eventually('all show', async () => (await tables.count()) === 7);

  wire.toServer = (frame) => (frame.type === 'lobby.follow' ? { ...frame, type: 'lobby.unknown' } : frame);
  await tab.page.reload();
  await eventually('a page shows again', async () => (await tables.count()) === 6);
});
