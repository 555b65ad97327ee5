import assert from 'node:assert/strict';
import { test } from 'node:test';
import { QUICK_COMPUTER } from '../e2e/support/bots.js';
import { members } from '../e2e/support/people.js';
import { LADDER, reviewedBlunder, solutionOf } from '../e2e/support/puzzles.js';
import { arrives, checkDesk, fill, MARKUP, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK } from './support/tab.js';

const CHINESE = { ...SIZES.phone, locale: 'zh-CN' };

const idOnShow = ({ page }) => new URL(page.url()).pathname.split('/').at(-1);
const movesListed = (tab, count) =>
  eventually(`${count} moves are listed`, async () => (await tab.page.locator('.move').count()) === count);

/** Where the day's puzzle will not change during a test. */
function zoneAtNoon() {
  const hoursWest = new Date().getUTCHours() - 12;
  return `Etc/GMT${hoursWest < 0 ? '' : '+'}${hoursWest}`;
}

/** Plays the stock's solution of the puzzle on show, between two plies. */
async function playSolution(tab, asker, from = 0, to = Infinity) {
  const { puzzle } = await asker.call('puzzle.get', { puzzle_id: idOnShow(tab) });
  const board = tab.board(puzzle.game, puzzle.fen.includes(' b ') ? 1 : 0);
  for (const [ply, move] of solutionOf(puzzle).entries()) {
    if (ply % 2 === 1 || ply < from || ply >= to) continue;
    await movesListed(tab, ply);
    await board.move(move);
    if (puzzle.game === 'gomoku') await board.move(move); // a finger aims first
  }
}

test("a guest on a phone solves the day's puzzle, goes along the path and practises", async (t) => {
  const site = await openSite(t, { 'site.time_zone': zoneAtNoon() });
  const asker = await site.server.guest();
  const tab = await site.visit('/', CHINESE);
  await tab.tap(tab.page.getByRole('link', { name: /每日一题/ }));
  await tab.press('提示');
  await tab.press('再提示');
  await tab.sees('走标出的这个子');
  await checkDesk(tab, 'puzzle-hint');
  await playSolution(tab, asker, 0, 2);
  await tab.sees('对了，还有');
  await arrives(tab, /moves=/);
  await tab.page.reload();
  await playSolution(tab, asker, 2);
  await tab.sees('解出来了');
  await checkDesk(tab, 'puzzle-solved');

  await tab.press('残局首页');
  await tab.sees('今天已解出');
  await tab.press('继续闯关');
  await tab.sees('一步');
  const first = idOnShow(tab);
  await playSolution(tab, asker);
  await tab.press('下一题');
  await eventually('another puzzle shows', () => idOnShow(tab) !== first);
  await tab.page.goBack();
  await tab.sees('再解出 7 题就过关');
  await checkScreen(tab, 'puzzles');

  await tab.press('五子棋');
  await tab.press('专项练习');
  await checkScreen(tab, 'puzzle-themes');
  await tab.pick('两步连五');
  await tab.sees('先行，两步连五');
  for (const point of ['o15', 'o15']) await tab.board('gomoku').tap(point);
  await tab.sees('这步不对');
  await tab.sees(/解题分 \d+（−\d+）/);
  await eventually('the answer shows', async () => (await tab.page.locator('.move').count()) >= 2);
  await checkDesk(tab, 'puzzle-wrong');
  await tab.press('再试一次');
  await playSolution(tab, asker);
  await tab.sees('解出来了');
});

test('a blunder is retried from its review', async (t) => {
  const site = await openSite(t, QUICK_COMPUTER);
  const { loser, blunder } = await reviewedBlunder(site.server);
  const tab = await site.visit(`/replay/${blunder.battle_id}?review=1&ply=${blunder.ply + 1}`, {
    ...SIZES.desktop,
    token: loser.token,
  });
  await tab.press('Retry this move');
  await tab.sees('White to move. Find the best move');
  await checkDesk(tab, 'puzzle-retry');
  const { move } = await loser.call('puzzle.hint', { puzzle_id: idOnShow(tab), step: 3 });
  await tab.board('gomoku').move(move);
  await tab.sees('Solved!');
  await tab.press('Finish');
  await arrives(tab, '/puzzles');
});

test('a coach makes a set from a board and a file, and sees where a pupil failed', async (t) => {
  const site = await openSite(t);
  const [teacher, child] = await members(site.server, 2);
  const { club } = await teacher.call('club.create', { name: '少年班' });
  await child.call('club.join', { club_id: club.id, key: club.key });

  const coach = await site.visit(`/board?${new URLSearchParams(LADDER)}`, { ...CHINESE, token: teacher.token });
  await coach.press('出题');
  await fill(coach, { 题集名称: '第一课', '题目名称（可不填）': MARKUP });
  await checkScreen(coach, 'puzzle-add');
  await coach.press('加入题集');
  await coach.sees(MARKUP, '.list');
  const file = '[Event "马后炮"]\n[FEN "4k4/9/4N4/9/9/C8/9/9/9/3K5 w"]\n1. 炮九平五 1-0\n\n[Event "全局"]\n1. h2e2 *\n';
  await coach.page
    .locator('input[type=file]')
    .setInputFiles({ name: '杀法.pgn', mimeType: 'text/plain', buffer: Buffer.from(file) });
  await coach.sees('第 2 局（全局）：这是从开局走起的整盘棋');
  await coach.sees('一步杀', '.list');
  await coach.press('布置作业');
  await fill(coach, { '截止日期（可不填）': '2040-03-01' });
  await coach.pick('布置');
  await coach.sees('3月1日截止');
  await checkScreen(coach, 'puzzle-set');

  const pupil = await site.visit(`/club/${club.id}`, { ...CHINESE, token: child.token });
  await pupil.tap(pupil.page.getByRole('link', { name: /第一课/ }));
  await pupil.press('做题');
  await pupil.sees('两步杀');
  await pupil.board('xiangqi').move('a2a3');
  await pupil.sees('这样也能赢，但步数超了');
  await pupil.press('下一题');
  await pupil.sees('一步杀');
  await pupil.board('xiangqi').move('a4e4');
  await pupil.sees('马后炮', '.panel');
  await pupil.board('xiangqi').shows('e4', INK.redPiece);

  await coach.tap(coach.page.getByRole('link', { name: /完成情况/ }));
  await coach.sees('1/2', 'table');
  await checkScreen(coach, 'puzzle-report');
  await coach.press('做错了');
  await coach.sees('最先错在第 1 步，走了车九进一');
  assert.equal(await coach.dialog.getAttribute('aria-label'), child.user.name);
  await checkScreen(coach, 'puzzle-mistake');
});
