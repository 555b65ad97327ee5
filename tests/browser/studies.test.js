import assert from 'node:assert/strict';
import { text as readAll } from 'node:stream/consumers';
import { test } from 'node:test';
import { FIVE } from '../e2e/support/games.js';
import { member } from '../e2e/support/people.js';
import { arrives, checkDesk, dialogClosed, finishedBattle, MARKUP, openRow, SIZES } from './hall-scenes.js';
import { openSite, QUICK_COMPUTER } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK } from './support/tab.js';
import { Wire } from './support/wire.js';

const WHITE_NUMBER = [220, 216, 204];

test('a coach at a desk teaches a pupil on a phone', async (t) => {
  const site = await openSite(t, QUICK_COMPUTER);
  const wire = new Wire();
  const coach = await site.visit('/board?game=xiangqi&moves=h2e2+h9g7&ply=1', SIZES.desktop);
  const board = coach.board('xiangqi');
  let pupil, seen;

  await t.test('the free board’s variation, comment and arrow go into a study', async () => {
    await coach.listsMoves('C2.5 H8+7');
    await board.move('h7e7');
    await coach.listsMoves('C2.5 H8+7 C8.5');
    await coach.press('Comment');
    await coach.dialog.getByRole('textbox').fill(MARKUP);
    await coach.pick('Save the comment');
    await coach.press('Draw');
    await board.drag('b0', 'b4');
    await coach.press('Done');
    await coach.use('Study together');
    await arrives(coach, /^\/study\//);
    pupil = await site.visit(coach.path, { ...SIZES.phone, locale: 'zh-CN', prepare: wire.prepare });
    seen = pupil.board('xiangqi');
    await pupil.listsMoves('炮二平五 马8进7 炮8平5');
    await pupil.sees(MARKUP);
    await seen.shows('b3', INK.caution);
    await checkDesk(pupil, 'study-follower');
  });

  await t.test('the pupil follows, tries a move alone, and returns', async () => {
    await coach.press('Make it the main line');
    await board.move('h0g2');
    await seen.shows('g2', INK.redPiece);
    await seen.move('a6a5');
    await pupil.listsMoves('炮二平五 炮8平5 马8进7 马二进三 卒1进1');
    await coach.press('Previous move');
    await pupil.press('回到主讲局面');
    await seen.lacks('g2', INK.redPiece);
    await pupil.listsMoves('炮二平五 炮8平5 马8进7 马二进三');
  });

  await t.test('the move is handed over and taken back, and they chat', async () => {
    await coach.press('People');
    await coach.pick('Hand over');
    await pupil.sees('请你来走');
    await checkScreen(coach, 'study-people');
    await coach.closeDialog();
    await seen.move('b0c2');
    await board.shows('c2', INK.redPiece);
    await coach.press('Take the move back');
    await pupil.sees('正在跟随主讲');
    await coach.say('Why that horse?');
    await pupil.press('聊天 1');
    await pupil.sees('Why that horse?');
    await checkScreen(pupil, 'study-chat');
    await pupil.pick('关闭');
  });

  await t.test('a lost change and a lost connection are made up for', async () => {
    wire.toPage = (frame) => (frame.change === 'deleted' ? null : frame);
    await coach.press('Delete from here');
    await coach.pick('Delete the moves');
    await coach.listsMoves('C2.5 C8.5 H8+7 H2+3');
    await coach.press('Next move');
    await pupil.listsMoves('炮二平五 炮8平5 马8进7 马二进三');
    wire.cut();
    await board.move('a6a5');
    await seen.shows('a5', INK.blackPiece);
  });

  await t.test('the computer shows several lines beside the library’s moves', async () => {
    await coach.press('To the start');
    await coach.use('Analysis');
    await coach.page.getByLabel('Lines').selectOption('5');
    const lines = coach.page.getByRole('group', { name: 'The computer’s line' });
    await eventually('there are five lines', async () => (await lines.count()) === 5);
    await coach.sees(/depth \d+/);
    await coach.sees('Played from here');
    await checkDesk(coach, 'study-analysis');
    await pupil.use('局面分析');
    await pupil.page.getByLabel('线路数').selectOption('3');
    await pupil.sees(/深度 \d+/);
    await checkScreen(pupil, 'study-analysis');
    wire.toServer = (frame) => (frame.think_ms > 2000 ? null : frame); // it would take that long
    await pupil.press('多想一会');
    await pupil.sees('思考中…');
    await pupil.sees(/深度 \d+/);
  });

  await t.test('it is downloaded and deleted', async () => {
    await coach.use('Download');
    const [file] = await Promise.all([coach.page.waitForEvent('download'), openRow(coach, 'Chinese moves')]);
    assert.match(await readAll(await file.createReadStream()), /炮8平5 \{<img.* \[%cal Gb0b4\]\}/);
    await dialogClosed(coach);
    await coach.use('Delete');
    await coach.pick('Delete the study');
    await coach.sees('You have no studies yet.');
    await pupil.sees('找不到这个研究');
  });
});

test('a battle of gomoku is annotated on a phone, saved, and added to from the library', async (t) => {
  const site = await openSite(t);
  const players = [await member(site.server), await member(site.server)];
  const { battleId } = await finishedBattle(site.server, FIVE, { terms: { game: 'gomoku' }, players });
  const tab = await site.visit(`/replay/${battleId}?ply=5`, {
    ...SIZES.phone,
    locale: 'zh-CN',
    token: players[0].token,
  });
  const board = tab.board('gomoku');
  await tab.sees('5 / 9');
  await board.lacks('h8', WHITE_NUMBER);
  await tab.use('显示手数');
  await board.shows('h8', WHITE_NUMBER);
  await checkDesk(tab, 'replay-numbers');
  await tab.use('一起研究');
  await tab.sees('你是主讲');
  await tab.sees('5 / 9');
  await board.shows('j8', WHITE_NUMBER);
  await board.move('k8k8');
  await tab.listsMoves('h8 a1 i8 a3 j8 a5 k8 k8 a7 l8');
  assert.deepEqual(
    await tab.page.locator('.move').evaluateAll((moves) => moves.map(({ dataset }) => dataset.stone).join('')),
    '1234566789',
  );
  await tab.press('画线');
  await board.drag('d12', 'h12');
  await board.shows('f12', INK.caution);
  await board.tap('g8');
  await board.shows('g8', INK.caution);
  await checkDesk(tab, 'study-gomoku');

  await tab.use('收藏');
  await tab.pick('存入棋谱库');
  await arrives(tab, /^\/library\/\d+/);
  await tab.listsMoves('h8 a1 i8 a3 j8 a5 k8 k8 a7 l8');
  await board.move('c3c3');
  await arrives(tab, /node=/);
  await tab.page.reload();
  await tab.listsMoves('h8 c3 a1 i8 a3 j8 a5 k8 k8 a7 l8');
  await tab.use('放弃改动');
  await tab.listsMoves('h8 a1 i8 a3 j8 a5 k8 k8 a7 l8');
  await tab.page.goto('/studies');
  await tab.sees('10');
  await checkScreen(tab, 'studies');

  await t.test('a record of jieqi opens on the same board, only to be stepped through', async () => {
    const table = await finishedBattle(site.server, ['a3a4', 'a6a5'], { terms: { game: 'jieqi' } });
    const { record_id } = await table.red.call('library.save', { battle_id: table.battleId });
    await tab.page.goto(`/library/${record_id}?ply=1`);
    await tab.sees('1 / 2');
    await tab.board('xiangqi').shows('a4', INK.redPiece);
    assert.equal(await tab.control('一起研究').or(tab.control('评注')).count(), 0);
    await checkDesk(tab, 'jieqi-record');
  });
});
