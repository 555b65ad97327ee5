import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { MATE } from '../e2e/support/games.js';
import { makeAdmin, member, newAccount, PASSWORD } from '../e2e/support/people.js';
import { temporaryFolder } from '../e2e/support/processes.js';
import { startBattle } from '../e2e/support/table.js';
import { createTournament, SWISS } from '../e2e/support/tournaments.js';
import { fill, finishedBattle, MARKUP } from './hall-scenes.js';
import { CHINESE_PHONE, openSite, PHONE } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { INK } from './support/tab.js';

test('a site shows its own name and footer, and registering asks consent', async (t) => {
  const terms = join(temporaryFolder(), 'terms.txt');
  writeFileSync(terms, `第一条\n${MARKUP}`);
  const site = await openSite(t, {
    'site.name': '城南青少年象棋俱乐部棋友之家',
    'site.footer': MARKUP,
    'site.links': '京ICP备00000000号 https://beian.example/',
    'site.terms_file': terms,
  });
  const tab = await site.visit('/register', CHINESE_PHONE);
  await tab.sees(MARKUP, 'footer');
  assert.equal(await tab.control('京ICP备00000000号').getAttribute('href'), 'https://beian.example/');
  await fill(tab, { 账号: newAccount(), 密码: PASSWORD });
  assert.match(await tab.page.title(), / · 城南青少年象棋俱乐部棋友之家$/);
  await tab.press('注册', tab.page.locator('form'));
  await tab.sees('请先阅读并勾选同意本站条款。');
  await checkScreen(tab, 'own-site-register');
  await tab.page.getByRole('checkbox').check();
  await tab.press('注册', tab.page.locator('form'));
  await tab.page.waitForURL('/');
  await tab.press('服务条款', tab.page.locator('footer'));
  await tab.sees(MARKUP, 'main');
});

test('a user takes their data and a token, and an admin sees the site and its kept chat', async (t) => {
  const site = await openSite(t, { 'site.keep_days': 180 });
  const user = await makeAdmin(site.server, await member(site.server));
  const table = await startBattle(site.server, {}, [user, await site.server.guest()]);
  await user.call('chat.send', { ...table.at, text: MARKUP });
  await table.play(...MATE);
  await user.call('room.leave', table.at);
  const tab = await site.visit('/account', { ...PHONE, token: user.token });
  const { battles } = JSON.parse((await tab.download('Download my data')).text);
  assert.match(battles[0].record, /炮二平五/);

  await tab.press('API tokens and bots');
  await fill(tab, { 'What it is for': 'Club page' });
  await tab.page.getByLabel('Play and chat').check();
  await tab.press('Make a token');
  const program = await site.server.resume({ token: await tab.page.getByLabel('Your new token').inputValue() });
  await tab.sees('Read · Play and chat');
  await checkScreen(tab, 'api-tokens');
  await tab.press('Revoke');
  await tab.pick('Revoke');
  await program.closed();

  await tab.page.goto('/admin');
  await tab.sees('No backups are scheduled.');
  await checkScreen(tab, 'admin-overview');
  await tab.page.goto('/admin/reports');
  await fill(tab, { 'User’s name or id': user.account });
  await tab.press('Search the records');
  await tab.sees(MARKUP, 'main');
  await checkScreen(tab, 'admin-activity');
});

test('a replay becomes a picture and a GIF that a long press can save', async (t) => {
  const site = await openSite(t);
  const { battleId } = await finishedBattle(site.server, MATE);
  const tab = await site.visit(`/replay/${battleId}?ply=7`, CHINESE_PHONE);
  await tab.use('图片');
  const still = tab.dialog.getByRole('img', { name: '当前局面' });
  assert.match(await still.getAttribute('src'), /^data:image\/png;base64,/);
  await checkScreen(tab, 'picture');
  await tab.tap(tab.dialog.getByText('整局动图'));
  const moving = tab.dialog.getByRole('img', { name: '整局动图' });
  const gif = Buffer.from((await moving.getAttribute('src')).split(',')[1], 'base64').toString('latin1');
  assert.equal(gif.split('\x21\xf9\x04').length - 1, MATE.length + 1, 'a frame for each position');
  assert.equal(await moving.evaluate((image) => image.decode().then(() => image.naturalWidth)), 400);
  await checkScreen(tab, 'picture-gif');
});

test('another site frames a replay, a live battle and a tournament, which hold no login, and nothing else', async (t) => {
  const site = await openSite(t);
  const visitor = await member(site.server);
  const { battleId } = await finishedBattle(site.server, MATE);
  const live = await startBattle(site.server);
  const event = await createTournament(site.server, 2, { rounds: 1 });
  const { boards } = await event.start();
  const tab = await site.visit(`/replay/${battleId}`, { token: visitor.token });
  await tab.use('Share');
  const code = await tab.page.getByLabel('Embed code').inputValue();
  const others = [`/embed/watch/${live.id}`, `/embed/tournament/${event.id}`, '/account'].map((path) =>
    code.replace(/\/embed[^"]+/, path),
  );
  const blog = createServer((_, response) =>
    response.setHeader('Content-Type', 'text/html').end([code, ...others].join('')),
  );
  t.after(() => blog.close().closeAllConnections());
  await once(blog.listen(0, '127.0.0.1'), 'listening');

  // The same host on another port: the frames could read the visitor's storage if they tried.
  await tab.page.goto(`http://qiguan.test:${blog.address().port}/`);
  const [replay, battle, hall, account] = [0, 1, 2, 3].map((index) => tab.page.frameLocator('iframe').nth(index));
  await replay.getByRole('button', { name: 'Next move' }).click();
  await tab.board('xiangqi', 0, replay).shows('e2', INK.redPiece);
  await tab.board('xiangqi', 0, battle).shows('h2', INK.redPiece);
  await live.play('b2e2');
  await tab.board('xiangqi', 0, battle).shows('e2', INK.redPiece);
  await live.resign(live.black);
  await battle.getByRole('status').getByText('Red won').waitFor();
  const { users } = await live.red.call('watch.users', live.at);
  assert.deepEqual(
    users.map(({ guest }) => guest),
    [true],
  );
  await event.play(boards[0], ['h2e2']);
  await hall.getByRole('heading', { name: SWISS.name }).waitFor();
  await tab.board('xiangqi', 0, hall).shows('e2', INK.lastMove);
  for (const frame of [battle, hall]) assert.equal(await frame.locator('button, a:not([target=_blank])').count(), 0);
  assert.equal(await account.locator('#app').count(), 0);
  if (process.env.QIGUAN_TEST_PICTURES)
    await tab.page.screenshot({ path: join(process.env.QIGUAN_TEST_PICTURES, 'embeds.png') });
  assert.equal(site.takeFaults().filter((fault) => !fault.includes('frame-ancestors')).length, 0);
});
