import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OPENING } from '../e2e/support/games.js';
import { BANNED, logIn, members, newAdmin, PASSWORD, who } from '../e2e/support/people.js';
import { startBattle } from '../e2e/support/table.js';
import { answer, dialogClosed, fill, MARKUP, openRow, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually } from './support/tab.js';

for (const [size, options] of Object.entries(SIZES)) {
  test(`${size}: an admin`, async (t) => {
    const site = await openSite(t);
    const { server } = site;
    const admin = await newAdmin(server);
    const [pest, victim] = [await server.guest(MARKUP), await server.guest('Lan')];
    const table = await startBattle(server, {}, [pest, victim]);
    await table.play(...OPENING);
    await pest.call('chat.send', { ...table.at, text: '<b>rude words</b>' });
    await victim.call('report.send', { ...table.at, ...who(pest), reason: '<i>Insults</i>' });
    const tab = await site.visit('/account', { ...options, token: admin.token });
    const part = (name) => tab.page.locator('.tabs').getByRole('button', { name }).click();

    await t.test('sees the live rooms and aborts a battle', async () => {
      await tab.press('Administration');
      await tab.sees(MARKUP);
      await checkScreen(tab, 'admin-rooms');
      await tab.press('Abort');
      await answer(tab, 'Abort the battle');
      await victim.event('battle.ended', { reason: 'aborted' });
      await tab.sees('No public battle is under way.');
    });

    await t.test('reads a report, mutes and bans, resolves it, and lifts both', async () => {
      await part('Reports');
      await tab.sees('<i>Insults</i>');
      await tab.sees('<b>rude words</b>');
      await checkScreen(tab, 'admin-reports');
      await tab.press('Mute');
      await answer(tab, 'Mute this player');
      await dialogClosed(tab);
      await pest.refused('muted', 'chat.send', { ...table.at, text: 'more' });
      await tab.press('Ban');
      await tab.page.getByLabel('How long').selectOption('7 days');
      await fill(tab, { 'Reason (optional)': 'Again' });
      await checkScreen(tab, 'admin-ban');
      await answer(tab, 'Ban this player');
      assert.equal(await pest.closed(), BANNED);
      await tab.press('Resolve');
      await fill(tab, { 'What was done (optional)': 'A week off' });
      await answer(tab, 'Mark as resolved');
      await tab.sees('There are no reports here.');
      await tab.page.getByLabel('Show resolved reports').check();
      await tab.sees('A week off');

      await part('Bans');
      await tab.sees('Banned');
      await checkScreen(tab, 'admin-bans');
      await tab.press('Unban');
      await tab.control('Unban').waitFor({ state: 'detached' });
      await tab.press('Unmute');
      await tab.sees('Nobody is muted or banned.');
    });

    await t.test('finds a member by the start of their name', async () => {
      await (await server.connect()).call('auth.register', { account: 'Sought_Lan', password: PASSWORD });
      await fill(tab, { 'Account name or nickname': 'sought' });
      await tab.press('Find');
      await tab.sees('sought_lan');
      await checkScreen(tab, 'admin-find');
    });

    await t.test('announces, seats two members, exports, resets a password and shuts guests out', async () => {
      const [first, second] = await members(server, 2);
      await part('Tools');
      await tab.page.getByLabel('Guests may chat').uncheck();
      await eventually('guests may not chat', async () => !(await admin.call('site.get')).guests.chat);
      await checkScreen(tab, 'admin-tools');

      await openRow(tab, 'Seat two members');
      await fill(tab, { 'Red’s account': first.account, 'Black’s account': 'nobody' });
      await answer(tab, 'Open the table');
      await tab.sees('One of these accounts does not exist');
      await checkScreen(tab, 'admin-table');
      await fill(tab, { 'Black’s account': second.account });
      await answer(tab, 'Open the table');
      assert.equal((await second.event('table.opened')).room.seats[0].user.id, first.user.id);

      await openRow(tab, 'Export battles');
      await checkScreen(tab, 'admin-export');
      const { filename, text } = await tab.download('Download');
      assert.match(filename, /^xiangqi-.*\.csv$/);
      assert.match(text, /Lan.*aborted,8/);

      await openRow(tab, 'Reset a member’s password');
      await fill(tab, { 'Account name': first.account, 'New password': 'handed over' });
      await answer(tab, 'Set the password');
      await dialogClosed(tab);
      await logIn(server, { account: first.account, password: 'handed over' });

      await openRow(tab, 'Make an announcement');
      await fill(tab, { Announcement: 'Round two at eight' });
      await answer(tab, 'Send to everyone');
      await victim.event('site.announcement', { text: 'Round two at eight' });
    });

    await t.test('finds it all in the log, which is closed to others', async () => {
      await tab.page.goto('/admin/audit');
      await tab.sees('7 days · Again');
      await tab.sees(`Ban ${MARKUP}`);
      await tab.sees('Watching allowed, chat forbidden');
      await checkScreen(tab, 'admin-log');
      await (await site.visit('/admin/audit', options)).sees('This page is for the admins of the site.');
    });
  });
}
