// Debian's WebKitGTK on a screen of its own. Playwright drives only its own patched WebKit, so this speaks WebDriver.
import assert from 'node:assert/strict';
import { freePort, Program, removeFolder, temporaryFolder, until } from '../../e2e/support/processes.js';
import { pointOnBoard } from './tab.js';

/** Runs in the page. The middle of the visible control with this text, once it stands still and takes taps. */
function aimAt(text) {
  const named = (control) => control.offsetWidth > 0 && (control.ariaLabel ?? control.textContent.trim()) === text;
  const control = [...document.querySelectorAll('button, a')].find(named);
  const isMoving = ({ effect }) => effect.target.contains(control);
  if (!control || document.getAnimations().some(isMoving)) return null;
  control.scrollIntoView({ block: 'nearest' });
  const box = control.getBoundingClientRect();
  const spot = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  return control.contains(document.elementFromPoint(spot.x, spot.y)) ? spot : null;
}

const moveTo = ({ x, y }) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y), duration: 0 });
const [DOWN, UP] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));

class WebKitTab {
  constructor(sessionUrl) {
    this.sessionUrl = sessionUrl;
  }

  send(path, body) {
    return command('POST', this.sessionUrl + path, body);
  }

  evaluate(action, ...args) {
    return this.send('/execute/sync', { script: `return (${action})(...arguments)`, args });
  }

  #mouse(...actions) {
    return this.send('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
  }

  shows(text) {
    return this.evaluate((wanted) => document.body.innerText.includes(wanted), text);
  }

  sees(text) {
    return until(`"${text}" in WebKit`, () => this.shows(text));
  }

  async press(text) {
    await this.#mouse(moveTo(await until(`the control "${text}"`, () => this.evaluate(aimAt, text))), DOWN, UP);
  }

  /** A xiangqi move, with Red at the bottom. */
  async play(move, { drag = false } = {}) {
    await this.sees('Your turn');
    await until('the last tap to pass', () => this.evaluate(() => !document.querySelector('.tap-shield')));
    const box = await this.evaluate(() => document.querySelector('.desk .layers').getBoundingClientRect().toJSON());
    const [from, to] = [move.slice(0, 2), move.slice(2)].map((point) => {
      const { x, y } = pointOnBoard('xiangqi', point, box.width, false);
      return moveTo({ x: box.x + x, y: box.y + y });
    });
    await this.#mouse(from, DOWN, ...(drag ? [to] : [UP, to, DOWN]), UP);
  }

  async type(selector, text) {
    await until(selector, () => this.evaluate((wanted) => document.querySelector(wanted) !== null, selector));
    const [id] = Object.values(await this.send('/element', { using: 'css selector', value: selector }));
    await this.send(`/element/${id}/value`, { text });
  }
}

async function command(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, `${method} ${url}: ${value?.error} ${value?.message}`);
  return value;
}

/** Opens `url` in a browser that lasts as long as the test `t`. */
export async function openInWebKit(t, url) {
  const [home, port] = [temporaryFolder(), await freePort()];
  const screen = new Program('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x900x24']);
  const display = await screen.until('it had a display', () => /^\d+(?=\n)/.exec(screen.stdout)?.[0]);
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${display}`, WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  const driver = new Program('WebKitWebDriver', [`--port=${port}`], { env });
  const driverUrl = `http://127.0.0.1:${port}`;
  let tab = null;
  t.after(async () => {
    if (tab) await command('DELETE', tab.sessionUrl);
    await driver.stop('SIGTERM');
    await screen.stop('SIGTERM');
    removeFolder(home);
  });

  await driver.until('it listened', () => fetch(`${driverUrl}/status`).catch(() => null));
  const { sessionId } = await command('POST', `${driverUrl}/session`, { capabilities: {} });
  tab = new WebKitTab(`${driverUrl}/session/${sessionId}`);
  await tab.send('/window/rect', { width: 480, height: 860 });
  await tab.send('/url', { url });
  return tab;
}
