// What the client says about who one is, and about what admins did.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OPENING } from '../e2e/support/games.js';
import { HOUR_MS, logIn, member, members, newAdmin, PASSWORD, who } from '../e2e/support/people.js';
import { startBattle } from '../e2e/support/table.js';
import { answer, arrives, fill, finishedBattle, openRow } from './hall-scenes.js';
import { openSite, PHONE } from './support/browser.js';
import { checkScreen } from './support/checks.js';

const LOGIN_ENDED = 'Your login has ended';
const textOf = (tab) => tab.page.locator('main').innerText();

test('a guest keeps their name by registering, and their battles by logging in', async (t) => {
  const site = await openSite(t);
  const named = await site.visit('/register?next=/account', { ...PHONE, token: (await site.server.guest('老张')).token });
  await fill(named, { 'Account name': 'zhang', Password: PASSWORD });
  await checkScreen(named, 'register-named');
  await named.press('Register');
  await named.sees('老张', '.list');

  const { red, black } = await finishedBattle(site.server, ['h2e2', 'h9g7']);
  await black.call('account.delete');
  const tab = await site.visit('/login?next=/history', { ...PHONE, token: red.token });
  await fill(tab, { 'Account name or email': 'zhang', Password: PASSWORD });
  await tab.page.getByLabel('Password', { exact: true }).press('Enter');
  await arrives(tab, '/history');
  await tab.sees('Deleted user');
});

test('a device whose login was ended says so, whether it was open or not', async (t) => {
  const site = await openSite(t);
  const owner = await member(site.server);
  const visit = async () => {
    const tab = await site.visit('/account', { ...PHONE, token: (await logIn(site.server, owner)).token });
    await tab.sees(owner.account, '.list');
    return tab;
  };
  const [open, closed] = [await visit(), await visit()];
  await closed.page.goto('/healthz');
  await owner.call('auth.logout', { everywhere: true });
  await open.sees(LOGIN_ENDED);
  await checkScreen(open, 'login-ended');
  await closed.page.goto('/');
  await closed.sees(LOGIN_ENDED);
});

test('logging out during a battle is confirmed, and is then no news', async (t) => {
  const site = await openSite(t);
  const table = await startBattle(site.server, {}, await members(site.server, 2));
  const tab = await site.visit('/account', { ...PHONE, token: table.red.token });
  await openRow(tab, 'Log out');
  await tab.sees('You are in a battle');
  await checkScreen(tab, 'log-out-in-battle');
  await answer(tab, 'Log out anyway');
  await tab.sees('You are logged out.');
  assert.ok(!(await textOf(tab)).includes(LOGIN_ENDED));
});

test('players learn what an admin did, and the log names them', async (t) => {
  const site = await openSite(t);
  const { server } = site;
  const [admin, pest, [first, second]] = [await newAdmin(server), await server.guest('Pest'), await members(server, 2)];
  const table = await startBattle(server, {}, [pest, await server.guest('Lan')]);
  await table.play(...OPENING);
  const player = await site.visit(`/room/${table.at.room_id}`, { ...PHONE, token: pest.token });
  await player.sees('Lan');
  await admin.call('admin.abort', table.at);
  await player.sees('Stopped by an admin');
  await table.black.call('account.delete');
  await admin.call('admin.ban', { ...who(pest), duration_ms: HOUR_MS, reason: '<b>Spam</b>' });
  await player.sees(/banned from this site until .*\d.*Reason: <b>Spam<\/b>/);
  await checkScreen(player, 'banned');

  await admin.call('admin.open_table', { game: 'gomoku', private: true, accounts: [first.account, second.account] });
  const tab = await site.visit('/admin', { ...PHONE, token: admin.token });
  await tab.sees(second.account);
  await checkScreen(tab, 'admin-tables');
  await tab.press('Close table', tab.page.locator('li', { hasText: second.account }));
  await answer(tab, 'Close this table');
  await first.event('room.removed', { reason: 'admin' });
  await tab.page.goto('/admin/audit');
  await tab.sees('Battle aborted Pest · Lan (deleted)');
  await checkScreen(tab, 'admin-log-names');
  assert.ok(!(await textOf(tab)).includes(table.battleId));
});
