import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSite, VIEWPORTS } from './support/browser.js';
import { checkScreen } from './support/checks.js';
import { eventually, INK } from './support/tab.js';

/** Notes in `window.log` each piece that is painted, each clearing, each animation and each tone. */
function spy(page) {
  return page.addInitScript(() => {
    window.log = [];
    for (const [kind, name] of [
      [CanvasRenderingContext2D, 'drawImage'],
      [CanvasRenderingContext2D, 'clearRect'],
      [CanvasRenderingContext2D, 'fillRect'],
      [Element, 'animate'],
      [OscillatorNode, 'start'],
    ]) {
      const original = kind.prototype[name];
      kind.prototype[name] = function (...args) {
        window.log.push(name === 'start' ? `tone ${this.frequency.value}` : name);
        return original.apply(this, args);
      };
    }
  });
}

const takeLog = ({ page }) => page.evaluate(() => window.log.splice(0));
const count = (log, name) => log.filter((entry) => entry === name).length;

function layerPicture({ page }) {
  return page
    .locator('.desk .layers canvas')
    .nth(1)
    .evaluate((canvas) => canvas.toDataURL());
}

test('the board is played by keyboard, and says what happens', async (t) => {
  const { tab, board, answer } = await (await openSite(t)).battle();
  const type = async (keys) => {
    for (const key of keys.split(' ')) await tab.page.keyboard.press(key);
  };
  await tab.page.getByRole('application', { name: /Xiangqi board/ }).focus();
  await tab.sees('e2, empty', '[aria-live]');
  await type('ArrowRight ArrowRight ArrowRight Enter');
  await tab.sees('h2, Red cannon, selected', '[aria-live]');
  await type('ArrowLeft ArrowLeft ArrowLeft');
  await tab.sees('e2, empty, possible move', '[aria-live]');
  await type('Space');
  await answer(1, 'h9g7');
  await tab.sees('Black horse from h9 to g7, H8+7', '[aria-live]');
  await board.shows('e2', INK.redPiece);
});

test('a move slides, sounds and repaints only its surroundings, and an idle board paints nothing', async (t) => {
  const { tab, board, answer } = await (await openSite(t)).battle({ seat: 1, prepare: spy });
  const { page } = tab;
  const clock = page.locator('.player.top .clock strong');
  await page.evaluate(() => document.fonts.ready);
  await takeLog(tab);
  const before = await clock.textContent();
  await eventually('the clock has ticked', async () => (await clock.textContent()) !== before);
  assert.deepEqual(await takeLog(tab), []);

  await answer(0, 'h2e2');
  await board.shows('e2', INK.redPiece);
  const quiet = await takeLog(tab);
  assert.equal(count(quiet, 'animate'), 1);
  assert.equal(count(quiet, 'fillRect'), 0, 'The ground was painted again');
  assert.ok(count(quiet, 'drawImage') < 24, `${count(quiet, 'drawImage')} pieces were painted`);

  await board.play('a6a5');
  await takeLog(tab);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await answer(2, 'e2e6');
  await board.shows('e6', INK.redPiece);
  const taking = await takeLog(tab);
  const tones = (log) => log.filter((entry) => entry.startsWith('tone'));
  assert.equal(count(taking, 'animate'), 0);
  assert.ok(tones(quiet).length > 0);
  assert.notDeepEqual(tones(taking), tones(quiet));

  const patched = await layerPicture(tab);
  await page.reload();
  await eventually('a fresh board equals the patched one', async () => (await layerPicture(tab)) === patched);

  await page.setViewportSize({ width: 900, height: 600 });
  const ground = board.frame.locator('canvas').first();
  await eventually('the canvas has shrunk with its box', () =>
    ground.evaluate(
      (canvas) => canvas.width < 500 && canvas.width === Math.round(canvas.getBoundingClientRect().width),
    ),
  );
  await board.shows('e6', INK.redPiece);
});

test('the start, low time and the end each have a sound', async (t) => {
  const room = { clock: { total_ms: 21_000 } };
  const { tab, rival, roomId } = await (await openSite(t)).battle({ room, prepare: spy });
  const hears = (what, hertz) =>
    eventually(what, () => tab.page.evaluate((tone) => window.log.includes(tone), `tone ${hertz}`));
  await hears('the start sounds', 523);
  await hears('low time sounds', 1320);
  await rival.call('battle.resign', { room_id: roomId });
  await hears('the end sounds', 587);
});

for (const [size, options] of VIEWPORTS) {
  test(`${size}: settings take effect in a battle, and last`, async (t) => {
    const { tab, board, answer } = await (await openSite(t)).battle({ ...options, prepare: spy });
    const { page } = tab;
    await board.play('h2e2');
    await tab.listsMoves('C2.5');
    await checkScreen(tab, 'battle');
    await tab.use('More');
    await tab.pick('Settings');
    const pictures = new Set();
    for (const skin of ['Boxwood', 'Lacquer', 'Pictures', 'Night']) {
      await page.getByLabel(skin).check();
      await eventually(`${skin} has pieces of its own`, async () => !pictures.has(await layerPicture(tab)));
      pictures.add(await layerPicture(tab));
    }
    await page.getByLabel('Chinese 炮二平五').check();
    await page.getByLabel('Larger text').check();
    await page.getByLabel('Sounds').uncheck();
    await tab.closeDialog();
    await takeLog(tab);
    await answer(1, 'h9g7');
    await tab.listsMoves('炮二平五 马8进7');
    assert.ok(!(await takeLog(tab)).some((entry) => entry.startsWith('tone')));
    await checkScreen(tab, 'battle-at-night');

    await page.goto('/settings');
    assert.ok(await page.getByLabel('Night').isChecked());
    await page.getByLabel('中文', { exact: true }).check();
    await tab.sees('棋盘与棋子');
    await checkScreen(tab, 'settings-at-night');
  });
}
