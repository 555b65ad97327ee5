// What a person does with a page and sees on it. The board is a canvas, so it is read by the colours of its pixels.
import assert from 'node:assert/strict';
import { text as readAll } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { PATIENCE_MS } from '../../e2e/support/processes.js';

const GRIDS = {
  xiangqi: { columns: 9, rows: 10, lowestRank: 0, margin: { x: 0.65, y: 0.88 } },
  gomoku: { columns: 15, rows: 15, lowestRank: 1, margin: { x: 1, y: 1 } },
};
GRIDS.jieqi = GRIDS.xiangqi;

export const INK = {
  redBack: [156, 58, 50],
  blackBack: [55, 70, 63],
  redPiece: [179, 38, 30],
  blackPiece: [31, 36, 33],
  hint: [31, 122, 77],
  lastMove: [37, 99, 168],
  alarm: [216, 30, 30],
  caution: [224, 108, 0],
};

export async function eventually(what, holds) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `Timed out waiting until ${what}`);
    await sleep(25);
  }
}

/** Where a point lies on a board of this width, and how wide a cell is. */
export function pointOnBoard(game, point, width, flipped) {
  const { columns, rows, lowestRank, margin } = GRIDS[game];
  const cell = width / (columns - 1 + 2 * margin.x);
  const [file, rank] = [point.charCodeAt(0) - 'a'.charCodeAt(0), Number(point.slice(1)) - lowestRank];
  const [column, row] = flipped ? [columns - 1 - file, rank] : [file, rows - 1 - rank];
  return { x: (column + margin.x) * cell, y: (row + margin.y) * cell, cell };
}

function holdsInk(board, { x, y, reach, ink }) {
  for (const canvas of board.querySelectorAll('canvas:not(:first-child):not(.floating)')) {
    const scale = canvas.width / canvas.getBoundingClientRect().width;
    const square = [x - reach, y - reach, 2 * reach, 2 * reach].map((length) => Math.round(length * scale));
    const { data } = canvas.getContext('2d').getImageData(...square);
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] > 240 && ink.every((part, index) => Math.abs(data[at + index] - part) < 12)) return true;
    }
  }
  return false;
}

/** Runs in the page. Waits, as a person's eye does, for a control that has just appeared, moved or been pressed. */
function untilSettled(element) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check() {
      if (element.isConnected && (element.closest('[data-unsettled]') || document.querySelector('.tap-shield'))) return;
      observer.disconnect();
      resolve();
    }
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-unsettled'] });
    check();
  });
}

class Board {
  constructor(tab, game, bottom, within) {
    Object.assign(this, { tab, game, flipped: game !== 'gomoku' && bottom === 1 });
    this.frame = within?.locator('.layers') ?? tab.page.locator('.desk .board:not(.small) .layers');
  }

  async #place(point) {
    const box = await this.frame.boundingBox();
    return { ...pointOnBoard(this.game, point, box.width, this.flipped), box };
  }

  async tap(point) {
    const { x, y } = await this.#place(point);
    await this.tab.tap(this.frame, { position: { x, y } });
  }

  /** Taps each point of the move. */
  async move(move) {
    for (const point of move.match(/[a-o]\d+/g)) await this.tap(point);
  }

  /** Waits for the turn, then moves. */
  async play(move) {
    await this.tab.page.locator('.player.bottom .clock.running').waitFor();
    await this.move(move);
    await this.shows(move.match(/[a-o]\d+$/)[0], INK.lastMove);
  }

  async drag(from, to) {
    const { page, touch } = this.tab;
    await this.frame.evaluate(untilSettled);
    const places = await Promise.all([from, to].map((point) => this.#place(point)));
    const [start, end] = places.map(({ x, y, box }) => ({ x: box.x + x, y: box.y + y }));
    if (touch) {
      const session = await page.context().newCDPSession(page);
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [start] });
      await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [end] });
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    } else {
      await page.mouse.move(start.x, start.y);
      await page.mouse.down();
      await page.mouse.move(end.x, end.y, { steps: 3 });
      await page.mouse.up();
    }
  }

  async has(point, ink) {
    const { x, y, cell } = await this.#place(point);
    return this.frame.evaluate(holdsInk, { x, y, reach: 0.43 * cell, ink });
  }

  shows(point, ink) {
    return eventually(`${point} shows rgb(${ink})`, () => this.has(point, ink));
  }

  lacks(point, ink) {
    return eventually(`${point} lacks rgb(${ink})`, async () => !(await this.has(point, ink)));
  }
}

export class Tab {
  constructor(page, touch = false) {
    Object.assign(this, { page, touch });
  }

  get path() {
    return new URL(this.page.url()).pathname;
  }

  /** The board as it must lie with the seat `bottom` nearest. */
  board(game, bottom = 0, within = undefined) {
    return new Board(this, game, bottom, within);
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  control(name, within = this.page) {
    return within.getByRole('button', { name, exact: true }).or(within.getByRole('link', { name, exact: true }));
  }

  /** Playwright would wait for an unsettled control too, but in long steps, and scrolling to and fro. */
  async tap(locator, options) {
    await locator.evaluate(untilSettled);
    await locator[this.touch ? 'tap' : 'click'](options);
  }

  /** The middle of a control, once it takes taps. */
  async aimAt(locator) {
    await locator.scrollIntoViewIfNeeded();
    await locator.evaluate(untilSettled);
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Taps whatever is there, without looking. */
  tapAt({ x, y }) {
    return this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
  }

  /** Stops the page's time a second from now, when its controls have settled. Needs `page.clock`. */
  async stopTime() {
    const { clock } = this.page;
    const now = await this.page.evaluate(() => Date.now());
    await clock.setFixedTime(now); // Or a stall would carry it past the pause, which is then refused.
    await clock.pauseAt(now + 1000);
    await clock.setSystemTime(now + 1000);
  }

  /** Holds the page's time still during `action`, so that it is quick however busy the machine. */
  async inAnInstant(action) {
    await this.stopTime();
    await action();
    await this.page.clock.resume();
  }

  press(name, within) {
    return this.tap(this.control(name, within));
  }

  /** Presses a control of the open dialog. */
  pick(name) {
    return this.press(name, this.dialog);
  }

  sees(text, within = 'body') {
    return this.page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
  }

  async listsMoves(names) {
    const listed = async () => (await this.page.locator('.move').allTextContents()).join(' ');
    await eventually(`the moves are "${names}"`, async () => (await listed()) === names);
  }

  /** Presses one of the tools under the board. */
  use(name) {
    return this.tap(this.page.getByRole('group', { name: /^(Tools|工具)$/ }).locator('button, a', { hasText: name }));
  }

  async closeDialog() {
    await this.pick('Close');
    await this.dialog.waitFor({ state: 'detached' });
  }

  /** On a phone the chat is a dialog. */
  async openChat() {
    if (this.touch && !(await this.page.getByRole('log').isVisible())) await this.use('Chat');
  }

  async say(text) {
    await this.openChat();
    await this.page.getByPlaceholder('Message').fill(text);
    await this.press('Send');
  }

  async invitationLink() {
    await this.press('Invite a friend');
    const link = await this.page.getByLabel('Invitation link').inputValue();
    await this.closeDialog();
    return link;
  }

  async rename(name) {
    await this.press('Change name');
    await this.page.getByLabel('Your name').fill(name);
    await this.press('Save');
    await this.dialog.waitFor({ state: 'detached' });
  }

  /** Resolves to the name and the text of the file that pressing `name` saves. */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(name)]);
    return { filename: file.suggestedFilename(), text: await readAll(await file.createReadStream()) };
  }
}

/** For `prepare`: a visitor who has chosen these settings before. */
export function withSettings(settings) {
  return (page) =>
    page.addInitScript((chosen) => {
      if (location.host) for (const [key, value] of chosen) localStorage[`qiguan.${key}`] ??= value;
    }, Object.entries(settings));
}
