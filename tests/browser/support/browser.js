// Browsers, and visitors of a real server in them.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { chromium, firefox } from 'playwright-core';
import { PATIENCE_MS } from '../../e2e/support/processes.js';
import { startServer } from '../../e2e/support/server.js';
import { Tab } from './tab.js';

// Not localhost, so that the browser withholds what it withholds from plain http:// on a LAN.
const HOST = 'qiguan.test';
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-proxy-server',
  `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
];

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
export const CHINESE_PHONE = { ...PHONE, locale: 'zh-CN' };

export const QUICK_COMPUTER = { 'computer.pace_ms': 0, 'computer.think_ms': 20 };
export const VIEWPORTS = Object.entries({ phone: PHONE, desktop: DESKTOP });

function onPath(name) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  assert.ok(path, `There is no ${name} on PATH`);
  return path;
}

const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: onPath('chromium-headless-shell'), args: FLAGS }),
  // This channel drives an unpatched Firefox, by WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: 'moz-firefox',
      executablePath: onPath('firefox-esr'),
      firefoxUserPrefs: { 'network.dns.forceResolve': '127.0.0.1', 'network.proxy.type': 0 },
    }),
};

const launched = {};
after(() => Promise.all(Object.values(launched).map(async (browser) => (await browser).close())));

/**
 * Starts a server for one test, which then fails on any script error or breach of the content security policy.
 * QIGUAN_TEST_WEB_DIR names a build of the client to test in place of the one in the program.
 */
export async function openSite(t, settings = {}) {
  const server = await startServer({ settings: { 'server.web_dir': process.env.QIGUAN_TEST_WEB_DIR, ...settings } });
  const origin = `http://${HOST}:${server.port}`;
  const contexts = [];
  const faults = [];
  t.after(async () => {
    await Promise.all(contexts.map((context) => context.close()));
    await server.stop();
    assert.deepEqual(faults, []);
  });

  /** A browser of its own, so a user of their own. `prepare` gets the page before it loads; `token` logs in. */
  async function visit(path, { prepare, token, engine = 'chromium', ...options } = {}) {
    const browser = await (launched[engine] ??= LAUNCHERS[engine]());
    const storageState = token && { origins: [{ origin, localStorage: [{ name: 'qiguan.token', value: token }] }] };
    const context = await browser.newContext({
      ...DESKTOP,
      locale: 'en-GB',
      baseURL: origin,
      storageState,
      ...options,
    });
    contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('weberror', (fault) => faults.push(fault.error().message));
    context.on('console', (line) => /Content Security Policy/i.test(line.text()) && faults.push(line.text()));
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(path);
    return new Tab(page, options.hasTouch);
  }

  /** A battle between a visitor in `seat` and a protocol client, who made the room from `room`. */
  async function battle({ seat = 0, name = 'Rival', rival: given, room: fields, ...options } = {}) {
    const rival = given ?? (await server.guest(name));
    const { room } = await rival.call('room.create', { game: 'xiangqi', seat: 1 - seat, ...fields });
    const tab = await visit(`/room/${room.id}`, options);
    await tab.press(options.locale?.startsWith('zh') ? '准备' : "I'm ready");
    await rival.call('room.ready', { room_id: room.id, ready: true });
    await rival.room({ status: 'BATTLE' });
    await tab.page.locator('.on-board').waitFor({ state: 'detached' });
    const answer = async (ply, move) => {
      if (ply > 0) await rival.event('battle.moved', { ply: ply - 1 });
      await rival.call('battle.move', { room_id: room.id, ply, move });
    };
    return { tab, board: tab.board(room.game, seat), rival, roomId: room.id, answer };
  }

  return { server, origin, visit, battle, takeFaults: () => faults.splice(0) };
}
