// What every screen must pass.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import axe from 'axe-core';

/** Fails on a serious finding of axe, or on a page wider than its window. QIGUAN_TEST_PICTURES names a folder for screenshots. */
export async function checkScreen({ page }, name) {
  await page.evaluate(() =>
    Promise.allSettled(
      document
        .getAnimations()
        .filter((each) => each.effect.getTiming().iterations === 1)
        .map((each) => each.finished),
    ),
  );
  const folder = process.env.QIGUAN_TEST_PICTURES;
  const { width } = page.viewportSize();
  if (folder) await page.screenshot({ path: join(folder, `${name}-${width}.png`), scale: 'css' });
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(findings, [], `axe on ${name}`);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${name} scrolls sideways`);
}
