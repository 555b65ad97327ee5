import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSite } from './support/browser.js';
import { Tab } from './support/tab.js';

async function startBattle(first, second) {
  for (const tab of [first, second]) await tab.press("I'm ready");
  for (const tab of [first, second]) await tab.control('Resign').waitFor();
  assert.equal(second.path, first.path);
}

test('a second tab is the same user until it plays as another guest', async (t) => {
  const first = await (await openSite(t)).visit('/');
  await first.rename('Alone');
  await first.press('Xiangqi Play now');
  await first.sees('Waiting for an opponent');
  const second = new Tab(await first.page.context().newPage());
  await second.page.goto('/');
  await second.sees('You have a seat at a xiangqi table.');
  await second.press('Play as another guest in this tab');
  await startBattle(first, second);

  for (const tab of [first, second]) await tab.page.reload();
  await first.sees('Alone', '.player.bottom');
  await second.sees('Alone', '.player.top');
});

test('an only tab opens a second one for the other guest', async (t) => {
  const first = await (await openSite(t)).visit('/');
  await first.press('Gomoku Play now');
  const opened = first.page.context().waitForEvent('page');
  await first.press('Play as another guest in a new tab');
  await startBattle(first, new Tab(await opened));
});

test('the countdown runs, and a player can back out of it', async (t) => {
  const site = await openSite(t, { 'rooms.countdown_ms': 30_000 });
  const rival = await site.server.guest('Rival');
  const { room } = await rival.call('room.create', { game: 'xiangqi' });
  const tab = await site.visit('/');
  await tab.page.getByLabel('Room number or link').fill(room.id);
  await tab.press('Join');
  await tab.press("I'm ready");
  await tab.sees('Waiting for your opponent to be ready');
  await rival.call('room.ready', { room_id: room.id, ready: true });
  await tab.sees(/Starting in 2\d/);
  await tab.press('Not yet');
  await tab.sees('Your opponent is ready');
});

test('an opponent who stays away loses, and a watcher takes the seat', async (t) => {
  const site = await openSite(t, { 'rooms.grace_ms': 1000 });
  const { tab, board, rival, roomId, answer } = await site.battle({ seat: 1 });
  const watcher = await site.visit(`/watch/${roomId}`);
  await answer(0, 'h2e2');
  await board.play('h9g7');
  await watcher.listsMoves('C2.5 H8+7');
  rival.drop();
  await tab.sees('You won Opponent stayed away');
  await watcher.press('Take the seat');
  await tab.sees('Your opponent is here');
  await tab.sees('0 watching');
  await tab.listsMoves('');
  await watcher.control("I'm ready").waitFor();
});

test('a private room is made as asked and joined by its link; the host kicks', async (t) => {
  const site = await openSite(t);
  const host = await site.visit('/');
  await host.press('Create a room');
  for (const label of ['Gomoku', 'Renju', 'White', /^Private/])
    await host.page.locator('form').getByLabel(label, { exact: true }).check();
  await host.page.getByLabel('Clock').selectOption('5 min · +3 s a move');
  await host.press('Create');
  await host.sees('Private room');
  await host.sees('White', '.player.bottom');

  assert.equal(await host.page.evaluate(() => navigator.clipboard), undefined);
  await host.press('Invite a friend');
  await host.pick('Copy');
  await host.sees('Link copied.');
  await host.closeDialog();
  await host.page.getByPlaceholder('Message').press('Control+V');
  const link = await host.page.getByPlaceholder('Message').inputValue();
  assert.equal(link, site.origin + host.path);

  const guest = await site.visit('/');
  await guest.page.getByLabel('Room number or link').fill(`Come and play: ${link} !`);
  await guest.press('Join');
  await guest.sees('Gomoku · Renju');
  await guest.sees('5 min · +3 s a move');
  assert.equal(await guest.control('Kick').count(), 0);
  await host.press('Kick');
  await host.sees(/^Remove .+ from the room\?$/);
  await host.pick('Kick');
  await guest.sees('You were removed from the room.');
  await guest.control('Create a room').waitFor();
  await guest.page.goto(link);
  await guest.sees('cannot return for a while');
});

test('switching table, following an invitation while seated, and leaving', async (t) => {
  const site = await openSite(t);
  const tab = await site.visit('/');
  await tab.press('Xiangqi Play now');
  await tab.sees('Waiting for an opponent');
  const roomOf = async (name, fields) => {
    const { room } = await (await site.server.guest(name)).call('room.create', { game: 'xiangqi', ...fields });
    return room.id;
  };
  const [open, invited] = [await roomOf('Stranger'), await roomOf('Friend', { private: true })];
  await tab.press('New table');
  await tab.sees('Stranger', '.player.top');
  assert.equal(tab.path, `/room/${open}`);

  await tab.page.goto(`/room/${invited}`);
  await tab.press('Leave it and join this one');
  await tab.sees('Friend', '.player.top');
  await tab.press('Leave');
  await tab.sees('No sign-up needed.');
  assert.equal(tab.path, '/');
});

test('links that lead nowhere say so', async (t) => {
  const tab = await (await openSite(t)).visit('/');
  for (const path of ['/room/999', '/watch/999']) {
    await tab.page.goto(path);
    await tab.sees('Nothing was found.');
  }
  assert.equal((await tab.page.goto('/nowhere')).status(), 404);
  await tab.sees('There is no such page.');
});
