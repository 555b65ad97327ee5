// Draws docs/picture.png and the app's icon, with the built program and Chromium: node scripts/pictures.mjs
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { DESKTOP, openSite, PHONE } from '../tests/browser/support/browser.js';
import { INK, withSettings } from '../tests/browser/support/tab.js';

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const image = (type, bytes) => `data:image/${type};base64,${bytes.toString('base64')}`;

const XIANGQI = 'h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8 b0c2 d9e8';
const GOMOKU = 'h8 i9 i7 g9 h9 h10 j8 f8 i11 g7 k9 h6';

/** Plays the visitor's moves on the board and the rival's by the protocol. */
async function playOut({ tab, board, answer }, line) {
  const moves = line.split(' ');
  for (const [ply, move] of moves.entries()) await (ply % 2 === 0 ? board.play(move) : answer(ply, move));
  await tab.page
    .locator('.move')
    .nth(moves.length - 1)
    .waitFor();
  await board.shows(moves.at(-1).match(/[a-o]\d+$/)[0], INK.lastMove);
}

async function shot({ page }) {
  return image('png', await page.screenshot({ animations: 'disabled' }));
}

test('pictures', async (t) => {
  const site = await openSite(t);
  const { server } = site;
  const { token } = await server.guest('Lan');
  const desk = await site.battle({ ...DESKTOP, name: '橘中叟', token });
  await desk.rival.call('chat.send', { room_id: desk.roomId, phrase: 'hello' });
  await playOut(desk, XIANGQI);
  await desk.tab.say('Thank you. You too!');
  await desk.tab.page.locator('.player q').first().waitFor({ state: 'detached' });
  await desk.board.tap('b2');

  const chinesePhone = { ...PHONE, locale: 'zh-CN', prepare: withSettings({ confirmStones: false }) };
  const phone = await site.battle({ ...chinesePhone, name: '山间月', room: { game: 'gomoku' } });
  await playOut(phone, GOMOKU);
  const lobby = await site.visit('/', chinesePhone);
  await lobby.sees('人机对弈');
  const shots = [await shot(desk.tab), await shot(phone.tab), await shot(lobby)];

  const { page } = await site.visit('about:blank', { viewport: { width: 1600, height: 608 } });
  const style = 'height:560px;border-radius:14px;box-shadow:0 4px 16px #0007';
  await page.setContent(`<body style="display:flex;gap:14px;align-items:center;justify-content:center;height:100vh;margin:0;background:#3b2f24">
    ${shots.map((source) => `<img src="${source}" style="${style}">`).join('')}`);
  await page.screenshot({ path: inRepository('docs/picture.png') });

  // A launcher may crop all but the middle four fifths.
  await page.setViewportSize({ width: 512, height: 512 });
  await page.setContent(`<body style="margin:0;background:#a8322a">
    <img src="${image('svg+xml', readFileSync(inRepository('web/src/icon.svg')))}" width="384" style="display:block;margin:64px">`);
  await page.screenshot({ path: inRepository('web/src/app-icon.png') });
});
