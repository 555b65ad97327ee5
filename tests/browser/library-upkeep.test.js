import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FIVE } from '../e2e/support/games.js';
import { member, members, newAdmin } from '../e2e/support/people.js';
import { startBattle } from '../e2e/support/table.js';
import { answer, fill, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';

const choose = (tab, name, text) =>
  tab.page.locator('[type=file]').setInputFiles({ name, mimeType: '', buffer: Buffer.from(text) });

test('an import’s report outlasts Back and a reload, and leads to its games', async (t) => {
  const site = await openSite(t);
  const tab = await site.visit('/library/import', { ...SIZES.phone, token: (await member(site.server)).token });
  await choose(tab, 'Traps.sgf', '(;GM[4]SZ[15];B[hh];W[aa])(;GM[4]SZ[15];B[hh];W[bb])');
  await tab.press('Open the first');
  await tab.sees('Traps', 'h1');
  await tab.press('Rename');
  await fill(tab, { Title: 'A corner' });
  await answer(tab, 'Save the title');
  await tab.sees('A corner', 'h1');
  await checkScreen(tab, 'library-renamed');
  await tab.page.goBack();
  await tab.sees('2 imported');
  await tab.page.reload();
  await tab.press('My games');
  await tab.sees('Traps (2)');
  await tab.sees('A corner');
});

test('a cut variation is told in Chinese', async (t) => {
  const site = await openSite(t);
  const tab = await site.visit('/library/import', { locale: 'zh-CN', token: (await member(site.server)).token });
  await choose(tab, '残局.pgn', '1. i0i1 i9i8 (1... a9a8 2. a0a9) 2. i1h1');
  await tab.sees('导入 1 局');
  await tab.sees(/第 3 步：变着里有一步走不通/);
  await checkScreen(tab, 'library-warning');
});

test('publishing a private battle says that the opponent stays unnamed, and saving again hides it', async (t) => {
  const site = await openSite(t);
  const table = await startBattle(site.server, { game: 'gomoku', private: true }, await members(site.server, 2));
  await table.play(...FIVE);
  const tab = await site.visit(`/replay/${table.battleId}`, { token: table.red.token });
  await tab.press('Save');
  await tab.page.getByLabel('Only I may see it').uncheck();
  await tab.sees(/once they publish it too/);
  await answer(tab, 'Save to the library');
  await tab.sees('Details');
  await tab.sees(/once they publish it too/);
  const found = async () => (await table.black.call('library.search', { player: table.red.user.name })).total;
  assert.equal(await found(), 1);
  await tab.page.goBack();
  await tab.press('Save');
  await answer(tab, 'Save to the library');
  await tab.sees('Details');
  assert.equal(await found(), 0);
});

test('an admin sees who fills the library, and clears their private games', async (t) => {
  const site = await openSite(t);
  const ann = await member(site.server);
  await ann.call('library.paste', { text: '1. a0a1 *\n\n1. a0a2 *', private: true });
  await ann.call('library.paste', { text: '1. i0i1 *' });
  const tab = await site.visit('/admin/library', { ...SIZES.phone, token: (await newAdmin(site.server)).token });
  await tab.sees(/^3 games, 2 private/);
  await checkScreen(tab, 'admin-library');
  await tab.press('Clear');
  await fill(tab, { 'Reason (optional)': 'Junk' });
  await checkScreen(tab, 'admin-library-clear');
  await answer(tab, 'Delete 2 games');
  await tab.sees(/^1 game, 0 private/);
  await tab.press('Log');
  await tab.sees('2 private games · Junk');
});
