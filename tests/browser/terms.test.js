import assert from 'node:assert/strict';
import { test } from 'node:test';
import { members, newAdmin, who } from '../e2e/support/people.js';
import { seatTwo } from '../e2e/support/table.js';
import { CHINESE_PHONE, openSite, PHONE } from './support/browser.js';
import { checkScreen } from './support/checks.js';

const roomOf = (tab) => ({ room_id: tab.path.split('/').pop() });

test('a handicap is given by its maker, the table says so, and a rematch keeps it', async (t) => {
  const site = await openSite(t);
  const [giver, rival] = [await site.server.guest('老张'), await site.server.guest('小李')];
  const tab = await site.visit('/create', { ...CHINESE_PHONE, token: giver.token });
  await tab.page.getByLabel('开局局面').selectOption('红让单马');
  await tab.sees('由你让子');
  await tab.page.getByLabel('允许悔棋').uncheck();
  await checkScreen(tab, 'create-handicap');
  await tab.press('创建');
  await tab.sees(/红让单马.*老张执红.*不可悔棋/, '.on-board');
  await checkScreen(tab, 'table-handicap');

  const at = roomOf(tab);
  await rival.call('room.join', at);
  let battleId;
  for (const start of ['准备', '再来一局']) {
    await tab.press(start);
    await rival.call('room.ready', { ...at, ready: true });
    const { battle } = await rival.room({ status: 'BATTLE', battle: { id: (id) => id !== battleId } });
    assert.equal(battle.players[0].id, giver.user.id);
    battleId = battle.id;
    await rival.call('battle.resign', at);
  }
});

test('renju is found from the lobby, with someone who waits in quick join', async (t) => {
  const site = await openSite(t);
  const rival = await site.server.guest('Rival');
  const { room } = await rival.call('room.quick', { game: 'gomoku', rule: 'renju' });
  const tab = await site.visit('/', PHONE);
  await tab.press('Find an equal opponent');
  for (const label of ['Gomoku', 'Renju']) await tab.dialog.getByLabel(label, { exact: true }).check();
  await checkScreen(tab, 'match-renju');
  await tab.pick('Start looking');
  await tab.sees('Renju', '.on-board');
  assert.equal(tab.path, `/room/${room.id}`);
});

test('the host of an arranged table is offered neither a kick nor the computer', async (t) => {
  const site = await openSite(t);
  const [admin, players] = await Promise.all([newAdmin(site.server), members(site.server, 2)]);
  const accounts = players.map(({ account }) => account);
  const { room } = await admin.call('admin.open_table', { game: 'xiangqi', accounts });
  const tab = await site.visit(`/room/${room.id}`, { token: players[0].token });
  await tab.control("I'm ready").waitFor();
  assert.equal(await tab.control('Kick').count(), 0);
  await players[1].call('room.leave', { room_id: room.id });
  await tab.control('Invite a friend').waitFor();
  assert.equal(await tab.control('Play the computer').count(), 0);
});

test('inviting someone who was kicked says that they were', async (t) => {
  const site = await openSite(t);
  const { red, black, at, id } = await seatTwo(site.server);
  await red.call('room.kick', { ...at, ...who(black) });
  const tab = await site.visit(`/room/${id}`, { token: red.token });
  await tab.press('Invite a friend');
  await tab.pick('Invite');
  await tab.sees('That player was removed from this room');
});

test("a private room's watch link offers no seat, and leads a player to their own table", async (t) => {
  const site = await openSite(t);
  const table = await seatTwo(site.server, { private: true });
  const host = await site.visit(`/room/${table.id}`, { ...PHONE, token: table.red.token });
  await host.use('More');
  await host.pick('Invite people to watch');
  await host.sees('This link is for watching only.');
  await checkScreen(host, 'watch-link');
  const link = await host.page.getByLabel('Invitation link').inputValue();
  assert.ok(!link.includes(table.id));

  const watcher = await site.visit(link);
  await watcher.say('Good luck');
  await table.red.event('chat.message', { text: 'Good luck' });
  await table.black.call('room.leave', table.at);
  await watcher.page.reload();
  await watcher.sees('Waiting for the players');
  assert.equal(await watcher.control('Take the seat').count(), 0);

  await host.page.goto(link);
  await host.page.waitForURL(`**/room/${table.id}`);
});
