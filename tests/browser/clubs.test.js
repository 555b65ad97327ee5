import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { foundClub } from '../e2e/support/clubs.js';
import { MATE } from '../e2e/support/games.js';
import { logIn, member, members } from '../e2e/support/people.js';
import { startBattle } from '../e2e/support/table.js';
import { arrives, fill, MARKUP, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';

const { strToU8, zipSync } = createRequire(new URL('../../web/', import.meta.url))('fflate');

const CHINESE = { ...SIZES.phone, locale: 'zh-CN' };

/** With shared and inline strings, a gap among the columns, and a first sheet that is hidden. */
function workbook() {
  const inline = (at, text) => `<c r="${at}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const sheet = (...rows) => `<worksheet><sheetData><row>${rows.join('</row><row>')}</row></sheetData></worksheet>`;
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="r"><sheets>
      <sheet name="去年" state="hidden" r:id="a"/><sheet name="二班" r:id="b"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml"/>
      <Relationship Id="b" Target="/xl/worksheets/sheet2.xml"/></Relationships>`,
    'xl/sharedStrings.xml':
      '<sst><si><t>张伟</t></si><si><r><t>李</t></r><r><t>娜</t></r><rPh><t>na</t></rPh></si></sst>',
    'xl/worksheets/sheet1.xml': sheet(inline('A1', '毕业生')),
    'xl/worksheets/sheet2.xml': sheet(
      inline('A1', '家长') + inline('C1', '姓名'),
      `${inline('A2', '张建国')}<c r="C2" t="s"><v>0</v></c>`,
      '<c r="C3" t="s"><v>1</v></c>',
    ),
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

async function cardsOn({ page }) {
  const cards = page.getByRole('list', { name: '登录卡' });
  await cards.waitFor();
  const texts = await cards.locator('dd').allTextContents();
  return texts.flatMap((account, at) => (at % 2 === 0 ? [{ account, password: texts[at + 1] }] : []));
}

async function putCardsAway(tab) {
  await tab.press('完成');
  await tab.pick('完成');
}

test('a coach with a phone founds a class, hands out cards, and follows the pupils', async (t) => {
  const site = await openSite(t);
  const coach = await site.visit('/more', { ...CHINESE, token: (await member(site.server)).token });
  await coach.press('棋社与班级');
  await coach.press('创建棋社');
  await fill(coach, { 棋社或班级名称: '三年级二班' });
  await coach.pick('创建棋社');
  await coach.press('添加学员');
  await fill(coach, { 名单: '周六象棋课报名\n1. 张伟 男\n2. 王小明妈妈\n3. 欧阳娜娜\n4. 误填' });
  await coach.press('误填');
  await checkScreen(coach, 'club-add');
  await coach.press('创建 3 个账号');
  const cards = await cardsOn(coach);
  assert.deepEqual(
    cards.map(({ account }) => account),
    ['张伟', '王小明', '欧阳娜娜'],
  );
  await coach.page.reload();
  assert.deepEqual(await cardsOn(coach), cards);
  await checkScreen(coach, 'club-cards');
  const [link] = /http\S+/.exec((await coach.download('保存为文本')).text);
  await coach.page.emulateMedia({ media: 'print' });
  assert.equal(await coach.page.locator('button, nav').filter({ visible: true }).count(), 0);
  await coach.page.emulateMedia({ media: 'screen' });
  await putCardsAway(coach);

  const pupil = await site.visit(link, CHINESE);
  await pupil.tap(pupil.page.locator('form').getByRole('button', { name: '登录', exact: true }));
  await pupil.sees('张伟');
  assert.doesNotMatch(pupil.page.url(), /password/);

  const players = [await logIn(site.server, cards[1]), await logIn(site.server, cards[2])];
  const table = await startBattle(site.server, { rated: true }, players);
  await table.play('a0a1', 'a9a8', 'a1a0', 'a8a9');
  await coach.press('对局', coach.page.getByRole('main'));
  await coach.page.getByRole('link', { name: /王小明/ }).waitFor();
  await checkScreen(coach, 'club-play');
  await table.play(...MATE);
  await players[0].event('battle.rated');
  await coach.press('排名', coach.page.getByRole('main'));
  await coach.page.getByRole('link', { name: /^1 王小明 1胜/ }).waitFor();
  await coach.press('学员');
  await coach.page.getByRole('row', { name: /王小明 1-0-0/ }).waitFor();
  await coach.tap(coach.page.getByRole('checkbox', { name: '张伟' }));
  await checkScreen(coach, 'club-pupils');
  await coach.press('重置密码');
  await coach.pick('重置密码');
  await logIn(site.server, (await cardsOn(coach))[0]);
  await pupil.sees('游客');
  await putCardsAway(coach);

  await coach.press('添加学员');
  const upload = (name, buffer) =>
    coach.page.locator('[type=file]').setInputFiles({ name, buffer, mimeType: 'application/octet-stream' });
  await upload('名单.xls', Buffer.from('d0cf11e0', 'hex'));
  await coach.sees('请另存为 .xlsx');
  await upload(
    '网页.xls',
    Buffer.from('<table><tr><td>家长</td><td>姓名</td></tr><tr><td>刘父</td><td>刘洋</td></tr></table>'),
  );
  await coach.control('刘洋').waitFor();
  await upload('名单.xlsx', workbook());
  await coach.sees('已在班里');
  await coach.press('创建 1 个账号');
  assert.equal((await cardsOn(coach))[0].account, '李娜');
});

test('people join a club by its link or by approval, and read its notice', async (t) => {
  const site = await openSite(t);
  const { owner, at } = await foundClub(site.server, { name: MARKUP, listed: true });
  const [invited, applicant] = await members(site.server, 2);
  const manager = await site.visit(`/club/${at.club_id}?tab=settings`, { ...SIZES.desktop, token: owner.token });
  await fill(manager, { Notice: `Saturday at nine ${MARKUP}` });
  await manager.press('Save');
  await manager.sees('Saved.');

  const asking = await site.visit('/clubs', { ...SIZES.phone, token: applicant.token });
  await asking.page.getByRole('link', { name: MARKUP }).waitFor();
  await checkScreen(asking, 'clubs');
  await asking.tap(asking.page.getByRole('link', { name: MARKUP }));
  await asking.press('Ask to join');
  await asking.sees('Waiting for approval');

  await manager.page.reload();
  await manager.press('Members +1');
  await manager.press('Accept');
  await asking.sees(`Saturday at nine ${MARKUP}`);
  await manager.press(`Manage ${applicant.user.name}`);
  await manager.pick('Make a manager');
  await asking.press('Members');
  await asking.press('Invite');
  const link = await asking.page.getByLabel('Link that admits at once').last().inputValue();
  await asking.closeDialog();
  await asking.control('Settings').waitFor();
  await checkScreen(asking, 'club-members');

  const joining = await site.visit(link, { ...SIZES.phone, token: invited.token });
  await joining.press('Join');
  await arrives(joining, `/club/${at.club_id}`);
  await manager.press('Play');
  await manager.press('Organise');
  await manager.page.getByRole('textbox').first().fill('Club cup');
  await manager.page.getByRole('textbox').first().press('Enter');
  await arrives(manager, /^\/tournament\//);
  await joining.page.reload();
  await joining.sees('Club cup');
  await checkScreen(joining, 'club-tournaments');
  await joining.press('Members');
  await joining.sees('3 members');
  await joining.press('Leave the club');
  await joining.pick('Leave the club');
  await joining.control('Ask to join').waitFor();
});
