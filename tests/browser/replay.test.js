import assert from 'node:assert/strict';
import { buffer as readAll } from 'node:stream/consumers';
import { test } from 'node:test';
import { MATE } from '../e2e/support/games.js';
import { answer, arrives, checkDesk, fill, finishedBattle, MARKUP, openRow, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { INK } from './support/tab.js';

async function download(tab, format, encoding = 'utf-8') {
  await tab.press('Download');
  const [file] = await Promise.all([tab.page.waitForEvent('download'), openRow(tab, format)]);
  assert.match(file.suggestedFilename(), /\.pgn$/);
  return new TextDecoder(encoding).decode(await readAll(await file.createReadStream()));
}

for (const [size, options] of Object.entries(SIZES)) {
  test(`${size}: a replay`, async (t) => {
    const site = await openSite(t);
    const players = [await site.server.guest(MARKUP), await site.server.guest('Bo')];
    const { battleId } = await finishedBattle(site.server, MATE, { terms: { private: true }, players });
    const path = `/replay/${battleId}`;
    const tab = await site.visit(path, { ...options, token: players[1].token });
    const board = tab.board('xiangqi', 1);

    await t.test('steps by button, key, slider and move list, and a reload keeps the move', async () => {
      await tab.sees(MARKUP, '.player.top');
      await board.shows('h2', INK.redPiece);
      await tab.press('Next move');
      await board.shows('e2', INK.redPiece);
      await tab.page.keyboard.press('End');
      await board.shows('e4', INK.redPiece);
      await tab.sees('Check!', '.board');
      await tab.page.keyboard.press('ArrowLeft');
      await board.shows('b4', INK.redPiece);
      await tab.press('C2.5');
      await tab.sees('1 / 7');
      await tab.page.getByRole('slider').fill('3');
      await arrives(tab, `${path}?ply=3`);
      await tab.page.reload();
      await board.shows('e6', INK.redPiece);
      await checkDesk(tab, 'replay');
      await tab.press('Flip');
      await tab.board('xiangqi', 0).shows('e0', INK.redPiece);
    });

    await t.test('plays by itself to the end', async () => {
      await tab.press('Speed 1×');
      await tab.press('Speed 2×');
      await tab.press('Play the moves');
      await tab.sees('7 / 7');
      await tab.control('Play the moves').waitFor();
    });

    await t.test('downloads in the chosen format', async () => {
      assert.match(await download(tab, 'PGN (ICCS)'), /H2-E2/);
      assert.match(await download(tab, 'For older Windows programs', 'gbk'), /^1\. 炮二平五 \S[１-９]/m);
    });

    await t.test('is shared by a code, which opens it for a stranger', async () => {
      await tab.press('Share');
      await tab.page.getByRole('img', { name: 'QR code of the link' }).waitFor();
      await checkScreen(tab, 'replay-share');
      const link = await tab.page.getByLabel('Share link').inputValue();
      const code = await tab.dialog.locator('strong').textContent();
      await answer(tab, 'Close');

      const stranger = await site.visit(path, options);
      await stranger.sees('There is no such replay');
      await stranger.page.goto('/history');
      await stranger.press('Open a code');
      await fill(stranger, { 'Share code or link': 'abc' });
      await answer(stranger, 'Open');
      await stranger.sees('A share code has 14 letters and digits.');
      await fill(stranger, { 'Share code or link': code });
      await answer(stranger, 'Open');
      await stranger.sees('Red won');
      assert.equal(stranger.page.url(), link);
      assert.match(await download(stranger, 'Chinese moves'), /炮二平五/);
    });

    await t.test('goes on at the free board, and into the library', async () => {
      await tab.press('Previous move');
      await tab.press('Try moves');
      await tab.sees('Red to move');
      await tab.board('xiangqi').shows('b4', INK.redPiece);
      await tab.page.goBack();
      await tab.press('Save');
      await answer(tab, 'Save to the library');
      await tab.sees(`${MARKUP} vs Bo`, '.facts');
      const { records } = await players[1].call('library.search', { mine: true });
      assert.deepEqual([records.length, records[0].private, records[0].plies], [1, true, 7]);
    });
  });
}
