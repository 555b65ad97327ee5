import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MATE } from '../e2e/support/games.js';
import { members, who } from '../e2e/support/people.js';
import { answer, arrives, finishedBattle, MARKUP, SIZES } from './hall-scenes.js';
import { openSite } from './support/browser.js';
import { checkScreen } from './support/checks.js';

for (const [size, options] of Object.entries(SIZES)) {
  test(`${size}: a rated battle shows on the leaderboard, in a profile and in the history`, async (t) => {
    const site = await openSite(t);
    const [winner, loser] = await members(site.server, 2);
    await winner.call('user.rename', { name: MARKUP });
    const { battleId } = await finishedBattle(site.server, MATE, { terms: { rated: true }, players: [winner, loser] });
    const { rating } = (await winner.call('user.get', who(winner))).stats.xiangqi;
    const tab = await site.visit('/leaderboard', { ...options, token: loser.token });
    const row = (name) => tab.page.getByRole('link', { name });

    await tab.page.getByRole('list', { name: 'Your place' }).getByText('0 W 0 D 1 L').waitFor();
    await row(new RegExp(`^1 <img.*1 W 0 D 0 L ${rating}\\?$`)).waitFor();
    await checkScreen(tab, 'leaderboard');
    await tab.press('Gomoku');
    await tab.sees('Nobody has played a rated battle yet');
    await tab.press('Xiangqi');
    await row(MARKUP).click();

    await tab.sees(MARKUP, 'h1');
    await tab.sees('No. 1');
    await row(new RegExp(`^Won vs ${loser.user.name} .* \\+${rating - 1500}`)).waitFor();
    await checkScreen(tab, 'profile');
    await tab.press('Block');
    await answer(tab, 'Block');
    await tab.control('Unblock').waitFor();
    assert.equal((await loser.call('account.get')).blocked[0].id, winner.user.id);

    await tab.page.goto('/history');
    const battle = row(/^Lost vs <img.* Xiangqi · Checkmate · 7 moves −\d+/);
    await battle.waitFor();
    await checkScreen(tab, 'history');
    await battle.click();
    await arrives(tab, `/replay/${battleId}`);
  });

  test(`${size}: the version history is in the reader's language`, async (t) => {
    const site = await openSite(t);
    const [latest] = (await (await site.server.connect()).call('site.releases')).releases;
    const [locale, notes] = size === 'phone' ? ['zh-CN', latest.notes_zh] : ['en-GB', latest.notes];
    const tab = await site.visit('/releases', { ...options, locale });
    await tab.sees(latest.version, 'main');
    await tab.sees(notes[0]);
    await checkScreen(tab, 'releases');
  });
}
