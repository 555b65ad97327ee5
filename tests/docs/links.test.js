import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const MANUAL = join(ROOT, 'docs');

const pagesIn = (folder) => readdirSync(folder).flatMap((name) => (name.endsWith('.md') ? [join(folder, name)] : []));
const sections = readdirSync(MANUAL, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => join(MANUAL, entry.name));

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

/** As GitHub makes them from the headings. */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function linksOf(page) {
  return [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([written, path, anchor]) => ({
    place: `${relative(ROOT, page)}: ${written}`,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

test('every link in the docs leads to a file, and to a heading that it has', () => {
  const links = [ROOT, MANUAL, ...sections].flatMap(pagesIn).flatMap(linksOf);
  assert.ok(links.some(({ anchor }) => anchor));
  const broken = links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)));
  assert.deepEqual(
    broken.map(({ place }) => place),
    [],
  );
});

test('the index lists every page of the manual', () => {
  const listed = linksOf(join(MANUAL, 'README.md')).map(({ file }) => file);
  const unlisted = sections.flatMap(pagesIn).filter((page) => !listed.includes(page));
  assert.deepEqual(unlisted, []);
});
