// What only the eye would notice: colours, sizes, order, and what is cut off or covered.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MATE } from '../e2e/support/games.js';
import { members } from '../e2e/support/people.js';
import { createRoom, startBattle } from '../e2e/support/table.js';
import { SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK } from './support/tab.js';

const UPRIGHT = { ...SIZES.phone, locale: 'zh-CN' };
const SIDEWAYS = { ...UPRIGHT, viewport: { width: 640, height: 360 } };
const CINNABAR = 'rgb(168, 50, 42)';

/** Runs in the page. */
function stylesWithin(root) {
  return [...root.querySelectorAll('*')].map((element) => {
    const { color, backgroundColor, display, flexDirection, font, padding } = getComputedStyle(element);
    return [element.tagName, color, backgroundColor, display, flexDirection, font, padding, element.clientWidth].join();
  });
}

/** Runs in the page. Whether all of an element is on the screen, with nothing over it. */
function isInPlainView(element) {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
}

/** Waits, since a control that has just appeared lets taps through. */
const inPlainView = (part) => eventually(`${part} is in plain view`, () => part.evaluate(isInPlainView));

test('the room looks the same after every study screen, and a lost rating is red', async (t) => {
  const site = await openSite(t);
  const [rival, own] = await members(site.server, 2);
  const seated = { seat: 1, rival, token: own.token, room: { rated: true } };
  const { tab, board, answer } = await site.battle({ ...UPRIGHT, ...seated });
  for (const [ply, move] of MATE.entries()) {
    await (ply % 2 === 0 ? answer(ply, move) : board.play(move));
    await board.shows(move.slice(2), INK.lastMove); // Until then, a running clock may be that of the turn before.
  }
  const loss = tab.page.locator('.panel').getByText(/−\d+/);
  const looks = async () => {
    await loss.waitFor();
    return tab.page.locator('.panel').evaluate(stylesWithin);
  };
  const before = await looks();

  const room = tab.path;
  const replay = await tab.control('回放').getAttribute('href');
  // Without a reload, which would drop whatever a screen has left behind.
  const goTo = (address) =>
    tab.page.evaluate((to) => (history.pushState({}, '', to), dispatchEvent(new PopStateEvent('popstate'))), address);
  for (const address of [replay, `${replay}?review=1`, '/board', '/library/explore']) {
    await goTo(address);
    await tab.control('再来一局').waitFor({ state: 'detached' });
    await tab.page.locator('.desk > .board').waitFor();
    await goTo(room);
    await tab.control('再来一局').waitFor();
    assert.deepEqual(await looks(), before, `after ${address}`);
  }
  assert.equal(await loss.evaluate((element) => getComputedStyle(element).color), CINNABAR);
});

test('on its side, a phone shows all of quick join and of the waiting card', async (t) => {
  const tab = await (await openSite(t)).visit('/', { ...SIDEWAYS, prepare: (page) => page.clock.install() });
  const quickJoin = tab.control('象棋 快速开始');
  await inPlainView(quickJoin);
  await checkScreen(tab, 'lobby-sideways');
  await tab.tap(quickJoin);
  await tab.control('和电脑下').waitFor();
  await tab.page.clock.fastForward(11_000);
  await tab.page.locator('.primary', { hasText: '和电脑下' }).waitFor();
  const card = tab.page.locator('.on-board');
  await inPlainView(card);
  assert.ok(await card.evaluate(({ scrollHeight, clientHeight }) => scrollHeight <= clientHeight));
  await checkScreen(tab, 'waiting-sideways');
});

test('on its side, a phone shows all of the chat and of a missed result, and the moves beside a board', async (t) => {
  const { tab, rival, roomId } = await (await openSite(t)).battle(SIDEWAYS);
  await tab.use('聊天');
  await inPlainView(tab.control('发送'));
  await tab.pick('关闭');
  await tab.page.goto('/library/explore');
  await tab.sees('炮二平五');
  await inPlainView(tab.page.getByRole('heading', { name: '此后的走法' }));
  await rival.call('battle.resign', { room_id: roomId });
  await inPlainView(tab.control('回放', tab.dialog));
  await checkScreen(tab, 'missed-sideways');
});

test('a bubble holds a whole sentence, and keeps off the board and the clock', async (t) => {
  const site = await openSite(t);
  const { tab, rival, roomId } = await site.battle({ ...UPRIGHT, prepare: (page) => page.clock.install() });
  const text = '这步棋走得真好，我得多想一会儿，请你稍等一下，不要着急。';
  await tab.inAnInstant(async () => {
    await rival.call('chat.send', { room_id: roomId, text });
    await tab.sees(text, '.player.top');
    const bubble = tab.page.locator('.player.top q');
    assert.ok(await bubble.evaluate((q) => q.scrollWidth <= q.clientWidth && q.scrollHeight <= q.clientHeight + 2));
    const [said, board, clock] = await Promise.all(
      ['q', '.board', '.player.top .clock'].map((part) => tab.page.locator(part).boundingBox()),
    );
    assert.ok(said.y + said.height <= board.y && said.x + said.width <= clock.x);
  });
});

test('the lobby puts people before the computer, and a small board shows its clocks and last move', async (t) => {
  const site = await openSite(t);
  await createRoom(await site.server.guest('Host'));
  await (await startBattle(site.server, { clock: { total_ms: 600_000 } })).play('h2e2');
  const tab = await site.visit('/', UPRIGHT);
  const live = tab.page.getByRole('link', { name: /Black.*Red/ });
  const tops = [];
  for (const part of [tab.page.getByRole('link', { name: /Host.*入座/ }), tab.control('在线棋友'), live]) {
    tops.push((await part.boundingBox()).y);
  }
  assert.ok(Math.max(...tops) < (await tab.control('1 启蒙').boundingBox()).y);

  const clocks = () => live.getByRole('timer').allTextContents();
  const [black, red] = await clocks();
  assert.match(`${black} ${red}`, /^\d+:\d\d \d+:\d\d$/);
  await eventually("Black's clock runs", async () => (await clocks())[0] !== black);
  assert.equal((await clocks())[1], red);
  await tab.board('xiangqi', 0, live).shows('h2', INK.lastMove);
  await checkScreen(tab, 'lobby-live');
});

test('no picture that a newcomer may be dealt is an animal', async (t) => {
  const site = await openSite(t);
  const [{ token }] = await members(site.server, 1);
  const tab = await site.visit('/account', { ...UPRIGHT, token });
  await tab.tap(tab.page.getByRole('button', { name: '头像' }));
  const pictures = tab.dialog.locator('.avatar');
  await pictures.first().waitFor();
  const shown = await pictures.allTextContents();
  assert.equal(new Set(shown).size, 12);
  assert.doesNotMatch(shown.join(''), /[鼠牛虎兔龙蛇马羊猴鸡狗猪]/);
});
