import assert from 'node:assert/strict';
import { text as readAll } from 'node:stream/consumers';
import { test } from 'node:test';
import { member } from '../e2e/support/people.js';
import { answer, arrives, checkDesk, fill, MARKUP, openRow, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK } from './support/tab.js';
import { Wire } from './support/wire.js';

const ANNOTATED = `[Title "${MARKUP}"]
[Red "Ann"]
[Black "Bo"]
[Result "1-0"]
1. 兵九进一 {<b>An edge pawn</b>} 马8进7 (1... 卒9进1 {The mirror} 2. 马八进九) 2. 炮二平五 车9平8 1-0
`;

/** Long enough for several chunks. Its second game has an illegal move. */
const FILE = `[Red "Cy"]\n1. 仕四进五 {${'长'.repeat(40_000)}} *\n\n[Red "Di"]\n1. 炮二平五 马8进8 *\n`;

for (const [size, options] of Object.entries(SIZES)) {
  test(`${size}: the library`, async (t) => {
    const site = await openSite(t);
    const owner = await member(site.server);
    const tab = await site.visit('/library', { ...options, token: owner.token });
    const board = tab.board('xiangqi');

    await t.test('imports a pasted text, a chosen file and dropped ones, and names what failed', async () => {
      await tab.press('Import');
      await fill(tab, { 'Or paste a game': ANNOTATED });
      await tab.press('Import the text');
      await tab.sees('1 imported');
      await tab.page
        .locator('[type=file]')
        .setInputFiles({ name: '<cup>.pgn', mimeType: '', buffer: Buffer.from(FILE) });
      await tab.sees('<cup>.pgn');
      await tab.sees(/game 2.*line 5/);
      await checkScreen(tab, 'library-import');
      const dataTransfer = await tab.page.evaluateHandle((text) => {
        const transfer = new DataTransfer();
        for (const content of [text, '']) transfer.items.add(new File([content], 'dropped.pgn'));
        return transfer;
      }, ANNOTATED);
      await tab.page.dispatchEvent('h1', 'drop', { dataTransfer });
      await tab.sees('1 already there');
      await tab.sees('This file is empty.');
      assert.equal((await owner.call('library.search', { mine: true })).total, 2);
    });

    await t.test('searches by player, and Back returns to the search', async () => {
      await tab.page.goBack();
      await tab.sees('Cy vs Black');
      await checkScreen(tab, 'library');
      await fill(tab, { Player: 'ANN' });
      await tab.sees(/^1 game$/);
      await tab.page.getByRole('link', { name: MARKUP }).click();
      await tab.sees(MARKUP, 'h1');
      await tab.page.goBack();
      assert.equal(await tab.page.getByLabel('Player').inputValue(), 'ANN');
      await tab.page.goForward();
    });

    await t.test('shows comments and variations', async () => {
      await tab.press('Next move');
      await tab.sees('<b>An edge pawn</b>');
      await checkDesk(tab, 'library-record');
      await tab.page.getByRole('button', { name: /Var. 1\sP9\+1/ }).click();
      await arrives(tab, /node=/);
      await tab.page.reload();
      await tab.sees('The mirror');
      await tab.press('Next move');
      await board.shows('a2', INK.redPiece);
      await tab.press('Back to the main line');
      await board.shows('g7', INK.blackPiece);
      await tab.sees('2 / 4');
    });

    await t.test('publishes, downloads and deletes a game', async () => {
      const stranger = await site.server.guest();
      const found = async () => (await stranger.call('library.search', { player: 'Ann' })).total;
      assert.equal(await found(), 0);
      await tab.page.getByLabel('Only I may see it').click();
      await eventually('the game is public', async () => (await found()) === 1);
      await tab.press('Download');
      const [file] = await Promise.all([tab.page.waitForEvent('download'), openRow(tab, 'Chinese moves')]);
      assert.match(await readAll(await file.createReadStream()), /The mirror/);
      await tab.press('Delete');
      await answer(tab, 'Delete the game');
      await tab.sees('The game was deleted.');
      assert.equal(await found(), 0);
    });

    await t.test('finds games by the moves played from a position', async () => {
      await tab.press('Search by position');
      await tab.page.getByRole('button', { name: /^C2\.5/ }).click();
      await tab.page.getByRole('button', { name: /^H8\+7/ }).waitFor();
      await checkDesk(tab, 'library-explore');
      await tab.press('Previous move');
      await tab.page.getByRole('button', { name: /^A4\+5 1 game/ }).waitFor();
      await board.move('f0e1');
      await tab.sees('No game in the library goes on from here.');
      await tab.page.getByRole('link', { name: /Cy vs Black/ }).click();
      await tab.sees('1 / 1');
    });
  });
}

test('a guest is asked to log in to import, and failures are told in Chinese', async (t) => {
  const site = await openSite(t);
  const guest = await site.visit('/library/import');
  await guest.sees('Importing needs an account');
  const tab = await site.visit('/library/import', { locale: 'zh-CN', token: (await member(site.server)).token });
  await fill(tab, { 或者粘贴棋谱: '1. 炮二平五 马8进8' });
  await tab.press('导入这段棋谱');
  await tab.sees('第 1 局，第 1 行，第 2 步：这步棋读不懂，或者走不通。');
  assert.equal(await tab.page.getByLabel('或者粘贴棋谱').inputValue(), '1. 炮二平五 马8进8');
});

test('an upload outlasts a lost connection, and a record of several pages opens whole', async (t) => {
  const site = await openSite(t);
  const wire = new Wire();
  const tab = await site.visit('/library/import', { token: (await member(site.server)).token, prepare: wire.prepare });
  wire.toPage = (frame) => {
    if (frame.received === undefined) return frame;
    wire.mend();
    wire.cut();
    return null;
  };
  const long = `{${'长'.repeat(30_000)}}`;
  await fill(tab, { 'Or paste a game': `1. 兵九进一 ${long} 卒9进1 ${long} 2. 兵一进一 ${long} 卒1进1 {The end}` });
  await tab.press('Import the text');
  await tab.press('Open the game');
  await tab.press('To the end');
  await tab.sees('The end');
  assert.equal(wire.sockets, 2);
  assert.ok(wire.sent.some(({ type, cursor }) => type === 'library.get' && cursor));
});
