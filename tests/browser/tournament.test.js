import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { member, members, register } from '../e2e/support/people.js';
import { createTournament } from '../e2e/support/tournaments.js';
import { arrives, dialogClosed, MARKUP, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually } from './support/tab.js';

const CHINESE_PHONE = { ...SIZES.phone, locale: 'zh-CN' };
const A4_WIDTH_PT = 595;

const named = async (server, name) => register(await server.connect(), { name });
const part = (tab, name) => tab.press(name, tab.page.locator('.tabs'));
const tile = (tab, text) => tab.page.locator('li').filter({ hasText: text }).locator('a, button');
const column = (tab, number) =>
  tab.page.locator('table').first().locator(`tbody td:nth-child(${number})`).allTextContents();

async function fromMenu(tab, name) {
  await tab.tap(tab.page.locator('main').getByRole('button', { name: /^(More|更多)$/ }));
  await tab.pick(name);
}

/** Counts each tap and each field filled. */
function counting(tab) {
  const tap = tab.tap.bind(tab);
  return Object.assign(tab, {
    actions: 0,
    tap(...args) {
      tab.actions += 1;
      return tap(...args);
    },
    fill(label, text) {
      tab.actions += 1;
      return tab.page.getByLabel(label).fill(text);
    },
  });
}

/** Resolves to the number of pages, which must be A4. */
async function printedPages({ page }, name) {
  const pdf = await page.pdf({ preferCSSPageSize: true });
  if (process.env.QIGUAN_TEST_PICTURES) writeFileSync(join(process.env.QIGUAN_TEST_PICTURES, `${name}.pdf`), pdf);
  const widths = [...pdf.toString('latin1').matchAll(/\/MediaBox \[0 0 ([\d.]+) /g)].map(([, width]) => Number(width));
  for (const width of widths) assert.ok(Math.abs(width - A4_WIDTH_PT) < 2, `${name} is ${width} pt wide`);
  return widths.length;
}

test('an evening of 24 players and five rounds takes its arbiter under 30 actions, on a phone', async (t) => {
  const site = await openSite(t);
  const { server } = site;
  const surnames = [...'赵钱孙李周吴郑王冯陈褚卫'];
  const players = await Promise.all(
    surnames.flatMap((surname) => ['一鸣', '小雨'].map((given) => named(server, surname + given))),
  );
  const [host, me] = [await named(server, '老裁判'), players[0]];
  const arbiter = counting(await site.visit('/', { ...CHINESE_PHONE, token: host.token }));

  await arbiter.press('比赛');
  await arbiter.press('举办比赛');
  await arbiter.fill('比赛名称', '周五棋友赛');
  await checkScreen(arbiter, 'tournament-new');
  await arbiter.press('创建');
  await arrives(arbiter, /^\/tournament\//);
  const at = { tournament_id: arbiter.path.split('/').pop() };
  const link = await arbiter.page.getByLabel('比赛链接').inputValue();

  const player = await site.visit(link, { ...CHINESE_PHONE, token: me.token });
  await player.press('报名');
  await player.sees('你已报名');
  await arbiter.press('添加选手');
  await arbiter.fill(
    '每行一名选手',
    players
      .slice(1)
      .map(({ user }, index) => `${index + 1}. ${user.name}`)
      .join('\n'),
  );
  await arbiter.pick('添加');
  await arbiter.sees('24人');
  await checkScreen(arbiter, 'tournament-open');

  const audience = await site.visit('/', SIZES.desktop);
  await audience.tap(audience.page.getByRole('link', { name: '周五棋友赛' }));
  await audience.sees('Log in to enter');
  await player.press('排行');

  const clientOf = (user) => players.find((client) => client.user.id === user.id);
  const resign = async ({ room_id: id, players: users }, seat) => {
    await clientOf(users[seat]).room({ id, status: 'BATTLE' });
    await clientOf(users[seat]).call('battle.resign', { room_id: id });
  };
  const start = async (number) => {
    await arbiter.press(`开始第${number}轮`);
    await arbiter.sees(`第${number}轮，共5轮`);
    const { boards } = (await host.call('tournament.round', { ...at, round: number })).round;
    const own = boards.find((board) => board.players.some(({ id }) => id === me.user.id));
    await arrives(player, `/room/${own.room_id}`);
    return {
      own,
      seat: own.players.findIndex(({ id }) => id === me.user.id),
      others: boards.filter((board) => board !== own),
    };
  };
  const finish = (boards) => Promise.all(boards.map((board) => resign(board, board.board % 3 === 0 ? 0 : 1)));

  // A player is called from another screen, and the audience sees the move and the result.
  const { own, seat, others } = await start(1);
  assert.deepEqual([own.board, seat], [1, 0]);
  const top = audience.page.locator('li').filter({ has: audience.page.getByText('Board 1', { exact: true }) });
  const pieces = () =>
    top
      .locator('canvas')
      .nth(1)
      .evaluate((canvas) => canvas.toDataURL());
  await top.getByRole('timer').first().waitFor();
  const atStart = await pieces();
  await player.board('xiangqi').play('h2e2');
  await eventually('the top board shows the move', async () => (await pieces()) !== atStart);
  assert.equal(await player.page.getByRole('button', { name: /悔棋/ }).count(), 0);
  await checkScreen(audience, 'hall-boards');
  await checkScreen(arbiter, 'hall-boards');

  await audience.tap(top.getByRole('link'));
  await audience.listsMoves('C2.5');
  await audience.page.goBack();
  await resign(own, 1);
  await top.getByText('2:0').waitFor();
  await player.sees('还有11台在下 · 第1名 · 2分');
  assert.equal(await player.control('再来一局').count(), 0);
  await checkScreen(player, 'tournament-room');
  await finish(others);
  await player.sees('等待第2轮');

  // The later rounds each take one tap.
  for (const number of [2, 3, 4, 5]) {
    const { own, seat, others } = await start(number);
    if (number === 3) {
      await fromMenu(audience, 'Projector');
      await audience.sees('Opponents’ points');
      await checkScreen(audience, 'hall-projector');
      await audience.press('Close');
    }
    await Promise.all([resign(own, 1 - seat), finish(others)]);
  }
  await player.sees('已结束 · 第1名 · 10分');

  // The arbiter prints and downloads the results.
  await eventually('the ranking is final', async () => (await column(arbiter, 3))[0] === '10');
  await checkScreen(arbiter, 'hall-standings');
  await arbiter.page.evaluate(() => (window.print = () => (window.printed = true)));
  await arbiter.press('打印');
  assert.ok(await arbiter.page.evaluate(() => window.printed));
  assert.equal(await printedPages(arbiter, 'ranking'), 1);
  await arbiter.tap(arbiter.page.locator('main').getByRole('button', { name: '更多' }));
  assert.match((await arbiter.download('下载名次表（CSV）')).text, /赵一鸣/);
  t.diagnostic(`the arbiter's actions: ${arbiter.actions}`);
  assert.ok(arbiter.actions < 30);

  await part(arbiter, '成绩');
  await eventually('the crosstable has all rounds', async () => /^2[红黑]\d+$/.test((await column(arbiter, 8))[0]));
  await checkScreen(arbiter, 'hall-crosstable');
  assert.equal(await printedPages(arbiter, 'crosstable'), 1);
  await part(arbiter, '对阵');
  await arbiter.control('第12台 0:2').waitFor();
  await checkScreen(arbiter, 'hall-pairings');
  assert.equal(await printedPages(arbiter, 'pairings'), 1);

  // The winner's profile has the place.
  await audience.tap(audience.page.getByRole('link', { name: '赵一鸣' }));
  await audience.page.getByRole('link', { name: /周五棋友赛.*Place 1$/ }).waitFor();
});

test('an arbiter steps in', async (t) => {
  const site = await openSite(t);
  const { server } = site;
  const players = await Promise.all(['Ann', 'Bo', MARKUP, 'Di'].map((name) => named(server, name)));
  const swiss = await createTournament(server, players, { name: 'Spring Open', seeding: 'entry' });
  const path = `/tournament/${swiss.id}`;
  const tab = await site.visit(path, { ...SIZES.phone, token: swiss.arbiter.token });
  const ann = await site.visit('/history', { ...SIZES.phone, token: players[0].token });
  await ann.page.getByRole('heading', { level: 1 }).waitFor();

  // She amends the draft, pauses a board, adds time, and sets and corrects results.
  await tab.press('Preview pairing');
  await tab.pick(MARKUP);
  await tab.pick('Bo');
  await eventually('Ann meets Bo', async () => (await column(tab, 4))[0].trim() === 'Bo');
  await checkScreen(tab, 'arbiter-draft');
  await tab.pick('Start round 1');
  await ann.sees('Round 1 · Board 1 · Red against Bo');
  await ann.board('xiangqi').play('h2e2');

  await tab.tap(tile(tab, 'Board 1'));
  await checkScreen(tab, 'arbiter-board');
  await tab.pick('Pause');
  await ann.sees('Paused by the arbiter');
  await tab.tap(tile(tab, 'Paused'));
  await tab.pick('Add for Red');
  await ann.sees(/^1[67]:\d\d$/, '.player.bottom');
  await tab.tap(tile(tab, 'Paused'));
  await tab.pick('Resume');
  await ann.page.locator('.player.top .clock.running').waitFor();
  await tile(tab, 'Paused').waitFor({ state: 'detached' });

  for (const [board, result, score] of [
    ['Board 1', 'Red won', '2:0'],
    ['Board 2', 'Both lose', '0:0'],
    ['Board 1', 'Draw', '1:1'],
  ]) {
    await tab.tap(tile(tab, board));
    await tab.dialog.getByLabel(result).check();
    await tab.pick('Set the result');
    await dialogClosed(tab);
    // The push of a result may move the tiles from under the next tap.
    await tile(tab, board).getByText(score, { exact: true }).waitFor();
  }
  await ann.sees(/Waiting for round 2 · Place \d · 1 point/);
  await ann.use('Tournament');
  await arrives(ann, path);

  // She takes a late entry, withdraws a player, grants a bye and sets a start.
  const late = await named(server, 'Eve');
  await tab.press('Add players');
  await tab.page.getByLabel('One player a line').fill(`${late.account}\nNobody at all`);
  await tab.pick('Add');
  await tab.sees('Nobody at all — no such account');
  await tab.closeDialog();

  await part(tab, 'Players');
  await tab.tap(tile(tab, 'Eve'));
  await tab.dialog.getByLabel('1 point').click();
  await tab.sees('No. 5 · Bye next round');
  await tab.tap(tile(tab, 'No. 4'));
  await checkScreen(tab, 'arbiter-player');
  await tab.pick('Withdraw');
  await tab.tap(tile(tab, 'Withdrawn by an arbiter'));
  await tab.pick('Put back in');
  await tile(tab, 'Withdrawn').waitFor({ state: 'detached' });

  await fromMenu(tab, 'Settings');
  const soon = await tab.page.evaluate(() =>
    new Date(Date.now() + (30 - new Date().getTimezoneOffset()) * 60_000).toISOString(),
  );
  await tab.page.getByLabel('Round 2 starts').fill(soon.slice(0, 16));
  await tab.pick('Save');
  await dialogClosed(tab); // The lobby reads the tournaments only once a minute.
  await ann.press('Lobby');
  await ann.page.getByRole('link', { name: /^Spring Open Round 2 starts in \d+:\d\d/ }).waitFor();
  await checkScreen(ann, 'lobby-tournament');

  // She reads the record, ends early, and copies it for next week.
  await fromMenu(tab, 'Record of actions');
  await tab.sees('Result set · Round 1 · Board 1 · 2:0 → 1:1');
  await checkScreen(tab, 'arbiter-record');
  await tab.closeDialog();
  await fromMenu(tab, 'End early');
  await tab.pick('End early');
  await tab.press('Copy for next time');
  await tab.page.getByLabel('Enter the same players').check();
  await tab.pick('Create');
  await tab.sees('Open for entries');
  await tab.sees('5 players');
  await fromMenu(tab, 'Cancel the tournament');
  await tab.pick('Cancel the tournament');
  await tab.sees('Cancelled');
});

test("a league's captain enters a team and sets its line-up, and a delay keeps the audience out of the rooms", async (t) => {
  const site = await openSite(t);
  const { server } = site;
  const settings = { system: 'team_league', rounds: undefined, game: 'gomoku', team_size: 2, delay_ms: 60_000 };
  const league = await createTournament(server, await members(server, 2), { ...settings, teams: ['North', 'North'] });
  const [captain, second, reserve] = [await member(server), await member(server), await named(server, 'Rui')];
  const path = `/tournament/${league.id}`;
  const tab = await site.visit(path, { ...SIZES.phone, token: captain.token });
  await tab.page.getByLabel('Team').fill('South');
  await tab.press('Enter');
  await tab.sees('You have entered');
  for (const client of [second, reserve]) await league.call('join', { team: 'South' }, client);
  await tab.sees('Rui');
  await tab.press('Line-up');
  await tab.dialog.getByLabel('Board 1').selectOption('Rui');
  await tab.pick('Save');
  await tab.sees('Reserve · Captain');
  await checkScreen(tab, 'league-players');

  const round = await league.start();
  await tab.sees('The boards are shown 1 min late.');
  await tab.sees('Rui');
  assert.equal(await tab.page.locator('a[href^="/watch/"]').count(), 0);
  await league.rule(round, '1-0');
  await tab.sees('Match points');
  await part(tab, 'Pairings');
  await tab.sees('2:2');
  assert.deepEqual(await column(tab, 3), ['2:2', '2:0', '0:2']);
  assert.match((await column(tab, 4)).join('|'), /^South\|Rui\s*White\|.*Black$/);
  await checkScreen(tab, 'league-pairings');
});
