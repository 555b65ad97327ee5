import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertTokenEnded, HOUR_MS, logIn, member, newAdmin, PASSWORD, who } from '../e2e/support/people.js';
import { qqPerson, startQq } from '../e2e/support/qq.js';
import { startSmtp } from '../e2e/support/smtp.js';
import { answer, arrives, dialogClosed, fill, finishedBattle, MARKUP, openRow, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';

const mailbox = await startSmtp();

for (const [size, options] of Object.entries(SIZES)) {
  test(`${size}: a guest registers with a mailed code, keeps their battles, and resets the password`, async (t) => {
    const site = await openSite(t, mailbox.settings);
    const { red } = await finishedBattle(site.server, ['h2e2', 'h9g7']);
    const email = `${size}@example.com`;
    const tab = await site.visit('/login?next=/history', { ...options, token: red.token });
    await tab.press('Create an account');
    await tab.sees('Your battles so far come with you');
    await fill(tab, { 'Account name': ' Ｌａｎ_1 ', Password: PASSWORD, 'Email (optional)': email });
    await tab.press('Send code');
    const code = await mailbox.code(email);
    await fill(tab, { 'Code from the mail': code === '000000' ? '000001' : '000000' });
    await tab.press('Register');
    await tab.sees(/code/, 'form [role=alert]');
    await checkScreen(tab, 'register');
    await fill(tab, { 'Code from the mail': code });
    await tab.press('Register');
    await arrives(tab, '/history');
    await tab.sees('Xiangqi · Resignation · 2 moves');

    const other = await site.visit('/login?next=/account', options);
    await fill(other, { 'Account name or email': 'lan_1', Password: 'forgotten' });
    await other.page.getByLabel('Password', { exact: true }).press('Enter');
    await other.sees('The account or the password is wrong.');
    await checkScreen(other, 'login');
    await other.press('Forgot password');
    await fill(other, { Email: email, 'New password': 'a new one' });
    await other.press('Send code');
    await fill(other, { 'Code from the mail': await mailbox.code(email) });
    await checkScreen(other, 'forgot');
    await other.press('Set password and log in');
    await other.sees('Lan_1', '.list');
    await logIn(site.server, { account: email, password: 'a new one' });
  });

  test(`${size}: the account page changes name, picture, email and password, unblocks and logs out`, async (t) => {
    const site = await openSite(t, mailbox.settings);
    const [owner, pest] = [await member(site.server), await site.server.guest(MARKUP)];
    await owner.call('user.block', { ...who(pest), blocked: true });
    const tab = await site.visit('/account', { ...options, token: owner.token });
    await tab.sees(MARKUP);
    await checkScreen(tab, 'account');
    await tab.press('Unblock');

    await openRow(tab, 'Nickname');
    await fill(tab, { 'New nickname': '<b>Lan</b>' });
    await answer(tab, 'Save');
    await tab.sees('<b>Lan</b>', '.list');
    await openRow(tab, 'Picture');
    await checkScreen(tab, 'account-avatars');
    await answer(tab, 'Mountain');
    await openRow(tab, 'Email');
    const email = `bound-${size}@example.com`;
    await fill(tab, { Password: PASSWORD, Email: email });
    await answer(tab, 'Send code');
    await fill(tab, { 'Code from the mail': await mailbox.code(email) });
    await answer(tab, 'Bind');
    await tab.sees(email, '.list');
    const { user, blocked } = await owner.call('account.get');
    assert.deepEqual([user.name, user.avatar, blocked], ['<b>Lan</b>', 'builtin:4', []]);

    await openRow(tab, 'Change password');
    await fill(tab, { 'Present password': 'not it', 'New password': 'a new one' });
    await answer(tab, 'Save');
    await tab.sees('That is not your present password.');
    await fill(tab, { 'Present password': PASSWORD });
    await answer(tab, 'Save');
    await dialogClosed(tab);
    const elsewhere = await logIn(site.server, { account: email, password: 'a new one' });

    await openRow(tab, 'Log out');
    await tab.page.getByLabel('On all my other devices too').check();
    await answer(tab, 'Log out');
    await arrives(tab, '/');
    await assertTokenEnded(site.server, elsewhere);
    await tab.page.goto('/account');
    await tab.sees('You are playing as a guest');
  });
}

test('an account is deleted with its password, and a login never leads off the site', async (t) => {
  const site = await openSite(t, { 'accounts.registration': false });
  const tab = await site.visit('/forgot', SIZES.phone);
  await tab.sees('This site sends no mail');
  await tab.page.goto('/register');
  await tab.sees('This site takes no new accounts');

  const open = await openSite(t);
  const owner = await member(open.server);
  const own = await open.visit(`/login?next=//127.0.0.1:${open.server.port}/releases`, SIZES.phone);
  await fill(own, { 'Account name or email': owner.account, Password: PASSWORD });
  await own.page.locator('form').getByRole('button', { name: 'Log in' }).tap();
  await arrives(own, '/');
  await own.page.goto('/account');
  await own.press('Delete my account');
  await fill(own, { Password: PASSWORD });
  await answer(own, 'Delete for good');
  await own.sees('Your account has been deleted.');
  await (await open.server.guest()).refused('not_found', 'user.get', who(owner));
  await own.page.goto('/account');
  await own.sees('You are playing as a guest');
});

test('QQ login goes there and back, and refuses a return that this browser did not start', async (t) => {
  const qq = await startQq();
  const site = await openSite(t, qq.settings);
  const person = qqPerson('楚河 <i>');
  const prepare = async (page) => {
    await page.route(/qlogo/, (route) => route.abort());
    await page.route(/oauth2\.0\/authorize/, (route) => {
      const { pathname, search } = qq.authorize(route.request().url(), person);
      return route.fulfill({
        contentType: 'text/html',
        body: `<a href="${site.origin}${pathname}${search}">Agree</a>`,
      });
    });
  };
  const tab = await site.visit('/login?next=/account', { ...SIZES.phone, prepare });
  await tab.press('Continue with QQ');
  await tab.press('Agree');
  await tab.sees('楚河 <i>', '.list');
  await tab.sees('QQ login', '.list');

  const foreign = await qq.visit(await site.server.connect(), qqPerson('Stranger'));
  await tab.page.goto(`/auth/qq?${new URLSearchParams(foreign)}`);
  await tab.sees('The QQ login was not completed.');
  await tab.page.goto('/account');
  await tab.sees('楚河 <i>', '.list');
});

test('a banned visitor is told so, and can log in as someone else', async (t) => {
  const site = await openSite(t);
  const [admin, pest] = [await newAdmin(site.server), await member(site.server)];
  await admin.call('admin.ban', { ...who(pest), duration_ms: HOUR_MS });
  const tab = await site.visit('/login?next=/account', { token: pest.token });
  for (const [{ account }, expected] of [
    [pest, /banned/],
    [admin, 'Administration'],
  ]) {
    await fill(tab, { 'Account name or email': account, Password: PASSWORD });
    await tab.page.getByLabel('Password', { exact: true }).press('Enter');
    await tab.sees(expected, 'main');
  }
});
