// What the tests of the hall's screens have in common.
import assert from 'node:assert/strict';
import { startBattle } from '../e2e/support/table.js';
import { DESKTOP, PHONE } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually } from './support/tab.js';

/** Without animation and with fewer pixels, as Chromium paints these tests without a graphics card. */
export const SIZES = {
  phone: { ...PHONE, deviceScaleFactor: 1.5, reducedMotion: 'reduce' },
  desktop: { ...DESKTOP, reducedMotion: 'reduce' },
};

/** Shows as these very characters only if it is treated as text. */
export const MARKUP = '<img src=x onerror=f()>';

/** Plays a battle to its end, by the moves or else by the resignation of whoever is to move. */
export async function finishedBattle(server, moves, { terms, players } = {}) {
  const table = await startBattle(server, terms, players);
  await table.play(...moves);
  if ((await table.get()).status === 'BATTLE') await table.resign(table.mover);
  await table.red.event('battle.ended', { battle_id: table.battleId });
  for (const player of table.players) await player.call('room.leave', table.at);
  return table;
}

/** Checks a screen on which the board and the first buttons must be in view together. */
export async function checkDesk(tab, name) {
  await tab.page.evaluate(() => scrollTo(0, 0));
  await checkScreen(tab, name);
  for (const part of ['.desk > .board', '.desk > .panel button']) {
    const { y, height } = await tab.page.locator(part).first().boundingBox();
    assert.ok(y + height <= tab.page.viewportSize().height, `${part} of ${name} is out of view`);
  }
}

/** Types into the fields with these labels. */
export async function fill({ page }, fields) {
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text);
}

/** Presses a button of the open dialog. */
export function answer({ page }, name) {
  return page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
}

/** Presses the row of a list whose name begins so. */
export function openRow({ page }, name) {
  return page.locator('.list').getByRole('button', { name }).click();
}

export function dialogClosed({ page }) {
  return page.getByRole('dialog').waitFor({ state: 'detached' });
}

export function arrives({ page }, address) {
  return eventually(`the address is ${address}`, () => {
    const { pathname, search } = new URL(page.url());
    return typeof address === 'string' ? pathname + search === address : address.test(pathname + search);
  });
}
