// How the client reaches a browser: its weight, its installation and its updates.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { removeFolder, temporaryFolder } from '../e2e/support/processes.js';
import { openSite, PHONE } from './support/browser.js';
import { eventually } from './support/tab.js';

const BUDGET_BYTES = 120_000;

test('the first playable board is within the budget, from this origin alone, and cached', async (t) => {
  const site = await openSite(t);
  const requests = [];
  const tab = await site.visit('/', { ...PHONE, prepare: (page) => page.on('request', (each) => requests.push(each)) });
  await tab.press('Xiangqi Play now');
  const rival = await site.server.guest('Rival');
  await tab.sees('Waiting for an opponent');
  const { room } = await rival.call('room.quick', { game: 'xiangqi' });
  await rival.call('room.ready', { room_id: room.id, ready: true });
  await tab.press("I'm ready");
  await tab.control('Resign').waitFor();
  assert.ok(
    await tab.page.evaluate(() =>
      [...document.fonts].some((font) => font.family.includes('Kai') && font.status === 'loaded'),
    ),
  );

  let bytes = 0;
  for (const request of requests) {
    assert.ok(request.url().startsWith(site.origin), request.url());
    const response = await request.response();
    bytes += Number(response.headers()['content-length'] ?? 0);
    if (request.url().includes('/assets/')) assert.match(response.headers()['cache-control'], /immutable/);
  }
  t.diagnostic(`${bytes} bytes in ${requests.length} files`);
  assert.ok(bytes <= BUDGET_BYTES, `${bytes} bytes`);
});

test('the client can be installed, and then opens while the server is away', async (t) => {
  const site = await openSite(t);
  const tab = await site.visit(site.server.url);
  await eventually('the worker is active', () =>
    tab.page.evaluate(async () => (await navigator.serviceWorker.getRegistration())?.active?.state === 'activated'),
  );
  const session = await tab.page.context().newCDPSession(tab.page);
  assert.deepEqual((await session.send('Page.getAppManifest')).errors, []);
  const iconSize = await tab.page.evaluate(async () => {
    const { icons } = await (await fetch(document.querySelector('[rel=manifest]').href)).json();
    const { width, height } = await createImageBitmap(await (await fetch(icons[0].src)).blob());
    return [icons[0].sizes, `${width}x${height}`];
  });
  assert.deepEqual(iconSize, ['512x512', '512x512']);

  await site.server.kill();
  await tab.page.reload();
  await tab.sees('Reconnecting');
  await site.server.start();
  await tab.page.evaluate(() => dispatchEvent(new Event('online')));
  await tab.control('Xiangqi Play now').waitFor();
});

test('a new version replaces the client, but not during a battle', async (t) => {
  const site = await openSite(t);
  const { tab, board, rival, roomId } = await site.battle();
  const idle = await site.visit('/');
  await idle.control('Xiangqi Play now').waitFor();

  const folder = temporaryFolder();
  t.after(() => removeFolder(folder));
  mkdirSync(join(folder, 'assets'));
  const files = {
    'index.html': '<!doctype html><title>next</title><p>The next version</p>',
    'build.json': '["/assets/main-NEXT.js"]',
    'screens.txt': '/\n/room/*\n',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  site.server.settings['server.web_dir'] = folder;
  const checked = tab.page.waitForResponse(/build\.json$/);
  await site.server.restart();
  await idle.sees('The next version');
  await checked;
  await board.play('h2e2');
  await tab.listsMoves('C2.5');
  await (await site.server.resume(rival)).call('battle.resign', { room_id: roomId });
  await tab.sees('The next version');
});

test('a screen that fails to arrive says so, and comes on a second try', async (t) => {
  const tab = await (await openSite(t)).visit('/');
  await tab.page.route(/create-screen/, (route) => route.abort(), { times: 1 });
  await tab.press('Create a room');
  await tab.press('Try again');
  await tab.control('Create').waitFor();
});
