import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newAdmin } from '../e2e/support/people.js';
import { startBattle } from '../e2e/support/table.js';
import { openSite, VIEWPORTS } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK } from './support/tab.js';

const [NAME, WORDS] = ['<img src=x><b>Bo', '<b>bold</b> &amp; <img src=x>'];

for (const [size, options] of VIEWPORTS) {
  test(`${size}: a watcher reads the earlier chat, flips, steps back, returns to live and talks`, async (t) => {
    const site = await openSite(t);
    const players = [await site.server.guest(NAME), await site.server.guest('Hei')];
    const table = await startBattle(site.server, {}, players);
    await table.play('h2e2', 'h9g7');
    await players[0].call('chat.send', { ...table.at, text: WORDS });
    await players[1].call('chat.send', { ...table.at, phrase: 'good_move' });
    const tab = await site.visit('/', options);
    await tab.page.getByRole('link', { name: NAME }).click();
    await tab.listsMoves('C2.5 H8+7');

    await tab.use('Flip');
    const board = tab.board('xiangqi', 1);
    await board.shows('g7', INK.blackPiece);
    await tab.press('Previous move');
    await tab.sees('Back to live (1/2)');
    await table.play('h0g2');
    await tab.sees('Back to live (1/3)');
    await board.shows('h9', INK.blackPiece);
    await tab.page.keyboard.press('Home');
    await board.shows('h2', INK.redPiece);
    await checkScreen(tab, 'watching');
    await tab.press('Back to live (0/3)');
    await board.shows('g2', INK.redPiece);

    await tab.press('About Hei');
    await tab.sees('0 won · 0 drawn · 0 lost');
    await tab.closeDialog();
    await tab.say(WORDS);
    for (const line of [`${NAME} ${WORDS}`, 'Hei Good move!', `watcher ${WORDS}`]) await tab.sees(line, 'role=log');
    assert.equal(await tab.page.locator('img, b').count(), 0);
    await tab.press('Quick phrases');
    await checkScreen(tab, 'chat');
    await tab.press('Thank you!');
    assert.equal((await players[0].event('chat.message', { channel: 'watchers', phrase: Boolean })).text, '谢谢！');
  });

  test(`${size}: a player mutes, blocks, reports and removes a watcher`, async (t) => {
    const site = await openSite(t);
    const { tab, rival, roomId } = await site.battle(options);
    const at = { room_id: roomId };
    const pest = await site.server.guest('Pest');
    await pest.call('watch.join', at);
    await pest.call('chat.send', { ...at, text: 'buy my book' });
    await rival.call('chat.send', { ...at, text: WORDS });
    await tab.sees(WORDS, '.player.top');
    if (tab.touch) await tab.sees('2', 'role=button[name=/Chat/]');
    const openPest = () => tab.dialog.getByRole('button', { name: /^Pest/ }).click();
    const openWatchers = async () => {
      await tab.use('More');
      await tab.pick('Watchers');
    };

    await tab.openChat();
    await tab.press('Pest');
    await tab.pick('Block');
    await tab.control('Unblock').waitFor();
    await checkScreen(tab, 'person');
    await tab.pick('Report');
    await tab.page.getByLabel('Spam').check();
    await tab.pick('Send report');
    await tab.sees('The admins have your report.');
    const { reports } = await (await newAdmin(site.server)).call('admin.reports');
    assert.deepEqual(
      [reports[0].user.name, reports[0].reason, reports[0].chat[0].text],
      ['Pest', 'Spam', 'buy my book'],
    );
    await tab.openChat();
    await tab.sees(WORDS, 'role=log');
    assert.equal(await tab.page.getByText('buy my book').count(), 0);
    if (tab.touch) await tab.closeDialog();

    await openWatchers();
    await openPest();
    await tab.pick('Mute');
    await tab.sees('muted', '.list');
    await checkScreen(tab, 'watchers');
    await pest.refused('muted', 'chat.send', { ...at, text: 'again' });
    await openPest();
    await tab.pick('Unmute');
    await pest.event('watch.muted', { muted: false });
    const muteAll = tab.page.getByLabel('Mute all watchers');
    await muteAll.click();
    await rival.room({ watchers_muted: true });
    await tab.page.getByLabel('Guests may chat').click();
    await rival.room({ guests: { chat: false, watch: true } });
    await eventually('the switch is on', () => muteAll.isChecked());
    await openPest();
    await tab.pick('Remove from the room');
    await tab.sees('Remove Pest from the room?');
    await tab.pick('Remove from the room');
    await pest.event('room.removed', { reason: 'kicked' });
  });
}
